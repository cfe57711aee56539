package scene_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

var seeds = flag.Int("seeds", 150, "how many random scenes each property is tried on")

func forSeeds(t *testing.T, check func(t *testing.T, random source)) {
	for seed := range *seeds {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, newSource(seed)) }) {
			return
		}
	}
}

func TestNoEnergyIsGained(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s := random.rough()
		for range 10 {
			out := run(t, s, steps(1, 0.1))
			atMost(t, "energy", energy(out.Bodies), energy(s.Bodies)*(1+1e-12))
			s = after(s, out)
		}
	})
}

func TestMomentumIsKept(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s := among(slices.DeleteFunc(random.rough().Bodies, fixed)...)
		nearVec(t, "momentum", momentum(run(t, s, steps(10, 0.1)).Bodies), momentum(s.Bodies), 1e-10)
	})
}

func TestNothingCrossesAWallOrLeavesTheBounds(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s, opts := random.lively()
		// A fence of two walls splits the box, with a bend that points are apt to slip through.
		bend := random.offset(3)
		walled(s, [4]float64{bend.X - 20, bend.Y + 5, bend.X, bend.Y}, [4]float64{bend.X, bend.Y, bend.X + 20, bend.Y + 5})
		fence := s.Walls[len(s.Walls)-1].Filter
		above := func(p vec) bool { return p.Y-bend.Y > math.Abs(p.X-bend.X)/4 }
		for i := range s.Bodies {
			if b := &s.Bodies[i]; random.oneIn(3) {
				b.Velocity = bend.Sub(b.Center).Scale(3)
			}
		}
		for i, b := range run(t, s, opts).Bodies {
			if movable(b) && admits(b.Filter, fence) && above(b.Center) != above(s.Bodies[i].Center) {
				t.Fatalf("body %d went from %v to %v", i, s.Bodies[i].Center, b.Center)
			}
			if movable(b) && slices.Min(toSides(b.Center, s.Bounds)) < -1e-9 {
				t.Fatalf("body %d is at %v", i, b.Center)
			}
		}
	})
}

func TestManyStepsEqualManyCalls(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s, opts := random.lively()
		whole := run(t, s, opts)
		var pairs []scene.Pair
		for range whole.Steps {
			out := run(t, s, with(opts, func(o *scene.StepOptions) { o.Steps = 1 }))
			s = after(s, out)
			for _, e := range out.Events {
				pairs = append(pairs, e.Pair)
			}
		}
		if !slices.Equal(s.Bodies, whole.Bodies) || !slices.EqualFunc(pairs, whole.Events, func(p scene.Pair, e scene.Event) bool { return p == e.Pair }) {
			t.Fatal("they differ")
		}
		if !slices.IsSortedFunc(whole.Events, func(e, f scene.Event) int { return int(math.Copysign(1, e.Time-f.Time)) }) {
			t.Fatal("the events are out of order")
		}
	})
}

func TestEntersAndExitsAlternate(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s, opts := random.lively()
		opts.Events |= scene.Enter | scene.Exit
		out := run(t, s, opts)
		within := func(bodies []body, p scene.Pair) bool {
			return bodies[p.A].Center.Sub(bodies[p.B].Center).Len() <= bodies[p.A].Radius+bodies[p.B].Radius
		}
		for a, solid := range s.Bodies {
			for b, sensor := range s.Bodies {
				if pair := (scene.Pair{A: a, B: b}); solid.Kind == scene.Solid && sensor.Kind == scene.Sensor &&
					!out.Bodies[a].Inactive && !sensor.Inactive && admits(solid.Filter, sensor.Filter) {
					inside := within(s.Bodies, pair)
					for _, e := range out.Events {
						if e.Pair == pair {
							if inside = !inside; inside != (e.Type == scene.Enter) {
								t.Fatalf("%+v comes twice", e)
							}
						}
					}
					if inside != within(out.Bodies, pair) {
						t.Fatalf("%+v missed a crossing", pair)
					}
				}
			}
		}
	})
}

// plainStep tries every pair for the next impact, and moves every body to it.
func plainStep(bodies []collision.Body, left float64) (impacts int) {
	for ; ; impacts++ {
		wait, first, second := left, -1, -1
		for i, a := range bodies {
			for j, b := range bodies[:i] {
				sweep := collision.TimeOfImpact(a, b, collision.NewSweepOptions(a, b))
				if sweep.Hit && sweep.Impact.Time < wait && (!a.Immovable || !b.Immovable) {
					wait, first, second = sweep.Impact.Time, i, j
				}
			}
		}
		for i := range bodies {
			bodies[i].Center = bodies[i].Center.Add(bodies[i].Velocity.Scale(wait))
		}
		if left -= wait; first < 0 {
			return impacts
		}
		response := collision.Resolve(bodies[first], bodies[second], collision.NewResolveOptions(bodies[first], bodies[second]))
		bodies[first], bodies[second] = response.A, response.B
	}
}

func TestSmallScenesAgreeWithAPlainStepper(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		s := among()
		var want []collision.Body
		for i := range 12 {
			center := xy(float64(i%4)-1.5, float64(i/4)-1).Scale(3).Add(random.offset(0.4))
			b := scene.NewBody(center.X, center.Y, random.between(0.3, 1))
			b.Velocity, b.Spin, b.Immovable = random.offset(1).Sub(center), random.between(-3, 3), i == 0 && random.oneIn(2)
			b.Mass, b.Restitution, b.Friction = random.between(0.5, 2), random.between(0.8, 1), random.between(0, 0.3)
			s.Bodies, want = append(s.Bodies, b), append(want, b.Body)
		}
		out := run(t, s, steps(8, 0.125))
		near(t, "impacts", float64(out.Impacts), float64(plainStep(want, 1)), 0)
		for i, b := range out.Bodies {
			nearVec(t, "center", b.Center, want[i].Center, 1e-6)
			near(t, "spin", b.Spin, want[i].Spin, 1e-5)
		}
	})
}

func TestABudgetEndsOnAWholeStep(t *testing.T) {
	s, opts := gas(100, 20), with(steps(500, tick), func(o *scene.StepOptions) { o.FrameEvery = 7 })
	for want, limits := range map[error]func(size int) scene.Limits{
		scene.ErrWork: func(size int) scene.Limits {
			return with(scene.NewLimits(), func(l *scene.Limits) { l.Work = 1000 * int64(size) })
		},
		scene.ErrResults: func(size int) scene.Limits {
			return with(scene.NewLimits(), func(l *scene.Limits) { l.Results = size })
		},
		scene.ErrFrames: func(size int) scene.Limits {
			return with(scene.NewLimits(), func(l *scene.Limits) { l.FrameNumbers = size })
		},
	} {
		if _, err := s.Step(t.Context(), opts, limits(1)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		got, err := s.Step(t.Context(), opts, limits(1000))
		if err != nil || got.Stopped != scene.Budget {
			t.Fatalf("%v: stopped by %v, %v", want, got.Stopped, err)
		}
		got.Stopped = scene.Done
		if !reflect.DeepEqual(got, run(t, s, with(opts, func(o *scene.StepOptions) { o.Steps = got.Steps }))) {
			t.Errorf("%v: the outcome is not that of %d steps", want, got.Steps)
		}
	}
}

func TestSteppingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gas(100, 5).Step(ctx, steps(10, tick), scene.NewLimits()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
