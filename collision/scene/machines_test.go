package scene_test

import (
	"fmt"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// seenFrom returns a copy of bodies as an observer with a velocity sees them, some time after it left the origin.
func seenFrom(velocity vec, time float64, bodies []body) (seen []body) {
	for _, b := range bodies {
		b.Center, b.Velocity = b.Center.Sub(velocity.Scale(time)), b.Velocity.Sub(velocity)
		seen = append(seen, b)
	}
	return seen
}

func TestAFloorInSteadyMotionActsAsAStillOne(t *testing.T) {
	t.Parallel()
	eachTrial(t, 20, func(t *testing.T, random source, u units) {
		// A pyramid that only friction holds up, and well clear of it a ball that bounces, slips and rolls.
		thrown := u.ball(12, random.between(1, 4))
		thrown.Velocity.X = random.between(1, 2) * u.speedScale()
		thrown.Spin = random.between(-1, 1) / u.timeScale()
		still := madeOf(pick(random, 0, 0.4), 0.6, u.onFloor(append(u.heap(3, 2), thrown)...))

		wall := u.plank(-99, 99, 0)
		block := u.block(-99, -5, 99, 0)
		velocity := xy(random.between(-3, 3)*u.speedScale(), 0)
		s := among()
		switch random.IntN(4) {
		case 0:
			wall.BeltSpeed = velocity.X
			s.Walls = []scene.Wall{wall}
		case 1:
			block.BeltSpeed = -velocity.X
			s.Polygons = []scene.Polygon{block}
		case 2:
			velocity.Y = random.between(-2, 2) * u.speedScale()
			s.Walls = []scene.Wall{driven(wall, scene.Motion{Velocity: velocity})}
		default:
			velocity.Y = random.between(-2, 2) * u.speedScale()
			block.Velocity = velocity
			s.Polygons = []scene.Polygon{block}
		}
		s.Bodies = seenFrom(velocity.Scale(-1), 0, still.Bodies)

		opts := u.falling(6 * u.timeScale())
		out := run(t, s, opts)
		want := run(t, still, opts).Bodies
		for i, got := range seenFrom(velocity, out.Time, out.Bodies) {
			nearVec(t, fmt.Sprint("centre of ball ", i), got.Center, want[i].Center, 0.05*u.radius)
			nearVec(t, fmt.Sprint("velocity of ball ", i), got.Velocity, want[i].Velocity, 0.02*u.speedScale())
		}
	})
}

func TestAPaddleDoesNoWorkInItsOwnFrame(t *testing.T) {
	t.Parallel()
	eachTrial(t, 10, func(t *testing.T, random source, u units) {
		s := madeOf(pick(random, 0, 0.3), pick(random, 0, 0.5), among(u.square(random, random.clusterSize(), 2.25)...))
		blade := paddle(u.ball(-14, random.between(-1, 1)))
		blade.Radius = 3 * u.radius
		blade.Velocity.X = 2 * u.speedScale()
		s.Bodies = append(s.Bodies, blade)
		relative := func(s *scene.Scene) float64 { return energy(seenFrom(blade.Velocity, 0, s.Bodies)) }
		atMost(t, "part of the energy gained", greatestRise(t, s, u.weightless(u.timeScale()), 14, relative)/relative(s), 0.01)
	})
}

// drumRadius is in radii. A tumbler has room for 49 balls.
const drumRadius = 16

// tumbler returns dull balls in a round or square drum that turns about the origin.
func tumbler(random source, u units, spin float64) *scene.Scene {
	s := madeOf(pick(random, 0, 0.3), pick(random, 0, 0.5), among(u.square(random, pick(random, 2, 5, 12, 31, 34, 49), 2.25)...))
	r := drumRadius * u.radius
	bulge := pick(random, 0, 0.2)
	s.Walls = pick(random, hoop(r), []scene.Wall{
		arcWall(r, 0, 0, r, bulge), arcWall(0, r, -r, 0, bulge), arcWall(-r, 0, 0, -r, bulge), arcWall(0, -r, r, 0, bulge),
	})
	for i := range s.Walls {
		s.Walls[i].Motion = scene.Motion{Spin: spin, Pivot: &vec{}}
	}
	return s
}

func TestAPileTumblesInADrumWithoutEnteringItsWalls(t *testing.T) {
	t.Parallel()
	eachTrial(t, 6, func(t *testing.T, random source, u units) {
		s := tumbler(random, u, pick(random, 0.05, -0.15, 0.4)/u.timeScale())
		for range 25 {
			s = advanced(t, s, u.falling(u.timeScale()))
			for i, b := range s.Bodies {
				if !isRingedBy(b.Center, s.Walls) {
					t.Fatalf("ball %d of %d is out, at %v", i, len(s.Bodies), b.Center)
				}
				for _, w := range s.Walls {
					atMost(t, "radii sunk into the drum", 1-gapToWall(b.Center, w)/u.radius, 0.1)
				}
			}
		}
	})
}

// A drum's work is its spin times the angular momentum that it gives, so the energy less that product can only fall.
func TestADrumGivesNoMoreEnergyThanItsWork(t *testing.T) {
	t.Parallel()
	eachTrial(t, 6, func(t *testing.T, random source, u units) {
		spin := pick(random, 0.1, -0.25) / u.timeScale()
		s := everyBody(tumbler(random, u, spin), func(b *body) { b.Velocity = random.offset(3 * u.speedScale()) })
		gain := greatestRise(t, s, u.weightless(u.timeScale()), 25, func(s *scene.Scene) float64 {
			return energy(s.Bodies) - spin*angularMomentum(s.Bodies)
		})
		weight := totalMass(s.Bodies) * spin * spin * drumRadius * u.radius // of all the balls, at the rim
		atMost(t, "radii by which the gain would lift the balls", gain/(weight*u.radius), 0.05)
	})
}

func TestAPaddlePloughsThroughAPitWithLittleOverlapOrWork(t *testing.T) {
	t.Parallel()
	eachSeed(t, 4, func(t *testing.T, random source) {
		// The gap under the paddle is too low for two balls, and the bottom row fills the pit exactly.
		u := inMetres
		limits := scene.NewLimits()
		s := advanced(t, madeOf(0.3, 0, u.bin(0, 60, u.grid(random, 400, 26, 2.26, xy(1.2, 1.2))...)), u.falling(1.5))
		limits.Work = 8 * int64(workOf(t, s, u.falling(0)))
		blade := paddle(u.ball(-3, 6))
		blade.Radius = 3 * u.radius
		blade.Velocity.X = 10 * u.radius
		s.Bodies = append(s.Bodies, blade)
		for range u.stepsIn(3) {
			out, err := s.Step(t.Context(), u.falling(0), limits)
			if err != nil {
				t.Fatalf("a step took over eight times the work of the pit alone: %v", err)
			}
			s = after(s, out)
			atMost(t, "overlap", worstOverlap(s), 0.3)
			atMost(t, "speed", topSpeed(s.Bodies), 6*blade.Velocity.X)
		}
	})
}

func TestAMovingBoxCarriesTheBallsThatAreWedgedInIt(t *testing.T) {
	t.Parallel()
	eachSeed(t, 10, func(t *testing.T, random source) {
		side := pick(random, 6, 6+1e-7, 6.001)
		s := among()
		for i := range 9 {
			s.Bodies = append(s.Bodies, scene.NewBody(float64(1+2*(i%3)), float64(1+2*(i/3)), 1))
		}
		walled(s, [4]float64{0, 0, side, 0}, [4]float64{side, 0, side, side}, [4]float64{side, side, 0, side}, [4]float64{0, side, 0, 0})
		velocity := random.offset(10)
		for i := range s.Walls {
			s.Walls[i].Velocity = velocity
		}
		out := run(t, madeOf(pick(random, 0.3, 1), 0, s), hearingCrushes(falling(10)))
		near(t, "crushes", float64(len(out.Events)), 0, 0)
	})
}
