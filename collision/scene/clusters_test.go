package scene_test

import (
	"fmt"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// eachSize runs a check on small and large clusters, and on every size near 32.
func eachSize(t *testing.T, check func(t *testing.T, count int)) {
	for _, count := range []int{3, 16, 30, 31, 32, 33, 34, 65} {
		t.Run(fmt.Sprint(count), func(t *testing.T) { check(t, count) })
	}
}

func TestARowOfAnySizeIsPushedAsOneAndInSilence(t *testing.T) {
	const acceleration = 0.1
	eachSize(t, func(t *testing.T, count int) {
		s := madeOf(0, 0, inMetres.onFloor(inMetres.heap(count, count)...))
		s.Bodies[0].Acceleration.X = acceleration * float64(count)
		s = advanced(t, s, falling(60))
		out := run(t, s, falling(60))
		for i, b := range out.Bodies {
			nearVec(t, fmt.Sprint("velocity of ball ", i), b.Velocity, xy(2*acceleration, 0), 0.1*acceleration)
		}
		near(t, "impacts in the last second", float64(out.Impacts), 0, 0)
	})
}

func TestACradleOfAnySizeOnAFloorReportsEachBlow(t *testing.T) {
	const speed = 5
	eachSize(t, func(t *testing.T, count int) {
		s := inMetres.onFloor(inMetres.heap(count, count)...)
		s.Bodies[0].Center.X, s.Bodies[0].Velocity.X = 0, speed
		out := run(t, s, falling(20))
		near(t, "speed of the last ball", out.Bodies[count-1].Velocity.X, speed, 1e-3*speed)
		atMost(t, "speed of the others", topSpeed(out.Bodies[:count-1]), 1e-3*speed)
		near(t, "impacts", float64(out.Impacts), float64(count-1), 0)
	})
}

func TestALandingIsTheSameOnARowOfAnySize(t *testing.T) {
	// The blow is upright, so the rest of the row takes no part in it.
	land := func(t *testing.T, count int) scene.Outcome {
		lander := with(inMetres.ball(1, 3.5), func(b *body) { b.Velocity.Y = -8 })
		return run(t, madeOf(0.8, 0, inMetres.onFloor(append([]body{lander}, inMetres.heap(count, count)...)...)), falling(6))
	}
	want := land(t, 2)
	eachSize(t, func(t *testing.T, count int) {
		got := land(t, count)
		nearVec(t, "velocity", got.Bodies[0].Velocity, want.Bodies[0].Velocity, 0.08)
		near(t, "impacts", float64(got.Impacts), float64(want.Impacts), 0)
	})
}

// restsInSilence lets a pile settle, and checks that it then stays put with no more than an overlap.
func restsInSilence(t *testing.T, s *scene.Scene, u units, overlap float64) {
	t.Helper()
	damped := func(beats float64) scene.StepOptions {
		return with(u.falling(beats*u.beat()), func(o *scene.StepOptions) { o.Damping = 0.4 / u.beat() })
	}
	s = after(s, rested(t, s, damped(600)))
	out := run(t, s, damped(10))
	near(t, "impacts at rest", float64(out.Impacts), 0, 0)
	atMost(t, "overlap", worstOverlap(after(s, out)), overlap)
	for i, b := range out.Bodies {
		nearVec(t, fmt.Sprint("centre of ball ", i), b.Center, s.Bodies[i].Center, 0.01*u.radius)
	}
}

func TestAPileOfAnySizeRestsInSilence(t *testing.T) {
	eachSize(t, func(t *testing.T, count int) {
		s := inMetres.bin(0, 14.5, inMetres.grid(newSource(count), count, 6, 2.3, xy(1.3, 1.5))...)
		restsInSilence(t, madeOf(0.2, 0.3, s), inMetres, 0.005)
	})
}

func TestAPileOfMixedMassesRestsInSilence(t *testing.T) {
	eachTrial(t, 6, func(t *testing.T, random source, u units) { restsInSilence(t, mixedPile(random, u, 3), u, 0.02) })
}

func TestAPileTakesVeryLongStepsWithinTheLimitOnWork(t *testing.T) {
	for _, c := range []struct {
		balls, calls int
		duration     float64
	}{{20, 4, 1}, {200, 4, 1}, {200, 1, 10}} {
		t.Run(fmt.Sprintf("%d balls for %v s", c.balls, c.duration), func(t *testing.T) {
			s := madeOf(0.2, 0.3, inMetres.bin(0, 24, inMetres.grid(newSource(1), c.balls, 10, 2.22, xy(2, 1.2))...))
			for range c.calls {
				s = advanced(t, s, with(inMetres.falling(0), func(o *scene.StepOptions) { o.Duration = c.duration }))
			}
			for _, b := range s.Bodies {
				for _, room := range toSides(b.Center, s.Bounds) {
					atMost(t, "radii beyond the bounds", 1-room/b.Radius, 0.02)
				}
			}
		})
	}
}
