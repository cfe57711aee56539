package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// Rest tells when a scene has come to rest. It only reads the world.
type Rest struct {
	w      *world.World
	field  *forces.Field
	solver *Solver
	speed  *float64
	before []pose // at the start of the step
}

type pose struct {
	center vec
	speed  float64
}

const (
	// By default a damped body is at rest once it has this part of its radius left to go.
	restShare = 1e-4
	// A body that an acceleration holds down is at rest once its speed could lift it by this part.
	liftShare = 1e-6
)

// Reset starts a run. A nil speed gives each body its default.
func (r *Rest) Reset(w *world.World, field *forces.Field, solver *Solver, speed *float64) {
	r.w, r.field, r.solver, r.speed = w, field, solver, speed
}

// Begin starts a step.
func (r *Rest) Begin() {
	r.before = r.before[:0]
	for i := range int32(r.w.Len()) {
		b := r.w.Body(i)
		r.before = append(r.before, pose{center: b.Origin(), speed: b.Velocity().Len()})
	}
}

// Reached reports whether the step has left every movable body slow, held against its acceleration,
// and not on its way out of an overlap.
func (r *Rest) Reached() bool {
	w := r.w
	for i := range int32(w.Len()) {
		if !w.IsMovable(i) {
			continue
		}
		b, before, limit := w.Body(i), &r.before[i], r.limit(i)
		way := b.Origin().Sub(before.center).Len() - formula.Tolerance(b.Origin(), before.center, b.Radius())
		if b.Velocity().Len() > limit || math.Abs(b.Spin())*b.Radius() > limit || way > max(limit, before.speed)*w.Duration || !r.isHeld(i) {
			return false
		}
	}
	return true
}

// isHeld reports whether a body's acceleration will not set it moving.
func (r *Rest) isHeld(i int32) bool {
	law, velocity := r.field.On(i), r.w.Velocity(i)
	if law.Pull == 0 || velocity == (vec{}) && law.Deceleration >= law.Pull {
		return true
	}
	audit := &r.solver.auditor
	if !r.solver.Moves(i) || !audit.ledger(audit.slots[i]).isHeld() {
		return false
	}
	if r.speed == nil && r.solver.support.Packed(i) { // until a pack stands still, it may yet shift
		return r.before[i].speed == 0 && audit.ledger(audit.slots[i]).standsStill()
	}
	// It is neither gathering speed, nor climbing to where it will turn back.
	still := max(audit.stillSpeed(audit.slots[i]), leastSlope*velocity.Len())
	return velocity.Len()-r.before[i].speed <= still && -velocity.Dot(law.Acceleration) <= still*law.Pull
}

// limit returns the speed up to which a body is at rest.
func (r *Rest) limit(i int32) float64 {
	if r.speed != nil {
		return *r.speed
	}
	b, law := r.w.Body(i), r.field.On(i)
	rounding := formula.Tolerance(b.Origin(), vec{}, b.Radius()) / r.w.Duration
	return max(rounding, restShare*b.Radius()*law.Damping, math.Sqrt(2*liftShare*b.Radius()*law.Pull))
}
