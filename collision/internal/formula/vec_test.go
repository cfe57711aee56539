package formula_test

import (
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestLengthsAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-300, 1e-160, 1, 1e160, 1e300} {
		v := xy(3, -4).Scale(scale)
		unit, length := formula.Polar(v)
		nearVec(t, "direction", unit, xy(0.6, -0.8))
		near(t, "length", length, 5*scale)
		near(t, "Len", v.Len(), 5*scale)
		near(t, "Extent", formula.Extent(v), 4*scale)
	}
	if unit, length := formula.Polar(vec{}); unit != (vec{}) || length != 0 {
		t.Errorf("the zero vector is %v times %v", unit, length)
	}
}

func TestPerpTurnsTowardY(t *testing.T) {
	nearVec(t, "Perp", formula.Perp(xy(2, 1)), xy(-1, 2))
}

func TestCrossOfNearlyParallelVectors(t *testing.T) {
	const n = 1 << 30 // n² − (n + 1)(n − 1) is 1, which rounded products lose
	near(t, "Cross", formula.Cross(xy(n, n+1), xy(n-1, n)), 1)
	near(t, "Cross, swapped", formula.Cross(xy(n-1, n), xy(n, n+1)), -1)
}
