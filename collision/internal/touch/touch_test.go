package touch_test

import (
	"slices"
	"testing"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/touch"
	"github.com/carom/carom/collision/internal/world"
	"github.com/carom/carom/collision/internal/worldtest"
)

func TestAPairBeginsWhenItTouchesAndEndsWhenItIsWellApart(t *testing.T) {
	const begin, end = eventlog.Begin, eventlog.End
	pair := []world.Link{world.LinkOf(0, 1)}
	for name, c := range map[string]struct {
		gap           float64
		role          world.Role
		before, after []world.Link
		want          []eventlog.Kind
	}{
		"touching":           {0, world.Movable, nil, pair, []eventlog.Kind{begin}},
		"near":               {0.05, world.Movable, nil, nil, nil},
		"near, and listed":   {0.05, world.Movable, pair, pair, nil},
		"apart, and listed":  {0.15, world.Movable, pair, nil, []eventlog.Kind{end}},
		"in a sensor":        {-1, world.Sensor, nil, pair, []eventlog.Kind{begin}},
		"just out of one":    {0.05, world.Sensor, pair, nil, []eventlog.Kind{end}},
		"in a sink, for now": {-1, world.Sink, nil, nil, nil},
	} {
		var (
			log   eventlog.Log
			watch touch.Watch
			got   []eventlog.Kind
		)
		w := worldtest.New(t, worldtest.At(0, 0), worldtest.At(2+c.gap, 0).As(c.role))
		log.Reset(w, touch.Causes|begin|end, 9)
		watch.Reset(w, &log, begin|end, 9, c.before)
		log.Begin()
		watch.End(nil)
		for _, e := range log.Sorted() {
			got = append(got, e.Kind)
		}
		if listed := watch.Listed(nil); !slices.Equal(got, c.want) || !slices.Equal(listed, c.after) {
			t.Errorf("%s: got the events %v and the list %v", name, got, listed)
		}
	}
}
