package scene

import (
	"math"
	"slices"
)

// firstKick applies half of the forces, and lets the resting contacts bear them.
func (s *stepper) firstKick(contacts []contact) {
	if !s.forces.any {
		return
	}
	for _, island := range s.kick(contacts, 0) {
		soft := s.soften(island)
		for i := range island {
			switch c := &island[i]; {
			case c.sort == lands: // it may close its gap within the step
				c.allowance = c.gap / s.Duration
			case c.softness > 0:
				c.allowance = -min(c.give, max(0, -c.gap/s.Duration))
				c.load.Push = -c.allowance / c.softness
			}
		}
		s.bear(island, soft)
		for _, c := range island {
			s.resting[c.link] = c.load
		}
	}
}

// secondKick applies the other half. The solver starts from the loads of the first.
func (s *stepper) secondKick() {
	if !s.forces.any {
		return
	}
	s.coasted = s.coasted[:0]
	for i := range s.movers {
		s.coasted = append(s.coasted, s.movers[i].Velocity)
	}
	contacts := slices.DeleteFunc(s.touching(), s.isOver)
	for _, island := range s.kick(contacts, 1) {
		s.soften(island)
		for i := range island {
			c := &island[i]
			c.load = s.resting[c.link]
			c.allowance = -min(c.give, c.softness*c.load.Push)
		}
		s.bear(island, false)
	}
}

// soften lets the contacts of a large pile sink in proportion to their loads, by a fraction of the
// margin, and reports whether it did. No impulse is kept from step to step, and finding them all
// anew takes hundreds of sweeps; this way the depths say what the loads were.
func (s *stepper) soften(island []contact) bool {
	if len(island) <= largestHardPile || !s.isPile(island) {
		return false
	}
	softness := min(pileSoftness, 20*pileSoftness/math.Sqrt(float64(len(island)))) // a deeper pile bears more
	for i := range island {
		if c := &island[i]; s.priority(c.link) != withBarrier {
			c.softness, c.give = softness, s.slop(c.link)/(2*s.Duration)
		}
	}
	return true
}

func (s *stepper) isPile(island []contact) bool {
	first, _ := s.movables(island[0].link)
	return s.histories[first].piled
}

// kick applies one half of the forces, and returns the islands of the contacts that were at rest
// before it. The others are left to become impacts.
func (s *stepper) kick(contacts []contact, half int) [][]contact {
	for i := range contacts {
		c := &contacts[i]
		c.closing = s.closingSpeed(c) - s.restingNoise(c.link)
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
		if len(island) > 0 {
			s.restingIslands = append(s.restingIslands, island)
		}
	}
	s.meter.Spend(kickCost * len(s.movers))
	for i := range s.movers {
		if m := &s.movers[i]; m.role == movable {
			s.forces.apply(&m.Disc, half)
		}
	}
	s.atlas.sifted = false
	return s.restingIslands
}

// restingNoise returns the closing speed that the last step's solve may have left to a pair.
func (s *stepper) restingNoise(l link) float64 {
	const share = 1e-6 // of a kick
	kick := float64(s.speeds(l)*(1-s.forces.kicks[0].keep)) + s.forces.slow + s.forces.brake
	return s.noise(l) + float64(share*kick)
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
func (s *stepper) bear(island []contact, guessed bool) {
	for i := range island {
		c := &island[i]
		c.closing = s.closingSpeed(c) - c.allowance
	}
	goal := s.impactGoal(island)
	if s.isPile(island) {
		goal.Coarse, goal.Patience, goal.Partial = pileError*s.forces.slow, 2000, guessed
		goal.Sweeps = min(goal.Sweeps, 500+len(island))
	}
	s.hold(island, goal, false)
}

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
			kick > 0 && m.Velocity.Sub(s.coasted[i]).Dot(s.Gravity) > s.forces.pull*max(kick/100, min(limit, kick/2)) {
			return false
		}
	}
	return true
}
