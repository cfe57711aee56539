package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

// row returns touching balls of radius 1 along x from 0, at rest.
func row(count int, restitution float64) (bodies []body) {
	for i := range count {
		bodies = append(bodies, bouncing(restitution, scene.NewBody(float64(2*i), 0, 1)))
	}
	return bodies
}

func TestImpacts(t *testing.T) {
	t.Parallel()
	root3 := math.Sqrt(3)
	for name, c := range map[string]struct {
		scene    *scene.Scene
		duration float64
		impacts  int
		want     [][4]float64 // x, y, vx, vy
	}{
		"unequal masses":  {among(moving(0, 0, 1, 4, 0), weighing(3, moving(6, 0, 1, 0, 0))), 2, 1, [][4]float64{{2, 0, -2, 0}, {8, 0, 2, 0}}},
		"at the very end": {among(moving(0, 0, 0.1, 0.1, 0), moving(0.5, 0, 0.1, 0, 0)), 3, 1, [][4]float64{{0.3, 0, 0, 0}, {0.5, 0, 0.1, 0}}},
		"a graze":         {among(moving(0, 0, 1, 1, 0), moving(3, 2, 1, 0, 0)), 6, 0, [][4]float64{{6, 0, 1, 0}, {3, 2, 0, 0}}},
		"two points":      {among(moving(0, 0, 0, 1, 0), moving(1, 0, 0, 0, 0)), 2, 0, [][4]float64{{2, 0, 1, 0}, {1, 0, 0, 0}}},
		"a paddle":        {among(paddle(moving(0, 0, 1, 1, 0)), moving(3, 0, 1, 0, 0)), 2, 1, [][4]float64{{2, 0, 1, 0}, {5, 0, 2, 0}}},
		"the end of a wall": {
			walled(among(moving(0, 0.6, 1, 1, 0)), [4]float64{5, 0, 5, -9}), 5.2, 1, [][4]float64{{3.92, 1.56, -0.28, 0.96}},
		},
		"a point in a corner of walls": {
			walled(among(moving(0, 0, 0, 1, 1)), [4]float64{3, -9, 3, 3}, [4]float64{3, 3, -9, 3}), 5, 2, [][4]float64{{1, 1, -1, -1}},
		},
		"onto a seam": {
			walled(among(moving(0, 3, 1, 0, -1)), [4]float64{-5, 0, 0, 0}, [4]float64{0, 0, 5, 0}), 3, 2, [][4]float64{{0, 2, 0, 1}},
		},
		"along a slanting seam": {
			walled(among(moving(-0.8, 0.6, 1, 0.6, 0.8)), [4]float64{-3, -4, 3, 4}, [4]float64{3, 4, 9, 12}), 10, 0, [][4]float64{{5.2, 8.6, 0.6, 0.8}},
		},
		"two into a cradle": {
			among(append(row(3, 1), moving(-3, 0, 1, 1, 0), moving(-5, 0, 1, 1, 0))...), 2, 4,
			[][4]float64{{0, 0, 0, 0}, {3, 0, 1, 0}, {5, 0, 1, 0}, {-2, 0, 0, 0}, {-4, 0, 0, 0}},
		},
		"a cradle struck at both ends": {
			among(append(row(1, 1), moving(-3, 0, 1, 1, 0), moving(3, 0, 1, -1, 0))...), 2, 2, [][4]float64{{0, 0, 0, 0}, {-3, 0, -1, 0}, {3, 0, 1, 0}},
		},
		"a paddle into a row": {
			among(append(row(2, 1), paddle(moving(-3, 0, 1, 1, 0)))...), 2, 2, [][4]float64{{2, 0, 2, 0}, {4, 0, 2, 0}, {-1, 0, 1, 0}},
		},
		"a split at 30 degrees": {
			among(moving(-5-root3, 0, 1, 5, 0), moving(0, 1, 1, 0, 0), moving(0, -1, 1, 0, 0)), 2, 2,
			[][4]float64{{-1 - root3, 0, -1, 0}, {3, 1 + root3, 3, root3}, {3, -1 - root3, 3, -root3}},
		},
		"an exact fit": {boxed(among(moving(1, 1, 1, 3, 1)), 0, 0, 2, 9), 2, 2, [][4]float64{{1, 3, 0, 1}}},
	} {
		// Neither the order of the bodies nor the length of the steps matters.
		for _, count := range []int{1, 7} {
			for _, reversed := range []bool{false, true} {
				t.Run(fmt.Sprint(name, count, reversed), func(t *testing.T) {
					s := *c.scene
					want := slices.Clone(c.want)
					s.Bodies = slices.Clone(s.Bodies)
					if reversed {
						slices.Reverse(s.Bodies)
						slices.Reverse(want)
					}
					out := run(t, &s, steps(count, c.duration/float64(count)))
					for i, w := range want {
						nearVec(t, fmt.Sprint("center ", i), out.Bodies[i].Center, xy(w[0], w[1]), 1e-11)
						nearVec(t, fmt.Sprint("velocity ", i), out.Bodies[i].Velocity, xy(w[2], w[3]), 1e-11)
					}
					if out.Impacts != c.impacts || len(out.Events) != c.impacts {
						t.Errorf("%d impacts, want %d: %+v", out.Impacts, c.impacts, out.Events)
					}
				})
			}
		}
	}
}

func TestAnImpactFollowsThePairQueries(t *testing.T) {
	t.Parallel()
	random := newSource(1)
	for range 500 {
		a, b := moving(0, 0, random.between(0.5, 1), 3, random.between(-0.5, 0.5)), moving(4, 0, 1, -1, 0)
		a.Spin = random.between(-9, 9)
		a.Mass = random.between(0.1, 9)
		a.Friction = random.Float64()
		a.Restitution = random.Float64()
		impact := collision.TimeOfImpact(a.Body, b.Body, collision.NewSweepOptions(a.Body, b.Body)).Impact
		want := collision.Resolve(impact.A, impact.B, collision.NewResolveOptions(a.Body, b.Body))

		out := run(t, among(a, b), steps(1, 2))
		near(t, "time", out.Events[0].Time, impact.Time, 1e-14)
		near(t, "impulse", out.Events[0].Impulse, want.Impulse, 1e-13)
		nearVec(t, "point", out.Events[0].Point, impact.Point, 1e-13)
		nearVec(t, "velocity", out.Bodies[0].Velocity, want.A.Velocity, 1e-13)
		near(t, "spin", out.Bodies[1].Spin, want.B.Spin, 1e-13)
	}
}

func TestNothingTunnelsAtAnySpeedOrScale(t *testing.T) {
	t.Parallel()
	for _, size := range []float64{1e-40, 1e-9, 1, 1e15} {
		for _, distance := range []float64{10, 1e8, 1e20} {
			for _, duration := range []float64{1e-9, 1, 1e40} {
				far := size * distance
				speed := 2 * far / duration
				wall := walled(among(moving(-far, 0, 0, speed, 0)), [4]float64{0, -size, 0, size})
				ball := among(moving(-far, 0, size, speed, 0), moving(0, 0, size, 0, 0))
				near(t, "the point's speed", run(t, wall, steps(1, duration)).Bodies[0].Velocity.X/speed, -1, 1e-14)
				near(t, "the target's speed", run(t, ball, steps(1, duration)).Bodies[1].Velocity.X/speed, 1, 1e-14)
			}
		}
	}
}

// The blows between a wall, a ball and one 100ⁿ times as heavy count the digits of π (Galperin, 2003).
func TestALongRunOfElasticBouncesIsFollowedToItsEnd(t *testing.T) {
	t.Parallel()
	s := walled(among(moving(3, 0, 1, 0, 0), weighing(1e8, moving(9, 0, 1, -1, 0))), [4]float64{0, -5, 0, 5})
	out := run(t, s, steps(1, 1e5))
	near(t, "impacts", float64(out.Impacts), 31415, 0)
	near(t, "energy", energy(out.Bodies)/energy(s.Bodies), 1, 1e-11)
}

func TestInelasticCollapseEnds(t *testing.T) {
	t.Parallel()
	for _, count := range []int{2, 10, 300} {
		s := among(append(row(count, 0), bouncing(0, moving(-3, 0, 1, 1, 0)))...)
		out := run(t, s, steps(1, 2))
		for _, b := range out.Bodies {
			near(t, "the chain's speed", b.Velocity.X, 1/float64(count+1), 1e-7)
		}
		near(t, "impacts", float64(out.Impacts), float64(count), 0)
	}
	for _, restitution := range []float64{0, 0.05, 0.5, 0.9} {
		s := gas(200, 5)
		for i := range s.Bodies {
			s.Bodies[i].Restitution = restitution
		}
		atMost(t, "overlap with lasting contacts", worstOverlap(after(s, run(t, s, steps(100, 0.5)))), 0.03) // its clumps still move
		s = trimmed(s, 32)
		atMost(t, "overlap without lasting contacts", worstOverlap(after(s, run(t, s, steps(100, 0.5)))), 1e-5)
	}
}

func TestAPinnedBodyIsNotShotOut(t *testing.T) {
	t.Parallel()
	for _, offset := range []float64{0, 1e-9, 0.002, 0.02} {
		for _, restitution := range []float64{1, 0.8, 0} {
			for _, puckX := range []float64{0.97, 0.96} {
				s := boxed(among(paddle(moving(0.87, 0.5, 0.05, 2, 0)), bouncing(restitution, moving(puckX, 0.5+offset, 0.03, 0, 0))), 0, 0, 1, 1)
				if puckX < 0.97 && offset > 1e-9 {
					continue // it bounces out, as a real one does
				}
				out := run(t, s, steps(2, tick))
				near(t, "the mallet", out.Bodies[0].Center.X, 0.87+4*tick, 1e-12)
				atMost(t, "the puck", out.Bodies[1].Center.X, 0.97+1e-9)
				atMost(t, "its speed", topSpeed(out.Bodies), 2*2.001)
				atMost(t, "impacts", float64(out.Impacts), 40) // 16 with the mallet jam it
			}
		}
	}
}

func TestAPinnedRowKeepsItsShape(t *testing.T) {
	t.Parallel()
	s := boxed(among(append(row(4, 1), paddle(moving(-2.5, 0, 1, 1, 0)))...), -9, -5, 7.2, 5)
	out := run(t, s, steps(6, 0.25))
	for i, b := range out.Bodies[:4] {
		nearVec(t, "center", b.Center, xy(0.2+float64(2*i), 0), 1e-6)
		nearVec(t, "velocity", b.Velocity, vec{}, 1e-6)
	}
}

func TestOverlapsAreUndoneWithoutSpeed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		scene *scene.Scene
		want  []float64 // x
	}{
		"by inverse mass":     {among(scene.NewBody(0, 0, 1), weighing(3, scene.NewBody(1, 0, 1))), []float64{-0.75, 1.25}},
		"from one centre":     {among(scene.NewBody(0, 0, 1), scene.NewBody(0, 0, 1)), []float64{-1, 1}},
		"into the bounds":     {boxed(among(scene.NewBody(-500, 0, 1)), 0, -5, 9, 5), []float64{1}},
		"not across a wall":   {walled(among(paddle(scene.NewBody(-3, 0, 5)), scene.NewBody(0, 0, 0.1)), [4]float64{0.5, -9, 0.5, 9}), []float64{-3, 0.4}},
		"in a narrow passage": {walled(among(scene.NewBody(0, 0, 1)), [4]float64{-0.8, -9, -0.8, 9}, [4]float64{0.8, -9, 0.8, 9}), []float64{0}},
	} {
		out := run(t, c.scene, steps(1, 1))
		for i, x := range c.want {
			nearVec(t, name, out.Bodies[i].Center, xy(x, 0), 1e-8)
		}
		near(t, name+": energy", energy(out.Bodies), 0, 0)
	}
	for _, spread := range []float64{0, 4} {
		random := newSource(1)
		crowd := boxed(among(), -9, -9, 9, 9)
		for range 200 {
			spot := random.offset(spread)
			crowd.Bodies = append(crowd.Bodies, scene.NewBody(spot.X, spot.Y, 0.5))
		}
		atMost(t, "the crowd's overlap", worstOverlap(after(crowd, run(t, crowd, steps(20, 1)))), 1e-8)
	}
}

func TestAGasKeepsItsEnergy(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{5, 50} {
		s := gas(1000, speed)
		out := run(t, s, steps(120, tick))
		near(t, "energy", energy(out.Bodies)/energy(s.Bodies), 1, 1e-12)
		atMost(t, "overlap", worstOverlap(after(s, out)), 1e-8)
		// Enskog's theory gives each disc of this gas 1.7 impacts for each unit of length that it flies.
		near(t, "impacts", float64(out.Impacts)/(1000*1.7*speed), 1, 0.1)
	}
}

func TestARackBreaksAlikeInAnyOrder(t *testing.T) {
	t.Parallel()
	for restitution, ranks := range map[float64]int{1: 12, 0.95: 12, 0.5: 7, 0: 7} { // more would collapse into a pile
		bodies := []body{moving(-5, 0, 1, 10, 0)}
		for rank := range ranks {
			for seat := range rank + 1 {
				bodies = append(bodies, bouncing(restitution, scene.NewBody(float64(rank)*math.Sqrt(3), float64(2*seat-rank), 1)))
			}
		}
		want := run(t, among(bodies...), steps(1, 1)).Bodies
		order := newSource(1).Perm(len(bodies))
		shuffled := among()
		for _, i := range order {
			shuffled.Bodies = append(shuffled.Bodies, bodies[i])
		}
		for k, got := range run(t, shuffled, steps(1, 1)).Bodies {
			nearVec(t, "velocity", got.Velocity, want[order[k]].Velocity, 1e-7)
		}
		near(t, "the cue's drift", want[0].Velocity.Y, 0, 1e-7)
		if restitution == 1 {
			near(t, "energy", energy(want), 50, 1e-12)
		}
	}
}

func TestASwarmOfPointsIsCheap(t *testing.T) {
	t.Parallel()
	const n = 18_000
	s := among(paddle(scene.NewBody(100, 0, 100*math.Sin(math.Pi/180)))) // 2° wide, seen from the origin
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / n)
		s.Bodies = append(s.Bodies, moving(0, 0, 0, 200*cos, 200*sin))
	}
	out, err := s.Step(t.Context(), steps(1, 1), scene.Limits{Work: n * n, Results: n})
	if err != nil || out.Impacts != n/180 {
		t.Errorf("%d impacts, %v", out.Impacts, err)
	}
}

func TestAFewImpactsAtOnceAreSolvedToRounding(t *testing.T) {
	t.Parallel()
	eachSeed(t, 20, func(t *testing.T, random source) {
		// Three rough balls strike a fourth at once, and do not bounce. No pair may go on closing.
		s := among(scene.NewBody(0, 0, 1))
		for k := range 3 {
			side := bearing(2*float64(k) + random.between(-0.3, 0.3))
			s.Bodies = append(s.Bodies, weighing(random.between(1, 9), moving(2*side.X, 2*side.Y, 1, -side.X, -side.Y)))
		}
		got := run(t, madeOf(0, 0.2, s), steps(1, 1e-20)).Bodies
		for _, b := range got[1:] {
			atMost(t, "closing speed", got[0].Velocity.Sub(b.Velocity).Dot(b.Center)/2, 1e-13)
		}
	})
}
