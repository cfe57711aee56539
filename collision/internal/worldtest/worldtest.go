// Package worldtest makes small worlds for the tests of the stepper's parts.
package worldtest

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Ball is an elastic body of mass 1 unless it is fixed.
type Ball struct {
	Center, Velocity formula.Vec
	Radius           float64
	Fixed            bool
}

// New returns a world of balls with no barriers, steps of 1, and no limit on work.
func New(t *testing.T, balls ...Ball) *world.World {
	w := new(world.World)
	w.Reset(world.Settings{}, 1, len(balls), work.NewMeter(t.Context(), math.MaxInt64))
	for i, b := range balls {
		disc, role := formula.Disc{Velocity: b.Velocity, Radius: b.Radius, InverseMass: 1}, world.Movable
		if b.Fixed {
			disc.InverseMass, role = 0, world.Immovable
		}
		w.Set(i, b.Center, &disc, shape.Material{Restitution: 1}, shape.Filter{Category: 1, Mask: 1}, role)
	}
	w.Shapes.Build(0, w.PaddedRadius)
	return w
}
