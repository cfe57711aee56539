// Package sensor reports what enters and leaves sensors, and removes the bodies that touch sinks.
// A sink is a sensor that takes bodies out of play, as a pocket does.
package sensor

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Tracker reports crossings, and only reads the world. It tests each flight, a body's motion between two
// changes of velocity, after that has ended. One flight ends on exactly the numbers that the next
// begins with, so a crossing is reported exactly once.
type Tracker struct {
	w        *world.World
	log      *eventlog.Log
	sensors  []sensor // sinks included; none if no such events are wanted
	places   []int32  // by body: one more than its place in sensors
	tree     broadphase.Tree
	boxes    []broadphase.Box // of each sensor's path through the step
	seen     []sample         // by body: where it was last tested; empty if there is nothing to cross
	legCount int              // how many new flights the sensors have begun in this step

	origin  *shape.Figure   // a point at the origin, which is a round sensor in its own frame
	figures []*shape.Figure // scratch for followAlongFigures
	near    []int32         // scratch for follow
	union   union
	cuts    []float64 // scratch: the times at which a path may cross a rim
}

type sensor struct {
	body int32
	sink bool
	path []leg // its flights in this step; only a follower has several
}

// sample is where a body's centre was at a time.
type sample struct {
	center       vec
	time         float64
	legCount     int // the tracker's count at that time, which orders samples of the same instant
	acceleration vec // from that time on
}

// leg is a flight of a sensor.
type leg struct {
	sample
	velocity vec
	absent   bool // the sensor is out of play
}

func (l *leg) at(time float64) vec {
	path := formula.Path{From: l.center, Velocity: l.velocity, Acceleration: l.acceleration}
	return path.At(time - l.time)
}

// Reset starts a run.
func (t *Tracker) Reset(w *world.World, log *eventlog.Log) {
	if t.origin == nil {
		t.origin = shape.Point()
	}
	t.w = w
	t.log = log
	t.sensors = t.sensors[:0]
	t.seen = t.seen[:0]
	if !log.Wants(eventlog.Enter | eventlog.Exit) {
		return
	}
	for i := range int32(w.Len()) {
		if role := w.Body(i).Role(); role == world.Sensor || role == world.Sink {
			t.sensors = slices.Grow(t.sensors, 1)[:len(t.sensors)+1] // which keeps the memory of its path
			added := &t.sensors[len(t.sensors)-1]
			added.body = i
			added.sink = role == world.Sink
		}
	}
	t.boxes = world.Cleared(t.boxes, len(t.sensors))
	if len(t.sensors) > 0 || w.Shapes.Triggers {
		t.seen = world.Cleared(t.seen, w.Len())
		t.places = world.Cleared(t.places, w.Len())
	}
	for k := range t.sensors {
		t.places[t.sensors[k].body] = int32(k) + 1
	}
}

// Begin starts a step.
func (t *Tracker) Begin() {
	t.legCount = 0
	if len(t.seen) == 0 {
		return
	}
	for i := range t.seen {
		t.seen[i] = sample{center: t.w.Body(int32(i)).Origin()}
	}
	for k := range t.sensors {
		t.sensors[k].path = t.sensors[k].path[:0]
		t.boxes[k] = broadphase.Nowhere()
		t.addLeg(k)
	}
	t.w.Meter.Spend(work.Rebuild * len(t.sensors))
	t.tree.Build(t.boxes)
}

// addLeg appends the present flight of the sensor at a place to its path, and grows its box.
func (t *Tracker) addLeg(k int) {
	s := &t.sensors[k]
	b, curve := t.w.Body(s.body), t.w.Curve(s.body)
	end := min(t.w.Duration, curve.End())
	from := sample{b.Origin(), b.Since(), t.legCount, curve.Acceleration}
	to := sample{center: t.w.Path(s.body, end).From, time: end}
	s.path = append(s.path, leg{from, b.Velocity(), b.Role() == world.Absent})
	if b.Role() != world.Absent {
		t.boxes[k] = t.boxes[k].Union(broadphase.Along(from.center, to.center, swept(&from, &to, b.Radius())))
	}
}

// swept returns the radius of a capsule, about the chord of a flight, that holds a circle all along the flight.
func swept(from, to *sample, radius float64) float64 {
	if from.acceleration != (vec{}) {
		radius += formula.Sag(from.acceleration, to.time-from.time)
	}
	return padded(from.center, to.center, radius)
}

// padded returns a radius that holds a circle on a path, despite rounding.
func padded(from, to vec, radius float64) float64 {
	return radius + float64(4*formula.Rounding*(radius+formula.Extent(from)+formula.Extent(to)))
}

// Follow reports the crossings of the bodies whose flights have just ended.
func (t *Tracker) Follow() {
	if len(t.seen) == 0 {
		return
	}
	for _, i := range t.w.Redirected() {
		if k := t.places[i] - 1; k >= 0 && !t.sensors[k].path[0].absent && t.w.Meter.Spend(work.Event) {
			t.legCount++
			t.addLeg(int(k))
			t.tree.Move(k, t.boxes[k])
		}
	}
	for _, i := range t.w.Redirected() {
		t.follow(i)
	}
}

// FollowCaptured is Follow between two substeps, where the flights of all the solver's bodies end.
func (t *Tracker) FollowCaptured() {
	if len(t.seen) == 0 {
		return
	}
	t.Follow()
	for _, i := range t.w.Captured() {
		if t.w.IsMovable(i) {
			t.follow(i)
		}
	}
}

// End reports the crossings of all flights, at the end of the step.
func (t *Tracker) End() {
	t.Follow()
	for i := range int32(len(t.seen)) {
		if t.w.Body(i).Role() != world.Absent {
			t.follow(i)
		}
	}
}

// follow reports the crossings of a body since it was last seen.
func (t *Tracker) follow(i int32) {
	w := t.w
	b := t.w.Body(i)
	center, _ := w.State(i, w.Now())
	from, to := t.seen[i], sample{center, w.Now(), t.legCount, w.Curve(i).Acceleration}
	t.seen[i] = to
	if from.center == to.center && from.time == to.time && from.legCount == to.legCount {
		return
	}
	w.Meter.Spend(work.Distance)
	senses := t.places[i] != 0
	sinkable := !senses && b.Role() != world.Immovable
	test := func(k int32) float64 {
		// Two sensors are tested once, from the lower index. A body that a sink can take gets no crossing with it.
		s := &t.sensors[k]
		isTested := (!senses || i < s.body) && (!sinkable || !s.sink)
		if isTested && w.Admits(i, s.body) {
			t.followPast(i, from, to, s)
		}
		return 1
	}
	radius := swept(&from, &to, b.Radius())
	if w.Torus.Wraps() {
		t.near = w.Torus.Near(&t.tree, t.near[:0], broadphase.Along(from.center, to.center, radius), w.Meter)
		for _, k := range t.near {
			test(k)
		}
	} else {
		t.tree.Sweep(from.center, to.center.Sub(from.center), radius, w.Meter, test)
	}
	if senses || sinkable && w.Shapes.Triggers {
		t.followAlongFigures(i, from, to)
	}
}

// followPast reports the crossings of a body with a round sensor. It works in the sensor's frame, where the
// body is on one parabola for each leg of the sensor's path.
func (t *Tracker) followPast(i int32, from, to sample, s *sensor) {
	link := world.LinkOf(i, s.body)
	reach := t.w.Body(i).Radius() + t.w.Body(s.body).Radius()
	k := sort.Search(len(s.path), func(k int) bool { return s.path[k].legCount > from.legCount }) - 1
	start := sample{center: from.center.Sub(s.path[k].at(from.time)), time: from.time}
	for ; !s.path[k].absent && t.w.Meter.Err() == nil; k++ {
		start.acceleration = from.acceleration.Sub(s.path[k].acceleration)
		if k == len(s.path)-1 {
			t.reportRound(link, start, sample{center: to.center.Sub(s.path[k].at(to.time)), time: to.time}, reach)
			return
		}
		turn := &s.path[k+1]
		end := sample{center: between(from, to, turn.time).Sub(turn.center), time: turn.time}
		t.reportRound(link, start, end, reach)
		start = end
	}
}

// between returns where a flight was at a time.
func between(from, to sample, time float64) vec {
	if time >= to.time {
		return to.center
	}
	steady := from.center.Add(to.center.Sub(from.center).Scale((time - from.time) / (to.time - from.time)))
	return steady.Sub(from.acceleration.Scale((time - from.time) * (to.time - time) / 2))
}

// followAlongFigures reports the crossings of a sensor with solid figures, or of a solid with those that are sensors.
func (t *Tracker) followAlongFigures(i int32, from, to sample) {
	w := t.w
	radius := swept(&from, &to, t.w.Body(i).Radius())
	t.figures = t.figures[:0]
	consider := func(f *shape.Figure) {
		crosses := f.Trigger == shape.Sensor && f.Meets(w.Filter(i))
		if t.places[i] != 0 {
			crosses = f.Trips(w.Filter(i))
		}
		if crosses && (f.Moves() || from.center != to.center || from.acceleration != vec{}) {
			t.figures = append(t.figures, f)
		}
	}
	if w.Torus.Wraps() {
		w.Shapes.FiguresIn(broadphase.Along(from.center, to.center, radius), w.Meter, consider)
	} else {
		w.Shapes.Sweep(from.center, to.center.Sub(from.center), radius, w.Meter, func(k int32) float64 {
			consider(w.Shapes.Barrier(k).Figure)
			return 1
		})
	}
	slices.SortFunc(t.figures, func(f, g *shape.Figure) int { return cmp.Compare(f.First, g.First) })
	for _, f := range slices.Compact(t.figures) {
		follow := func(from, to sample) {
			box := broadphase.Along(from.center, to.center, swept(&from, &to, w.Body(i).Radius()))
			if part := w.Shapes.Part(f, box, w.Meter); part != nil {
				t.followAlong(i, from, to, part)
			}
		}
		if w.Torus.Wraps() {
			t.amongCopies(world.LinkOf(i, int32(w.Len())+f.First), from, to, f.Box(), w.Body(i).Radius(), follow)
		} else {
			follow(from, to)
		}
	}
}

// straightTurn is the angle, in radians, through which a figure may turn while a path in its frame counts as
// one parabola. A longer flight is cut into pieces.
const straightTurn = 1.0 / 64

// followAlong reports the crossings of a body with one figure, as seen from the figure.
func (t *Tracker) followAlong(i int32, from, to sample, f *shape.Figure) {
	w := t.w
	stop := f.StopTime()
	if from.time < stop && stop < to.time {
		middle := sample{between(from, to, stop), stop, from.legCount, from.acceleration}
		t.followAlong(i, from, middle, f)
		t.followAlong(i, middle, to, f)
		return
	}
	duration := to.time - from.time
	seen := func(center vec, time float64) sample {
		pose := f.Pose(min(time, stop))
		return sample{center: pose.Trace(center), time: time, acceleration: pose.Unturn(from.acceleration)}
	}
	start := seen(from.center, from.time)
	turn := math.Abs(f.Spin) * (min(to.time, stop) - min(from.time, stop))
	pieces := max(1, math.Ceil(turn/straightTurn))
	for k := 1.0; k <= pieces && w.Meter.Err() == nil; k++ {
		time := to.time - float64(duration*(1-k/pieces))
		end := seen(between(from, to, time), time)
		t.report(world.LinkOf(i, int32(w.Len())+f.First), start, end, f, w.Body(i).Radius()+f.Radius)
		start = end
	}
}
