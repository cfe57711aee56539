package scene

import (
	"cmp"
	"math"
	"slices"
)

// An elastic ball between a wall and an immovable that closes in gains speed without limit, in
// countless blows. So a squeeze is recognised by its blows. The body then stops bouncing, and if it
// has nowhere to go, the immovable overlaps it.

// squeeze is the record of the blows that advancing immovables have dealt a body in this step.
type squeeze struct {
	blows, rising int // in all, and in a row with a rising speed
	time, closing float64
	push          vec // the direction of the latest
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

// pace returns the whole speed of the immovable end of a contact.
func (s *stepper) pace(c *contact) float64 {
	a, b := c.ends()
	if s.isMovable(a) {
		return s.disc(b).Velocity.Len()
	}
	return s.disc(a).Velocity.Len()
}

// push returns the normal of a contact with something immovable, from that toward the body.
func (s *stepper) push(c *contact) vec {
	if a, _ := c.ends(); s.isMovable(a) {
		return c.normal.Scale(-1)
	}
	return c.normal
}

// keepPinned pins the bodies that start the step crushed against a barrier. Separation may slip one
// out sideways, and it must not be shot from there.
func (s *stepper) keepPinned(sorted []contact) {
	for i := range sorted {
		c := &sorted[i]
		if c.sort != digs || s.shove(c) <= 0 {
			continue
		}
		body, _ := s.movables(c.link)
		k, _ := slices.BinarySearchFunc(sorted, linkOf(body, int32(len(s.movers))), func(c contact, l link) int { return cmp.Compare(c.link, l) })
		for ; k < len(sorted) && sorted[k].link < linkOf(body+1, 0) && s.meter.Spend(1); k++ {
			s.histories[body].pinned = s.histories[body].pinned || sorted[k].normal.Dot(s.push(c)) > 0.5
		}
	}
}

// pins reports whether a contact is that of an immovable pressing on a body that it squeezes. A body
// that separation could not free is one; otherwise the blows tell.
func (s *stepper) pins(c *contact) bool {
	shove := s.shove(c)
	if shove <= 0 {
		return false
	}
	body, _ := s.movables(c.link)
	m, h, last := &s.movers[body], &s.histories[body], s.squeezes[body]
	next := squeeze{blows: last.blows + 1, push: s.push(c), time: s.now, closing: s.closingSpeed(c)}
	if next.closing > last.closing {
		next.rising = last.rising + 1
	}
	s.squeezes[body] = next

	// The body has crossed its free space twice since the last blow.
	space, advance := (next.time-last.time)*next.closing/2, float64(shove*(s.Duration-s.now))
	returned := last.blows > 0 && (h.backed || last.push.Dot(next.push) < 0)
	h.pinned = h.pinned || c.sort == digs && !h.piled || returned && (next.time == last.time ||
		next.rising >= risingBlows && space <= advance ||
		next.blows >= manyBlows && next.closing > manyBlows/10*shove && space <= 2*advance)
	h.backed = false
	if speed, limit := m.Velocity.Len(), s.pace(c); h.pinned && speed > limit {
		m.Velocity = m.Velocity.Scale(limit / speed)
	}
	return h.pinned && c.sort != lands
}

// crushes reports whether the solver, whose answer may be wrong by some speed, found no way to get
// an island out of the path of its immovables, or only that of shooting a body out of a wedge.
func (s *stepper) crushes(island []contact, wrong float64) bool {
	var pace, bounce float64
	for i := range island {
		c := &island[i]
		if bounce = max(bounce, c.restitution); s.shove(c) > 0 {
			pace = max(pace, s.pace(c))
		}
	}
	if pace == 0 {
		return false
	}
	var before, after float64
	for i, change := range s.solver.Changes() {
		m := &s.movers[i]
		before, after = max(before, m.Velocity.Len(), math.Abs(m.Spin*m.Radius)), max(after, m.Velocity.Add(change.Velocity).Len())
	}
	fastest := max(wedgeRatio*pace, before) + float64(3*bounce*before) + s.forces.slow
	return after > fastest*(1+nearShare) || wrong > max(pace/100, nearShare*before, s.forces.slow/100)
}

// yieldToImmovables lets the advancing immovables of an island overlap: each counts as standing still.
func (s *stepper) yieldToImmovables(island []contact) {
	for i := range island {
		c := &island[i]
		if shove := s.shove(c); shove > 0 {
			body, _ := s.movables(c.link)
			c.closing, c.allowance = c.closing-shove, c.allowance+shove
			s.crushed[c.link], s.histories[body].pinned = true, true
		}
	}
}
