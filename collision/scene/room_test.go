package scene_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// hearingCrushes returns the options with no other type of event listed.
func hearingCrushes(opts scene.StepOptions) scene.StepOptions {
	opts.Events = scene.Crush
	return opts
}

// ballAtRest rests far from the origin under its own weight, so that a step has lasting contacts.
func ballAtRest(s *scene.Scene) *scene.Scene {
	ball := bouncing(0, scene.NewBody(-500, 1, 1))
	ball.Acceleration = xy(0, -10)
	s.Bodies = append(s.Bodies, ball)
	return walled(s, [4]float64{-505, 0, -495, 0})
}

func TestBallsAtTheBendOfAShaftGainNoEnergy(t *testing.T) {
	t.Parallel()
	for _, short := range []float64{0, 1e-11, 1e-8, 1e-5} {
		for _, friction := range []float64{0, 1} {
			rise := math.Sqrt(4 - (1-short)*(1-short))
			s := among(scene.NewBody(4-short, 3, 1), scene.NewBody(3, 3+rise, 1), moving(3, 5+rise, 1, 0, -8))
			rows := slices.Concat([]string{"######", "#....#"}, slices.Repeat([]string{"#.####"}, 6))
			s.Tiles = []scene.Tiles{scene.NewTiles(2, rows...)}
			total := func(s *scene.Scene) float64 { return totalEnergy(s.Bodies, xy(0, -9.81)) }
			rose := greatestRise(t, madeOf(0.3, friction, s), falling(1), 20, total)
			atMost(t, fmt.Sprint("height gained, when short by ", short), rose/(3*9.81), 0.02)
		}
	}
}

func TestAnExactFitPasses(t *testing.T) {
	t.Parallel()
	along := xy(0.8, 0.6)
	across := xy(-0.6, 0.8)
	tube := among(moving(0, 0, 1, 4.8, 3.6))
	for _, side := range []vec{across, across.Scale(-1)} {
		for k := -1.0; k < 6; k++ {
			from, to := along.Scale(3*k).Add(side), along.Scale(3*k+3).Add(side)
			walled(tube, [4]float64{from.X, from.Y, to.X, to.Y})
		}
	}
	corridor := among(moving(1, 3, 1, 6, 0))
	corridor.Tiles = []scene.Tiles{scene.NewTiles(2, strings.Repeat("#", 12), "", "..##.##.##.#")}
	gate := among(moving(0, 0, 1, 6, 0), paddle(scene.NewBody(6, 3, 2)), paddle(scene.NewBody(6, -3, 2)))

	for name, s := range map[string]*scene.Scene{"a slanting tube": tube, "a corridor": corridor, "between two posts": gate} {
		t.Run(name, func(t *testing.T) {
			want := s.Bodies[0]
			s.Bodies[0].Restitution = 0
			if s != gate { // its weight holds it on the lower side
				s.Bodies[0].Acceleration = xy(want.Velocity.Y, -want.Velocity.X)
			}
			out := run(t, ballAtRest(s), steps(120, tick))
			nearVec(t, "centre", out.Bodies[0].Center, want.Center.Add(want.Velocity.Scale(2)), 1e-6)
			near(t, "impacts", float64(out.Impacts), 0, 0)
		})
	}
}

func TestAPassageThatIsTooNarrowStopsABall(t *testing.T) {
	t.Parallel()
	s := among(bouncing(0, moving(0, 0, 1, 6, 0)), paddle(scene.NewBody(6, 2.99, 2)), paddle(scene.NewBody(6, -2.99, 2)))
	got := run(t, ballAtRest(s), steps(120, tick)).Bodies[0]
	nearVec(t, "centre", got.Center, xy(6-math.Sqrt(9-2.99*2.99), 0), 1e-6)
	nearVec(t, "velocity", got.Velocity, vec{}, 1e-6)
}

func TestAJawSqueezesABallOutAtUpToTwiceItsSpeed(t *testing.T) {
	t.Parallel()
	// A jaw that comes down at 1, and rises by a slope toward +x, drives a ball along the floor at 1/slope.
	for slope, squeezes := range map[float64]bool{0.75: true, 0.55: true, 0.45: false, 0.1: false, 0: false} {
		for _, gravity := range []float64{0, -10} {
			height := 1 + math.Hypot(1, slope)
			jaw := scene.NewPolygon(xy(-20, height-20*slope), xy(20, height+20*slope), xy(-20, 40))
			jaw.Velocity.Y = -1
			s := boxed(among(bouncing(0, scene.NewBody(0, 1, 1))), -50, 0, 50, 50)
			s.Polygons = []scene.Polygon{jaw}
			opts := hearingCrushes(steps(30, tick))
			opts.Gravity.Y = gravity
			out := run(t, s, opts)
			name := fmt.Sprint("at a slope of ", slope, " under ", gravity)
			if squeezes {
				near(t, "speed "+name, out.Bodies[0].Velocity.X, 1/slope, 1e-6)
				near(t, "crushes "+name, float64(len(out.Events)), 0, 0)
			} else {
				atMost(t, "speed "+name, out.Bodies[0].Velocity.Len(), 1)
				atMost(t, "steps without a crush "+name, float64(30-len(out.Events)), 15)
			}
		}
	}
}

func TestAPressPassesOverABallThatStaysWhereItIs(t *testing.T) {
	t.Parallel()
	wall := driven(scene.NewWall(-3, 2, 3, 2), scene.Motion{Velocity: xy(0, -1)})
	block := slab(-3, 2, 3, 2.5)
	block.Velocity = wall.Velocity
	ball := scene.NewBody(0, 1, 1)
	for name, c := range map[string]struct {
		scene.Scene
		pair  scene.Pair
		steps int // until it is nearly clear
	}{
		"a wall":        {scene.Scene{Bodies: []body{ball}, Walls: []scene.Wall{wall}}, scene.Pair{With: scene.WithWall}, 19},
		"a polygon":     {scene.Scene{Bodies: []body{ball}, Polygons: []scene.Polygon{block}}, scene.Pair{With: scene.WithPolygon}, 24},
		"a body before": {scene.Scene{Bodies: []body{paddle(moving(0, 3, 1, 0, -1)), ball}}, scene.Pair{A: 1}, 39},
	} {
		t.Run(name, func(t *testing.T) {
			s := boxed(&c.Scene, -9, 0, 9, 9)
			for step := range c.steps {
				out := run(t, s, hearingCrushes(steps(1, 0.1)))
				if len(out.Events) != 1 || out.Events[0].Pair != c.pair {
					t.Fatalf("step %d has the events %+v, want one crush of %+v", step, out.Events, c.pair)
				}
				s = postedBack(s, out)
				nearVec(t, fmt.Sprint("centre after step ", step), s.Bodies[c.pair.A].Center, ball.Center, 1e-9)
			}
		})
	}
}

func TestASlowLiftStillBearsWhatAPressPassesOver(t *testing.T) {
	t.Parallel()
	s := among(bouncing(0, scene.NewBody(0, 1, 1)))
	s.Walls = []scene.Wall{
		driven(scene.NewWall(-3, 0, 3, 0), scene.Motion{Velocity: xy(0, 0.1)}),
		driven(scene.NewWall(-3, 2, 3, 2), scene.Motion{Velocity: xy(0, -1)}),
	}
	out := run(t, s, hearingCrushes(falling(30)))
	near(t, "height", out.Bodies[0].Center.Y, 1.05, 1e-6)
	if i := slices.IndexFunc(out.Events, func(e scene.Event) bool { return e.B == 0 }); i >= 0 {
		t.Errorf("the lift has %+v", out.Events[i])
	}
}

func TestAPaddleNeitherFlingsNorTearsAChain(t *testing.T) {
	t.Parallel()
	eachTrial(t, 30, func(t *testing.T, random source, u units) {
		const pitch = 2.5
		links := pick(random, 1, 2, 4)
		speed := random.between(1, 3) * u.speedScale()
		style := pick(random, rope, func(rod scene.Joint) scene.Joint { return rod })
		s := joined(among(), style(scene.NewTether(0, 0, 0, pitch*u.radius)))
		for i := range links {
			s.Bodies = append(s.Bodies, bouncing(0, u.ball(0, -pitch*float64(i+1))))
			if i > 0 {
				s.Joints = append(s.Joints, style(scene.NewJoint(i-1, i, pitch*u.radius)))
			}
		}
		blade := scene.NewWall(-3*u.radius, -20*u.radius, -random.between(1.5, 3)*u.radius, 5*u.radius)
		s.Walls = []scene.Wall{driven(blade, scene.Motion{Velocity: xy(speed, 0)})}
		fall := math.Sqrt(2*pitch*float64(links)) * u.speedScale()
		for range u.stepsIn(25 * u.radius / speed) {
			s = advanced(t, s, u.falling(0))
			atMost(t, "speed", topSpeed(s.Bodies), 5*(speed+fall))
			for _, j := range s.Joints {
				atMost(t, "stretch", span(s, j)/j.MaxLength-1, 0.1)
			}
		}
	})
}

func TestATowedBallStaysBehindAFenceOfPosts(t *testing.T) {
	t.Parallel()
	s := among(bouncing(0, scene.NewBody(-3, 0.2, 1)), paddle(moving(3, 0, 0.5, 8, 0)))
	for y := -9.0; y <= 9; y += 1.5 {
		s.Bodies = append(s.Bodies, paddle(scene.NewBody(0, y, 0.5)))
	}
	got := run(t, joined(s, rope(scene.NewJoint(0, 1, 6))), steps(300, tick)).Bodies[0]
	atMost(t, "x", got.Center.X, -math.Sqrt(1.5*1.5-0.75*0.75)+1e-6) // as far as a gap between two posts lets it
	atMost(t, "speed", got.Velocity.Len(), 0.1)
}

func TestAMovingAnchorDoesNotStretchAFixedRope(t *testing.T) {
	t.Parallel()
	s := among(bouncing(0, scene.NewBody(2, 0, 0.2)), paddle(moving(4, 0, 0.2, 3, 0)))
	s = advanced(t, joined(s, rope(scene.NewTether(0, 0, 0, 2)), rope(scene.NewJoint(0, 1, 2))), steps(120, tick))
	nearVec(t, "centre", s.Bodies[0].Center, xy(2, 0), 0.05)
}

func TestAPressOnElasticBallsTakesFewImpacts(t *testing.T) {
	t.Parallel()
	eachTrial(t, 6, func(t *testing.T, random source, u units) {
		s := u.bin(0, 12, u.grid(random, 20, 5, 2.4, xy(1.2, 1.2))...)
		s.Walls = []scene.Wall{driven(u.plank(-2, 14, 11), scene.Motion{Velocity: xy(0, -u.speedScale())})}
		for s.Walls[0].From.Y > u.radius {
			out := run(t, s, u.weightless(0))
			atMost(t, "impacts for each ball", float64(out.Impacts)/20, 1500)
			s = postedBack(s, out)
		}
	})
}

func TestBallsThatCannotFitLieStill(t *testing.T) {
	t.Parallel()
	eachSeed(t, 8, func(t *testing.T, random source) {
		side := random.between(7.4, 8.1) // twenty balls would fill 96 to 115% of it
		s := boxed(among(), 0, 0, side, side)
		for range 20 {
			spot := random.offset(side/2 - 1).Add(xy(side, side).Scale(0.5))
			s.Bodies = append(s.Bodies, moving(spot.X, spot.Y, 1, random.between(-0.3, 0.3), 0))
		}
		s = advanced(t, s, steps(40, tick))
		for i, b := range run(t, s, steps(1, tick)).Bodies {
			nearVec(t, fmt.Sprint("centre of ball ", i), b.Center, s.Bodies[i].Center, 0.05)
		}
	})
}

func TestAWeightOnRopesThatAreTooShortComesToRest(t *testing.T) {
	t.Parallel()
	for _, half := range []float64{2.02, 2.2, 4} {
		s := joined(among(scene.NewBody(0, 0, 0.2)), rope(scene.NewTether(0, -half, 0, 2)), rope(scene.NewTether(0, half, 0, 2)))
		got := rested(t, s, with(falling(3000), func(o *scene.StepOptions) { o.Damping = 1 })).Bodies[0]
		nearVec(t, "centre", got.Center, vec{}, 0.05)
		atMost(t, "speed", got.Velocity.Len(), 0.01)
	}
}

func TestADampedBallHasTheSpeedOfWhatPushesIt(t *testing.T) {
	t.Parallel()
	ball := with(bouncing(0, moving(1, 0, 1, 3, 0)), func(b *body) { b.Damping = 2 })
	byWall := among(ball)
	byWall.Walls = []scene.Wall{driven(scene.NewWall(0, -3, 0, 3), scene.Motion{Velocity: xy(3, 0)})}
	near(t, "speed before a wall", run(t, byWall, steps(60, tick)).Bodies[0].Velocity.X, 3, 1e-9)

	// Together they lose speed at the rate 2·1/10.
	got := run(t, among(ball, weighing(9, bouncing(0, moving(-1, 0, 1, 3, 0)))), steps(60, tick)).Bodies
	near(t, "speed before a ball", got[0].Velocity.X, 3*math.Exp(-0.2), 0.005)
	near(t, "difference", got[0].Velocity.X, got[1].Velocity.X, 1e-6)
}

func TestABallBesideARestingPileRollsAway(t *testing.T) {
	t.Parallel()
	const slope = 0.01
	s := boxed(among(scene.NewBody(0, 1, 1), scene.NewBody(2.4, 1, 1), scene.NewBody(1.2, 2.6, 1)), -50, 0, 50, 50)
	everyBody(s, func(b *body) { b.FixedSpin = true })
	s.Bodies = append(s.Bodies, scene.NewBody(4.45, 1, 1))
	out := run(t, madeOf(0, 0.7, s), with(falling(240), func(o *scene.StepOptions) { o.Gravity.X = 9.81 * slope }))
	near(t, "way", out.Bodies[3].Center.X-4.45, 9.81*slope*16/3, 0.005)
	near(t, "the pile's way", out.Bodies[0].Center.X, 0, 0.01)
}

func TestAPileThatTurnsElasticKeepsItsEnergy(t *testing.T) {
	t.Parallel()
	eachTrial(t, 120, func(t *testing.T, random source, u units) {
		columns := pick(random, 8, 10, 13)
		s := u.bin(0, 2.7*float64(columns)+0.4, u.grid(random, columns*(columns/2), columns, 2.7, xy(1.4, 1.4))...)
		everyBody(s, func(b *body) { resize(b, random.between(0.35, 1)) })
		everyBody(s, func(b *body) { b.Velocity = random.offset(u.radius / u.timeScale()) })
		s = madeOf(1, 0, advanced(t, madeOf(0, 0, s), u.falling(random.between(5, 8)*u.timeScale())))
		kept := totalEnergy(advanced(t, s, u.falling(60*u.timeScale())).Bodies, u.down()) / totalEnergy(s.Bodies, u.down())
		near(t, "energy", kept, 1, 0.02)
	})
}

func TestAFragileBodyBreaksOnWhatItStartsTouchingAndNotUnderALoad(t *testing.T) {
	t.Parallel()
	fragile := func(b body) body { b.Fragile = true; return b }
	floored := func(bodies ...body) *scene.Scene { return madeOf(0, 0, boxed(among(bodies...), -9, 0, 9, 9)) }
	for name, c := range map[string]struct {
		*scene.Scene
		gravity float64
		breaks  bool
	}{
		"a bullet":          {floored(fragile(moving(-2, 1, 1, 50, 0)), scene.NewBody(0, 1, 1)), 0, true},
		"a bullet, rolling": {floored(fragile(moving(-2, 1, 1, 5, 0)), scene.NewBody(0, 1, 1)), -10, true},
		"thrown down":       {floored(fragile(moving(0, 1, 1, 0, -5))), -10, true},
		"under a weight":    {floored(fragile(scene.NewBody(0, 1, 1)), weighing(20, scene.NewBody(0, 3, 1))), -10, false},
		"on a spring": {
			joined(floored(fragile(scene.NewBody(0, 5, 1)), scene.NewBody(2, 5, 1)), with(scene.NewJoint(0, 1, 1), func(j *scene.Joint) { j.Stiffness = 50 })),
			0, false,
		},
	} {
		out := run(t, c.Scene, with(steps(60, tick), func(o *scene.StepOptions) { o.Gravity.Y = c.gravity }))
		if got := out.Bodies[0].Inactive; got != c.breaks {
			t.Errorf("%s: broken is %v, want %v", name, got, c.breaks)
		}
	}
}

func TestAVeryFastBulletDoesNotSinkIntoAPile(t *testing.T) {
	t.Parallel()
	eachSeed(t, 40, func(t *testing.T, random source) {
		u := inMetres
		s := madeOf(pick(random, 0, 0.3), pick(random, 0, 0.4), u.bin(0, 16, u.heap(40, 8)...))
		s = advanced(t, s, falling(20))
		bullet := bouncing(0, u.ball(random.between(3, 13), 20))
		resize(&bullet, pick(random, 0.3, 1))
		bullet.Velocity = xy(random.between(-0.2, 0.2), -1).Scale(math.Pow(10, random.between(4, 6)) * u.radius)
		s.Bodies = append(s.Bodies, bullet)
		atMost(t, "overlap", worstOverlap(advanced(t, s, falling(1))), 0.3)
	})
}

func TestABallThatFillsAHollowStaysInIt(t *testing.T) {
	t.Parallel()
	s := among(bouncing(0, scene.NewBody(0, 0, 1)))
	s.Walls = []scene.Wall{arcWall(-1, 0, 1, 0, 1)}
	nearVec(t, "centre", run(t, s, falling(30)).Bodies[0].Center, vec{}, 0.01)
}

func TestAPaddleThatBarelyOverlapsAHangingBallDoesNotCrushIt(t *testing.T) {
	t.Parallel()
	s := joined(among(scene.NewBody(0, -5, 1), paddle(moving(-1.998, -5, 1, 0.1, 0))), scene.NewTether(0, 0, 0, 5))
	out := run(t, s, with(falling(10), func(o *scene.StepOptions) { o.Events = scene.Crush }))
	near(t, "crushes", float64(len(out.Events)), 0, 0)
}
