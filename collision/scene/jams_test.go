package scene_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// soon takes one step, which must need little work.
func soon(t *testing.T, s *scene.Scene) []body {
	t.Helper()
	out, err := s.Step(t.Context(), steps(1, 1), scene.Limits{Work: 20_000_000, Results: 10_000})
	if err != nil {
		t.Fatal(err)
	}
	return out.Bodies
}

func TestABallCagedByPaddlesIsPinned(t *testing.T) {
	s := among(moving(0.1, 0.05, 1, 0.3, 0.7))
	for i := range 3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 3)
		s.Bodies = append(s.Bodies, paddle(moving(5.5*cos, 5.5*sin, 4, -cos, -sin)))
	}
	atMost(t, "speed", topSpeed(soon(t, s)), 2)
}

func TestANearlyExactFitDoesNotRattleForEver(t *testing.T) {
	got := soon(t, boxed(among(moving(1, 1, 1, 3, 1)), 0, 0, 2+1e-7, 9))[0]
	nearVec(t, "center", got.Center, xy(1, 2), 2e-7)
	nearVec(t, "velocity", got.Velocity, xy(0, 1), 1e-12)
}

func TestABallWedgedAmongWallsAndTheirEndsStops(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		velocity := random.offset(3)
		s := walled(among(moving(0, 0, 1, velocity.X, velocity.Y)), [4]float64{-9, -0.6, 9, -0.6}, [4]float64{-9, 0.6, 9, 0.6})
		for range 4 {
			end := xy(random.between(-0.8, 0.8), pick(random, -0.65, 0.65))
			walled(s, [4]float64{end.X, end.Y, 5 * end.X, 5 * end.Y})
		}
		got := soon(t, s)[0]
		atMost(t, "the distance from the middle", math.Abs(got.Center.Y), 0.6)
		atMost(t, "speed", got.Velocity.Len(), velocity.Len())
	})
}
