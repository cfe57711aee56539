package formula_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestDecayAgreesWithExp(t *testing.T) {
	for _, x := range []float64{0.1, 0.5, 0.51, 1, 3, 1e6, 1e100} {
		left, mean, doubleMean := formula.Decay(x)
		near(t, "left", left, math.Exp(-x))
		near(t, "mean", mean, -math.Expm1(-x)/x)
		near(t, "double mean", doubleMean, (x+math.Expm1(-x))/(x*x))
	}
}

func TestASlightDecayLosesNoDigits(t *testing.T) {
	for _, x := range []float64{0, 1e-300, 1e-9} {
		left, mean, doubleMean := formula.Decay(x)
		near(t, "left", left, 1-x)
		near(t, "mean", mean, 1-x/2)
		near(t, "double mean", doubleMean, 0.5-x/6)
	}
}
