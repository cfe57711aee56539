package shape

import (
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
)

// segment is the core of a straight wall, or of an edge of a polygon. One-way walls and edges collide only
// from the side that they face.
type segment struct{}

func (segment) locate(b *Barrier, point, velocity vec) (closest Closest) {
	var flat bool
	closest.Normal, closest.Distance, flat = b.line.Locate(point, velocity)
	if flat {
		closest.Part = Flat
	}
	if closest.Distance == 0 && b.facing != (vec{}) {
		closest.Normal = b.facing.Scale(-1)
	}
	closest.Behind = closest.Normal.Dot(b.facing) > formula.Rounding
	return closest
}

func (segment) entry(b *Barrier, point, velocity vec, reach, graze float64, sided bool) (time float64, normal vec, ok bool) {
	time, normal, ok = b.line.Entry(point, velocity, reach, graze)
	if !ok || !sided {
		return time, normal, ok
	}
	fromBehind := normal.Dot(b.facing) > formula.Rounding
	withTheWay := b.oneWay && velocity.Dot(b.facing) > formula.Rounding*formula.Extent(velocity)
	return time, normal, !fromBehind && !withTheWay
}

func (segment) box(b *Barrier, reach float64) broadphase.Box {
	return broadphase.Along(b.line.From, b.line.To, reach)
}

func (segment) farthest(b *Barrier, point vec) float64 {
	return max(b.line.From.Sub(point).Len(), b.line.To.Sub(point).Len())
}
