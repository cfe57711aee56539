package scene_test

import (
	"errors"
	"fmt"
	"github.com/carom/carom/collision/scene"
	"math"
	"slices"
	"testing"
	"time"
)

func try(t *testing.T, name string, s *scene.Scene, o scene.StepOptions) scene.Outcome {
	t0 := time.Now()
	out, err := s.Step(t.Context(), o, scene.NewLimits())
	el := time.Since(t0)
	if err != nil {
		fmt.Println(name, err, el)
		return out
	}
	E := func(b []body) float64 {
		e := energy(b)
		for _, x := range b {
			if movable(x) {
				e -= x.Mass * o.Gravity.Dot(x.Center)
			}
		}
		return e
	}
	fmt.Printf("%-22s %v %v steps=%d imp=%d E=%.3g v=%.3g ov=%.2g\n", name, el.Round(time.Millisecond), out.Stopped, out.Steps, out.Impacts, E(out.Bodies)/E(s.Bodies)-1, topSpeed(out.Bodies), worstOverlap(after(s, out)))
	return out
}
func rack(n int, e float64) *scene.Scene {
	s := among(moving(-5, 0, .5, 10, 0))
	for r := range n {
		for k := range r + 1 {
			s.Bodies = append(s.Bodies, bouncing(e, scene.NewBody(float64(r)*math.Sqrt(3)/2, float64(2*k-r)/2, .5)))
		}
	}
	return s
}
func TestY(t *testing.T) {
	for _, n := range []int{5, 12, 30} {
		for _, e := range []float64{1, .95, .5, 0} {
			s := rack(n, e)
			o := try(t, fmt.Sprint("rack", n, " ", e), s, steps(1, 1))
			r := *s
			r.Bodies = slices.Clone(s.Bodies)
			slices.Reverse(r.Bodies)
			p, _ := r.Step(t.Context(), steps(1, 1), scene.NewLimits())
			slices.Reverse(p.Bodies)
			d := 0.0
			for i := range min(len(p.Bodies), len(o.Bodies)) {
				d = max(d, p.Bodies[i].Velocity.Sub(o.Bodies[i].Velocity).Len())
			}
			fmt.Printf("   order diff %.2g\n", d)
		}
	}
	q := func(o scene.StepOptions) scene.StepOptions { o.Events = 0; return o }
	try(t, "million", gas(1000, 50), q(steps(1, 25)))
	try(t, "gas gravity", gas(300, 5), q(falling(3000)))
	s := gas(300, 20)
	for i := range s.Bodies {
		s.Bodies[i].Center = s.Bodies[i].Center.Add(xy(1e9, 1e9))
	}
	s.Bounds.Min = xy(1e9, 1e9)
	s.Bounds.Max = s.Bounds.Max.Add(xy(1e9, 1e9))
	try(t, "far gas", s, steps(100, tick))
	s = gas(300, 20)
	s.Tolerance = new(0.0)
	try(t, "tol0", s, steps(100, tick))
	s = gas(300, 20)
	s.Tolerance = new(0.05)
	try(t, "tol.05", s, steps(100, tick))
	s = gas(1000, 1)
	for i := range s.Bodies {
		s.Bodies[i].Restitution = .3
		s.Bodies[i].Friction = .3
	}
	try(t, "pile1000", s, q(falling(400)))
	s, o := pile(3, 0)
	for i := range s.Bodies {
		s.Bodies[i].Mass = math.Pow(10, float64(i%3))
	}
	try(t, "pile masses", s, o)
	s, o = pile(4, 0)
	for i := range s.Bodies {
		s.Bodies[i].Restitution = 1
	}
	try(t, "pile e=1", s, o)
	s, o = pile(4, 0)
	for i := range s.Bodies {
		s.Bodies[i].Radius = .5
	}
	o.Damping = 0
	try(t, "pile equal", s, o)
	s, o = pile(5, .2)
	s.Bounds.Min.Y = -15
	walled(s, [4]float64{0, 0, 5, -4}, [4]float64{14, 0, 9, -4})
	for i := range 6 {
		s.Bodies = append(s.Bodies, paddle(scene.NewBody(2+2*float64(i), -8, .2)))
	}
	try(t, "funnel", s, o)
	s, o = pile(6, .2)
	o.Steps = 240
	s = after(s, run(t, s, o))
	s.Bodies = append(s.Bodies, paddle(moving(-2, 3, 1.5, 3, 0)))
	try(t, "stir", s, o)
	s = among(bouncing(.5, scene.NewBody(0, 2, 1)), paddle(moving(0, 0, 1, 0, 1)))
	s.Bodies[0].Velocity.Y = 1
	fmt.Println(try(t, "lift", s, falling(120)).Bodies[0].Center)
	s = among(scene.NewBody(.01, 2, 1), paddle(scene.NewBody(0, 0, 1)))
	try(t, "off peg", s, falling(240))
	s = boxed(among(), 0, 0, 6, 20)
	for r := range 6 {
		for k := range 6 - r {
			s.Bodies = append(s.Bodies, scene.NewBody(.5+float64(k)+float64(r)/2, .5+float64(r)*math.Sqrt(3)/2, .5))
		}
	}
	try(t, "pyramid", s, falling(600))
	s = among()
	for i := range 200 {
		s.Bodies = append(s.Bodies, moving(float64(i%15), float64(i/15), .5, 1e6, 0))
	}
	try(t, "comoving", s, steps(1, 1))
	s = boxed(among(), -50, -50, 50, 50)
	rs := newSource(1)
	for range 5000 {
		v := rs.offset(30)
		s.Bodies = append(s.Bodies, moving(0, 0, 0, v.X, v.Y))
	}
	try(t, "emitter", s, q(steps(60, tick)))
	s = boxed(among(), 0, 0, 5, 5)
	for i := range 25 {
		s.Bodies = append(s.Bodies, moving(.5+float64(i%5), .5+float64(i/5), .5, float64(i%3), 1))
	}
	try(t, "packed", s, steps(10, tick))
	s = gas(200, 5)
	s.Bodies = append(s.Bodies, paddle(moving(-1000, 11, 1000, 1, 0)))
	try(t, "piston", s, q(steps(1200, tick)))
	s = among(bouncing(.5, scene.NewBody(0, 3, 0)))
	walled(s, [4]float64{-5, 5, 1, 0}, [4]float64{1, 0, 5, 5})
	o = falling(3000)
	o.UntilRest = true
	o.Damping = .5
	fmt.Println(try(t, "point in V", s, o).Bodies[0].Center)
}
func TestX(t *testing.T) {
	n, bad := 0, 0
	for seed := range 30000 {
		random, data := newSource(seed), make([]byte, 20+seed%150)
		for i := range data {
			data[i] = byte(random.IntN(212))
		}
		s, o := (*script)(&data).scene()
		o.Events = 0
		out, err := s.Step(t.Context(), o, scene.Limits{Work: 5e6})
		if slices.ContainsFunc(s.Bodies, func(b body) bool { return b.Mass < 1e-9 }) {
			continue
		}
		n++
		if errors.Is(err, scene.ErrWork) || out.Stopped == scene.Budget {
			if _, err = s.Step(t.Context(), o, scene.Limits{Work: 2e8}); err != nil {
				bad++
				if bad < 4 {
					fmt.Println(seed)
					dump(t, s, o)
				}
			}
		} else if err != nil {
			fmt.Println(seed, err)
		}
		if bad > 8 {
			break
		}
	}
	fmt.Println(n, bad)
}
