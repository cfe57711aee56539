// Package shape holds the barriers of a scene: what bodies meet besides one another.
//
// A Figure is what a caller names: a wall, a side or corner of the bounds, a polygon or a layer of tiles. It is
// made of Barriers, each simple enough for its impacts to have a closed form. A barrier's core is its geometry
// without its thickness.
//
// Throughout, reach is the distance from a body's centre to a core at which they touch, and graze is the depth
// up to which a passing body does not hit.
package shape

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

type vec = formula.Vec

// Filter sorts things into 32 groups.
type Filter struct{ Category, Mask uint32 }

// Admits reports whether each one's category shares a bit with the other's mask.
func (f Filter) Admits(g Filter) bool { return f.Category&g.Mask != 0 && g.Category&f.Mask != 0 }

// Traits are what all the barriers of a figure share.
type Traits struct {
	Radius float64 // the figure is all that lies this near to its cores
	Material
	Filter
	Kick float64 // the least speed at which a new impact parts
	Belt float64 // the speed at which its surface slides along
	Motion
	MoveFor float64 // how long the motion lasts; 0 is no limit, as +Inf is
	Ended   bool    // it had a motion, whose time has run out
	Trigger Trigger
}

// Drives reports whether a figure may pass over a body. One that has stopped over a body goes on doing so.
func (t *Traits) Drives() bool { return t.Moves() || t.Ended }

// Trigger is what a figure does to a movable solid in place of stopping it.
type Trigger uint8

// The triggers.
const (
	NoTrigger Trigger = iota
	Sensor
	Sink
)

// Sort is a sort of figure.
type Sort uint8

// The sorts, in the order in which figures are added to a Set.
const (
	Wall Sort = iota
	Bounds
	Polygon
	Tiles
)

// Figure is a wall, a side or a corner of the bounds, a polygon, or a layer of tiles.
type Figure struct {
	Traits
	Sort  Sort
	Index int32 // among those of its sort

	// First is the index of its first barrier in the Set.
	First     int32
	number    int32 // in the Set
	barriers  []Barrier
	oneWay    bool
	adjoining [2]junction  // for a one-way wall, the one-way walls that share its two ends
	folded    bool         // a polygon whose barriers are not made yet
	ring      formula.Ring // a polygon's
	grid      *grid        // a layer's
	speed     float64      // bounds the speed of any point of its surface
	travel    float64      // bounds the distance that any point of it moves in a step
	stopped   *Figure      // its fixed form, if it stops within the step
	stop      float64      // when it does
}

// Meets reports whether the filters let the figure meet a movable solid. The bounds have no filter.
func (f *Figure) Meets(body Filter) bool { return f.Sort == Bounds || f.Admits(body) }

// Stops reports whether the figure is solid to a movable solid.
func (f *Figure) Stops(body Filter) bool { return f.Trigger == NoTrigger && f.Meets(body) }

// Trips reports whether a sensor body detects the figure. It never detects the bounds or a trigger.
func (f *Figure) Trips(sensor Filter) bool {
	return f.Sort != Bounds && f.Trigger == NoTrigger && f.Admits(sensor)
}

// Blocks reports whether a cast with a mask can hit the figure.
func (f *Figure) Blocks(mask uint32) bool { return f.Sort == Bounds || f.Category&mask != 0 }

// Speed returns a bound on the speed of any point of the figure's surface.
func (f *Figure) Speed() float64 { return f.speed }

// Joins reports whether two figures act as one where they abut: polygons do, layers do, and so do the bounds.
func (f *Figure) Joins(g *Figure) bool {
	return f.Sort == Bounds && g.Sort == Bounds || min(f.Sort, g.Sort) >= Polygon
}

// Nearest returns the barrier of the figure that is nearest to a point at time 0, and the closest
// point on it. Inside a polygon the distance is negative, and the normal points away from the way out.
func (f *Figure) Nearest(point, velocity vec) (*Barrier, Closest) {
	nearest, best := &f.barriers[0], f.barriers[0].locate(point, velocity)
	for i := 1; i < len(f.barriers); i++ {
		if closest := f.barriers[i].locate(point, velocity); closest.Distance < best.Distance {
			nearest, best = &f.barriers[i], closest
		}
	}
	if f.Sort >= Polygon {
		best.Behind = false
		if best.Distance > 0 && f.contains(point) {
			best.Normal, best.Distance = best.Normal.Scale(-1), -best.Distance
		}
	}
	return nearest, best
}

func (f *Figure) contains(point vec) bool {
	if f.grid != nil {
		return f.grid.contains(point)
	}
	return f.ring.Contains(point)
}

func (f *Figure) covers(point vec) bool {
	if f.grid != nil {
		return f.grid.covers(point)
	}
	return f.ring.Covers(point)
}

// Extent returns the largest coordinate used to compute a distance from the figure, which sets its rounding error.
func (f *Figure) Extent() (extent float64) {
	for i := range f.barriers {
		extent = max(extent, f.barriers[i].Extent())
	}
	return extent
}

// Size returns how many barriers the figure has.
func (f *Figure) Size() int { return len(f.barriers) }

// Entry returns when a moving point first is within reach of the figure as it stands at time 0, from
// either side.
func (f *Figure) Entry(point, velocity vec, reach float64) (time float64, ok bool) {
	for i := range f.barriers {
		if at, _, enters := f.barriers[i].entry(point, velocity, reach, 0, false); enters && (!ok || at < time) {
			time, ok = at, true
		}
	}
	return time, ok
}

// Convex reports whether the figure is sure to be convex, so that a straight path enters it only once.
func (f *Figure) Convex() bool {
	return len(f.barriers) == 1 && f.barriers[0].arc == nil && f.grid == nil
}

// Entries appends every time at which a moving point may come within reach of the figure, in no order.
func (f *Figure) Entries(times []float64, point, velocity vec, reach float64) []float64 {
	add := func(time float64, _ vec, ok bool) {
		if ok {
			times = append(times, time)
		}
	}
	for i := range f.barriers {
		b := &f.barriers[i]
		if b.arc == nil {
			add(b.entry(point, velocity, reach, 0, false))
			continue
		}
		add(b.arc.OuterEntry(point, velocity, reach, 0))
		add(b.arc.InnerEntry(point, velocity, reach, 0))
		add(b.arc.EndEntry(0, point, velocity, reach, 0))
		add(b.arc.EndEntry(1, point, velocity, reach, 0))
	}
	return times
}

// Within reports whether a circle holds all of the figure, give or take some slack.
func (f *Figure) Within(center vec, radius, slack float64, meter *work.Meter) bool {
	for i := range f.barriers {
		if f.Sort == Bounds || f.barriers[i].core.farthest(&f.barriers[i], center)-(radius-f.Radius) > slack {
			return false
		}
	}
	return f.grid == nil || f.grid.isWithin(center, radius+slack, meter)
}
