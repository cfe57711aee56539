package impulse_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/worldtest"
)

func TestRefiningSolvesWhatSweepsAreTooSlowFor(t *testing.T) {
	const heavy, sine = 1e6, 1e-3
	cosine, common := math.Sqrt(1-sine*sine), heavy/(2*heavy+1)
	for name, c := range map[string]struct {
		problem
		velocities []vec
		impulses   []float64
	}{
		"a light body between heavy ones": {
			problem{[]disc{ball(heavy, 1, 0), ball(1, 0, 0), ball(heavy, 0, 0)}, []contact{{0, 1, right, 0, 0}, {1, 2, right, 0, 0}}},
			[]vec{xy(common, 0), xy(common, 0), xy(common, 0)}, []float64{(heavy + 1) * common, heavy * common},
		},
		"a narrow wedge": {
			problem{[]disc{ball(1, 0, -1), {}}, []contact{{0, 1, xy(cosine, -sine), 0, 0}, {0, 1, xy(-cosine, -sine), 0, 0}}},
			[]vec{{}}, []float64{0.5 / sine, 0.5 / sine},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var s impulse.Solver
			c.pose(&s)
			s.Stop(impulse.Goal{Iterations: 60}, unlimited(t))
			if got := c.solved(&s)[0].Velocity; got.Sub(c.velocities[0]).Len() < 0.1 {
				t.Errorf("sweeps alone reach %v, so the case is too easy", got)
			}
			c.pose(&s)
			s.Stop(impulse.Goal{Iterations: 60, Refine: true}, unlimited(t))
			for i, want := range c.velocities {
				worldtest.NearVec(t, "velocity", c.solved(&s)[i].Velocity, want, 1e-8)
			}
			for i, want := range c.impulses {
				worldtest.Near(t, "impulse", s.Impulse(i), want, 1e-8*want)
			}
		})
	}
}

func TestRefiningGivesUpOnABallThatIsCrushed(t *testing.T) {
	var s impulse.Solver
	problem{[]disc{{Velocity: right}, ball(1, 0, 0), {}}, []contact{{0, 1, right, 0, 0}, {1, 2, right, 0, 0}}}.pose(&s)
	meter := work.NewMeter(t.Context(), 100_000)
	near(t, "the error", s.Stop(impulse.Goal{Iterations: 1_000_000, Refine: true}, meter), 1)
	if err := meter.Err(); err != nil {
		t.Errorf("it went on until: %v", err)
	}
}
