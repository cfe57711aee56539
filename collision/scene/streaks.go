package scene

import "math"

// remember counts a blow.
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
}

// jamIfEndless finds the bodies whose blows may never end: those in an inelastic collapse, and those
// that fit exactly between things that cannot yield.
func (s *stepper) jamIfEndless(c *contact) {
	first, second := s.movables(c.link)
	if streak := float64(max(s.histories[first].streak, s.histories[second].streak)); streak > deadBlows && streak > s.blowLimit(c) {
		s.jam(c.link)
	}
}

func (s *stepper) extendStreak(c *contact, i int32) {
	h := &s.histories[i]
	near := nearShare * s.movers[i].Radius
	if c.restitution < 1 {
		near = s.nearGap(s.movers[i].Radius)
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
