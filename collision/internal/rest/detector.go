package rest

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// Detector tells when a scene has come to rest. It only reads the world.
type Detector struct {
	*Piles
	speed *float64
	start []state // before overlaps were undone
	moved bool    // some were
}

type state struct {
	center, velocity vec
	speed, rim       float64
}

func (r *Detector) stateOf(i int32) state {
	b := r.w.Body(i)
	return state{b.Origin(), b.Velocity(), b.Velocity().Len(), max(math.Abs(b.Spin())*b.Radius(), r.w.Ball(i).Roll.Len())}
}

const (
	// By default a damped body is at rest once it has this part of its radius left to go.
	restShare = 1e-4
	// A body that an acceleration holds down is at rest once its speed could lift it by this part.
	liftShare = 1e-6
)

// Reset starts a run. A nil speed gives each body its default.
func (r *Detector) Reset(piles *Piles, speed *float64) { r.Piles, r.speed = piles, speed }

// Begin starts a step.
func (r *Detector) Begin() {
	r.start = world.Resized(r.start, r.w.Len())
	for i := range int32(r.w.Len()) {
		r.start[i] = r.stateOf(i)
	}
}

// Separated notes whether undoing overlaps has just moved any body.
func (r *Detector) Separated() { r.moved = slices.ContainsFunc(r.w.Redirected(), r.w.IsMovable) }

// Reached reports whether the step has left every movable body slow, held against its acceleration,
// and not on its way out of an overlap.
func (r *Detector) Reached() bool {
	for i := range int32(r.w.Len()) {
		if r.w.IsMovable(i) && (!r.isStill(i) || !r.isHeld(i)) {
			return false
		}
	}
	return true
}

// isStill reports whether a body is slow, and has gone no farther than its speed explains.
func (r *Detector) isStill(i int32) bool {
	w := r.w
	start, now := &r.start[i], r.stateOf(i)
	limit := r.limit(i)
	if now.speed > limit || now.rim > limit {
		return false
	}
	if !r.moved && !w.IsCaptured(i) {
		return true
	}
	way := w.Torus.Nearest(now.center.Sub(start.center)).Len()
	rounding := formula.Tolerance(now.center, start.center, w.Body(i).Radius())
	return way-rounding <= max(limit, start.speed)*w.Duration
}

// isHeld reports whether a body's acceleration will not set it moving.
func (r *Detector) isHeld(i int32) bool {
	law := r.field.On(i)
	k := r.clusters.Of(i)
	start := &r.start[i]
	velocity := r.w.Velocity(i)
	switch {
	case law.Magnitude == 0, velocity == (vec{}) && law.Deceleration >= law.Magnitude:
		return true
	case r.isAfloat(i) && !k.Jointed: // its contacts must balance its forces
		return velocity.Sub(start.velocity).Len() <= r.stillSpeed(0, r.pressOn(i))
	case !r.w.IsCaptured(i), !k.Grounded && !r.isAfloat(i): // nothing bears it
		return false
	case k.Bodies > 1 && start.speed > r.limit(i): // the last edge can stop springs that are not yet in balance
		return false
	}
	// It is neither gathering speed, nor climbing to where it will turn back.
	still := max(r.stillSpeed(0, law.Magnitude), roundingShare*velocity.Len())
	gain := velocity.Len() - start.speed
	if k.Bodies == 1 && velocity.Dot(start.velocity) < 0 { // it has turned back
		gain = velocity.Len()
	}
	return gain <= still && -velocity.Dot(law.Acceleration) <= still*law.Magnitude
}

// limit returns the speed up to which a body is at rest.
func (r *Detector) limit(i int32) float64 {
	if r.speed != nil {
		return *r.speed
	}
	b := r.w.Body(i)
	law := r.field.On(i)
	rounding := formula.Tolerance(b.Origin(), vec{}, b.Radius()) / r.w.Duration
	return max(rounding, restShare*b.Radius()*law.Damping, math.Sqrt(2*liftShare*b.Radius()*r.pressOn(i)))
}

// isAfloat reports whether a body is in a cluster that only its own attraction can hold together.
func (r *Detector) isAfloat(body int32) bool {
	return r.field.Attracts() && r.w.IsCaptured(body) && !r.clusters.Of(body).Grounded
}

// pressOn returns the acceleration by which to judge a body's speed. In the middle of a pile that is
// afloat the pulls cancel, so there it is that which presses the pile together.
func (r *Detector) pressOn(body int32) float64 {
	own := r.field.On(body).Magnitude
	if r.isAfloat(body) {
		return max(own, r.clusters.Of(body).Press())
	}
	return own
}
