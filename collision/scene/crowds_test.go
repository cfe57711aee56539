package scene_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// stride is one step of a crowd.
type stride struct {
	before, after []body
	impacts       map[scene.Pair]int
}

// strideOf takes one step.
func strideOf(t *testing.T, bodies []body, u units) stride {
	t.Helper()
	out := run(t, among(bodies...), steps(1, u.dt))
	s := stride{before: bodies, after: out.Bodies, impacts: map[scene.Pair]int{}}
	for _, e := range out.Events {
		s.impacts[e.Pair]++
	}
	return s
}

// gathering steers a loose square of balls toward the origin on every step for four seconds.
func gathering(t *testing.T, random source, u units, count int, restitution float64) (strides []stride) {
	t.Helper()
	bodies := everyBody(among(u.square(random, count, 3)...), func(b *body) {
		b.Center, b.Restitution = b.Center.Add(random.offset(0.15*u.radius)), restitution
	}).Bodies
	for range u.stepsIn(4) {
		steer(bodies, 6*u.radius)
		s := strideOf(t, bodies, u)
		strides, bodies = append(strides, s), slices.Clone(s.after)
	}
	return strides
}

func anyGathering(t *testing.T, random source, u units) []stride {
	t.Helper()
	return gathering(t, random, u, pick(random, 9, 16, 25, 36, 100), pick(random, 0, 0.2))
}

// isQuiet checks the last second of a gathering, by which time the crowd has closed up.
func isQuiet(t *testing.T, strides []stride, u units) {
	t.Helper()
	impacts, chances := 0, 0
	for _, s := range strides[len(strides)-u.stepsIn(1):] {
		chances += len(s.after)
		for _, count := range s.impacts {
			impacts += count
		}
	}
	atMost(t, "impacts for each ball and step", float64(impacts)/float64(chances), 0.1)
}

func TestACrowdOfAbout32IsQuietAndCostsAlikeAtEachSize(t *testing.T) {
	var costs []float64
	for count := 31; count <= 34; count++ {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			strides := gathering(t, newSource(1), inMetres, count, 0)
			costs = append(costs, workOf(t, among(strides[len(strides)-1].before...), steps(1, tick)))
			isQuiet(t, strides, inMetres)
		})
	}
	if len(costs) > 0 {
		atMost(t, "most work for a step, against the least", slices.Max(costs)/slices.Min(costs), 3)
	}
}

func TestACrowdThatHasClosedUpIsQuiet(t *testing.T) {
	eachTrial(t, 3, func(t *testing.T, random source, u units) { isQuiet(t, anyGathering(t, random, u), u) })
}

func TestEveryArrivalInACrowdIsHeard(t *testing.T) {
	eachTrial(t, 3, func(t *testing.T, random source, u units) {
		heard := map[scene.Pair]bool{} // since the pair was last a quarter of a radius apart
		for step, s := range anyGathering(t, random, u) {
			for pair := range s.impacts {
				heard[pair] = true
			}
			for b := range s.after {
				for a := range b {
					switch pair, gap := (scene.Pair{A: a, B: b}), gapInRadii(s.after[a], s.after[b]); {
					case gap > 0.25:
						delete(heard, pair)
					case gap < -1e-6 && !heard[pair]:
						t.Fatalf("balls %d and %d overlap by %v radii in step %d, and have had no impact", a, b, -gap, step)
					}
				}
			}
		}
	})
}

func TestAContactThatLastsHasAtMostOneImpactInAStep(t *testing.T) {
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
