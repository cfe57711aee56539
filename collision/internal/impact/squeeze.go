package impact

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// squeezes recognises the bodies that advancing immovables pin in the current step.
//
// An elastic ball between a wall and an immovable that closes in gains speed without limit, in
// countless impacts. So a squeeze is recognised by its impacts, and the body then stops bouncing.
type squeezes struct {
	w      *world.World
	bodies []squeeze // empty unless something immovable moves
}

// squeeze is the record of a body's impacts with advancing immovables.
type squeeze struct {
	count, rising int32 // in all, and in a row with a rising speed
	time, closing float64
	push          vec  // the direction of the latest
	backed        bool // an impact has come back to it from something immovable
	overrun       bool // it began the step overlapped by one
	pinned        bool
}

const risingImpacts, manyImpacts = 8, 1000

// begin starts a step from the contacts that it finds. Undoing an overlap may slip a crushed body out
// sideways, and it must not be shot from there.
func (s *squeezes) begin(contacts []world.Contact) {
	s.bodies = s.bodies[:0]
	for i := range contacts {
		if c := &contacts[i]; !c.Mutual && c.State == formula.Overlapping && advance(s.w, c) > 0 {
			s.of(c).overrun = true
		}
	}
}

func (s *squeezes) of(c *world.Contact) *squeeze {
	if len(s.bodies) == 0 {
		s.bodies = world.Cleared(s.bodies, s.w.Len())
	}
	body, _ := s.w.Pairs.Movables(c.Link)
	return &s.bodies[body]
}

func (s *squeezes) isPinned(i int32) bool { return len(s.bodies) > 0 && s.bodies[i].pinned }

// record notes an impact before it is resolved, and reports whether it crushes its body.
func (s *squeezes) record(c *world.Contact) (crushes bool) {
	speed := advance(s.w, c)
	if speed <= 0 {
		return false
	}
	last, now := *s.of(c), s.w.Now()
	next := squeeze{count: last.count + 1, push: c.Normal, time: now, closing: s.w.Pairs.Closing(c), overrun: last.overrun}
	if s.w.IsMovable(c.First()) {
		next.push = c.Normal.Scale(-1)
	}
	if next.closing > last.closing {
		next.rising = last.rising + 1
	}
	// The body has crossed its free space twice since the last impact.
	space, way := (now-last.time)*next.closing/2, float64(speed*(s.w.Duration-now))
	returned := last.count > 0 && (last.backed || last.push.Dot(next.push) < 0)
	next.pinned = last.pinned || c.State == formula.Overlapping || returned && (now == last.time || last.overrun ||
		next.rising >= risingImpacts && space <= way ||
		next.count >= manyImpacts && next.closing > manyImpacts/10*speed && space <= 2*way)
	*s.of(c) = next
	return next.pinned && c.State != formula.Separate
}

// pass notes that an impact has been resolved, and may have come back from something immovable.
func (s *squeezes) pass(c *world.Contact) {
	if len(s.bodies) > 0 {
		first, second := s.w.Pairs.Movables(c.Link)
		p, q := &s.bodies[first], &s.bodies[second]
		p.backed = p.backed || q.backed || first == second && advance(s.w, c) <= 0
		q.backed = p.backed
	}
}

// advance returns the speed at which an immovable advances on the other body of a contact.
func advance(w *world.World, c *world.Contact) float64 {
	switch a, b := c.Ends(); {
	case !w.IsMovable(a):
		return w.Velocity(a).Dot(c.Normal)
	case w.IsMovable(b) || w.IsFixed(b): // a belt only slides
		return 0
	default:
		return -w.Pairs.SecondVelocity(c).Dot(c.Normal)
	}
}

// surface returns the velocity of the immovable end of a contact.
func surface(w *world.World, c *world.Contact) vec {
	if w.IsMovable(c.First()) {
		return w.Pairs.SecondVelocity(c)
	}
	return w.Velocity(c.First())
}

// commonMotion returns that of an island's immovables if they all have the same, as the walls of a drum
// do. They can then carry its bodies along, and crush none.
func commonMotion(w *world.World, island []constraint) (common shape.Motion, alike bool) {
	found := false
	for i := range island {
		thing := island[i].Second()
		if w.IsMovable(thing) {
			thing = island[i].First()
		}
		if w.IsMovable(thing) {
			continue
		}
		motion := shape.Motion{Velocity: w.Velocity(thing)}
		if !w.IsBody(thing) {
			motion = w.Barrier(thing).Motion
		}
		if !found {
			common, found = motion, true
		} else if !motion.Equals(&common) {
			return shape.Motion{}, false
		}
	}
	return common, true
}
