package scene

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// barriers returns the walls, and after them the sides of the bounds.
func (s *Scene) barriers() []shape.Barrier {
	all := make([]shape.Barrier, 0, len(s.Walls)+4)
	for _, w := range s.Walls {
		all = append(all, shape.Wall(w.From, w.To, w.Radius, shape.Material{Restitution: w.Restitution, Friction: w.Friction}, shape.Filter(w.Filter)))
	}
	if b := s.Bounds; b != nil {
		all = append(all, shape.Bounds(b.Min, b.Max, shape.Material{Restitution: b.Restitution, Friction: b.Friction})...)
	}
	return all
}

// addBodies puts the bodies into a world, and returns the largest mass that can be moved.
func (s *Scene) addBodies(w *world.World) (heaviest float64) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		disc := formula.Disc{Velocity: b.Velocity, Spin: b.Spin, Radius: b.Radius}
		if b.movable() {
			disc.InverseMass = 1 / b.Mass
		}
		if !b.Immovable { // sunk or not, or it would differ from one call to the next
			heaviest = max(heaviest, b.Mass)
		}
		w.Set(i, b.Center, &disc, shape.Material{Restitution: b.Restitution, Friction: b.Friction}, shape.Filter(b.Filter), b.role())
	}
	return heaviest
}

// isLossy reports whether forces act or bodies can lose energy to each other.
func (s *Scene) isLossy(opts *StepOptions) bool {
	lossy := opts.Gravity != vec{} || opts.Damping > 0 || opts.Deceleration > 0 || opts.BounceThreshold != nil
	for i := 0; i < len(s.Bodies) && !lossy; i++ {
		lossy = s.Bodies[i].Restitution < 1 || s.Bodies[i].Friction > 0
	}
	return lossy
}

func (b *Body) role() world.Role {
	switch {
	case b.Inactive:
		return world.Absent
	case b.Kind == Sensor:
		return world.Sensor
	case b.Kind == Sink:
		return world.Sink
	case b.Immovable:
		return world.Immovable
	default:
		return world.Movable
	}
}
