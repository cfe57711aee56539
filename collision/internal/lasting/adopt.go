package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// This file is what the impacts between two edges ask of the Solver.

// Lag returns by how much a thing's true velocity exceeds that of its flight, which carries the mean
// over its step or substep.
func (s *Solver) Lag(thing int32) vec {
	if s.Moves(thing) {
		return s.accounts[s.slots[thing]].law.Lag(s.w.Now() - s.middle())
	}
	return s.field.On(thing).Lag(s.w.Now() - float64(s.duration/2))
}

// Standing is what the Solver says of a pair.
type Standing struct {
	Allowance float64 // the speed at which it may close without an impact, because a row answers for it
	Spring    bool    // it is a contact of a pack
	Continues bool    // it has been in contact in this step, and still is
}

// Standing returns the zero Standing for a pair without a row.
func (s *Solver) Standing(l world.Link) Standing {
	r, pair := s.find(l)
	if r == nil {
		return Standing{}
	}
	return Standing{Allowance: s.allowance(r), Spring: r.isSpring(), Continues: pair.announced && r.isOn()}
}

// Release lets a pair pass through each other for the rest of the step.
func (s *Solver) Release(l world.Link) {
	if r, pair := s.find(l); r != nil && !r.isSpring() {
		release(r, pair)
	}
}

// Resting appends the pairs that bore a load at the end of the step.
func (s *Solver) Resting(links []world.Link) []world.Link {
	for _, list := range s.lists() {
		for i := range list.all {
			if r := &list.all[i]; r.push > 0 || r.isOn() && r.bore() {
				links = append(links, list.pairs[i].Link)
			}
		}
	}
	return links
}

// Announce notes that a pair's contact has been reported.
func (s *Solver) Announce(l world.Link) {
	if r, pair := s.find(l); r != nil {
		pair.announced = true
	}
}

// Land makes members of a pair that is about to stay together, or of which one is in a pack.
func (s *Solver) Land(c *world.Contact) {
	if r, pair := s.find(c.Link); r != nil {
		if !r.isOn() { // it has closed its gap since the last edge
			r.gap = 0
			s.aimer().aimNew(r, pair)
		}
		return
	}
	first, second := s.w.Movables(c.Link)
	s.support.land(c)
	free := first == second && !s.Moves(first)
	s.Adopt([]int32{first, second}, s.support.Packed(first) || s.support.Packed(second))
	if free && s.support.Elastic(c.Link) {
		s.repay(first)
	}
}

// repay gives a body that has just been adopted the speed that it would have gained on its way down
// to its flight, which is a chord below its true path. Only an elastic one would miss that energy.
func (s *Solver) repay(body int32) {
	law, now, b := s.field.On(body), s.w.Now(), s.w.Body(body)
	since := now - (s.timeOf(s.edge) - s.span)
	squares := float64(now*(s.duration-now)) - float64(since*(s.span-since)) // twice the depth, over the pull
	if law.Pull == 0 || !(squares > 0) {
		return
	}
	down := law.Acceleration.Scale(1 / law.Pull)
	speed := b.Velocity().Add(s.Lag(body)).Dot(down)
	gain := float64(math.Sqrt(squares) * law.Pull)
	s.w.SetVelocity(body, b.Velocity().Add(down.Scale(math.Copysign(vec{X: speed, Y: gain}.Len(), speed)-speed)), b.Spin())
}

// Adopt makes members of some bodies for the rest of the step, and perhaps a pack.
func (s *Solver) Adopt(bodies []int32, packed bool) {
	w := s.w
	w.Meter.Spend(work.Member * len(bodies))
	if !s.hasMembers() {
		s.skipTo(w.Now())
	}
	for _, i := range bodies {
		b := w.Redirect(i)
		if packed {
			s.support.involve(i).packed = true
		}
		if s.slots[i] == 0 {
			w.SetVelocity(i, b.Velocity().Add(s.field.On(i).Lag(s.middle()-float64(s.duration/2))), b.Spin())
			s.join(i)
		} else if packed {
			s.soften(s.slots[i])
		}
	}
	for _, c := range s.lookout.around(&s.roster, bodies) {
		at := s.add(&c)
		r, pair := at.in(&s.roster)
		if pair.announced = r.gap < -pair.tolerance; !pair.announced {
			s.news.expect(&s.roster, at)
		}
		s.aimer().aimNew(r, pair)
	}
}

// soften turns the hard rows of a member that has joined a pack into springs.
func (s *Solver) soften(slot int32) {
	for at := s.accounts[slot].first; at != 0; at = s.bodies.pairs[at-1].next {
		if r, l := &s.bodies.all[at-1], s.bodies.pairs[at-1].Link; !r.isSpring() && s.w.InPlay(l) && !s.bodies.pairs[at-1].exact {
			if r.size = s.w.SmallerRadius(l); r.isSpring() {
				r.target = 0
			}
		}
	}
}
