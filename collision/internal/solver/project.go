package solver

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// wedgeRatio is how many times faster than it advances a support may drive a body along another.
const wedgeRatio = 2

// pushAll finds the normal impulses of several supports of a body. Where those that advance leave it
// no way out but to be shot from a wedge, they let go, and the impacts take over.
func pushAll(rows []*support, d *formula.Disc) {
	var advance float64
	for _, r := range rows {
		if r.setNormalImpulse(d, 0); r.holds && r.bound() < 0 {
			advance = max(advance, -r.bound(), r.Surface.Len())
		}
	}
	free := d.Velocity
	if project(rows, d) && (advance == 0 || d.Velocity.Len() <= free.Len()+float64(wedgeRatio*advance)) {
		return
	}
	for _, r := range rows {
		r.normalImpulse, r.holds = 0, r.holds && r.bound() >= 0
	}
	d.Velocity = free
	project(rows, d)
}

// project gives a body the nearest velocity that no support forbids, and reports whether there is one.
// If a support forbids the nearest that those before it allow, the next nearest is on its bound.
func project(rows []*support, d *formula.Disc) bool {
	free := d.Velocity
	noise := formula.Rounding * formula.Extent(free)
	var first, second *support // that act
	for i, r := range rows {
		if !r.holds || d.Velocity.Dot(r.Normal)-r.bound() <= noise {
			continue
		}
		foot, along := free.Sub(r.Normal.Scale(free.Dot(r.Normal)-r.bound())), formula.Perp(r.Normal)
		slide, stop, ok := slideAlong(rows[:i], foot, along, float64(noise)+float64(formula.Rounding*math.Abs(r.bound())))
		if !ok {
			return false
		}
		first, second, d.Velocity = r, stop, foot.Add(along.Scale(slide))
	}
	if change := free.Sub(d.Velocity); second != nil {
		sine := formula.Cross(first.Normal, second.Normal)
		first.normalImpulse, second.normalImpulse = max(0, formula.Cross(change, second.Normal)/sine), max(0, formula.Cross(first.Normal, change)/sine)
	} else if first != nil {
		first.normalImpulse = max(0, change.Dot(first.Normal))
	}
	return true
}

// slideAlong returns the least way along a line from its foot to a velocity that some supports allow,
// and the support that it then lies on.
func slideAlong(rows []*support, foot, along vec, noise float64) (slide float64, stop *support, ok bool) {
	for _, r := range rows {
		excess, rate := foot.Dot(r.Normal)-r.bound(), along.Dot(r.Normal)
		if !r.holds || excess+float64(slide*rate) <= noise {
			continue
		}
		if slide*rate > 0 || math.Abs(rate) < formula.Rounding { // it would have to go back, or they are parallel
			return 0, nil, false
		}
		slide, stop = -excess/rate, r
	}
	for _, r := range rows {
		if rate := along.Dot(r.Normal); r.holds && slide*rate > 0 && foot.Dot(r.Normal)-r.bound()+float64(slide*rate) > noise {
			return 0, nil, false
		}
	}
	return slide, stop, true
}
