package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// findLasting marks the clusters that need the solver from the start of the step.
func (s *Set) findLasting(contacts []world.Contact) {
	for i := range contacts {
		c := &contacts[i]
		k := s.ofPair(c.Link)
		if !k.Lasting {
			k.Lasting = k.spent || s.bearsLoad(c)
			k.Pushed = k.Pushed || c.State != formula.Separate && s.w.Pairs.Closing(c) > s.w.Pairs.Noise(c.Link)
		}
	}
	s.lasting = false
	for i := range s.all {
		k := &s.all[i]
		k.Lasting = k.Lasting || k.Jointed
		if k.Lasting {
			s.lasting = true
			k.threshold = s.threshold(0, k.pressed(false, true))
		}
	}
}

func (s *Set) bearsLoad(c *world.Contact) bool {
	return s.rests(c) || s.slides(c) || c.State == formula.Overlapping && s.AllowedDepth(c) > 0
}

// rests reports whether forces press a pair that touches together, and it neither jumps nor bounces.
func (s *Set) rests(c *world.Contact) bool {
	if c.State == formula.Separate {
		return false
	}
	press := s.Press(c)
	return press > 0 && math.Abs(s.w.Pairs.Closing(c)) <= max(s.Threshold(c), s.fallSpeed(c.Link, press, world.HopShare))
}

// slides reports whether a body runs along a barrier that bends, which the solver does in low hops.
// One that only the cloth slows makes those on its own curves.
func (s *Set) slides(c *world.Contact) bool {
	if !s.w.Pairs.Bends(c) || c.Gap > c.Tolerance+float64(world.HopShare*c.Size) {
		return false
	}
	if s.field.On(c.First()).RollsFreely() && s.w.Barrier(c.Second()).Spin == 0 {
		return false
	}
	return math.Abs(s.w.Pairs.Closing(c)) < shape.GlancingAngle*s.w.Pairs.Speeds(c.Link)
}
