package scene

import (
	"github.com/carom/carom/collision/internal/formula"
)

// barrier is a wall, or a side of the bounds.
type barrier struct {
	core                  formula.Segment // for a side, one point of its edge
	outward               vec             // a side's normal; zero for a wall
	radius                float64
	restitution, friction float64
	Filter
}

// barriers returns the walls, and after them the sides of the bounds.
func (s *Scene) barriers() []barrier {
	all := make([]barrier, 0, len(s.Walls)+4)
	for _, w := range s.Walls {
		all = append(all, barrier{
			core: formula.NewSegment(w.From, w.To), radius: w.Radius,
			restitution: w.Restitution, friction: w.Friction, Filter: w.Filter,
		})
	}
	if b := s.Bounds; b != nil {
		edges := [4]vec{{X: b.Min.X}, {Y: b.Min.Y}, {X: b.Max.X}, {Y: b.Max.Y}}
		for i, outward := range [4]vec{{X: -1}, {Y: -1}, {X: 1}, {Y: 1}} {
			all = append(all, barrier{
				core: formula.NewSegment(edges[i], edges[i]), outward: outward,
				restitution: b.Restitution, friction: b.Friction,
			})
		}
	}
	return all
}

func (b *barrier) isSide() bool { return b.outward != vec{} }

// locate returns the unit vector from a point toward the barrier's core, their distance, which is
// negative outside the bounds, and whether the barrier is flat there.
func (b *barrier) locate(point, velocity vec) (normal vec, distance float64, flat bool) {
	if b.isSide() {
		return b.outward, b.core.From.Sub(point).Dot(b.outward), true
	}
	return b.core.Locate(point, velocity)
}

// entry returns when a moving point first is within reach of the core and approaching.
func (b *barrier) entry(point, velocity vec, reach, tolerance float64) (time float64, normal vec, ok bool) {
	if !b.isSide() {
		return b.core.Entry(point, velocity, reach, formula.Graze(tolerance, reach))
	}
	normal, distance, _ := b.locate(point, velocity)
	if closing := velocity.Dot(normal); closing > 0 {
		return max(0, distance-reach) / closing, normal, true
	}
	return 0, vec{}, false
}
