package jam

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// Squeezes recognises the bodies that advancing immovables pin in the current step.
//
// An elastic ball between a wall and an immovable that closes in gains speed without limit, in
// countless impacts. So a squeeze is recognised by its impacts. The body then stops bouncing, and if
// it has nowhere to go, the immovable overlaps it. A pack needs none of this: its springs give way.
type Squeezes struct {
	w       *world.World
	lasting *lasting.Solver
	records map[int32]squeeze
	bodies  []pinning
	crushed map[world.Link]bool // immovables that overlap a pinned body for the rest of the step
}

// squeeze is the record of a body's impacts with advancing immovables.
type squeeze struct {
	count, rising int // in all, and in a row with a rising speed
	time, closing float64
	push          vec // the direction of the latest
}

type pinning struct {
	backed bool // an impact has come back to it from something immovable
	pinned bool
}

const (
	risingImpacts = 8
	manyImpacts   = 1000
	// facing is the cosine above which a barrier stands in the way of a push.
	facing = 0.5
)

// Reset starts a run.
func (s *Squeezes) Reset(w *world.World, solver *lasting.Solver) {
	if s.w, s.lasting = w, solver; s.records == nil {
		s.records, s.crushed = map[int32]squeeze{}, map[world.Link]bool{}
	}
}

// Begin starts a step.
func (s *Squeezes) Begin() {
	s.bodies = world.Cleared(s.bodies, s.w.Len())
	clear(s.records)
	clear(s.crushed)
}

// KeepPinned pins the bodies that are crushed against a barrier, given all contacts in order.
// Separation may slip one out sideways, and it must not be shot from there.
func (s *Squeezes) KeepPinned(sorted []world.Contact) {
	for i := range sorted {
		c := &sorted[i]
		if c.State != formula.Overlapping || advance(s.w, c) <= 0 {
			continue
		}
		body, _ := s.w.Movables(c.Link)
		k, _ := slices.BinarySearchFunc(sorted, world.LinkOf(body, int32(s.w.Len())), func(c world.Contact, l world.Link) int { return cmp.Compare(c.Link, l) })
		for ; k < len(sorted) && sorted[k].First() == body && s.w.Meter.Spend(1); k++ {
			if barrier := &sorted[k]; barrier.State != formula.Separate && s.w.IsFixed(barrier.Second()) && barrier.Normal.Dot(push(s.w, c)) > facing {
				s.bodies[body].pinned = true
			}
		}
	}
}

// Pinned reports whether a body is pinned.
func (s *Squeezes) Pinned(i int32) bool { return s.bodies[i].pinned }

// Crushed reports whether an immovable passes over the other body of a pair.
func (s *Squeezes) Crushed(l world.Link) bool { return len(s.crushed) > 0 && s.crushed[l] }

// advance returns the speed at which an immovable advances on the other body of a contact.
func advance(w *world.World, c *world.Contact) float64 {
	if w.IsFixed(c.Second()) { // a belt only slides
		return 0
	}
	switch a, b := c.Ends(); {
	case !w.IsMovable(a):
		return w.Velocity(a).Dot(c.Normal)
	case !w.IsMovable(b):
		return -w.SecondVelocity(c).Dot(c.Normal)
	default:
		return 0
	}
}

// pace returns the whole speed of the immovable end of a contact.
func pace(w *world.World, c *world.Contact) float64 {
	if w.IsMovable(c.First()) {
		return w.SecondVelocity(c).Len()
	}
	return w.Velocity(c.First()).Len()
}

// push returns the normal of a contact with something immovable, from that toward the body.
func push(w *world.World, c *world.Contact) vec {
	if w.IsMovable(c.First()) {
		return c.Normal.Scale(-1)
	}
	return c.Normal
}

// Restrain records an impact before it is resolved. If it is that of an immovable on a body that it
// squeezes, the body is slowed to the immovable's pace. The result says whether the two jam. Stuck
// says that they overlap by more than a pile explains.
func (s *Squeezes) Restrain(c *world.Contact, stuck bool) (jams bool) {
	speed := advance(s.w, c)
	if speed <= 0 {
		return false
	}
	body, _ := s.w.Movables(c.Link)
	now, p, last := s.w.Now(), &s.bodies[body], s.records[body]
	next := squeeze{count: last.count + 1, push: push(s.w, c), time: now, closing: s.w.Closing(c)}
	if next.closing > last.closing {
		next.rising = last.rising + 1
	}
	s.records[body] = next

	// The body has crossed its free space twice since the last impact.
	space, way := (next.time-last.time)*next.closing/2, float64(speed*(s.w.Duration-now))
	returned := last.count > 0 && (p.backed || last.push.Dot(next.push) < 0)
	p.pinned = p.pinned || stuck || returned && (next.time == last.time ||
		next.rising >= risingImpacts && space <= way ||
		next.count >= manyImpacts && next.closing > manyImpacts/10*speed && space <= 2*way)
	p.backed = false
	if b, limit := s.w.Body(body), pace(s.w, c); p.pinned && b.Velocity().Len() > limit {
		s.w.SetVelocity(body, b.Velocity().Scale(limit/b.Velocity().Len()), b.Spin())
	}
	return p.pinned && c.State != formula.Separate
}

// Pass notes that an impact has been resolved, and may have come back from something immovable.
func (s *Squeezes) Pass(c *world.Contact) {
	first, second := s.w.Movables(c.Link)
	p, q := &s.bodies[first], &s.bodies[second]
	p.backed = p.backed || q.backed || first == second && advance(s.w, c) <= 0
	q.backed = p.backed
}

// carrier returns the motion of an island's immovables if they all have the same, as the walls of a
// drum do. They can then carry its bodies along, and crush none.
func carrier(w *world.World, island []Constraint) (motion shape.Motion, shared bool) {
	found := false
	for i := range island {
		thing := island[i].Second()
		if w.IsMovable(thing) {
			thing = island[i].First()
		}
		if w.IsMovable(thing) {
			continue
		}
		if next := w.Motion(thing); !found {
			motion, found = next, true
		} else if !next.Equals(&motion) {
			return shape.Motion{}, false
		}
	}
	return motion, true
}

// yield lets the advancing immovables of an island overlap: each counts as standing still.
func (s *Squeezes) yield(island []Constraint) {
	for i := range island {
		c := &island[i]
		if speed := advance(s.w, &c.Contact); speed > 0 && !s.crushed[c.Link] {
			body, _ := s.w.Movables(c.Link)
			c.Closing, c.allowance = c.Closing-speed, c.allowance+speed
			s.crushed[c.Link], s.bodies[body].pinned = true, true
			s.lasting.Release(c.Link)
		}
	}
}
