package scene_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func attracted(constant float64, opts scene.StepOptions) scene.StepOptions {
	opts.Attraction = constant
	return opts
}

// binary is two bodies of masses 3 and 1, at the far end of an orbit. For a constant of 1/4 its semi-major axis
// is 1, and its period 2π.
func binary(eccentricity float64) *scene.Scene {
	apart := 1 + eccentricity
	speed := math.Sqrt((1 - eccentricity) / apart)
	return among(weighing(3, moving(-apart/4, 0, 0.01, 0, -speed/4)), moving(3*apart/4, 0, 0.01, 0, 3*speed/4))
}

// dust is dead bodies at rest, on a shaken grid. It has the same bits on every CPU.
func dust(count, columns int, friction float64) *scene.Scene {
	random := newSource(count)
	s := among()
	for i := range count {
		center := xy(float64(i%columns), float64(i/columns)).Scale(3).Add(random.offset(0.4))
		s.Bodies = append(s.Bodies, weighing(pick(random, 1.0, 2), scene.NewBody(center.X, center.Y, 1)))
	}
	return madeOf(0.1, friction, s)
}

func centerOfMass(bodies []body) (center vec) {
	for _, b := range bodies {
		center = center.Add(b.Center.Scale(b.Mass / totalMass(bodies)))
	}
	return center
}

func TestAKeplerOrbitNeitherDecaysNorGrows(t *testing.T) {
	t.Parallel()
	for _, eccentricity := range []float64{0, 0.5} {
		s := binary(eccentricity)
		out := run(t, s, attracted(0.25, steps(50*400, 2*math.Pi/400)))
		distance := out.Bodies[1].Center.Sub(out.Bodies[0].Center).Len()
		speed := out.Bodies[1].Velocity.Sub(out.Bodies[0].Velocity).Len()
		near(t, "the semi-major axis, by vis-viva", 1/(2/distance-speed*speed), 1, 1e-3)
		near(t, "the angular momentum", angularMomentum(out.Bodies), angularMomentum(s.Bodies), 1e-11)
		nearVec(t, "the momentum", momentum(out.Bodies), vec{}, 1e-12)
	}
}

func TestHalvingTheStepQuartersTheErrorOfAttraction(t *testing.T) {
	t.Parallel()
	s := binary(0.5)
	errorIn := func(count int) float64 {
		out := run(t, s, attracted(0.25, steps(count, 2*math.Pi/float64(count))))
		return out.Bodies[1].Center.Sub(s.Bodies[1].Center).Len()
	}
	near(t, "the ratio", errorIn(400)/errorIn(800), 4, 0.05)
}

func TestAnImmovableSunPullsAndIsNotPulled(t *testing.T) {
	t.Parallel()
	s := among(paddle(weighing(4, scene.NewBody(0, 0, 0.1))), moving(1, 0, 0.01, 0, 2))
	out := run(t, s, attracted(1, steps(1000, math.Pi/2000)))
	nearVec(t, "the planet, after half a turn", out.Bodies[1].Center, xy(-1, 0), 1e-4)
	if out.Bodies[0] != s.Bodies[0] {
		t.Errorf("the sun is now %+v", out.Bodies[0])
	}

	s.Bodies[0].Mass = math.NaN()
	_, err := s.Step(t.Context(), attracted(1, steps(1, 1)), scene.NewLimits())
	if fault, ok := errors.AsType[*scene.InputError](err); !ok || fault.Field != "Bodies[0].Mass" {
		t.Errorf("a sun without a mass: got %v", err)
	}
}

func TestEveryActiveSolidAttractsAndNothingElse(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change func(*body)
		want   float64
	}{
		"a solid":     {func(*body) {}, 2},
		"masked":      {func(b *body) { b.Mask = 0 }, 2},
		"overlapping": {func(b *body) { b.Mask, b.Radius = 0, 3 }, 0.5},
		"concentric":  {func(b *body) { b.Mask, b.Center = 0, vec{} }, 0},
		"inactive":    {func(b *body) { b.Inactive = true }, 0},
		"a sensor":    {func(b *body) { b.Kind = scene.Sensor }, 0},
		"a sink":      {func(b *body) { b.Kind = scene.Sink }, 0},
	} {
		const duration = 1e-4
		s := among(scene.NewBody(0, 0, 1), with(weighing(8, scene.NewBody(2, 0, 0.5)), c.change))
		out := run(t, s, attracted(1, steps(1, duration)))
		near(t, name, out.Bodies[0].Velocity.X/duration, c.want, 1e-6)
	}
}

func TestAPebbleRestsOnAPlanet(t *testing.T) {
	t.Parallel()
	for _, mass := range []float64{10, 1e3, 1e9} {
		for _, immovable := range []bool{true, false} {
			t.Run(fmt.Sprint(mass, immovable), func(t *testing.T) {
				planet := weighing(mass, scene.NewBody(0, 0, 10))
				planet.Immovable = immovable
				s := among(planet, bouncing(0, gripping(0.5, scene.NewBody(6.3, 8.4, 0.5))))
				opts := attracted(10*10.5*10.5/mass, steps(600, tick))
				out := run(t, s, opts)
				nearVec(t, "its place", out.Bodies[1].Center, s.Bodies[1].Center, 0.005)
				atMost(t, "the top speed", topSpeed(out.Bodies), 1e-9)

				s.Bodies[1].Center = xy(9, 12)
				rested(t, s, opts)
			})
		}
	}
}

func TestAPebbleBearsTwoPlanets(t *testing.T) {
	t.Parallel()
	const mass = 1e9
	planet := func(x float64) body { return bouncing(0, weighing(mass, scene.NewBody(x, 0, 10))) }
	s := among(planet(-11), scene.NewBody(0, 0, 1), planet(11))
	out := run(t, s, attracted(10*22*22/mass, steps(60, tick)))
	atMost(t, "overlap", worstOverlap(after(s, out)), 0.02)
}

func TestAPassingMoonGivesNoSpeedToWhatIsHeld(t *testing.T) {
	t.Parallel()
	planet := paddle(weighing(1000, scene.NewBody(0, 0, 10)))
	pebble := bouncing(0, gripping(1, scene.NewBody(0, 10.5, 0.5)))
	pebble.FixedSpin = true
	puck := scene.NewBody(0, -40, 0.5)
	puck.Deceleration = 5
	moon := paddle(weighing(100, moving(-10, 20, 1, 10, 0)))
	out := run(t, among(planet, pebble, puck, moon), attracted(1, steps(60, tick)))
	atMost(t, "the top speed", topSpeed(out.Bodies[:3]), 1e-9)
}

func TestBodiesThatFallTogetherComeToRest(t *testing.T) {
	t.Parallel()
	for _, count := range []int{2, 3, 9, 30, 100} {
		for _, friction := range []float64{0, 0.5} {
			t.Run(fmt.Sprint(count, friction), func(t *testing.T) {
				s := dust(count, int(math.Ceil(math.Sqrt(float64(count)))), friction)
				opts := attracted(10, steps(6000, tick))
				out := rested(t, s, opts)
				nearVec(t, "the momentum", momentum(out.Bodies), vec{}, 1e-9)
				nearVec(t, "the centre of mass", centerOfMass(out.Bodies), centerOfMass(s.Bodies), 0.01)
				atMost(t, "the overlap", worstOverlap(after(s, out)), 0.01)

				opts.Steps = 120
				later := run(t, after(s, out), opts)
				for i, b := range later.Bodies {
					nearVec(t, "a body, later", b.Center, out.Bodies[i].Center, 0.01)
				}
			})
		}
	}
}

func TestAPileThatIsHeldAfloatKeepsItsMomentum(t *testing.T) {
	t.Parallel()
	s := dust(9, 3, 0.5)
	s = after(s, rested(t, s, attracted(10, steps(6000, tick))))
	creep := xy(1e-5, 0)
	everyBody(s, func(b *body) { b.Velocity = creep })
	out := run(t, s, attracted(10, steps(60, tick)))
	nearVec(t, "its velocity", momentum(out.Bodies).Scale(1/totalMass(s.Bodies)), creep, 1e-12)
	nearVec(t, "its way", centerOfMass(out.Bodies).Sub(centerOfMass(s.Bodies)), creep, 1e-9)
}

func TestBodiesThatStartToFallAreNotAtRest(t *testing.T) {
	t.Parallel()
	s := dust(2, 2, 0.5)
	s = after(s, rested(t, s, attracted(10, steps(600, tick))))
	s.Bodies = append(s.Bodies, paddle(weighing(10, scene.NewBody(0, 100, 1))))
	if out := run(t, s, toRest(attracted(10, steps(60, tick)))); out.Stopped == scene.Rest {
		t.Errorf("at rest after %d steps", out.Steps)
	}
}

func TestTheTreeKeepsMomentumInAStep(t *testing.T) {
	t.Parallel()
	out := run(t, dust(1200, 40, 0), attracted(1, steps(5, tick)))
	nearVec(t, "the momentum", momentum(out.Bodies), vec{}, 1e-13*totalMass(out.Bodies)*topSpeed(out.Bodies))
}

func TestStepsWithAttractionEqualCalls(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		scene *scene.Scene
		steps int
	}{
		"a pile":   {dust(12, 4, 0.5), 400},
		"the tree": {dust(1100, 40, 0.5), 10},
		"a sink": {with(dust(12, 4, 0.5), func(s **scene.Scene) {
			(*s).Bodies = append((*s).Bodies, ofKind(scene.Sink, scene.NewBody(4.5, 4.5, 0.5)))
		}), 100},
	} {
		s := c.scene
		want := run(t, s, attracted(10, steps(c.steps, tick)))
		for range c.steps {
			s = after(s, run(t, s, attracted(10, steps(1, tick))))
		}
		if !slices.Equal(s.Bodies, want.Bodies) {
			t.Errorf("%s: the bodies differ", name)
		}
	}
}

func TestAttractionAtTheEndsOfTheRangeOfNumbers(t *testing.T) {
	t.Parallel()
	sizes := []float64{1e-50, 1, 1e50}
	for _, constant := range sizes {
		for _, mass := range sizes {
			for _, distance := range sizes {
				for _, radius := range []float64{0, distance / 4, distance / 2} {
					for _, duration := range sizes {
						name := fmt.Sprint(constant, mass, distance, radius, duration)
						s := among(weighing(mass, scene.NewBody(0, 0, radius)), weighing(mass, scene.NewBody(distance, 0, radius)))
						limits := scene.NewLimits()
						limits.Work = 1e6
						out, err := s.Step(t.Context(), attracted(constant, steps(1, duration)), limits)
						beyond, isBeyond := errors.AsType[*scene.RangeError](err)
						pull := constant * mass / distance / distance
						switch isBrief := pull*duration*duration < 1e-9*distance && radius < distance/2; {
						case pull > 2e50 && (!isBeyond || !beyond.Attracted):
							t.Errorf("%s: got %v for a pull of %v", name, err, pull)
						case err != nil && !isBeyond && !errors.Is(err, scene.ErrWork):
							t.Errorf("%s: %v", name, err)
						case pull < 0.5e50 && isBrief && err != nil:
							t.Errorf("%s: %v", name, err)
						case err == nil && isBrief:
							near(t, name, out.Bodies[0].Velocity.X/duration/pull, 1, 1e-6)
						}
					}
				}
			}
		}
	}
}

func TestAttractionCountsAsWork(t *testing.T) {
	t.Parallel()
	s := dust(1000, 40, 0)
	const pairs = 1000 * 999 / 2
	limits := scene.NewLimits()
	limits.Work = 20 * pairs
	out, err := s.Step(t.Context(), attracted(1e-9, steps(20, tick)), limits)
	if err != nil || out.Stopped != scene.Budget {
		t.Errorf("stopped by %v after %d steps: %v", out.Stopped, out.Steps, err)
	}
}
