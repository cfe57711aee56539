package world

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
)

// The small numbers by which pairs are judged. Each is a ratio, so none assumes a scale.
const (
	// A touching pair that closes by less than this part of its speeds has no impact. An inelastic
	// one may be part of a clump, which no solver stops to the last digit. A point has no depth to spare.
	ElasticNoise   = 1e-12
	inelasticNoise = 1e-9
	PointNoise     = 0x1p-49

	// NearShare of a radius is the gap across which a collapse counts a contact. Its bodies would otherwise
	// go on bouncing just outside the tolerance.
	NearShare = 1e-6

	// HopShare of a radius is the height of a bounce that is too low to see.
	HopShare = 1e-4

	// MarginShare of a radius is the gap across which bodies that may crowd know of each other.
	MarginShare = 0.1
)

// Fit returns that of a pair with a reach, whose coordinates are within extent.
func (s *Settings) Fit(extent, reach float64) formula.Fit {
	tolerance := s.toleranceAt(extent, reach)
	fine := formula.Smaller(formula.ToleranceAt(extent, reach), tolerance)
	return formula.Fit{Reach: reach, Tolerance: tolerance, Graze: formula.Graze(tolerance, reach), Fine: fine}
}

func (s *Settings) toleranceAt(extent, reach float64) float64 {
	if s.Tolerance != nil {
		return formula.Larger(*s.Tolerance, formula.Rounding*(extent+reach))
	}
	return formula.ToleranceAt(extent, reach)
}

// BodyFit returns the fit of circles at a and b whose radii sum to reach.
func (p *Pairs) BodyFit(a, b vec, reach float64) formula.Fit {
	return p.w.Fit(formula.LargerExtent(a, b), reach)
}

// BarrierFit returns the fit of a circle and a barrier.
func (p *Pairs) BarrierFit(center vec, radius float64, b *shape.Barrier) formula.Fit {
	return b.Fit(p.BodyFit(center, vec{X: b.Extent()}, radius+b.Radius), center)
}

// Noise returns the closing speed that rounding or a solve can leave to a pair.
func (p *Pairs) Noise(l Link) float64 {
	share := noiseShare(p.Material(l))
	if a, b := l.Ends(); !p.w.IsBody(b) && p.w.bodies[a].Radius() == 0 && p.w.Barrier(b).Moves() {
		share = PointNoise
	}
	return float64(share*p.Speeds(l)) + formula.Underflow
}

// BarrierNoise is Noise for a body and a barrier. An impact with a fixed one is exact, but the two sides of a
// slanting tube are parallel only to within rounding.
func (p *Pairs) BarrierNoise(l Link, b *shape.Barrier) float64 {
	if b.Moves() {
		return p.Noise(l)
	}
	share := ElasticNoise
	if p.w.bodies[l.First()].Radius() == 0 {
		share = PointNoise
	}
	return float64(share*p.Speeds(l)) + formula.Underflow
}

// NoiseOf is Noise for two bodies, given their material.
func NoiseOf(material shape.Material, a, b *Body) float64 {
	return float64(noiseShare(material) * (formula.Extent(a.disc.Velocity) + formula.Extent(b.disc.Velocity)))
}

func noiseShare(material shape.Material) float64 {
	if material.Restitution < 1 {
		return inelasticNoise
	}
	return ElasticNoise
}

// Margin returns the gap, beyond the tolerance, across which a body has contacts.
func (s *Settings) Margin(radius float64) float64 {
	if s.Lossy {
		return float64(MarginShare * radius)
	}
	return float64(NearShare * radius)
}

// PaddedRadius returns a radius that holds all of a circle's contacts, wherever its coordinates
// are within extent.
func (s *Settings) PaddedRadius(extent, radius float64) float64 {
	return radius + s.Margin(radius) + float64(2*(s.toleranceAt(extent, radius)+shape.MostClearance(extent+radius)))
}

// Pad sets a body's padded radius, for as long as its coordinates stay within extent.
func (w *World) Pad(i int32, extent float64) {
	b := &w.bodies[i]
	b.padded = w.PaddedRadius(extent, b.disc.Radius)
}
