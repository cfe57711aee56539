package cluster

import (
	"cmp"
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

const (
	// bounceShare of a radius is a fall from which a free body always bounces, by default.
	bounceShare = 1.0 / 50

	// A spring damps whatever it takes. So a pair that loses no energy is left to its spring only up to these parts
	// of the usual speeds: of that which its press gives in a substep, and of that which the lateral acceleration does.
	// With less, a column that has taken up its weight would never stop bouncing. With more, a pile loses energy.
	losslessPress, losslessLateral = 0.45, 1.0 / 16
)

// pressed is what decides whether a pair bounces.
type pressed struct {
	press, lateral float64 // accelerations: along its normal, and across it
	lossless       bool
	captured       bool
	lasting        bool // its clusters are
	piled          bool // it is not a lone body on something immovable
}

// Threshold returns the closing speed up to which a contact does not bounce.
func (s *Set) Threshold(c *world.Contact) float64 {
	a, b := s.w.Pairs.Movables(c.Link)
	material := s.w.Pairs.Material(c.Link)
	if k := s.Shared(a, b); k != nil && a != b {
		return s.ThresholdWithin(k, c.Link, material)
	}
	k := s.Of(a)
	p := pressed{
		press:    s.Press(c),
		lossless: s.isLossless(c.Link, material),
		captured: s.w.HasCaptured(c.Link),
		lasting:  k.Lasting && s.Of(b).Lasting,
		piled:    a != b || k.Bodies > 1,
	}
	if a == b {
		p.press = max(p.press, k.press)
		p.lateral = k.lateral
	}
	return s.threshold(c.Link, p)
}

// RestingSpeed returns the closing speed that a step can leave to a pair which forces or joints press together.
func (s *Set) RestingSpeed(c *world.Contact) float64 {
	first, second := s.w.Pairs.Movables(c.Link)
	press := max(s.Press(c), s.Of(first).press)
	if s.Of(first).Jointed {
		inverseMass := max(s.w.Body(first).InverseMass(), s.w.Body(second).InverseMass())
		r := &s.jointSums[s.index[first]]
		press = max(press, max(r.tension, r.force)*inverseMass)
	}
	return s.w.Pairs.Noise(c.Link) + float64(2*s.w.Duration*press)
}

// ThresholdWithin is Threshold for two bodies of a cluster, which presses sideways too.
func (s *Set) ThresholdWithin(k *Cluster, l world.Link, material shape.Material) float64 {
	lossless := s.anyLossless && s.isLossless(l, material)
	if k.Lasting && !lossless {
		return k.threshold
	}
	return s.threshold(l, k.pressed(lossless, s.w.HasCaptured(l)))
}

func (k *Cluster) pressed(lossless, captured bool) pressed {
	return pressed{press: k.press, lateral: k.lateral, lossless: lossless, captured: captured, lasting: k.Lasting, piled: true}
}

func (s *Set) threshold(l world.Link, p pressed) float64 {
	var speed float64
	switch {
	case s.given != nil:
		speed = *s.given
	case p.press == 0:
	case p.lossless && !p.captured:
		speed = s.fallSpeed(l, p.press, world.HopShare)
	case !p.lossless:
		speed = 2 * s.w.Duration * p.press
		if !p.lasting { // a long step must swallow no real bounce
			speed = min(speed, cmp.Or(s.fallSpeed(l, p.press, bounceShare), speed))
		}
	}
	if !p.captured {
		return speed
	}
	if p.lossless && p.piled {
		p.press *= losslessPress
		p.lateral *= losslessLateral
	}
	briefest := 2 * s.span * formula.Larger(p.press, p.lateral+s.field.Skid()) // a substep cannot follow a shorter bounce
	return formula.Larger(speed, briefest)
}

// fallSpeed returns that of a fall, under a press, through a part of a pair's smaller radius that is not 0.
func (s *Set) fallSpeed(l world.Link, press, share float64) float64 {
	return math.Sqrt(2 * press * share * s.w.Pairs.SmallerRadius(l))
}

// IsLossless reports whether a pair loses no energy, to each other or to drag.
func (s *Set) IsLossless(l world.Link) bool {
	return s.anyLossless && s.isLossless(l, s.w.Pairs.Material(l))
}

func (s *Set) isLossless(l world.Link, material shape.Material) bool {
	if material != (shape.Material{Restitution: 1}) || s.given != nil && *s.given > 0 {
		return false
	}
	return !s.field.On(l.First()).Drags() && !s.field.On(l.Second()).Drags()
}
