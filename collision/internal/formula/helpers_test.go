package formula_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

type vec = formula.Vec

func xy(x, y float64) vec { return vec{X: x, Y: y} }

// near allows a few roundings.
func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-14*math.Abs(want)) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func nearVec(t *testing.T, name string, got, want vec) {
	t.Helper()
	if !(math.Hypot(got.X-want.X, got.Y-want.Y) <= 1e-14*math.Hypot(want.X, want.Y)) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}
