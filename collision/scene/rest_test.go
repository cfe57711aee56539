package scene_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// eachSeed is forSeeds for checks that are too costly for so many.
func eachSeed(t *testing.T, count int, check func(t *testing.T, random source)) {
	for seed := range max(1, count**seeds/150) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, newSource(seed)) })
	}
}

func pulled(count int, duration, gravity float64) scene.StepOptions {
	return with(steps(count, duration), func(o *scene.StepOptions) { o.Gravity = xy(0, -gravity) })
}

func toRest(opts scene.StepOptions) scene.StepOptions { opts.UntilRest = true; return opts }

func gripping(friction float64, b body) body { b.Friction = friction; return b }

// totalEnergy counts height from the origin.
func totalEnergy(bodies []body, gravity vec) float64 {
	sum := energy(bodies)
	for _, b := range bodies {
		if movable(b) {
			sum -= b.Mass * gravity.Dot(b.Center)
		}
	}
	return sum
}

func rested(t *testing.T, s *scene.Scene, opts scene.StepOptions) scene.Outcome {
	t.Helper()
	out := run(t, s, toRest(opts))
	if out.Stopped != scene.Rest {
		t.Fatalf("no rest after %d steps of %v: top speed %v", out.Steps, opts.Duration, topSpeed(out.Bodies))
	}
	return out
}

// slope sets a rough ball of radius 1 on a wall through the origin.
func slope(degrees float64) *scene.Scene {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return walled(among(gripping(0.8, bouncing(0, scene.NewBody(sin, cos, 1)))), [4]float64{-5 * cos, 5 * sin, 50 * cos, -50 * sin})
}

func TestAnElasticGasKeepsItsEnergyUnderGravity(t *testing.T) {
	for _, dt := range []float64{1.0 / 30, 0.1} {
		s, opts := gas(50, 4), pulled(int(20/dt), dt, 9.81)
		near(t, fmt.Sprint("energy kept at ", dt), totalEnergy(run(t, s, opts).Bodies, opts.Gravity)/totalEnergy(s.Bodies, opts.Gravity), 1, 1e-3)
	}
}

func TestAnElasticBallKeepsItsEnergyInABowl(t *testing.T) {
	s := among(scene.NewBody(-4, 3, 0.5))
	for i := range 64 {
		y1, x1 := math.Sincos(float64(i) * math.Pi / 64)
		y2, x2 := math.Sincos(float64(i+1) * math.Pi / 64)
		walled(s, [4]float64{5 * x1, 4.5 - 5*y1, 5 * x2, 4.5 - 5*y2})
	}
	for _, dt := range []float64{tick, 1.0 / 30} {
		opts := pulled(int(30/dt), dt, 9.81)
		near(t, fmt.Sprint("energy kept at ", dt), totalEnergy(run(t, s, opts).Bodies, opts.Gravity)/totalEnergy(s.Bodies, opts.Gravity), 1, 0.01)
	}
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
		s, impacts = after(s, out), impacts+out.Impacts
		atMost(t, fmt.Sprint("overlap after step ", step), worstOverlap(s), 0.01)
		if a, b := s.Bodies[0].Center, s.Bodies[1].Center; b.Y < a.Y && math.Abs(b.X-a.X) < 5 {
			t.Fatalf("after step %d the upper ball is at %v, below %v", step, b, a)
		}
	}
	return impacts
}

func TestAWedgedBallTakesABlow(t *testing.T) {
	for _, speed := range []float64{1e3, 1e4, 1e5} {
		s := wedge(bouncing(0, scene.NewBody(0, 4e-4, 10)), moving(1, 25, 5, 0, -speed))
		if staysApart(t, s, steps(1, tick)) == 0 {
			t.Fatalf("no impact at %v", speed)
		}
	}
}

func TestNothingFallsThroughAWedgedBall(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, random source) {
		friction := pick(random, 0, 0.3, 0.3, 1)
		staysApart(t, wedge(
			gripping(friction, bouncing(0, scene.NewBody(random.between(-3, 3), 150, 10))),
			gripping(friction, bouncing(0.3, scene.NewBody(random.between(-3, 3), random.between(500, 6500), 10))),
		), pulled(240, tick, 980))
	})
}

func TestABallLetGoOnASlopeIsNotAtRest(t *testing.T) {
	for _, degrees := range []float64{1, 10, 30} {
		for _, rate := range []int{60, 240, 2000} {
			out := run(t, slope(degrees), toRest(pulled(rate/2, 1/float64(rate), 10)))
			// A disc rolls with two thirds of the pull along the slope.
			want := 10 * math.Sin(degrees*math.Pi/180) * 2 / 3 * 0.5
			near(t, fmt.Sprint("speed on ", degrees, "° at ", rate, " Hz"), topSpeed(out.Bodies), want, want/100)
		}
	}
}

func TestAPuckSlidesAllTheWayAtATinyStep(t *testing.T) {
	for _, dt := range []float64{1e-2, 1e-4, 2e-5} {
		out := rested(t, among(moving(0, 0, 2, 1, 0)), with(steps(int(1/dt), dt), func(o *scene.StepOptions) { o.Deceleration = 4 }))
		near(t, "distance", out.Bodies[0].Center.X, 1.0/8, 1e-3)
	}
}

func TestOverlappingBubblesAreNotAtRest(t *testing.T) {
	random, s := newSource(3), among()
	for range 200 {
		spot := random.offset(8)
		s.Bodies = append(s.Bodies, scene.NewBody(spot.X, spot.Y, random.between(0.6, 1)))
	}
	atMost(t, "overlap", worstOverlap(after(s, rested(t, s, steps(2000, tick)))), 0.005)
}

func TestADampedPointComesToRest(t *testing.T) {
	out := rested(t, among(moving(0, 0, 0, 3, 4)), with(steps(10_000, tick), func(o *scene.StepOptions) { o.Damping = 10 }))
	nearVec(t, "center", out.Bodies[0].Center, xy(0.3, 0.4), 1e-3)
}

func TestABallThatRollsIntoAWallGainsNoEnergy(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		speed, opts := random.between(5, 200), pulled(1, pick(random, tick, 1.0/30, 0.1), 980)
		opts.Damping = pick(random, 0, 0.1)
		ball := moving(-10-random.between(0, 2*speed*opts.Duration), 0, 10, speed, 0)
		ball.Spin, ball.Friction, ball.Restitution = -speed/10, pick(random, 0.2, 0.5, 1), pick(random, 0, 0.5, 0.9, 1)
		s := boxed(among(ball), -500, -10, 0, 500)
		for step := range 10 {
			s = after(s, run(t, s, opts))
			atMost(t, fmt.Sprint("energy after step ", step), totalEnergy(s.Bodies, opts.Gravity), energy([]body{ball})*(1+1e-6))
		}
	})
}

func TestASlowLandingMakesOneImpact(t *testing.T) {
	forSeeds(t, func(t *testing.T, random source) {
		height, restitution := random.between(0.01, 1), 0.0
		if height < 0.4 { // it lands below the bounce threshold, so it has no second flight
			restitution = pick(random, 0, 0.1, 0.5)
		}
		ball := bouncing(restitution, scene.NewBody(0, 30+height, 30))
		s := among(ball)
		switch random.IntN(3) {
		case 0:
			boxed(s, -99, 0, 99, 500)
		case 1:
			walled(s, [4]float64{-99, 0, 99, 0})
		default:
			s = boxed(among(ball, bouncing(restitution, scene.NewBody(0, -30, 30))), -99, -60, 99, 500)
		}
		out := run(t, s, pulled(30, pick(random, tick, 1.0/30), 980))
		near(t, fmt.Sprint("impacts from ", height), float64(out.Impacts), 1, 0)
	})
}

func TestALandingJustAfterAStepEndsMakesOneImpact(t *testing.T) {
	const dt, gravity = 1.0 / 30, 980
	for _, left := range []float64{1e-6, 1e-4, 6e-4, 2e-3, 1e-2} { // of the way, after the first step
		falling, lying := scene.NewBody(0, 60+gravity*dt*dt/2+left, 30), scene.NewBody(0, 0, 30)
		s := boxed(among(bouncing(0, falling), bouncing(0, lying)), -99, -30, 99, 500)
		near(t, fmt.Sprint("impacts with ", left, " left"), float64(run(t, s, pulled(10, dt, gravity)).Impacts), 1, 0)
	}
}

func TestDampingEndsAtExactlyZero(t *testing.T) {
	for _, dt := range []float64{tick, 0.1} {
		s := among(with(moving(0, 0, 1, 2, -1), func(b *body) { b.Spin = 3 }))
		b := run(t, s, with(steps(6000, dt), func(o *scene.StepOptions) { o.Damping = 10 })).Bodies[0]
		near(t, "what is left", math.Abs(b.Velocity.X)+math.Abs(b.Velocity.Y)+math.Abs(b.Spin), 0, 0)
		nearVec(t, "center", b.Center, xy(0.2, -0.1), 1e-9)
	}
}

func TestDecelerationHoldsABallOnAGentleSlope(t *testing.T) {
	for _, dt := range []float64{1.0 / 240, tick, 0.1, 0.5} {
		// Gravity pulls along the slope with 0.7.
		s := slope(4)
		out := run(t, s, with(pulled(int(10/dt), dt, 10), func(o *scene.StepOptions) { o.Deceleration = 1 }))
		nearVec(t, fmt.Sprint("center at ", dt), out.Bodies[0].Center, s.Bodies[0].Center, 1e-4)
	}
}

func TestARayAlongAThinWallHitsItsEnd(t *testing.T) {
	for _, d := range []vec{xy(1, 0), xy(0, -1), xy(1, 1), xy(-3, 4), xy(7, 2), xy(0.1, 0.3)} {
		from := xy(1, 5)
		nearer, farther := from.Add(d.Scale(2)), from.Add(d.Scale(8))
		for _, ends := range [][4]float64{{nearer.X, nearer.Y, farther.X, farther.Y}, {farther.X, farther.Y, nearer.X, nearer.Y}} {
			got := castIn(t, walled(among(), ends), scene.NewCast(from.X, from.Y, 10*d.X, 10*d.Y))[0]
			near(t, fmt.Sprint("fraction along ", d), got.Fraction, 0.2, 1e-6)
			nearVec(t, "point", got.Point, nearer, 1e-5)
		}
	}
}
