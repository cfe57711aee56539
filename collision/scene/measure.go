package scene

import (
	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
)

// locate returns where a figure is nearest to a body, and their state.
func (s *Scene) locate(a *collision.Body, f *shape.Figure) (*shape.Barrier, shape.Closest, collision.State) {
	b, closest := f.Nearest(a.Center, a.Velocity)
	fit := s.barrierFit(a, b)
	switch state := fit.State(closest.Distance - fit.Reach); {
	case state == formula.Separate || !b.Acts(closest, a.Center, a.Velocity, 0, fit):
		return b, closest, collision.Separate
	case state == formula.Touching:
		return b, closest, collision.Touching
	default:
		return b, closest, collision.Overlapping
	}
}

// barrierFit is the fit of a body with a barrier, for a query.
func (s *Scene) barrierFit(a *collision.Body, b *shape.Barrier) formula.Fit {
	tolerance := s.tolerance(a.Center, vec{X: b.Extent()}, a.Radius+b.Radius)
	return formula.Fit{Reach: a.Radius + b.Radius, Tolerance: tolerance, Graze: tolerance}
}

// measure is collision.Measure for a body and a figure.
func (s *Scene) measure(a *collision.Body, f *shape.Figure) collision.Contact {
	b, closest, state := s.locate(a, f)
	fit := s.barrierFit(a, b)
	gap, slack := closest.Distance-fit.Reach, min(fit.Tolerance, formula.Tolerance(a.Center, vec{X: b.Extent()}, fit.Reach))
	c := collision.Contact{
		State: state, Distance: closest.Distance, Gap: gap, Depth: max(0, -gap), Normal: closest.Normal,
		PointA: a.Center.Add(closest.Normal.Scale(a.Radius)), PointB: a.Center.Add(closest.Normal.Scale(closest.Distance - f.Radius)),
		AInB: closest.Distance-(f.Radius-a.Radius) <= slack,
		BInA: f.Within(a.Center, a.Radius, slack),
	}
	c.MTV, c.Point = closest.Normal.Scale(c.Depth), c.PointA.Add(c.PointB).Scale(0.5)
	return c
}
