package solver

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestTheSideOfATubeThatStopsABodyHasTheImpulse(t *testing.T) {
	for _, skew := range []float64{-1e-13, 0, 1e-13} { // the sides are parallel only to within rounding
		floor := &support{outward: vec{Y: -1}}
		ceiling := &support{outward: vec{X: skew, Y: 1}}
		project([]*support{floor, ceiling}, &formula.Disc{Velocity: vec{X: 3, Y: -2}})
		if math.Abs(floor.normalImpulse-2) > 1e-9 || ceiling.normalImpulse != 0 {
			t.Errorf("skew %v: got impulses of %v and %v, want 2 and 0", skew, floor.normalImpulse, ceiling.normalImpulse)
		}
	}
}
