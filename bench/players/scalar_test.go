package players

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/carom/carom/bench/worlds"
)

// Otherwise the two kernels would be timed on different scenes.
func TestWorldsReachTheChildWhole(t *testing.T) {
	for name, want := range map[string]*worlds.World{"galton": worlds.Galton(), "town": worlds.Town(10, 50), "net": worlds.Net(3, 2)} {
		var got job
		if err := json.Unmarshal(worlds.EncodeJSON(job{World: want}), &got); err != nil || !reflect.DeepEqual(got.World, want) {
			t.Errorf("%s arrives changed, with the error %v", name, err)
		}
	}
}
