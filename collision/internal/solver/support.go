package solver

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// support is a hard contact of a body with something immovable.
type support struct {
	body    int32
	holds   bool // at the present edge
	settled bool // it was in contact when it was added, or the body has slid onto it
	stops   bool // its barrier does, by the next edge
	shared  bool // its impulses were found together with another's

	outward, surface              vec     // its normal away from the body, and the velocity of the other's surface
	target                        float64 // the speed at which it may close
	normalImpulse, tangentImpulse float64
	friction                      float64
	mostLoad                      float64 // that its friction may count on
	tangentShare, twist           float64 // as a spring's

	world.Contact
	lastLoad struct {
		normal  vec
		round   bool
		substep int
	}
}

func (r *support) release() {
	r.holds = false
	r.normalImpulse, r.tangentImpulse = 0, 0
}

func (r *support) noteLoad(substep int) {
	r.lastLoad.normal = r.Normal
	r.lastLoad.round = r.Part != shape.Flat
	r.lastLoad.substep = substep
}

// bound returns the most that the body's velocity may be along the normal.
func (r *support) bound() float64 { return r.surface.Dot(r.outward) + r.target }

func (r *support) warmStart(d *formula.Disc, factor float64) {
	r.normalImpulse = float64(r.normalImpulse * factor)
	r.tangentImpulse = float64(r.tangentImpulse * factor)
	r.apply(d, r.normalImpulse, r.tangentImpulse)
}

// solve iterates on a body's only support. Its friction acts across its normal, so both are found at once.
func (r *support) solve(d *formula.Disc) {
	before := r.normalImpulse
	r.normalImpulse = formula.Larger(before+(d.Velocity.Dot(r.outward)-r.bound()), 0)
	r.apply(d, r.normalImpulse-before, r.rub(d))
}

func (r *support) setNormalImpulse(d *formula.Disc, impulse float64) {
	r.apply(d, impulse-r.normalImpulse, 0)
	r.normalImpulse = impulse
}

// rub sets the tangent impulse that stops the slip if friction can, and returns its change.
func (r *support) rub(d *formula.Disc) (change float64) {
	if r.friction == 0 {
		return 0
	}
	before := r.tangentImpulse
	slip := d.Velocity.Sub(r.surface).Dot(formula.Perp(r.outward)) + float64(d.Spin*d.Radius)
	limit := float64(r.friction * formula.Smaller(r.normalImpulse, r.mostLoad))
	r.tangentImpulse = formula.Larger(formula.Smaller(before+float64(slip*r.tangentShare), limit), -limit)
	return r.tangentImpulse - before
}

func (r *support) apply(d *formula.Disc, normal, tangent float64) {
	d.Velocity.X -= float64(r.outward.X*normal) - float64(r.outward.Y*tangent)
	d.Velocity.Y -= float64(r.outward.Y*normal) + float64(r.outward.X*tangent)
	d.Spin -= float64(tangent * r.twist)
}

const (
	// Friction has settled once a pass changes it by settledShare of the load.
	settledShare = 1e-4
	// mostPasses ends the search where it does not settle, as with a friction of 1 or more in a corner.
	mostPasses = 32
)

// solveTogether solves several supports of one body. Friction at one acts along the normal of another,
// so the two are found in turn until they agree.
func solveTogether(rows []*support, d *formula.Disc, meter *work.Meter) {
	pushAnew(rows, d)
	for range mostPasses {
		meter.Spend(len(rows) * len(rows))
		var changed, load float64
		for _, r := range rows {
			change := r.rub(d)
			r.apply(d, 0, change)
			changed += math.Abs(change)
			load += r.normalImpulse
		}
		pushAnew(rows, d)
		if changed <= settledShare*load {
			return
		}
	}
}

func pushAnew(rows []*support, d *formula.Disc) {
	for _, r := range rows {
		r.setNormalImpulse(d, 0)
	}
	project(rows, d)
}
