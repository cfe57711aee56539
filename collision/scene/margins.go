package scene

import "github.com/carom/carom/collision/internal/formula"

// The stepper's small numbers. Each is a ratio, so none assumes a scale.
const (
	// skinShare of its coordinates is the least distance that a centre keeps from a wall's segment:
	// some 250 units in the last place, so that rounding cannot take a point across.
	skinShare = 0x1p-44
	// leastSkin serves at the origin. It is far below any legal radius.
	leastSkin = 1e-100

	// A touching pair that closes by less than this part of its speeds has no impact. An inelastic
	// one may be part of a clump, which no solver stops to the last digit; a barrier is always exact.
	elasticNoise   = 1e-12
	inelasticNoise = 1e-9
	barrierNoise   = 0x1p-49

	// nearShare of a radius is the gap across which a jam counts a contact. Inelastic collapse
	// would otherwise rattle for long just outside the tolerance.
	nearShare = 1e-6

	// pileShare of a radius caps the gap or overlap that a contact in a pile may keep.
	pileShare = 0.005

	// pileError of the bounce threshold is the closing speed by which a pile's solve may be wrong.
	pileError = 3e-4
	// pileSoftness is the closing speed that a contact in a large pile keeps, for each that it stops.
	pileSoftness    = 0.005
	largestHardPile = 32 // contacts

	// maxMagnitude is the range of numbers within which no product overflows.
	maxMagnitude = 1e50
)

// fit holds the lengths by which the stepper judges a pair.
type fit struct {
	reach     float64 // the distance at which it touches
	tolerance float64 // the gap up to which it touches; never finer than rounding
	graze     float64 // the depth beyond which it overlaps
	fine      float64 // the gap up to which its impact joins another; never coarser than the default
}

func (s *stepper) fit(extent, reach float64) fit {
	tolerance := formula.ToleranceAt(extent, reach)
	fine := tolerance
	if s.Tolerance != nil {
		tolerance = max(*s.Tolerance, formula.Rounding*(extent+reach))
		fine = min(fine, tolerance)
	}
	return fit{reach: reach, tolerance: tolerance, graze: formula.Graze(tolerance, reach), fine: fine}
}

func (s *stepper) bodyFit(a, b vec, reach float64) fit {
	return s.fit(formula.Extent(vec{X: formula.Extent(a), Y: formula.Extent(b)}), reach)
}

func (s *stepper) barrierFit(center vec, radius float64, b *barrier) fit {
	f := s.bodyFit(center, vec{X: b.core.Extent}, radius+b.radius)
	if b.isSide() {
		f.graze = f.tolerance // a half-plane has no far side
	} else if skin := skin(center, b); f.reach < skin {
		f.reach, f.tolerance, f.graze = skin, max(f.tolerance, skin), skin/2
	}
	return f
}

func skin(center vec, wall *barrier) float64 {
	return max(leastSkin, skinShare*max(formula.Extent(center), wall.core.Extent))
}

// outlook returns how a pair with a gap would come to an impact.
func (f fit) outlook(gap float64) outlook {
	switch {
	case gap > f.tolerance:
		return lands
	case gap >= -f.graze:
		return presses
	default:
		return digs
	}
}

// noise returns the closing speed that rounding or a solve can leave to a pair.
func (s *stepper) noise(l link) float64 {
	share := elasticNoise
	if restitution, _ := s.material(l); restitution < 1 {
		share = inelasticNoise
	}
	return float64(share * s.speeds(l))
}

// speeds returns roughly the sum of a pair's speeds, as a scale for what is negligible.
func (s *stepper) speeds(l link) float64 {
	a, b := l.ends()
	return formula.Extent(s.disc(a).Velocity) + formula.Extent(s.disc(b).Velocity)
}

// pileMargin returns the gap across which a body in a pile counts a contact. A ball that rolls over
// another lifts off by up to its fall in one step.
func (s *stepper) pileMargin(radius float64) float64 { return min(s.forces.fall, pileShare*radius) }

// nearGap returns how far beyond the tolerance a body's contacts may reach.
func (s *stepper) nearGap(radius float64) float64 { return max(nearShare*radius, s.pileMargin(radius)) }

// contactGirth returns a radius that holds all of a body's contacts, near ones too, wherever its
// coordinates are within extent.
func (s *stepper) contactGirth(extent, radius float64) float64 {
	f := s.fit(extent, radius)
	return radius + s.nearGap(radius) + float64(2*(f.tolerance+float64(2*skinShare*(extent+radius))+leastSkin))
}

// stepperWallGirth is contactGirth for a wall.
func (s *stepper) stepperWallGirth(wall *barrier) float64 {
	return s.contactGirth(wall.core.Extent, wall.radius)
}
