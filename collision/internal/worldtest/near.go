package worldtest

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

// XY returns a vector.
func XY(x, y float64) formula.Vec { return formula.Vec{X: x, Y: y} }

// Near fails a test unless two numbers are within a distance, which NaN never is.
func Near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: got %v, want %v within %v", name, got, want, within)
	}
}

// NearVec is Near for vectors.
func NearVec(t *testing.T, name string, got, want formula.Vec, within float64) {
	t.Helper()
	if !(math.Hypot(got.X-want.X, got.Y-want.Y) <= within) {
		t.Errorf("%s: got %v, want %v within %v", name, got, want, within)
	}
}
