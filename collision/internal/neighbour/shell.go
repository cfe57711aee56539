// Package neighbour is the stepper's broad phase: Verlet lists.
//
// Each body has a round shell, and can meet only its neighbours: the barriers in that shell, and the
// bodies whose shells overlap it. A body that reaches the edge gets a new one. Most keep theirs
// through many impacts and several steps.
//
// The package reads bodies and yields pairs. Which pairs are neighbours never changes a result, as
// long as those that meet are among them.
package neighbour

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/torus"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// shells owns every body's shell, and finds those that overlap.
type shells struct {
	w   *world.World
	all []shell

	// Points never meet one another, so a swarm of them has a layer of its own, which only discs search.
	discs, points layer
	treesBuilt    bool // since placeAll
	hasPoints     bool

	grid    torus.Grid
	circles []broadphase.Circle // the shells of the discs, as placeAll left them

	horizon   float64 // how long a shell should last
	gain      float64 // the speed that forces may add in that time
	spare     float64 // how many mean speeds an impact may add
	meanSpeed float64
}

// layer is the boxes of some shells. Those of the others are nowhere.
type layer struct {
	broadphase.Tree
	boxes []broadphase.Box
}

type shell struct {
	home   vec
	skin   float64 // how far from home the centre may go
	radius float64
	room   float64 // the thickest skin that does not bring too many neighbours
	idle   int32   // renewals since the body's last impact

	// Copies, which spare a look at the body.
	filter shape.Filter
	role   world.Role
	point  bool
}

const (
	// thinnestSkin is a part of the way that a body is expected to go.
	thinnestSkin = 0x1p-12
	// skinSlack covers the rounding of the time at which a body leaves its shell.
	skinSlack = 1 + 0x1p-10
)

func (s *shells) reset(w *world.World) {
	s.w = w
	s.all = world.Resized(s.all, w.Len())
	s.meanSpeed = 0
	s.hasPoints = false
	for i := range int32(w.Len()) {
		b := w.Body(i)
		t := &s.all[i]
		t.room = 2 * b.Radius()
		t.idle = 0
		t.filter = w.Filter(i)
		t.role = b.Role()
		t.point = b.Radius() == 0 && b.Role() != world.Sink
		s.hasPoints = s.hasPoints || t.point
	}
}

func (s *shells) layerOf(i int32) *layer {
	if s.all[i].point {
		return &s.points
	}
	return &s.discs
}

func (s *shells) buildTrees() {
	s.discs.boxes = s.discs.boxes[:0]
	s.points.boxes = s.points.boxes[:0]
	s.treesBuilt = true
	for i := range int32(len(s.all)) {
		s.discs.boxes = append(s.discs.boxes, broadphase.Nowhere())
		if s.hasPoints {
			s.points.boxes = append(s.points.boxes, broadphase.Nowhere())
		}
		s.layerOf(i).boxes[i] = s.box(i)
	}
	s.discs.Build(s.discs.boxes)
	s.points.Build(s.points.boxes)
}

func (s *shells) box(i int32) broadphase.Box {
	if !hasShell(s.w.Body(i)) {
		return broadphase.Nowhere()
	}
	return broadphase.Around(s.w.Torus.Wrap(s.all[i].home), s.all[i].radius)
}

// placeAll gives every body a shell around where it is now.
func (s *shells) placeAll() {
	bodies := s.w.Bodies()
	speeds := 0.0
	for i := range bodies {
		if b := &bodies[i]; b.Role() == world.Movable {
			speeds += formula.Extent(b.Velocity())
		}
	}
	s.meanSpeed = speeds / float64(len(bodies))
	s.circles = s.circles[:0]
	s.treesBuilt = false
	for i := range int32(len(bodies)) {
		if !hasShell(&bodies[i]) {
			continue
		}
		if t := s.place(i, s.w.Now()); !t.point {
			s.circles = append(s.circles, broadphase.Circle{Center: t.home, Radius: t.radius, Name: i})
		}
	}
}

// place gives a body a shell around where it is at a time, and leaves the trees as they are.
func (s *shells) place(i int32, time float64) *shell {
	b := s.w.Body(i)
	t := &s.all[i]
	home := b.At(time)
	speed := b.Velocity().Len()
	if s.w.IsCurved(i) {
		path := s.w.Path(i, time)
		home = path.From
		speed = max(path.Velocity.Len(), path.VelocityAt(min(s.horizon, s.w.Curve(i).End()-time)).Len())
	}
	if b.Role() == world.Movable { // it may be hit, and fall
		speed = formula.Larger(speed, s.meanSpeed) + s.gain + float64(s.spare*s.meanSpeed)
	}
	way := speed * s.horizon * skinSlack
	t.home = home
	t.skin = formula.Smaller(way, formula.Larger(t.room, way*thinnestSkin))
	extent := formula.Extent(t.home)
	if space := &s.w.Torus; space.Wraps() { // the shell may be moved to anywhere in the cell
		t.skin = formula.Smaller(t.skin, thickestSkin*space.Shortest())
		extent = max(extent, formula.Extent(space.Cell().Min), formula.Extent(space.Cell().Max))
	}
	s.w.Pad(i, extent+t.skin)
	t.radius = b.Padded() + float64(t.skin*skinSlack)
	return t
}

func hasShell(b *world.Body) bool { return b.Role() != world.Absent && b.Role() != world.Sensor }

// adjoin reports whether two bodies should be neighbours.
func (s *shells) adjoin(i, j int32) bool {
	t, u := &s.all[i], &s.all[j]
	offset := s.w.Torus.Nearest(u.home.Sub(t.home))
	reach := t.radius + u.radius
	return offset.Dot(offset) <= reach*reach && t.admits(u) && !s.w.Ties.Part(i, j)
}

func (t *shell) admits(u *shell) bool {
	return (t.role == world.Movable || u.role == world.Movable) && t.filter.Admits(u.filter)
}

// appendBodiesNear appends the bodies whose shells' boxes meet a body's, itself among them.
func (s *shells) appendBodiesNear(found []int32, i int32) []int32 {
	box := s.box(i)
	found = s.w.Torus.Near(&s.discs.Tree, found, box, s.w.Meter)
	if !s.all[i].point {
		found = s.w.Torus.Near(&s.points.Tree, found, box, s.w.Meter)
	}
	return found
}

// keepAdjoining keeps those of some bodies that should be a body's neighbours.
func (s *shells) keepAdjoining(bodies []int32, i int32) []int32 {
	s.w.Meter.Spend(work.Adjoin * len(bodies))
	return slices.DeleteFunc(bodies, func(j int32) bool { return j == i || !s.adjoin(i, j) })
}

// appendBarriersNear appends the things that are barriers in a body's shell.
func (s *shells) appendBarriersNear(found []int32, i int32) []int32 {
	if !s.w.IsMovable(i) {
		return found
	}
	t := &s.all[i]
	start := len(found)
	found = s.w.Shapes.Near(found, t.home, t.radius, t.filter, s.w.Meter)
	for k := range found[start:] {
		found[start+k] += int32(s.w.Len())
	}
	return found
}

// Link returns the link of a body and a neighbour. A sink is its second end.
func (s *shells) Link(i, thing int32) world.Link {
	if !s.w.IsBody(thing) || s.all[thing].role == world.Sink {
		return world.LinkOf(i, thing)
	} else if s.all[i].role == world.Sink {
		return world.LinkOf(thing, i)
	}
	return world.LinkOf(min(i, thing), max(i, thing))
}

// Strays reports whether a body may leave its shell between two times.
func (s *shells) Strays(i int32, from, time float64) bool {
	b := s.w.Body(i)
	t := &s.all[i]
	if !s.w.IsCurved(i) {
		return t.excludes(b.At(time)) && hasShell(b)
	}
	// A parabola lies within the triangle of its ends and the point where their tangents meet.
	time = min(time, s.w.Curve(i).Until)
	start, velocity := s.w.State(i, from)
	end, _ := s.w.State(i, time)
	apex := start.Add(velocity.Scale((time - from) / 2))
	return hasShell(b) && (t.excludes(end) || t.excludes(apex) || t.excludes(start))
}

func (t *shell) excludes(center vec) bool {
	offset := center.Sub(t.home)
	return offset.Dot(offset) > t.skin*t.skin
}

// LeaveTime returns when, after from, a body that strays by until reaches the edge of its shell.
func (s *shells) LeaveTime(i int32, from, until float64) float64 {
	b := s.w.Body(i)
	t := &s.all[i]
	if s.w.IsCurved(i) { // any sooner time will do
		path := s.w.Path(i, from)
		return min(until, from+path.TimeToCover(max(formula.Underflow, t.skin-path.From.Sub(t.home).Len())))
	}
	start := b.At(from).Sub(t.home).Scale(1 / t.skin)
	motion := b.Velocity().Scale(until - from).Scale(1 / t.skin)
	along := start.Dot(motion)
	square := motion.Dot(motion)
	inside := 1 - start.Dot(start)
	fraction := (math.Sqrt(float64(along*along)+float64(square*inside)) - along) / square
	if !(inside > 0 && fraction > 0) { // NaN too, from a skin of 0
		return from
	}
	return min(until, from+float64(fraction*(until-from)))
}
