package formula

const (
	// radiusShare is the part of a pair's summed radii that counts as touching. It absorbs input
	// written in decimals and the drift of a long simulation, and is far too small to see.
	radiusShare = 1e-9

	// coordinateShare is the part of a pair's largest coordinate that counts as touching: about
	// four units in the last place, since a position far from the origin is only that exact.
	coordinateShare = 1e-15

	// Rounding is a relative error that a handful of operations stay within.
	Rounding = 0x1p-50

	// A square between these two can be multiplied by the square of any legal length
	// (1e-50 to 1e50) with room to spare at both ends of float64's range.
	smallSquare = 1e-100
	largeSquare = 1e100

	// Underflow is a square below which digits may have been lost.
	Underflow = 1e-290
)

// Tolerance returns the default tolerance of circles at a and b whose radii sum to reach.
func Tolerance(a, b Vec, reach float64) float64 {
	return ToleranceAt(LargerExtent(a, b), reach)
}

// ToleranceAt is Tolerance for a pair whose largest coordinate is extent.
func ToleranceAt(extent, reach float64) float64 {
	return float64(radiusShare*reach) + float64(coordinateShare*extent)
}

// Graze returns the depth that a passing circle must exceed to hit. The cap keeps a generous
// tolerance from letting a head-on approach through.
func Graze(tolerance, reach float64) float64 {
	if half := float64(reach / 2); half < tolerance {
		return half
	}
	return tolerance
}
