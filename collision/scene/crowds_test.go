package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// steer sends every body toward the origin, as a game does on each tick.
func steer(bodies []body, speed float64) {
	for i, b := range bodies {
		bodies[i].Velocity = b.Center.Scale(-speed / max(b.Center.Len(), b.Radius))
	}
}

// crowd lifts the bounds and gravity, and gathers the balls about the origin.
func (p *randomPile) crowd() {
	p.Bounds = nil
	p.opts.Gravity = vec{}
	for i := range p.Bodies {
		p.Bodies[i].Center.Y -= 9 * p.unit
	}
}

// crowdStep is one step of a crowd.
type crowdStep struct {
	before, after []body
	impacts       map[scene.Pair]int
}

// stepCrowd takes one step.
func stepCrowd(t *testing.T, bodies []body, u units) crowdStep {
	t.Helper()
	out := run(t, among(bodies...), steps(1, u.dt))
	s := crowdStep{before: bodies, after: out.Bodies, impacts: map[scene.Pair]int{}}
	for _, e := range out.Events {
		s.impacts[e.Pair]++
	}
	return s
}

// gathering steers a loose square of balls toward the origin on every step for four seconds.
func gathering(t *testing.T, random source, u units, count int, restitution float64) (history []crowdStep) {
	t.Helper()
	bodies := everyBody(among(u.square(random, count, 3)...), func(b *body) {
		b.Center = b.Center.Add(random.offset(0.15 * u.radius))
		b.Restitution = restitution
	}).Bodies
	for range u.stepsIn(4) {
		steer(bodies, 6*u.radius)
		s := stepCrowd(t, bodies, u)
		history = append(history, s)
		bodies = slices.Clone(s.after)
	}
	return history
}

func anyGathering(t *testing.T, random source, u units) []crowdStep {
	t.Helper()
	return gathering(t, random, u, pick(random, 9, 16, 25, 36, 100), pick(random, 0, 0.2))
}

// hasFewImpacts checks the last second of a gathering, by which time the crowd has closed up.
func hasFewImpacts(t *testing.T, history []crowdStep, u units) {
	t.Helper()
	impacts := 0
	chances := 0
	for _, s := range history[len(history)-u.stepsIn(1):] {
		chances += len(s.after)
		for _, count := range s.impacts {
			impacts += count
		}
	}
	atMost(t, "impacts for each ball and step", float64(impacts)/float64(chances), 0.1)
}

func TestACrowdOfAbout32HasFewImpactsAndCostsAlikeAtEachSize(t *testing.T) {
	t.Parallel()
	var costs []float64
	for count := 31; count <= 34; count++ {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			history := gathering(t, newSource(1), inMetres, count, 0)
			costs = append(costs, workOf(t, among(history[len(history)-1].before...), steps(1, tick)))
			hasFewImpacts(t, history, inMetres)
		})
	}
	if len(costs) > 0 {
		atMost(t, "most work for a step, against the least", slices.Max(costs)/slices.Min(costs), 3)
	}
}

func TestACrowdThatHasClosedUpHasFewImpacts(t *testing.T) {
	t.Parallel()
	eachTrial(t, 3, func(t *testing.T, random source, u units) { hasFewImpacts(t, anyGathering(t, random, u), u) })
}

func TestEveryArrivalInACrowdHasAnImpact(t *testing.T) {
	t.Parallel()
	eachTrial(t, 3, func(t *testing.T, random source, u units) {
		hadImpact := map[scene.Pair]bool{} // since the pair was last a quarter of a radius apart
		for step, s := range anyGathering(t, random, u) {
			for pair := range s.impacts {
				hadImpact[pair] = true
			}
			for b := range s.after {
				for a := range b {
					switch pair, gap := (scene.Pair{A: a, B: b}), gapInRadii(s.after[a], s.after[b]); {
					case gap > 0.25:
						delete(hadImpact, pair)
					case gap < -1e-6 && !hadImpact[pair]:
						t.Fatalf("balls %d and %d overlap by %v radii in step %d, and have had no impact", a, b, -gap, step)
					}
				}
			}
		}
	})
}

func TestAContactThatLastsHasAtMostOneImpactInAStep(t *testing.T) {
	t.Parallel()
	eachTrial(t, 3, func(t *testing.T, random source, u units) {
		for step, s := range gathering(t, random, u, pick(random, 5, 12, 32, 33), 0) {
			for pair, count := range s.impacts {
				lasts := gapInRadii(s.before[pair.A], s.before[pair.B]) < 1e-6 && gapInRadii(s.after[pair.A], s.after[pair.B]) < 1e-6
				if lasts && count > 1 {
					t.Fatalf("balls %d and %d have %d impacts in step %d", pair.A, pair.B, count, step)
				}
			}
		}
	})
}

func TestACrowdKeepsItsMomentumAndGainsNoEnergy(t *testing.T) {
	t.Parallel()
	eachSeed(t, 10, func(t *testing.T, random source) {
		p := random.randomPile(pick(random, 1.0, 10, 100))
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

func TestACrowdOverlapsLessAtAShorterStep(t *testing.T) {
	t.Parallel()
	eachSeed(t, 3, func(t *testing.T, random source) {
		p := random.randomPile(1)
		p.crowd()
		start := p.Bodies
		worstAt := func(dt float64) (worst float64) {
			p.Bodies = slices.Clone(start)
			p.opts.Duration = dt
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

// workOfACrowd returns that of one tick, once a square of steered bodies has closed up.
func workOfACrowd(t *testing.T, side int, restitution, friction float64) float64 {
	t.Helper()
	s := everyBody(among(lattice(side, side, 2.01, restitution).Bodies...), func(b *body) {
		b.Center = b.Center.Sub(xy(1, 0.85).Scale(float64(side)))
		b.Friction = friction
	})
	for range 10 {
		steer(s.Bodies, 6)
		s = after(s, run(t, s, steps(1, tick)))
	}
	steer(s.Bodies, 6)
	return workOf(t, s, steps(1, tick))
}

func TestACrowdThatLosesEnergyOnlyToFrictionCostsLittle(t *testing.T) {
	t.Parallel()
	atMost(t, "work, against a crowd that does not bounce", workOfACrowd(t, 14, 1, 0.3)/workOfACrowd(t, 14, 0, 0.3), 2)
}

func TestTheWorkOfACrowdOrAPileIsLinear(t *testing.T) {
	t.Parallel()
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

func TestALargeCrowdStaysOnItsSprings(t *testing.T) {
	t.Parallel()
	bodies := madeOf(0, 0, among(inMetres.square(newSource(0), 1024, 3)...)).Bodies
	for range 330 {
		steer(bodies, 6*inMetres.radius)
		bodies = run(t, among(bodies...), with(steps(1, tick), func(o *scene.StepOptions) { o.Events = 0 })).Bodies
	}
	atMost(t, "overlap", worstOverlap(among(bodies...)), 0.05)
}

func TestABouncyCrowdCostsLittleMoreThanADeadOne(t *testing.T) {
	t.Parallel()
	workAt := func(restitution float64) (sum float64) {
		s := madeOf(restitution, 0.2, among(inMetres.square(newSource(0), 400, 3)...))
		for range 200 {
			steer(s.Bodies, 6*inMetres.radius)
			out, work, err := s.StepWithWork(t.Context(), steps(1, tick), scene.NewLimits())
			if err != nil {
				t.Fatal(err)
			}
			s = after(s, out)
			sum += float64(work)
		}
		return sum
	}
	atMost(t, "ratio of work", workAt(0.5)/workAt(0), 2)
}
