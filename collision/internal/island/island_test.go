package island_test

import (
	"reflect"
	"testing"

	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/world"
	"github.com/carom/carom/collision/internal/worldtest"
)

func TestAnImmovableJoinsNoIslands(t *testing.T) {
	balls := make([]worldtest.Ball, 7)
	balls[3].Fixed = true
	var contacts []world.Contact
	for _, ends := range [][2]int32{{0, 3}, {0, 6}, {1, 2}, {2, 5}, {3, 4}, {3, 5}} {
		contacts = append(contacts, world.Contact{Link: world.LinkOf(ends[0], ends[1])})
	}
	var got [][][2]int32
	for group := range new(island.Finder).Group(worldtest.New(t, balls...), contacts) {
		var pairs [][2]int32
		for _, c := range group {
			pairs = append(pairs, [2]int32{c.First(), c.Second()})
		}
		got = append(got, pairs)
	}
	if want := [][][2]int32{{{0, 3}, {0, 6}}, {{1, 2}, {2, 5}, {3, 5}}, {{3, 4}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
