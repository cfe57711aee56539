package solver

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// project gives a body the nearest velocity that its supports allow, from one that has none of their normal impulses.
// If a support forbids the nearest that those before it allow, the next nearest is on its bound.
//
// Fixed supports allow a body to stand still, so they cannot add energy however narrow their wedge. What drives
// a body has been limited before, by package room. A support that still cannot be met is left to an impact.
func project(rows []*support, d *formula.Disc) {
	free := d.Velocity
	var first, second *support // that act
	for i, r := range rows {
		if d.Velocity.Dot(r.outward)-r.bound() <= formula.Rounding*formula.Extent(free) {
			continue
		}
		foot := free.Sub(r.outward.Scale(free.Dot(r.outward) - r.bound()))
		along := formula.Perp(r.outward)
		slide, stop, ok := slideAlong(rows[:i], foot, along, formula.Extent(free)+math.Abs(r.bound()))
		if !ok {
			continue
		}
		d.Velocity = foot.Add(along.Scale(slide))
		// A support that allows the free velocity can push only together with another. Alone, it is the far
		// side of an exact fit, which rounding has crossed.
		if stop != nil || free.Dot(r.outward) > r.bound() {
			first, second = r, stop
		}
	}
	change := free.Sub(d.Velocity)
	if second != nil {
		sine := formula.Cross(first.outward, second.outward)
		first.normalImpulse = max(0, formula.Cross(change, second.outward)/sine)
		second.normalImpulse = max(0, formula.Cross(first.outward, change)/sine)
	} else if first != nil {
		first.normalImpulse = max(0, change.Dot(first.outward))
	}
}

// slideAlong returns the least way along a line from its foot to a velocity that some supports allow,
// and the support that it then lies on. The speed is a scale for what is negligible.
func slideAlong(rows []*support, foot, along vec, speed float64) (slide float64, stop *support, ok bool) {
	for _, r := range rows {
		excess := foot.Dot(r.outward) - r.bound()
		rate := along.Dot(r.outward)
		isParallel := math.Abs(rate) < world.ElasticNoise
		noise := formula.Rounding * speed
		if isParallel {
			noise = world.ElasticNoise * speed
		}
		if excess+float64(slide*rate) <= noise {
			continue
		}
		if isParallel || slide*rate > 0 { // it would have to go back
			return 0, nil, false
		}
		slide = -excess / rate
		stop = r
	}
	for _, r := range rows {
		if foot.Dot(r.outward)-r.bound()+float64(slide*along.Dot(r.outward)) > world.ElasticNoise*speed {
			return 0, nil, false
		}
	}
	return slide, stop, true
}
