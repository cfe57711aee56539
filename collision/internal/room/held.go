package room

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Holds reports whether backing keeps a body from being moved out of a driver that it overlaps. If the overlap is
// deep, the driver is crushing the body.
//
// A step cannot know how the overlap came about. So it counts as part of a passage if backing is in the way out,
// or in the driver's own way: that is so until the driver has left the body behind.
func (t *Test) Holds(overlap *world.Contact) bool {
	w := t.w
	body := w.Pairs.Movable(overlap.Link)
	// Any move would stretch the joints of an anchored body, which no tangent shows. But what has stopped drags nothing.
	stopped := !w.IsBody(overlap.Second()) && w.Barrier(overlap.Second()).Ended
	anchored := !stopped && t.isAnchored(body)
	if !IsDeep(-overlap.Gap, overlap.Size) {
		return anchored
	}
	wouldTear := -overlap.Gap > overlap.Size/2 && len(w.Joints.Of(body)) > 0
	isLeaving := anchored && w.Pairs.Advance(overlap) <= 0
	if wouldTear || isLeaving || t.isBlocked(body, overlap) {
		t.table.LetPass(overlap.Link)
		return true
	}
	if anchored { // it may be a paddle that the caller has set there, which should still push
		t.table.Crush(overlap.Link)
	}
	return anchored
}

func (t *Test) isBlocked(body int32, overlap *world.Contact) bool {
	w, depth := t.w, -overlap.Gap
	t.neighbours.All()
	motion, velocity := w.Pairs.Driver(overlap)
	scope := Scope{Bodies: mostHolding, Joints: mostHolding, Passing: true, Gap: world.MarginShare}
	contacts, joints := t.Gather([]int32{body}, scope)
	t.Begin()
	driver := w.Pairs.Immovable(overlap.Link)
	backed := false
	for _, c := range slices.Concat(contacts, joints) {
		if !c.Mutual {
			other, _ := w.Pairs.Driver(&c)
			isDriver := c.Joint == 0 && w.Pairs.Immovable(c.Link) == driver
			if isDriver || other.MovesWith(&motion) {
				continue
			}
			backed = true
		}
		t.rows = append(t.rows, row{Contact: c, closing: -max(0, c.Gap)})
	}
	heading, _ := formula.Polar(velocity)
	return backed && !(t.canMove(body, w.Pairs.Inward(overlap), depth) && t.canMove(body, heading, depth))
}

// isAnchored reports whether rigid joints, taut or not, lead from a body to an anchor.
func (t *Test) isAnchored(body int32) bool {
	w, s := t.w, &t.search
	s.begin(w)
	s.reach(w, body)
	for at := 0; at < min(len(s.reached), mostHolding); at++ {
		for _, n := range w.Joints.Of(s.reached[at]) {
			j := &w.Joints.All[n]
			if !j.Rigid || !w.Joints.Acts(j) || !w.Meter.Spend(work.Scan) {
				continue
			}
			if w.Joints.IsAnchored(j) {
				return true
			}
			s.reach(w, j.A)
			s.reach(w, j.B)
		}
	}
	return false
}

const (
	// shallowShare of its radius is how deep rounding or a hop may leave a body in a driver that is not passing.
	shallowShare = 0.01
	// mostHolding is how many bodies Holds looks at. More than that yield enough, on their springs.
	mostHolding = 64
)

// canMove reports whether the rows let a body go some way in a direction.
func (t *Test) canMove(body int32, direction vec, way float64) bool {
	if direction == (vec{}) {
		return true
	}
	t.pose()
	t.solver.Add(&impulse.Contact{A: body, DiscA: &unitMass, DiscB: &immovable, Normal: direction.Scale(-1), Closing: way})
	return t.canEscape(way, way)
}

// IsDeep reports whether an overlap with a driver is more than rounding or a hop can leave to a body with a radius.
func IsDeep(depth, radius float64) bool { return depth > shallowShare*radius }
