package scene

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
)

// strike resolves the impacts of a round that share bodies.
func (s *stepper) strike(island []contact) {
	pinned := false
	for i := range island {
		pinned = s.pins(&island[i]) || pinned
	}
	if pinned {
		s.jamAll(island)
		return
	}
	for i := range island {
		s.weigh(&island[i])
	}
	if len(island) == 1 {
		s.strikeOne(&island[0])
	} else {
		s.strikeMany(island)
	}
	for i := range island {
		s.remember(&island[i])
	}
	for i := range island { // only once all are counted, or the order of the bodies would matter
		s.jamIfEndless(&island[i])
	}
}

func (s *stepper) strikeOne(c *contact) {
	a, b := c.ends()
	discA, discB := s.disc(a), s.disc(b)
	beforeA, beforeB := discA.Velocity, discB.Velocity
	_, friction := s.material(c.link)
	impulse, _ := formula.Push(discA, discB, c.normal, float64((1+c.restitution)*c.closing), friction)
	dropResidue(discA, beforeA)
	dropResidue(discB, beforeB)
	s.reportImpact(c, impulse)
}

func (s *stepper) strikeMany(island []contact) {
	s.pose(island, true)
	if wrong := s.solver.Bounce(s.impactGoal(island), s.meter); s.crushes(island, wrong) {
		s.jamAll(island)
		return
	}
	s.applyChanges()
	for i := range island {
		_, impulse := s.solver.Load(i)
		s.reportImpact(&island[i], impulse)
	}
}

// dropResidue turns into 0 a velocity that is only what rounding left of an earlier one.
func dropResidue(d *formula.Disc, before vec) {
	if formula.Extent(d.Velocity) < formula.Rounding*formula.Extent(before) {
		d.Velocity = vec{}
	}
}

// weigh decides how fast a contact closes, whether it bounces, and whether it is news.
func (s *stepper) weigh(c *contact) {
	first, second := s.movables(c.link)
	c.closing = s.closingSpeed(c)
	if first == second && (s.histories[first].pinned || c.sort == digs) {
		c.silent = c.sort != lands
		return
	}
	// A stretch carries the step's mean velocity. Restitution must act on the true one, or a ball
	// under gravity gains energy. Between two falling bodies the difference cancels.
	closing := c.closing
	if first == second && s.forces.pull > 0 {
		closing -= float64(s.forces.gain.Dot(s.push(c)) * (s.now - float64(s.Duration/2)))
	}
	if closing > s.threshold(c) {
		c.closing = closing
		c.restitution, _ = s.material(c.link)
		return
	}
	_, c.silent = s.resting[c.link]
	if s.pressure(c) > 0 {
		s.support(c)
	}
}

// threshold returns the closing speed up to which a contact does not bounce.
func (s *stepper) threshold(c *contact) float64 {
	var threshold float64
	if s.BounceThreshold != nil {
		threshold = *s.BounceThreshold
	} else if s.forces.pull > 0 {
		threshold = 2 * s.Duration * s.pressure(c)
	}
	if first, second := s.movables(c.link); s.histories[first].piled && s.histories[second].piled {
		return max(threshold, s.forces.slow) // a pile presses sideways too
	}
	return threshold
}

// pressure returns the part of gravity that presses a pair together: none unless the lower is held up.
func (s *stepper) pressure(c *contact) float64 {
	upper, lower := c.ends()
	down := s.Gravity.Dot(c.normal)
	if down < 0 {
		upper, lower = lower, upper
	}
	if !s.isMovable(upper) || s.isMovable(lower) && !s.histories[lower].grounded {
		return 0
	}
	return math.Abs(down)
}

// pose hands an island to the solver.
func (s *stepper) pose(island []contact, withFriction bool) {
	s.meter.Spend(poseCost * len(island))
	s.solver.Reset(len(s.movers))
	for i := range island {
		c := &island[i]
		a, b := c.ends()
		problem := solver.Contact{A: a, B: b, DiscA: s.disc(a), DiscB: s.disc(b), Normal: c.normal, Closing: c.closing, Restitution: c.restitution, Guess: c.load, Softness: c.softness, Give: c.give}
		if withFriction {
			_, problem.Friction = s.material(c.link)
		}
		s.solver.Add(&problem)
	}
}

// applyChanges gives the bodies the velocities and spins that the solver found.
func (s *stepper) applyChanges() {
	for i, change := range s.solver.Changes() {
		m := &s.movers[i]
		before := m.Velocity
		m.Velocity = before.Add(change.Velocity)
		if dropResidue(&m.Disc, before); m.Radius > 0 {
			m.Spin += change.Rim / m.Radius
		}
	}
}
