package scene

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
)

// An elastic ball between a wall and an immovable that closes in gains speed without limit, in
// countless blows. So a squeeze is recognised by its blows. The body then stops bouncing, and if it
// has nowhere to go, the immovable overlaps it.

// squeeze is the record of the blows that advancing immovables have dealt a body in this step.
type squeeze struct {
	blows, rising int // in all, and in a row with a rising speed
	time, closing float64
}

const (
	risingBlows = 8
	manyBlows   = 1000
	// wedgeRatio is how many times faster than itself an immovable may drive a body along a wall.
	wedgeRatio = 2
)

// shove returns the speed at which an immovable advances on the other body of a contact.
func (s *stepper) shove(c *contact) float64 {
	switch a, b := c.ends(); {
	case !s.isMovable(a):
		return s.movers[a].Velocity.Dot(c.normal)
	case !s.isMovable(b):
		return -s.disc(b).Velocity.Dot(c.normal)
	default:
		return 0
	}
}

// noteSqueeze pins the body of a contact if its blows show that it is being squeezed.
func (s *stepper) noteSqueeze(c *contact) {
	shove := s.shove(c)
	if shove <= 0 {
		return
	}
	a, b := c.ends()
	body, _ := s.movables(c.link)
	m, h, last := &s.movers[body], &s.histories[body], s.squeezes[body]
	next := squeeze{blows: last.blows + 1, time: s.now, closing: formula.Closing(s.disc(a), s.disc(b), c.normal)}
	if next.closing > last.closing {
		next.rising = last.rising + 1
	}
	s.squeezes[body] = next

	// The body has crossed its free space twice since the last blow.
	space, advance := (next.time-last.time)*next.closing/2, shove*(s.Duration-s.now)
	h.pinned = h.pinned || h.backed && last.blows > 0 && (next.time == last.time ||
		next.rising >= risingBlows && space <= advance ||
		next.blows >= manyBlows && next.closing > manyBlows/10*shove && space <= 2*advance)
	h.backed = false
	if speed, limit := m.Velocity.Len(), s.movers[a+b-body].Velocity.Len(); h.pinned && speed > limit {
		m.Velocity = m.Velocity.Scale(limit / speed)
	}
}

// crushes reports whether the solver, whose answer may be wrong by some speed, found no way to get
// an island out of the path of its immovables, or only that of shooting a body out of a wedge.
func (s *stepper) crushes(island []contact, wrong float64) bool {
	var shove, closing float64
	for i := range island {
		if c := &island[i]; s.shove(c) > 0 {
			a, b := c.ends()
			body, _ := s.movables(c.link)
			shove = max(shove, s.movers[a+b-body].Velocity.Len())
		}
		closing = max(closing, float64(island[i].closing*(1+island[i].restitution)))
	}
	if shove == 0 {
		return false
	}
	for _, change := range s.solver.Changes() {
		if change.Velocity.Len() > float64(wedgeRatio*max(shove, closing))+s.forces.slow {
			return true
		}
	}
	return wrong > max(shove/100, closing/1e6, s.forces.slow/100)
}

// yieldToImmovables lets the advancing immovables of an island overlap, and returns its other contacts.
func (s *stepper) yieldToImmovables(island []contact) []contact {
	return slices.DeleteFunc(island, func(c contact) bool {
		if s.shove(&c) <= 0 {
			return false
		}
		body, _ := s.movables(c.link)
		s.crushed[c.link], s.histories[body].pinned = true, true
		return true
	})
}
