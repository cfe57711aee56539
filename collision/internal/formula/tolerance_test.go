package formula_test

import (
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestToleranceGrowsWithRadiiAndTheLargestCoordinate(t *testing.T) {
	near(t, "at the origin", formula.Tolerance(vec{}, vec{}, 3), 3e-9)
	near(t, "far in x", formula.Tolerance(xy(-2e6, 1), xy(5, 7), 3), 5e-9)
	near(t, "far in y", formula.Tolerance(xy(5, 7), xy(1, 2e6), 3), 5e-9)
}

func TestGrazeIsCappedAtHalfTheReach(t *testing.T) {
	near(t, "a small tolerance", formula.Graze(0.9, 2), 0.9)
	near(t, "a large tolerance", formula.Graze(1.1, 2), 1)
}
