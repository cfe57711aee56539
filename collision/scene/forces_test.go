package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func TestFreeFlightIsExact(t *testing.T) {
	t.Parallel()
	for _, damping := range []float64{1e-3, 0.4, 50, 1e6} {
		ball := with(moving(0, 0, 1, 3, 4), func(b *body) { b.Spin = 2 })
		got := run(t, among(ball), with(falling(120), func(o *scene.StepOptions) { o.Damping = damping })).Bodies[0]
		terminal := xy(0, -9.81/damping)
		left := math.Exp(-2 * damping)
		excess := ball.Velocity.Sub(terminal)
		nearVec(t, "velocity", got.Velocity, terminal.Add(excess.Scale(left)), 1e-10)
		nearVec(t, "center", got.Center, terminal.Scale(2).Add(excess.Scale(-math.Expm1(-2*damping)/damping)), 1e-10)
		near(t, "spin", got.Spin, 2*left, 1e-12)
	}
	nearVec(t, "the parabola", run(t, among(moving(0, 0, 1, 3, 4)), falling(120)).Bodies[0].Center, xy(6, 8-2*9.81), 1e-12)
}

func TestClothStopsABallExactly(t *testing.T) {
	t.Parallel()
	ball := with(moving(0, 0, 0.5, 0.606, 0.808), func(b *body) { b.Spin = -3 })
	out := run(t, among(ball), with(steps(999, tick), func(o *scene.StepOptions) { o.Deceleration, o.UntilRest = 0.5, true }))
	nearVec(t, "center", out.Bodies[0].Center, xy(0.6, 0.8).Scale(1.01*1.01), 1e-12)
	near(t, "energy", energy(out.Bodies), 0, 0)
	near(t, "the time that its rim takes", out.Time, 3, 1e-12)
}

func TestDecelerationWorksAgainstGravity(t *testing.T) {
	t.Parallel()
	for deceleration, left := range map[float64]float64{4: 9.81 - 4, 12: 0} {
		got := run(t, among(scene.NewBody(0, 0, 1)), with(falling(60), func(o *scene.StepOptions) { o.Deceleration = deceleration })).Bodies[0]
		nearVec(t, "velocity", got.Velocity, xy(0, -left), 1e-12)
		nearVec(t, "center", got.Center, xy(0, -left/2), 1e-12)
	}
}

func TestADiscRollsDownASlopeOfManyWalls(t *testing.T) {
	t.Parallel()
	s := among(with(scene.NewBody(0.6, 0.8, 1), func(b *body) { b.Friction = 1 }))
	for i := -1.0; i < 20; i++ {
		walled(s, [4]float64{0.8 * i, -0.6 * i, 0.8 * (i + 1), -0.6 * (i + 1)})
	}
	out := run(t, s, falling(120))
	speed := 2 * (2.0 / 3 * 9.81 * 0.6)
	nearVec(t, "velocity", out.Bodies[0].Velocity, xy(0.8, -0.6).Scale(speed), 1e-9)
	near(t, "spin", out.Bodies[0].Spin, -speed, 1e-9)
	near(t, "impacts", float64(out.Impacts), 0, 0)
}

func TestABodyBeyondItsTopSpeedKeepsItsSpeedUntilTheStepEnds(t *testing.T) {
	t.Parallel()
	fast := with(moving(0, 0, 1, 10, 0), func(b *body) { b.MaxSpeed = 2 })
	got := run(t, &scene.Scene{Bodies: []body{fast}}, steps(1, 1)).Bodies[0]
	nearVec(t, "centre", got.Center, xy(10, 0), 1e-12)
	nearVec(t, "velocity", got.Velocity, xy(2, 0), 1e-12)
}

func TestDecelerationHoldsABodyAgainstAWeakerSpring(t *testing.T) {
	t.Parallel()
	for _, pull := range []float64{4, 8, 9.5} {
		s := among(scene.NewBody(0, 0, 1))
		s.Joints = []scene.Joint{spring(pull, 0, scene.NewTether(0, 5, 0, 4))} // stretched by 1
		opts := steps(60, tick)
		opts.Deceleration = 10
		nearVec(t, fmt.Sprint("centre under a pull of ", pull), run(t, s, opts).Bodies[0].Center, vec{}, 1e-9)
	}
}
