package shape

import "github.com/carom/carom/collision/internal/formula"

const (
	// clearanceShare of its coordinates is the least distance that a centre keeps from a wall's
	// core: some 250 units in the last place, so that rounding cannot take a point across.
	clearanceShare = 0x1p-44
	// leastClearance serves at the origin. It is far below any legal radius.
	leastClearance = 1e-100
)

func (b *Barrier) clearance(center vec) float64 {
	return formula.Larger(clearanceShare*formula.LargerExtent(center, vec{X: b.Extent()}), leastClearance)
}

// MostClearance bounds the clearance of anything whose coordinates are within extent.
func MostClearance(extent float64) float64 { return float64(2*clearanceShare*extent) + leastClearance }

// Fit adjusts the tolerances of a body and the barrier, so that even a point keeps its clearance from the core.
func (b *Barrier) Fit(fit formula.Fit, center vec) formula.Fit {
	if b.Sort == Bounds && b.arc == nil {
		fit.Graze = fit.Tolerance // a half-plane has no far side
	} else if clearance := b.clearance(center); fit.Reach < clearance {
		fit.Reach = clearance
		fit.Tolerance = max(fit.Tolerance, clearance)
		fit.Graze = clearance / 2
	}
	return fit
}
