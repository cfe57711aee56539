package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
)

// firstKick applies half of the forces, and lets the resting contacts bear them.
func (s *stepper) firstKick(contacts []contact) {
	if !s.forces.any {
		return
	}
	for _, island := range s.kick(contacts, 0) {
		for i := range island {
			if c := &island[i]; c.sort == lands { // it may close its gap within the step
				c.allowance = c.gap / s.Duration
			}
		}
		for _, c := range s.bear(island) {
			s.resting[c.link] = c.load
		}
	}
}

// secondKick applies the other half. The solver starts from the loads of the first.
func (s *stepper) secondKick() {
	if !s.forces.any {
		return
	}
	for i := range s.movers {
		s.histories[i].coasted = s.movers[i].Velocity
	}
	contacts := slices.DeleteFunc(s.touching(), func(c contact) bool { return s.isOver(c) || s.crushed[c.link] })
	for _, island := range s.kick(contacts, 1) {
		for i := range island {
			island[i].load = s.resting[island[i].link]
		}
		s.bear(island)
	}
}

// kick applies one half of the forces, and returns the islands of the contacts that were at rest
// before it. The others are left to become impacts.
func (s *stepper) kick(contacts []contact, half int) [][]contact {
	for i := range contacts {
		c := &contacts[i]
		a, b := c.ends()
		c.closing = formula.Closing(s.disc(a), s.disc(b), c.normal) - s.restingNoise(c.link)
	}
	// An overlap stays however fast it closes. Without it, what stands above would fall, be lifted
	// back, and boil for ever.
	contacts = slices.DeleteFunc(contacts, func(c contact) bool { return c.sort != digs && c.closing > s.forces.slow })
	s.restingIslands = s.restingIslands[:0]
	for island := range s.islands(contacts) {
		grounded, piled := s.classify(island)
		for i := range island {
			s.mark(island[i].link, grounded, piled)
		}
		if !piled {
			island = slices.DeleteFunc(island, func(c contact) bool { return c.sort == lands || c.sort != digs && c.closing > s.threshold(&c) })
		}
		s.restingIslands = append(s.restingIslands, island)
	}
	s.meter.Spend(kickCost * len(s.movers))
	for i := range s.movers {
		if m := &s.movers[i]; m.role == movable {
			s.forces.apply(&m.Disc, half)
		}
	}
	return s.restingIslands
}

// restingNoise returns the closing speed that the last step's solve may have left to a pair.
func (s *stepper) restingNoise(l link) float64 {
	const share = 1e-6 // of a kick
	return float64(s.noise(l)*(1+float64(share/bodyNoise*(1-s.forces.kicks[0].keep)))) + float64(share*(s.forces.slow+s.forces.brake))
}

// classify reports whether an island stands on something immovable, and whether it is a pile: one in
// which gravity presses on round surfaces. Straight stretches cannot follow those exactly.
func (s *stepper) classify(island []contact) (grounded, piled bool) {
	if s.forces.pull == 0 {
		return false, false
	}
	for i := range island {
		c := &island[i]
		a, b := c.ends()
		down := s.Gravity.Dot(c.normal) / s.forces.pull
		grounded = grounded || down > nearShare && !s.isMovable(b) || down < -nearShare && !s.isMovable(a)
		piled = piled || !c.flat && math.Abs(down) > nearShare
	}
	return grounded, grounded && piled
}

// mark tells the bodies of a pair what they stand in.
func (s *stepper) mark(l link, grounded, piled bool) {
	first, second := s.movables(l)
	for _, i := range [2]int32{first, second} {
		h := &s.histories[i]
		h.grounded, h.piled = h.grounded || grounded, h.piled || piled
		if piled {
			h.creep = max(h.creep, s.pileMargin(s.movers[i].Radius)/(2*s.Duration))
		}
	}
}

// support marks a pair that gravity presses together and that has stopped bouncing.
func (s *stepper) support(c *contact) {
	_, b := c.ends()
	s.mark(c.link, true, s.isBody(b))
}

// bear solves an island of resting contacts after a kick.
func (s *stepper) bear(island []contact) []contact {
	if len(island) == 0 {
		return nil
	}
	for i := range island {
		c := &island[i]
		a, b := c.ends()
		c.closing = formula.Closing(s.disc(a), s.disc(b), c.normal) - c.allowance
	}
	goal := s.impactGoal(island)
	if first, _ := s.movables(island[0].link); s.histories[first].piled {
		goal = solver.Goal{Coarse: s.forces.slow * pileError, Patience: 2000, Sweeps: sweepLimit(island)}
	}
	return s.hold(island, goal, false)
}

// pileError is the closing speed that a contact in a pile may keep, as a part of the bounce threshold.
var pileError = 3e-4

// atRest reports whether every movable body is slow, and under gravity whether the second kick left
// it so. At the top of a throw it did not.
func (s *stepper) atRest() bool {
	kick := s.forces.kicks[1].add.Len()
	for i := range s.movers {
		m := &s.movers[i]
		if m.role != movable {
			continue
		}
		limit := 1e-4 * m.Radius / s.Duration
		if s.RestSpeed != nil {
			limit = *s.RestSpeed
		}
		if m.Velocity.Len() > limit || math.Abs(m.Spin)*m.Radius > limit ||
			kick > 0 && m.Velocity.Sub(s.histories[i].coasted).Dot(s.Gravity) > s.forces.pull*max(kick/100, min(limit, kick/2)) {
			return false
		}
	}
	return true
}
