// Package shape holds the barriers of a scene: what bodies meet besides one another. It is the only
// package that knows their kinds.
package shape

import (
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

type vec = formula.Vec

// Filter sorts things into 32 groups.
type Filter struct{ Category, Mask uint32 }

// Admits reports whether each one's category shares a bit with the other's mask.
func (f Filter) Admits(g Filter) bool { return f.Category&g.Mask != 0 && g.Category&f.Mask != 0 }

// Material is how a surface answers an impact.
type Material struct{ Restitution, Friction float64 }

// With returns the material of a pair: the lower restitution and the higher friction.
func (m Material) With(n Material) Material {
	return Material{Restitution: min(m.Restitution, n.Restitution), Friction: max(m.Friction, n.Friction)}
}

// Barrier is all that lies within Radius of a core: a wall's segment, or the half-plane beyond a
// side of the bounds.
type Barrier struct {
	Radius float64
	Material

	core    formula.Segment // for a side, one point of its edge
	outward vec             // a side's normal; zero for a wall
	filter  Filter
}

// Wall returns a two-sided segment, or the capsule around one.
func Wall(from, to vec, radius float64, material Material, filter Filter) Barrier {
	return Barrier{core: formula.NewSegment(from, to), Radius: radius, Material: material, filter: filter}
}

// Bounds returns the sides of a rectangle, in the order low.X, low.Y, high.X, high.Y.
func Bounds(low, high vec, material Material) []Barrier {
	side := func(edge, outward vec) Barrier {
		return Barrier{core: formula.NewSegment(edge, edge), outward: outward, Material: material}
	}
	return []Barrier{
		side(vec{X: low.X}, vec{X: -1}), side(vec{Y: low.Y}, vec{Y: -1}),
		side(vec{X: high.X}, vec{X: 1}), side(vec{Y: high.Y}, vec{Y: 1}),
	}
}

func (b *Barrier) isSide() bool { return b.outward != vec{} }

// Stops reports whether the barrier meets a movable solid. The bounds have no filter.
func (b *Barrier) Stops(body Filter) bool { return b.isSide() || b.filter.Admits(body) }

// Trips reports whether the barrier meets a sensor, which the bounds never do.
func (b *Barrier) Trips(sensor Filter) bool { return !b.isSide() && b.filter.Admits(sensor) }

// Blocks reports whether a cast with a mask can hit the barrier.
func (b *Barrier) Blocks(mask uint32) bool { return b.isSide() || b.filter.Category&mask != 0 }

// Extent returns the largest coordinate that enters a distance from the barrier.
func (b *Barrier) Extent() float64 { return b.core.Extent }

// Locate returns the unit vector from a point toward the core, their distance, which is negative
// outside the bounds, and whether the barrier is flat there.
func (b *Barrier) Locate(point, velocity vec) (normal vec, distance float64, flat bool) {
	if b.isSide() {
		return b.outward, b.core.From.Sub(point).Dot(b.outward), true
	}
	return b.core.Locate(point, velocity)
}

// Sideless reports whether a point at a distance is on the core itself, and so on neither side of it.
func (b *Barrier) Sideless(distance float64) bool { return distance == 0 && !b.isSide() }

// Entry returns when a moving point first is within reach of the core and approaching.
func (b *Barrier) Entry(point, velocity vec, reach, tolerance float64) (time float64, normal vec, ok bool) {
	if !b.isSide() {
		return b.core.Entry(point, velocity, reach, formula.Graze(tolerance, reach))
	}
	normal, distance, _ := b.Locate(point, velocity)
	if closing := velocity.Dot(normal); closing > 0 {
		return max(0, distance-reach) / closing, normal, true
	}
	return 0, vec{}, false
}

// Crossing returns the part of a move at which a point would pass to the barrier's far side.
func (b *Barrier) Crossing(point, velocity, move vec) (part float64, crosses bool) {
	if b.isSide() {
		return 0, false
	}
	normal, _, _ := b.Locate(point, velocity)
	part, _, crosses = b.core.Entry(point, move, b.clearance(point)/2, 0)
	return part, crosses && part <= 1 && move.Dot(normal) > 0
}

// Within reports whether a circle holds all of the barrier, give or take some slack.
func (b *Barrier) Within(center vec, radius, slack float64) bool {
	holds := func(end vec) bool { return end.Sub(center).Len()-(radius-b.Radius) <= slack }
	return !b.isSide() && holds(b.core.From) && holds(b.core.To)
}

// Trace visits the boxes of a tree that may lie within reach of the core. It follows a wall through
// the tree, since a long slanting one has a huge box.
func (b *Barrier) Trace(tree *broadphase.Tree, reach float64, meter *work.Meter, visit func(index int32)) {
	if b.isSide() {
		for _, index := range tree.Near(nil, b.box(reach), meter) {
			visit(index)
		}
		return
	}
	tree.Sweep(b.core.From, b.core.To.Sub(b.core.From), reach, meter, func(index int32) float64 {
		visit(index)
		return 1
	})
}

// box returns the box of all that lies within reach of the core.
func (b *Barrier) box(reach float64) broadphase.Box {
	if !b.isSide() {
		return broadphase.Along(b.core.From, b.core.To, reach)
	}
	box, edge := broadphase.Everywhere(), b.core.From.Sub(b.outward.Scale(reach))
	switch b.outward {
	case vec{X: -1}:
		box.Max.X = edge.X
	case vec{Y: -1}:
		box.Max.Y = edge.Y
	case vec{X: 1}:
		box.Min.X = edge.X
	default:
		box.Min.Y = edge.Y
	}
	return box
}
