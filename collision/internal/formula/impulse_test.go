package formula_test

import (
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestBounce(t *testing.T) {
	type disc = formula.Disc
	ball := func(vx, vy, spin float64) disc {
		return disc{Velocity: xy(vx, vy), Spin: spin, Radius: 2, InverseMass: 1}
	}
	point := func(vx, vy float64) disc { return disc{Velocity: xy(vx, vy), InverseMass: 1} }
	heavy := func(vx float64) disc { return disc{Velocity: xy(vx, 0), Radius: 1, InverseMass: 1.0 / 3} }
	for name, c := range map[string]struct {
		a, b                     disc
		restitution, friction    float64
		wantA, wantB             disc
		impulse, frictionImpulse float64
	}{
		"elastic":         {ball(4, 1, 5), heavy(0), 1, 0, ball(-2, 1, 5), heavy(2), 6, 0},
		"inelastic":       {ball(4, 0, 0), heavy(0), 0, 0, ball(1, 0, 0), heavy(1), 3, 0},
		"parting":         {ball(-1, 3, 0), heavy(0), 1, 1, ball(-1, 3, 0), heavy(0), 0, 0},
		"two immovables":  {disc{Velocity: xy(1, 0)}, disc{}, 1, 1, disc{Velocity: xy(1, 0)}, disc{}, 0, 0},
		"slides":          {ball(4, 3, 0), disc{}, 0.5, 0.1, ball(-2, 2.4, -0.6), disc{}, 6, 0.6},
		"slides back":     {ball(4, -3, 0), disc{}, 0.5, 0.1, ball(-2, -2.4, 0.6), disc{}, 6, -0.6},
		"rolls":           {ball(4, 3, 0), disc{}, 0.5, 9, ball(-2, 2, -1), disc{}, 6, 1},
		"a point sticks":  {point(4, 3), disc{}, 0.5, 9, point(-2, 0), disc{}, 6, 3},
		"spin is passed":  {ball(4, 0, 3), ball(0, 0, 0), 1, 9, ball(0, -1, 2), ball(4, 1, -1), 4, 1},
		"spin is a brake": {ball(4, 0, 0), ball(0, 0, 3), 1, 9, ball(0, -1, -1), ball(4, 1, 2), 4, 1},
	} {
		t.Run(name, func(t *testing.T) {
			impulse, frictionImpulse := formula.Bounce(&c.a, &c.b, xy(1, 0), c.restitution, c.friction)
			near(t, "impulse", impulse, c.impulse)
			near(t, "friction impulse", frictionImpulse, c.frictionImpulse)
			nearVec(t, "A's velocity", c.a.Velocity, c.wantA.Velocity)
			nearVec(t, "B's velocity", c.b.Velocity, c.wantB.Velocity)
			near(t, "A's spin", c.a.Spin, c.wantA.Spin)
			near(t, "B's spin", c.b.Spin, c.wantB.Spin)
		})
	}
}
