package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// A pack is a random heap of balls of about radius unit, in a box 16 units wide around x = 0.
type pack struct {
	*scene.Scene
	opts  scene.StepOptions // of one step
	unit  float64
	balls int // the first so many bodies
}

func (s source) pack(massRatio float64) pack {
	unit := pick(s, 0.01, 0.5, 12)
	p := pack{boxed(among(), -8*unit, 0, 8*unit, 60*unit), pulled(1, pick(s, 1.0/120, tick, tick, 1.0/30, 0.05), 20*unit), unit, 45 + s.IntN(25)}
	restitution, friction := pick(s, 0, 0.2, 0.5, 0.8), pick(s, 0, 0.1, 0.5, 1)
	for i := range p.balls {
		spot := xy(float64(i%7)*2.2-6.6, float64(i/7)*2.2+1.2).Add(s.offset(0.09)).Scale(unit)
		b := scene.NewBody(spot.X, spot.Y, s.between(0.8, 1)*unit)
		p.Bodies = append(p.Bodies, weighing(pick(s, 1, 1, massRatio), gripping(friction, bouncing(restitution, b))))
	}
	return p
}

func (p pack) stepsIn(seconds float64) int { return int(math.Round(seconds / p.opts.Duration)) }

func (p pack) advance(t *testing.T, count int) scene.Outcome {
	t.Helper()
	out := run(t, p.Scene, with(p.opts, func(o *scene.StepOptions) { o.Steps = count }))
	p.Bodies = out.Bodies
	return out
}

// funnel lifts the balls above a closed V, whose point is on the floor.
func (p pack) funnel() {
	walled(p.Scene, [4]float64{-9 * p.unit, 9 * p.unit, 0, 0}, [4]float64{0, 0, 9 * p.unit, 9 * p.unit})
	for i := range p.Bodies {
		p.Bodies[i].Center.Y += 9 * p.unit
	}
}

// steer sends every body toward the origin, as a game does on each tick.
func steer(bodies []body, speed float64) {
	for i, b := range bodies {
		bodies[i].Velocity = b.Center.Scale(-speed / max(b.Center.Len(), b.Radius))
	}
}

// crowd lifts the bounds and gravity, and gathers the balls about the origin.
func (p *pack) crowd() {
	p.Bounds, p.opts.Gravity = nil, vec{}
	for i := range p.Bodies {
		p.Bodies[i].Center.Y -= 9 * p.unit
	}
}

func TestAPackStaysWithinItsWalls(t *testing.T) {
	eachSeed(t, 12, func(t *testing.T, random source) {
		p := random.pack(pick(random, 1.0, 10, 100))
		p.funnel()
		if random.oneIn(4) {
			p.opts.Duration = pick(random, 0.2, 1)
		}
		// A paddle sweeps through the heap, and a bullet is fired at the point of the funnel.
		p.Bodies = append(p.Bodies, paddle(moving(-20*p.unit, 11*p.unit, 2*p.unit, 12*p.unit, 0)))
		for step := range p.stepsIn(2) {
			if step == p.stepsIn(1.2) {
				p.Bodies = append(p.Bodies, bouncing(0.3, moving(0, 58*p.unit, p.unit/2, 0, -2000*p.unit)))
			}
			p.advance(t, 1)
			for i, b := range p.Bodies {
				if movable(b) && (b.Center.Y < math.Abs(b.Center.X) || slices.Min(toSides(b.Center, p.Bounds)) < 0) {
					t.Fatalf("after step %d body %d is at %v units", step, i, b.Center.Scale(1/p.unit))
				}
			}
		}
	})
}

func TestABulletStrikesTheFirstBallOfAPack(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, random source) {
		p := random.pack(pick(random, 1.0, 10))
		p.advance(t, p.stepsIn(1.5))
		bullet := bouncing(0, moving(random.between(-5, 5)*p.unit, 58*p.unit, 0.4*p.unit, 0, -pick(random, 1e4, 1e6)*p.unit))
		p.Bodies = append(p.Bodies, bullet)
		// The pack all but stands still while the bullet flies.
		cast := scene.NewCast(bullet.Center.X, bullet.Center.Y, 0, -60*p.unit)
		cast.Radius, cast.Ignore = bullet.Radius, p.balls
		want := castIn(t, p.Scene, cast)[0]
		events := p.advance(t, 1).Events
		first := slices.IndexFunc(events, func(e scene.Event) bool { return e.With == scene.WithBody && e.B == p.balls })
		if first < 0 {
			t.Fatal("it struck nothing")
		}
		nearVec(t, "point", events[first].Point, want.Point, 0.1*p.unit)
		atMost(t, "overlap", worstOverlap(p.Scene), 1)
	})
}

func TestACrowdKeepsItsMomentumAndGainsNoEnergy(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, random source) {
		p := random.pack(pick(random, 1.0, 10, 100))
		p.crowd()
		speed := random.between(3, 10) * p.unit
		for step := range p.stepsIn(1) {
			steer(p.Bodies, speed)
			before := p.Bodies
			p.advance(t, 1)
			nearVec(t, fmt.Sprint("momentum in step ", step), momentum(p.Bodies), momentum(before), 1e-9*energy(before)/speed)
			atMost(t, fmt.Sprint("energy after step ", step), energy(p.Bodies), energy(before)*(1+1e-9))
		}
	})
}

func TestAFallingPileGainsNoEnergy(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, random source) {
		p := random.pack(pick(random, 1.0, 10, 100))
		// The springs hold energy, so this compares with the steps that end with no more than a resting
		// overlap, and allows for being lifted by as much.
		const resting = 0.02
		least, lift := totalEnergy(p.Bodies, p.opts.Gravity), 0.0
		for _, b := range p.Bodies {
			lift += b.Mass * p.opts.Gravity.Len() * b.Radius * resting
		}
		for step := range p.stepsIn(2.5) {
			p.advance(t, 1)
			now := totalEnergy(p.Bodies, p.opts.Gravity)
			atMost(t, fmt.Sprint("gain by step ", step, " in allowances"), (now-least)/lift, 1)
			if worstOverlap(p.Scene) <= resting {
				least = min(least, now)
			}
		}
	})
}

// settled returns a random pack of like masses, at rest in its box or in a funnel.
func (s source) settled(t *testing.T) pack {
	t.Helper()
	p := s.pack(1)
	if s.oneIn(2) {
		p.funnel()
	}
	// Nothing else stops a loose ball from rolling or spinning.
	p.opts.Damping = 1
	p.Bodies = rested(t, p.Scene, with(p.opts, func(o *scene.StepOptions) { o.Steps, o.Events = p.stepsIn(40), 0 })).Bodies
	return p
}

func TestAPackComesToRestWithLittleOverlap(t *testing.T) {
	eachSeed(t, 16, func(t *testing.T, random source) {
		atMost(t, "overlap", worstOverlap(random.settled(t).Scene), 0.005)
	})
}

func TestAShorterStepBuysLessOverlap(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random source) {
		p := random.pack(1)
		p.crowd()
		start := p.Bodies
		worstAt := func(dt float64) (worst float64) {
			p.Bodies, p.opts.Duration = slices.Clone(start), dt
			for range p.stepsIn(0.8) {
				steer(p.Bodies, 8*p.unit)
				p.advance(t, 1)
				worst = max(worst, worstOverlap(p.Scene))
			}
			return worst
		}
		atMost(t, "overlap at 120 Hz", worstAt(1.0/120), max(worstAt(1.0/15), 0.005))
	})
}

func TestManyStepsOfAPackEqualManyCalls(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, random source) {
		p := random.pack(pick(random, 1.0, 10))
		if random.oneIn(2) {
			p.Bodies = append(p.Bodies, paddle(moving(-14*p.unit, 6*p.unit, 2*p.unit, 8*p.unit, 0)))
		}
		whole, impacts := run(t, p.Scene, with(p.opts, func(o *scene.StepOptions) { o.Steps = p.stepsIn(1.5) })), 0
		for range whole.Steps {
			impacts += p.advance(t, 1).Impacts
		}
		if !slices.Equal(p.Bodies, whole.Bodies) || impacts != whole.Impacts {
			t.Fatalf("they differ, with %d and %d impacts", impacts, whole.Impacts)
		}
	})
}

// lattice sets balls of radius 1 in staggered rows, from the origin.
func lattice(columns, rows int, spacing, restitution float64) *scene.Scene {
	s, rise := among(), spacing*math.Sqrt(3)/2
	for i := range columns * rows {
		x, y := (float64(i%columns)+float64(i/columns%2)/2)*spacing, float64(i/columns)*rise
		s.Bodies = append(s.Bodies, bouncing(restitution, scene.NewBody(x, y, 1)))
	}
	return boxed(s, -spacing/2, -spacing/2, float64(columns)*spacing, float64(rows-1)*rise+spacing/2)
}

func TestADenseElasticGasStaysExact(t *testing.T) {
	for _, spacing := range []float64{2.2, 2.02} {
		random, s := newSource(2), lattice(10, 10, spacing, 1)
		for i := range s.Bodies {
			s.Bodies[i].Velocity = random.offset(10)
		}
		out := run(t, s, steps(20, tick))
		near(t, "energy kept", energy(out.Bodies)/energy(s.Bodies), 1, 1e-9)
		atMost(t, "overlap", worstOverlap(after(s, out)), 1e-6)
	}
}

func TestALongCradleStaysExact(t *testing.T) {
	for _, restitution := range []float64{1, 0.95} {
		s := among(append(row(100, restitution), bouncing(restitution, moving(-2.5, 0, 1, 10, 0)))...)
		out := run(t, s, steps(10, tick))
		// Each ball hands (1 + e)/2 of its speed to the next.
		near(t, "speed of the last", out.Bodies[99].Velocity.X, 10*math.Pow((1+restitution)/2, 100), 1e-9)
		nearVec(t, "momentum", momentum(out.Bodies), xy(10, 0), 1e-9)
		atMost(t, "overlap", worstOverlap(after(s, out)), 1e-6)
	}
}

// workOf finds, to within a quarter, the least work that a step fits in.
func workOf(t *testing.T, s *scene.Scene, opts scene.StepOptions) float64 {
	t.Helper()
	limits := scene.NewLimits()
	for work := int64(1000); work < scene.NewLimits().Work; work += work / 4 {
		limits.Work = work
		if _, err := s.Step(t.Context(), opts, limits); err == nil {
			return float64(work)
		}
	}
	t.Fatal("the step does not fit the default limits")
	return 0
}

// workOfACrowd returns that of one tick, once a square of steered bodies has closed up.
func workOfACrowd(t *testing.T, side int, restitution, friction float64) float64 {
	t.Helper()
	s := everyBody(among(lattice(side, side, 2.01, restitution).Bodies...), func(b *body) {
		b.Center, b.Friction = b.Center.Sub(xy(1, 0.85).Scale(float64(side))), friction
	})
	for range 10 {
		steer(s.Bodies, 6)
		s = after(s, run(t, s, steps(1, tick)))
	}
	steer(s.Bodies, 6)
	return workOf(t, s, steps(1, tick))
}

func TestACrowdThatLosesEnergyOnlyToFrictionCostsLittle(t *testing.T) {
	atMost(t, "work, against a crowd that does not bounce", workOfACrowd(t, 14, 1, 0.3)/workOfACrowd(t, 14, 0, 0.3), 2)
}

func TestTheWorkOfAPackIsLinear(t *testing.T) {
	for name, cost := range map[string]func(side int) float64{
		"crowd": func(side int) float64 { return workOfACrowd(t, side, 0, 0) },
		"pile": func(side int) float64 {
			s := lattice(side, side, 2.01, 0.3)
			return workOf(t, after(s, run(t, s, falling(15))), falling(1))
		},
	} {
		atMost(t, name+": work for nine times the bodies", cost(30)/cost(10), 18)
	}
}
