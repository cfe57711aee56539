package scene_test

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// sliding returns the motion of a figure that travels for a time.
func sliding(vx, vy, time float64) scene.Motion {
	return scene.Motion{Velocity: xy(vx, vy), MoveFor: &time}
}

// swinging returns the motion of a figure that turns about the origin for a time.
func swinging(spin, time float64) scene.Motion {
	return scene.Motion{Spin: spin, Pivot: &vec{}, MoveFor: &time}
}

// eachDivision checks a run of some duration as one step, and as several.
func eachDivision(t *testing.T, duration float64, check func(t *testing.T, opts scene.StepOptions)) {
	t.Helper()
	for _, count := range []int{1, 4, 7, 60} {
		t.Run(fmt.Sprint(count), func(t *testing.T) { check(t, steps(count, duration/float64(count))) })
	}
}

func TestAStopIsExactForFreeBodies(t *testing.T) {
	t.Parallel()
	plunger := sliding(2, 0, 0.25)
	wall := scene.Scene{Walls: []scene.Wall{driven(scene.NewWall(0, -2, 0, 2), plunger)}}
	ram := scene.Scene{Polygons: []scene.Polygon{with(slab(-1, -2, 0, 2), func(p *scene.Polygon) { p.Motion = plunger })}}
	flipper := scene.Scene{Walls: []scene.Wall{driven(scene.NewWall(0, 0, 4, 0), swinging(2*math.Pi, 0.25))}}
	bowl := scene.Scene{Walls: []scene.Wall{driven(arcWall(-5, 0, 5, 0, 1), swinging(2*math.Pi, 0.25))}}
	gate := scene.Scene{Walls: []scene.Wall{with(flipper.Walls[0], func(w *scene.Wall) { w.OneWay = true })}}
	for name, c := range map[string]struct {
		scene.Scene
		ball             body
		center, velocity vec
	}{
		"struck at full speed": {wall, moving(1.25, 0, 1, 0, 0), xy(4.75, 0), xy(4, 0)},
		"past the stop":        {wall, moving(1.6, 0, 1, 0, 0), xy(1.6, 0), vec{}},
		"off a stopped wall":   {wall, moving(3, 0, 1, -2, 0), xy(2, 0), xy(2, 0)},
		"following it":         {wall, moving(-1, 0, 1, 2, 0), xy(-2, 0), xy(-2, 0)},
		"a point following it": {wall, moving(-0.5, 0, 0, 2, 0), xy(-0.5, 0), xy(-2, 0)},
		"off a polygon":        {ram, moving(3, 0, 1, -2, 0), xy(2, 0), xy(2, 0)},
		"off a flipper":        {flipper, moving(-3, 2, 1, 4, 0), xy(-3, 2), xy(-4, 0)},
		"off a one-way front":  {gate, moving(-3, 2, 1, 4, 0), xy(-3, 2), xy(-4, 0)},
		"inside a turned arc":  {bowl, moving(0, 0, 1, 8, 0), vec{}, xy(-8, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			eachDivision(t, 1, func(t *testing.T, opts scene.StepOptions) {
				c.Bodies = []body{c.ball}
				b := run(t, &c.Scene, opts).Bodies[0]
				nearVec(t, "centre", b.Center, c.center, 1e-9)
				nearVec(t, "velocity", b.Velocity, c.velocity, 1e-9)
			})
		})
	}
}

func TestABallFallsOnAStoppedLift(t *testing.T) {
	t.Parallel()
	eachDivision(t, 2, func(t *testing.T, opts scene.StepOptions) {
		s := among(scene.NewBody(0, 7, 1))
		s.Walls = []scene.Wall{driven(scene.NewWall(-2, 0, 2, 0), sliding(0, 2, 0.5))}
		opts.Gravity = xy(0, -10)
		nearVec(t, "centre", run(t, s, opts).Bodies[0].Center, xy(0, 7), 1e-9)
	})
}

// Each bounce adds twice the plunger's speed. The gap would close within the step, but for the stop.
func TestAPlungerThatStopsJamsNoBall(t *testing.T) {
	t.Parallel()
	speedAfter := func(t *testing.T, opts scene.StepOptions) float64 {
		t.Helper()
		s := walled(among(moving(1.5, 0, 1, 100, 0)), [4]float64{3, -2, 3, 2})
		s.Walls = append(s.Walls, driven(scene.NewWall(0, -2, 0, 2), sliding(1, 0, 0.25)))
		return run(t, s, opts).Bodies[0].Velocity.Len()
	}
	eachDivision(t, 2, func(t *testing.T, opts scene.StepOptions) {
		near(t, "speed", speedAfter(t, opts), 100/0.75, 2) // speed times gap is an adiabatic invariant
	})
}

func TestALiftThatStopsThrowsWhatItCarries(t *testing.T) {
	t.Parallel()
	eachDivision(t, 0.5, func(t *testing.T, opts scene.StepOptions) {
		s := among(bouncing(0, moving(0, 1, 1, 0, 4)))
		s.Walls = []scene.Wall{driven(scene.NewWall(-2, 0, 2, 0), sliding(0, 4, 0.21))}
		opts.Gravity = xy(0, -10)
		out := run(t, s, opts)
		const want = 10*(1+4*0.21) + 4*4/2
		halfSubstep := opts.Duration / 7 / 2 // the lift bears the ball to the middle of the substep in which it stops
		near(t, "energy", totalEnergy(out.Bodies, opts.Gravity), want, 10*4*halfSubstep)
	})
}

func TestALiftThatStopsCatchesWhatItLowers(t *testing.T) {
	t.Parallel()
	eachDivision(t, 1, func(t *testing.T, opts scene.StepOptions) {
		s := among(bouncing(0, moving(0, 0.1, 0.1, 0, -40)), bouncing(0, moving(0, 0.3, 0.1, 0, -40)))
		s.Walls = []scene.Wall{driven(scene.NewWall(-2, 0, 2, 0), sliding(0, -40, 0.21))}
		opts.Gravity = xy(0, -10)
		out := run(t, s, opts)
		near(t, "height", out.Bodies[0].Center.Y, 0.1-40*0.21, 1e-3)
		atMost(t, "speed", topSpeed(out.Bodies), 0.1)
	})
}

// A bead on a turning rod leaves it with the velocity that it has at the stop.
func TestAFlipperThatStopsLetsADeadBallGo(t *testing.T) {
	t.Parallel()
	eachDivision(t, 0.1, func(t *testing.T, opts scene.StepOptions) {
		const spin, angle = 10, 0.63
		s := among(bouncing(0, scene.NewBody(1, 0.2, 0.2)))
		s.Walls = []scene.Wall{driven(scene.NewWall(0, 0, 9, 0), swinging(spin, angle/spin))}
		out := run(t, s, opts)
		way := math.Cosh(angle) + 0.2*math.Sinh(angle)
		outward := math.Sinh(angle) + 0.2*math.Cosh(angle) - 0.2
		want := polar(spin*outward, angle).Add(polar(spin*way, angle+math.Pi/2))
		nearVec(t, "velocity", out.Bodies[0].Velocity, want, 0.03*want.Len())
		nearVec(t, "tip", out.Walls[0].To, polar(9, angle), 1e-12)
	})
}

func TestAPressThatStopsShortCrushesNothing(t *testing.T) {
	t.Parallel()
	eachDivision(t, 1, func(t *testing.T, opts scene.StepOptions) {
		s := walled(among(bouncing(0, scene.NewBody(0, 1, 1))), [4]float64{-2, 0, 2, 0})
		s.Walls = append(s.Walls, driven(scene.NewWall(-2, 2.0501, 2, 2.0501), sliding(0, -0.1, 0.5)))
		opts.Gravity = xy(0, -10)
		opts.Events |= scene.Crush
		if out := run(t, s, opts); len(out.Events) > 0 {
			t.Errorf("got %+v, want no events", out.Events)
		}
	})
}

// The caller works out MoveFor on each tick, so rounding leaves it on either side of 0.
func TestABallIsCradledOnAStoppedFlipper(t *testing.T) {
	t.Parallel()
	for _, excess := range []float64{0, 2e-16, -2e-16} {
		const spin, stop = 13, 0.5
		s := walled(among(gripping(0.2, bouncing(0.2, scene.NewBody(1, 2, 0.35)))), [4]float64{-3, 2, 0, 0})
		s.Walls = append(s.Walls, driven(scene.NewWall(0, 0, 2, -1), swinging(spin, 0)))
		var out scene.Outcome
		for range 600 {
			flipper := &s.Walls[1]
			flipper.MoveFor = new((stop + excess - math.Atan2(flipper.To.Y, flipper.To.X)) / spin)
			if *flipper.MoveFor < 1e-9 {
				flipper.MoveFor = new(excess / spin)
			}
			out = run(t, s, pulled(1, tick, 10))
			s = postedBack(s, out)
		}
		atMost(t, "speed", topSpeed(out.Bodies), 1e-6)
		near(t, "gap", gapToWall(out.Bodies[0].Center, out.Walls[1]), 0.35, 1e-6)
		nearVec(t, "tip", out.Walls[1].To, polar(math.Sqrt(5), stop), 1e-12)
	}
}

func TestAFigureAtItsStopIsAFixedOne(t *testing.T) {
	t.Parallel()
	s, opts := pile(0.3)
	opts.Steps = 20
	opts.Events |= scene.Crush
	belt := with(scene.NewWall(-50, 3, 50, 4), func(w *scene.Wall) { w.BeltSpeed = 1 })
	s.Walls = []scene.Wall{belt}
	want, wantWork := run(t, s, opts), workOf(t, s, opts)
	s.Walls = []scene.Wall{driven(belt, swinging(20, -1))}
	got := run(t, s, opts)
	if !reflect.DeepEqual(got.Bodies, want.Bodies) || !reflect.DeepEqual(got.Events, want.Events) {
		t.Error("the bodies or the events differ from those with a fixed wall")
	}
	near(t, "work", workOf(t, s, opts), wantWork, 0)
	if want := []scene.Wall{driven(belt, swinging(20, 0))}; !reflect.DeepEqual(got.Walls, want) {
		t.Errorf("got walls %+v, want %+v", got.Walls, want)
	}
}

func TestSensorsAndSinksStop(t *testing.T) {
	t.Parallel()
	for kind, want := range map[scene.Kind][]float64{scene.Sensor: {0.5, 0.9}, scene.Sink: {0.5}} {
		eachDivision(t, 1, func(t *testing.T, opts scene.StepOptions) {
			s := among(moving(4, 0, 1, -5, 0), scene.NewBody(1.6, 8, 1))
			s.Walls = []scene.Wall{driven(scene.NewWall(0, -9, 0, 9), sliding(2, 0, 0.25))}
			s.Walls[0].Kind = kind
			events := run(t, s, opts).Events
			if len(events) != len(want) {
				t.Fatalf("got %+v, want events at %v", events, want)
			}
			for i, e := range events {
				near(t, "time", e.Time, want[i], 1e-9)
			}
		})
	}
}

func TestAStoppedFigureIsFoundAtItsStop(t *testing.T) {
	t.Parallel()
	eachDivision(t, 1, func(t *testing.T, opts scene.StepOptions) {
		s := among(bouncing(0, moving(3, 0, 1, -2, 0)))
		s.Walls = []scene.Wall{driven(scene.NewWall(0, -2, 0, 2), sliding(2, 0, 0.25))}
		opts.Events |= scene.Begin | scene.End
		opts.WithContacts = true
		opts.Survey = &scene.Survey{Casts: []scene.Cast{scene.NewCast(-0.5, 1.5, 4, 0)}}
		out := run(t, s, opts)
		if len(out.Touching) != 1 || len(out.Contacts) != 1 || len(out.Landings[0]) != 1 {
			t.Fatalf("got %v, %v and %v, want one pair, one contact and one hit", out.Touching, out.Contacts, out.Landings)
		}
		near(t, "fraction", out.Landings[0][0].Fraction, 0.25, 1e-12)
	})
}

func TestStopsGiveTheSameBitsInOneCallAsInMany(t *testing.T) {
	t.Parallel()
	eachSeed(t, 12, func(t *testing.T, random source) {
		const count = 12
		s := gas(30, 10)
		opts := pulled(count, 0.1, pick(random, 0.0, 10))
		for range 3 {
			from := s.Bodies[random.IntN(len(s.Bodies))].Center.Add(random.offset(2))
			motion := sliding(random.between(-3, 3), 1, float64(random.IntN(20))*0.05)
			motion.Spin = pick(random, 0.0, 3)
			s.Walls = append(s.Walls, driven(arcWall(from.X, from.Y, from.X+3, from.Y, pick(random, 0, 0.5)), motion))
		}
		whole := run(t, s, opts)
		opts.Steps = 1
		for range count {
			s = postedBack(s, run(t, s, opts))
		}
		if !reflect.DeepEqual(s.Bodies, whole.Bodies) || !reflect.DeepEqual(s.Walls, whole.Walls) {
			t.Error("the two differ")
		}
	})
}

func TestAStopLeavesOtherBodiesAlone(t *testing.T) {
	t.Parallel()
	s := gas(30, 10)
	s.Walls = []scene.Wall{driven(scene.NewWall(-900, 0, -900, 1), scene.Motion{Velocity: xy(1, 0)})}
	want := run(t, s, pulled(1, 1, 10))
	s.Walls[0].MoveFor = new(0.3)
	if got := run(t, s, pulled(1, 1, 10)); !reflect.DeepEqual(got.Bodies, want.Bodies) {
		t.Error("the bodies differ")
	}
}

// The blow is too much for the joint, so the step starts again after it has passed the stop.
func TestAStepThatStartsAgainStopsAgain(t *testing.T) {
	t.Parallel()
	s := among(moving(1.25, 0, 1, 0, 0), scene.NewBody(0, 50, 1), moving(-30, 50, 1, 60, 0))
	s.Joints = []scene.Joint{{A: 1, B: -1, Point: xy(0, 52), MinLength: 2, MaxLength: 2}}
	s.Walls = []scene.Wall{driven(scene.NewWall(0, -2, 0, 2), sliding(2, 0, 0.25))}
	nearVec(t, "centre", run(t, s, steps(1, 1)).Bodies[0].Center, xy(4.75, 0), 1e-12)
}

// ended returns a polygon whose motion has run out.
func ended(p scene.Polygon) scene.Polygon {
	p.Motion = sliding(0, 1, 0)
	return p
}

func TestAPressThatStopsOverABodyPushesItThroughNoFloor(t *testing.T) {
	t.Parallel()
	thin := slab(-20, -0.2, 20, 0)
	for name, floor := range map[string]scene.Polygon{"fixed": thin, "stopped": ended(thin)} {
		for _, height := range []float64{1.2, 0.8, 0.3, 0} {
			press := with(slab(-5, 3, 5, 19), func(p *scene.Polygon) { p.Motion = sliding(0, -6, (3-height)/6) })
			s := among(bouncing(0, scene.NewBody(0.3, 1, 1)))
			s.Polygons = []scene.Polygon{floor, press}
			out := run(t, s, falling(60))
			nearVec(t, fmt.Sprint("centre on a ", name, " floor, at ", height), out.Bodies[0].Center, xy(0.3, 1), 1e-6)

			next := run(t, postedBack(s, out), with(falling(1), func(o *scene.StepOptions) { o.Events = scene.Crush }))
			if len(next.Events) != 1 {
				t.Errorf("on a %s floor, at %v: got the events %v, want one crush", name, height, next.Events)
			}
		}
	}
}

func TestALiftThatHasStoppedBearsABallOnASlackRope(t *testing.T) {
	t.Parallel()
	tethered := joined(among(bouncing(0, scene.NewBody(0, 0.98, 1))), rope(scene.NewTether(0, 0, 10, 20)))
	tethered.Polygons = []scene.Polygon{ended(slab(-5, -1, 5, 0))}
	nearVec(t, "centre", run(t, tethered, falling(120)).Bodies[0].Center, xy(0, 1), 1e-6)
}

func TestAOneWayWallThatHasStoppedJoinsAFixedOne(t *testing.T) {
	t.Parallel()
	s := walled(among(moving(-0.9, 0.2, 0.5, 3, 0)), [4]float64{-5, 0, 0, 0}, [4]float64{0, 0, 5, 0})
	s.Walls[0].OneWay, s.Walls[1].OneWay = true, true
	s.Walls[1].Motion = sliding(0, 1, 0)
	nearVec(t, "centre", run(t, s, steps(60, tick)).Bodies[0].Center, xy(2.1, 0.2), 1e-9)
}

func TestAFigureThatHasStoppedStillMovesOutABodyWithRoom(t *testing.T) {
	t.Parallel()
	s := among(scene.NewBody(0.3, 0.5, 1))
	s.Polygons = []scene.Polygon{with(slab(-5, 0, 5, 6), func(p *scene.Polygon) { p.Motion = sliding(0, -6, 0) })}
	nearVec(t, "centre", run(t, s, steps(1, tick)).Bodies[0].Center, xy(0.3, -1), 1e-9)
}
