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
	a, b := c.ends()
	first, second := s.movables(c.link)
	c.closing = formula.Closing(s.disc(a), s.disc(b), c.normal)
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

// remember counts a blow, and finds the bodies whose blows may never end: those in an inelastic
// collapse, and those that fit exactly between things that cannot yield.
func (s *stepper) remember(c *contact) {
	first, second := s.movables(c.link)
	g, h := &s.histories[first], &s.histories[second]
	if first != second {
		g.backed = g.backed || h.backed
		h.backed = g.backed
		s.extendStreak(c, second)
	} else if s.shove(c) <= 0 {
		g.backed = true
	}
	s.extendStreak(c, first)
	if streak := float64(max(g.streak, h.streak)); streak > deadBlows && streak > s.blowLimit(c) {
		s.jam(c.link)
	}
}

func (s *stepper) extendStreak(c *contact, i int32) {
	h := &s.histories[i]
	near := nearShare * s.movers[i].Radius
	if c.restitution < 1 {
		near = s.nearGap(i)
	}
	// A flight may be far and yet too short to move the clock.
	if (s.now-h.struckAt)*c.closing > near || c.far && s.now == h.struckAt {
		h.streak = 0
	}
	h.streak, h.struckAt = h.streak+1, s.now
}

// deadBlows is the longest streak of a body whose blows do not bounce.
const deadBlows = 4

// blowLimit returns the longest streak that is still a chatter with an end. An elastic one between
// masses M and m takes about π·√(M/m) blows; one that loses speed dies away sooner.
func (s *stepper) blowLimit(c *contact) float64 {
	if c.restitution == 0 {
		return deadBlows
	}
	first, second := s.movables(c.link)
	ratio := max(s.movers[first].InverseMass, s.movers[second].InverseMass) * s.heaviest
	return min(16+24/(1-c.restitution), 1000+float64(8*math.Sqrt(ratio)))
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
