// Package sensor reports what enters and leaves sensors, and lets sinks take what touches them.
package sensor

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Tracker reports crossings, and only reads the world. It looks at each flight once that has ended,
// and asks only whether its two ends are inside. One flight ends on the very numbers that the next
// begins with, so a crossing is reported exactly once.
type Tracker struct {
	w       *world.World
	log     *eventlog.Log
	sensors []int32 // sinks included; none if no such events are wanted
	tree    broadphase.Tree
	boxes   []broadphase.Box // of each sensor's path through the step
	seen    []sighting       // by body
	origin  *shape.Figure    // a sensor, as seen from itself
	figures []*shape.Figure
	cuts    []float64
}

type sighting struct {
	center vec
	time   float64
}

// Reset starts a run.
func (t *Tracker) Reset(w *world.World, log *eventlog.Log) {
	if t.origin == nil {
		t.origin = shape.Point()
	}
	t.w, t.log, t.sensors, t.seen = w, log, t.sensors[:0], t.seen[:0]
	for i := int32(0); int(i) < w.Len() && log.Wants(eventlog.Enter|eventlog.Exit); i++ {
		if senses(w.Body(i)) {
			t.sensors = append(t.sensors, i)
		}
	}
	if t.boxes = world.Cleared(t.boxes, len(t.sensors)); len(t.sensors) > 0 {
		t.seen = world.Cleared(t.seen, w.Len())
	}
}

func senses(b *world.Body) bool { return b.Role() == world.Sensor || b.Role() == world.Sink }

// Begin starts a step.
func (t *Tracker) Begin() {
	for i := range t.seen {
		t.seen[i] = sighting{center: t.w.Body(int32(i)).Origin()}
	}
	for k, i := range t.sensors {
		b := t.w.Body(i)
		from, to := b.Origin(), b.At(t.w.Duration)
		t.boxes[k] = broadphase.Along(from, to, padded(from, to, b.Radius()))
	}
	t.w.Meter.Spend(work.Rebuild * len(t.sensors))
	t.tree.Build(t.boxes)
}

// padded returns a radius that holds a circle on a path, despite rounding.
func padded(from, to vec, radius float64) float64 {
	return radius + float64(4*formula.Rounding*(radius+formula.Extent(from)+formula.Extent(to)))
}

// Follow reports the crossings of the bodies whose flights have just ended.
func (t *Tracker) Follow() {
	if len(t.sensors) == 0 {
		return
	}
	for _, i := range t.w.Redirected() {
		t.follow(i)
	}
}

// FollowMovable is Follow at an edge, where the flights of all movable bodies end.
func (t *Tracker) FollowMovable() {
	t.Follow()
	for i := range int32(len(t.seen)) {
		if t.w.IsMovable(i) {
			t.follow(i)
		}
	}
}

// End reports the crossings of all flights, at the end of the step.
func (t *Tracker) End() {
	for i := range int32(len(t.seen)) {
		if t.w.Body(i).Role() != world.Absent {
			t.follow(i)
		}
	}
	for _, i := range t.sensors {
		t.followAlongBarriers(i)
	}
}

// follow reports the crossings of a body since it was last seen.
func (t *Tracker) follow(i int32) {
	w, b := t.w, t.w.Body(i)
	from, to := t.seen[i], sighting{center: b.At(w.Now()), time: w.Now()}
	if t.seen[i] = to; from == to {
		return
	}
	w.Meter.Spend(work.Distance)
	sinkable := b.Role() == world.Movable || b.Role() == world.Absent
	t.tree.Sweep(from.center, to.center.Sub(from.center), padded(from.center, to.center, b.Radius()), w.Meter, func(k int32) float64 {
		j := t.sensors[k]
		sensor := w.Body(j)
		if senses(b) && i >= j || sinkable && sensor.Role() == world.Sink || !w.Filter(i).Admits(w.Filter(j)) {
			return 1
		}
		// Seen from the sensor, the body moves in a straight line too.
		start := sighting{center: from.center.Sub(sensor.At(from.time)), time: from.time}
		end := sighting{center: to.center.Sub(sensor.At(to.time)), time: to.time}
		t.report(world.LinkOf(i, j), start, end, t.origin, b.Radius()+sensor.Radius())
		return 1
	})
}

func (t *Tracker) followAlongBarriers(i int32) {
	w, b := t.w, t.w.Body(i)
	from, to := sighting{center: b.Origin()}, sighting{center: b.At(w.Now()), time: w.Now()}
	t.figures = t.figures[:0]
	w.Shapes.Sweep(from.center, to.center.Sub(from.center), padded(from.center, to.center, b.Radius()), w.Meter, func(k int32) float64 {
		if f := w.Shapes.Barrier(k).Figure; f.Trips(w.Filter(i)) && (f.Moves() || from.center != to.center) {
			t.figures = append(t.figures, f)
		}
		return 1
	})
	slices.SortFunc(t.figures, func(f, g *shape.Figure) int { return cmp.Compare(f.First, g.First) })
	for _, f := range slices.Compact(t.figures) {
		if part := w.Shapes.Part(f, broadphase.Along(from.center, to.center, padded(from.center, to.center, b.Radius())), w.Meter); part != nil {
			t.followAlong(i, part)
		}
	}
}

// straightTurn is the angle within which a path counts as straight, as seen from a figure that turns.
const straightTurn = 1.0 / 64

// followAlong reports the crossings of a sensor with one figure, as seen from the figure.
func (t *Tracker) followAlong(i int32, f *shape.Figure) {
	w, b := t.w, t.w.Body(i)
	from, pieces := sighting{center: b.Origin()}, max(1, math.Ceil(math.Abs(f.Spin)*w.Now()/straightTurn))
	for k := 1.0; k <= pieces && w.Meter.Err() == nil; k++ {
		time := float64(w.Now() * (k / pieces))
		pose := f.Pose(time)
		to := sighting{center: pose.Trace(b.At(time)), time: time}
		t.report(world.LinkOf(i, int32(w.Len())+f.First), from, to, f, b.Radius()+f.Radius)
		from = to
	}
}

// report logs where a point on a straight path comes within reach of a figure, and where it leaves.
func (t *Tracker) report(l world.Link, from, to sighting, f *shape.Figure, reach float64) {
	t.w.Meter.Spend(work.Sweep * f.Size())
	inside := func(point vec) bool {
		_, closest := f.Nearest(point, vec{})
		return closest.Distance <= reach
	}
	startsInside, endsInside := inside(from.center), inside(to.center)
	if startsInside && endsInside && f.Convex() {
		return
	}
	// Leaving is entering with time run backward. A path that only touches, does so at its end.
	entry := func(from, to vec) (fraction float64, ok bool) {
		if fraction, ok = f.Entry(from, to.Sub(from), reach); ok && fraction <= 1 {
			return fraction, true
		}
		return 1, false
	}
	enter, enters := entry(from.center, to.center)
	exit, exits := entry(to.center, from.center)
	if !startsInside && !endsInside && (!enters || !exits) {
		return
	}
	duration, time := to.time-from.time, from.time
	if !startsInside {
		time = min(to.time, from.time+float64(enter*duration))
		t.log.Crossing(eventlog.Enter, l, time)
	}
	last := to.time
	if !endsInside {
		last = max(time, to.time-float64(exit*duration))
	}
	if !f.Convex() && time < last {
		t.reportGaps(l, from, to, f, reach, time, last)
	}
	if !endsInside {
		t.log.Crossing(eventlog.Exit, l, last)
	}
}

// reportGaps logs where a path leaves a figure and comes back, between two times at which it is within reach.
func (t *Tracker) reportGaps(l world.Link, from, to sighting, f *shape.Figure, reach, first, last float64) {
	motion, duration := to.center.Sub(from.center), to.time-from.time
	t.cuts = f.Entries(t.cuts[:0], from.center, motion, reach)
	entries := len(t.cuts)
	t.cuts = f.Entries(t.cuts, to.center, motion.Scale(-1), reach)
	for k, fraction := range t.cuts {
		if k >= entries {
			fraction = 1 - fraction
		}
		t.cuts[k] = max(first, min(last, from.time+float64(fraction*duration)))
	}
	t.cuts = append(t.cuts, first, last)
	slices.Sort(t.cuts)
	cuts, outside := slices.Compact(t.cuts), false
	clearOf := padded(from.center, to.center, reach+float64(4*formula.Rounding*f.Extent()))
	for k := 1; k < len(cuts) && t.w.Meter.Spend(work.Distance*f.Size()); k++ {
		middle := (float64((cuts[k-1]+cuts[k])/2) - from.time) / duration
		_, closest := f.Nearest(from.center.Add(motion.Scale(middle)), vec{})
		if gap := closest.Distance > clearOf; gap && !outside {
			t.log.Crossing(eventlog.Exit, l, cuts[k-1])
		} else if !gap && outside {
			t.log.Crossing(eventlog.Enter, l, cuts[k-1])
		}
		outside = closest.Distance > clearOf
	}
	if outside {
		t.log.Crossing(eventlog.Enter, l, last)
	}
}
