package scene

import (
	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/formula"
)

// barrierTolerance is tolerance for a circle and a barrier.
func (s *Scene) barrierTolerance(center vec, radius float64, b *barrier) float64 {
	return s.tolerance(center, vec{X: b.core.Extent}, radius+b.radius)
}

// tolerance returns the gap up to which circles at a and b touch, if their radii sum to reach.
func (s *Scene) tolerance(a, b vec, reach float64) float64 {
	if s.Tolerance != nil {
		return *s.Tolerance
	}
	return formula.Tolerance(a, b, reach)
}

// girth returns a radius padded so that two things touch only if their padded circles meet.
func (s *Scene) girth(center vec, radius float64) float64 {
	extent := formula.Extent(center)
	girth := radius + formula.ToleranceAt(extent, radius)
	if s.Tolerance != nil {
		girth = radius + *s.Tolerance
	}
	return girth + float64(formula.Rounding*(girth+extent))
}

// wallGirth is girth for a wall.
func (s *Scene) wallGirth(b *barrier) float64 { return s.girth(vec{X: b.core.Extent}, b.radius) }

// bodyTolerance is tolerance for two bodies.
func (s *Scene) bodyTolerance(a, b *collision.Body) float64 {
	return s.tolerance(a.Center, b.Center, a.Radius+b.Radius)
}
