package formula_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestTurnByAgreesWithSincos(t *testing.T) {
	for _, scale := range []float64{1e-300, 1e-9, 0.01, math.Pi / 4, 1, 1234.5} {
		for i := -500.0; i <= 500; i++ {
			angle := float64(i * scale)
			sin, cos := math.Sincos(angle)
			if got := formula.TurnBy(angle); math.Hypot(got.Sin-sin, got.Cos-cos) > 5e-16 {
				t.Fatalf("TurnBy(%v) = %v, want %v, %v", angle, got, cos, sin)
			}
		}
	}
	for _, angle := range []float64{1e15, -3e17, 1e100} {
		turn := formula.TurnBy(angle)
		near(t, "length", math.Hypot(turn.Cos, turn.Sin), 1)
		nearVec(t, "there and back", turn.Undo(turn.Apply(xy(3, 4))), xy(3, 4))
	}
	nearVec(t, "a quarter turn", formula.TurnBy(math.Pi/2).Apply(xy(3, 4)), xy(-4, 3))
}
