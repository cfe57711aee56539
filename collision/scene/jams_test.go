package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// stepCheaply takes one step, which must need little work.
func stepCheaply(t *testing.T, s *scene.Scene) []body {
	t.Helper()
	out, err := s.Step(t.Context(), steps(1, 1), scene.Limits{Work: 20_000_000, Results: 10_000})
	if err != nil {
		t.Fatal(err)
	}
	return out.Bodies
}

func TestABallCagedByPaddlesIsPinned(t *testing.T) {
	t.Parallel()
	s := among(moving(0.1, 0.05, 1, 0.3, 0.7))
	for i := range 3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 3)
		s.Bodies = append(s.Bodies, paddle(moving(5.5*cos, 5.5*sin, 4, -cos, -sin)))
	}
	atMost(t, "speed", topSpeed(stepCheaply(t, s)), 2)
}

func TestANearlyExactFitEndsItsBouncesWithLittleWork(t *testing.T) {
	t.Parallel()
	got := stepCheaply(t, boxed(among(moving(1, 1, 1, 3, 1)), 0, 0, 2+1e-7, 9))[0]
	nearVec(t, "center", got.Center, xy(1, 2), 2e-7)
	nearVec(t, "velocity", got.Velocity, xy(0, 1), 1e-12)
}

func TestABallWedgedAmongWallsAndTheirEndsStops(t *testing.T) {
	t.Parallel()
	forSeeds(t, func(t *testing.T, random source) {
		velocity := random.offset(3)
		s := walled(among(moving(0, 0, 1, velocity.X, velocity.Y)), [4]float64{-9, -0.6, 9, -0.6}, [4]float64{-9, 0.6, 9, 0.6})
		for range 4 {
			end := xy(random.between(-0.8, 0.8), pick(random, -0.65, 0.65))
			walled(s, [4]float64{end.X, end.Y, 5 * end.X, 5 * end.Y})
		}
		got := stepCheaply(t, s)[0]
		atMost(t, "the distance from the middle", math.Abs(got.Center.Y), 0.6)
		atMost(t, "speed", got.Velocity.Len(), velocity.Len())
	})
}

// wedge is a funnel whose mouth, at the origin, is exactly as wide as a ball of radius 10.
func wedge(bodies ...body) *scene.Scene {
	return walled(among(bodies...), [4]float64{-200, 150, -10, 0}, [4]float64{200, 150, 10, 0})
}

func staysApart(t *testing.T, s *scene.Scene, opts scene.StepOptions) (impacts int) {
	t.Helper()
	count := opts.Steps
	opts.Steps = 1
	for step := range count {
		out := run(t, s, opts)
		s = after(s, out)
		impacts += out.Impacts
		atMost(t, fmt.Sprint("overlap after step ", step), worstOverlap(s), 0.01)
		if a, b := s.Bodies[0].Center, s.Bodies[1].Center; b.Y < a.Y && math.Abs(b.X-a.X) < 5 {
			t.Fatalf("after step %d the upper ball is at %v, below %v", step, b, a)
		}
	}
	return impacts
}

func TestAWedgedBallStopsAFastOne(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{1e3, 1e4, 1e5} {
		s := wedge(bouncing(0, scene.NewBody(0, 4e-4, 10)), moving(1, 25, 5, 0, -speed))
		if staysApart(t, s, steps(1, tick)) == 0 {
			t.Fatalf("no impact at %v", speed)
		}
	}
}

func TestNothingFallsThroughAWedgedBall(t *testing.T) {
	t.Parallel()
	eachSeed(t, 60, func(t *testing.T, random source) {
		friction := pick(random, 0, 0.3, 0.3, 1)
		staysApart(t, wedge(
			gripping(friction, bouncing(0, scene.NewBody(random.between(-3, 3), 150, 10))),
			gripping(friction, bouncing(0.3, scene.NewBody(random.between(-3, 3), random.between(500, 6500), 10))),
		), pulled(240, tick, 980))
	})
}

func TestABallThatABeltLocksAgainstItsRopeDoesNotReportTheBeltsSpeed(t *testing.T) {
	t.Parallel()
	// The rope leads under the belt so steeply that any drag adds more friction than it takes away.
	ball := bouncing(0, scene.NewBody(0.5, 1, 1))
	ball.FixedSpin = true
	belt := scene.NewWall(-9, 0, 9, 0)
	belt.BeltSpeed = 20
	belt.Friction = 0.5
	s := among(ball)
	s.Walls = []scene.Wall{belt}
	s.Joints = []scene.Joint{rope(scene.NewTether(0, 0, -1, math.Hypot(0.5, 2)))}
	opts := steps(60, tick)
	opts.Gravity.Y = -10
	got := run(t, s, opts).Bodies[0]
	nearVec(t, "velocity", got.Velocity, vec{}, belt.BeltSpeed/20)
}

func TestABallThatRestsInTheThroatOfAnExactFitGoesOn(t *testing.T) {
	t.Parallel()
	for short := 1e-6; short < 1e-3; short *= 1.2 {
		ball := bouncing(0, scene.NewBody(-short, math.Sqrt(4-short*short)-2, 1))
		ball.Acceleration = xy(10, 0)
		s := among(ball, paddle(scene.NewBody(0, 2, 1)), paddle(scene.NewBody(0, -2, 1)))
		got := run(t, ballAtRest(s), steps(30, tick)).Bodies[0]
		nearVec(t, fmt.Sprint("velocity, from a start that is short by ", short), got.Velocity, xy(5, 0), 0.01)
	}
}

func TestBallsThatARodHoldsToBothSidesOfABumperEndTheirKicks(t *testing.T) {
	t.Parallel()
	const slack = 1e-5
	bumper := scene.NewWall(0, -9, 0, 9)
	bumper.KickSpeed = 20
	s := among(moving(-1-slack, 0, 1, 5, 0), moving(1+slack, 0, 1, 5, 0))
	s.Walls = []scene.Wall{bumper}
	s.Joints = []scene.Joint{scene.NewJoint(0, 1, 2+2*slack)}
	out := run(t, madeOf(0.3, 0, s), steps(1, tick))
	atMost(t, "impacts", float64(out.Impacts), 1000) // each kick would cross the slack, 16,000 times
}

func TestFrictionAddsNoSpeedToBallsThatAPressSqueezesOut(t *testing.T) {
	t.Parallel()
	const slope = 0.125 // to roll without slip under this press, the balls would have to go over six times as fast as it
	for angle := 0.5; angle < 1.2; angle += 0.05 {
		upper := xy(0, 1).Add(bearing(angle).Scale(2))
		middle := upper.Y + math.Hypot(1, slope)
		press := scene.NewWall(upper.X-8, middle-8*slope, upper.X+8, middle+8*slope)
		s := boxed(among(scene.NewBody(0, 1, 1), scene.NewBody(upper.X, upper.Y, 1)), -50, 0, 50, 50)
		s.Walls = []scene.Wall{driven(press, scene.Motion{Velocity: xy(0, -8)})}
		out := run(t, madeOf(0.3, 1, s), steps(1, 0.001))
		atMost(t, fmt.Sprint("speed at an angle of ", angle), topSpeed(out.Bodies), 2*8)
	}
}
