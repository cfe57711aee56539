package scene_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// script reads a scene from bytes. Its numbers are few, so that things touch and coincide, and
// reach both ends of the range.
type script []byte

func (s *script) next() (b byte) {
	if len(*s) > 0 {
		b, *s = (*s)[0], (*s)[1:]
	}
	return b
}

func (s *script) number() float64 {
	b := s.next()
	if extremes := []float64{5e-324, 1e-300, 1e-160, 1e-50, 1e-20, 1e-9, 1 + 1e-9, 1e3, 1e9, 1e20, 1e50}; b >= 212 {
		return extremes[int(b/2)%len(extremes)] * float64(1-2*int(b%2))
	}
	return float64((int(b)+12)%25-12) / 2
}

func (s *script) vec() vec { return xy(s.number(), s.number()) }

func (s *script) size() float64 {
	if size := math.Abs(s.number()); size >= 1e-50 {
		return size
	}
	return 0
}

func (s *script) scene() (*scene.Scene, scene.StepOptions) {
	world, opts := among(), steps(1+int(s.next()%8), max(5e-324, math.Abs(s.number())))
	opts.Gravity, opts.Damping, opts.Deceleration, opts.UntilRest = s.vec(), s.size(), s.size(), s.next()%2 == 1
	if s.next()%4 == 1 {
		world.Tolerance = new(math.Abs(s.number()))
	}
	room := math.Inf(1)
	if half := s.size(); half > 0 {
		room, world.Bounds = half, scene.NewBounds(-half, -half, half, half)
	}
	for len(*s) > 0 && len(world.Bodies)+len(world.Walls) < 24 {
		sort, b := s.next()%8, scene.NewBody(s.number(), s.number(), min(s.size(), room))
		if b.Velocity = s.vec(); sort == 7 {
			world.Walls = append(world.Walls, scene.Wall{From: b.Center, To: b.Velocity, Radius: b.Radius, Restitution: 1, Filter: b.Filter})
			continue
		}
		b.Spin, b.Mass, b.Friction, b.Restitution = s.number(), max(1e-50, s.size()), s.size(), float64(s.next()%5)/4
		b.Immovable, b.Kind = sort == 4, scene.Kind(max(4, sort)-4)
		world.Bodies = append(world.Bodies, b)
	}
	return world, opts
}

func FuzzScenes(f *testing.F) {
	for seed := range 200 {
		random, data := newSource(seed), make([]byte, 20+seed)
		for i := range data {
			data[i] = byte(random.IntN(216 + 40*(seed%2)))
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, opts := (*script)(&data).scene()
		out, err := s.Step(t.Context(), opts, scene.Limits{Work: 3_000_000, Results: 1000})
		if _, beyond := errors.AsType[*scene.RangeError](err); err != nil && !beyond && !errors.Is(err, scene.ErrWork) && !errors.Is(err, scene.ErrResults) {
			t.Fatal(err)
		} else if beyond && isTame(s, opts) {
			t.Fatalf("%v in %+v with %+v", err, s, opts)
		}
		cast := scene.NewCast(opts.Damping, opts.Deceleration, opts.Gravity.X, opts.Gravity.Y)
		if text := fmt.Sprint(out, contactsOf(t, s), castIn(t, s, cast)); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Fatalf("%s in %+v with %+v", text, s, opts)
		}
	})
}

// isTame reports whether nothing in a scene could take a body out of range, other than a NaN.
func isTame(s *scene.Scene, opts scene.StepOptions) bool {
	large := func(values ...float64) bool {
		return slices.ContainsFunc(values, func(x float64) bool { return math.Abs(x) > 1e9 })
	}
	return !large(opts.Duration, opts.Gravity.X, opts.Gravity.Y) &&
		!slices.ContainsFunc(s.Walls, func(w scene.Wall) bool { return large(w.Radius, w.From.X, w.From.Y, w.To.X, w.To.Y) }) &&
		!slices.ContainsFunc(s.Bodies, func(b body) bool {
			return large(b.Center.X, b.Center.Y, b.Velocity.X, b.Velocity.Y, b.Spin, b.Radius) || b.Radius > 0 && large(1/b.Radius)
		})
}
