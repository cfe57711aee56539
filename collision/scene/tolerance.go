package scene

import (
	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/formula"
)

// tolerance returns the gap up to which circles at a and b touch, if their radii sum to reach.
func (s *Scene) tolerance(a, b vec, reach float64) float64 {
	if s.Tolerance != nil {
		return *s.Tolerance
	}
	return formula.Tolerance(a, b, reach)
}

// padded returns a radius padded so that two things touch only if their padded circles meet.
func (s *Scene) padded(center vec, radius float64) float64 {
	extent := formula.Extent(center)
	padded := radius + formula.ToleranceAt(extent, radius)
	if s.Tolerance != nil {
		padded = radius + *s.Tolerance
	}
	return padded + float64(formula.Rounding*(padded+extent))
}

// paddedWithin is padded for a barrier whose coordinates are within extent.
func (s *Scene) paddedWithin(extent, radius float64) float64 { return s.padded(vec{X: extent}, radius) }

// bodyTolerance is tolerance for two bodies.
func (s *Scene) bodyTolerance(a, b *collision.Body) float64 {
	return s.tolerance(a.Center, b.Center, a.Radius+b.Radius)
}
