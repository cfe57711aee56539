// Package forces gives each body its acceleration and drag. It is the only package that knows gravity
// and zones.
//
// Forces change a velocity in two halves, before and after a straight flight. The first gives a body
// its true mean velocity over the span, and the second its true final one, so that free flight is
// exact at the end of each.
package forces

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Own is the forces on one body, outside any zone.
type Own struct {
	Acceleration          vec
	Damping, Deceleration float64
	MaxSpeed              float64 // 0 for none
}

// Field is the forces on the bodies of a run. It changes their velocities, and nothing else.
type Field struct {
	w      *world.World
	common Own
	own    []Own // by body; empty while all share the common
	zones  zones

	shared    Law   // of the common forces, for a step
	laws      []Law // by body, for a step; empty while all share one
	none      Law
	acts      bool
	strongest float64

	step, substep decay // the latest, since the next body is likely to have the same
}

// Reset starts a run in which every body has the common forces.
func (f *Field) Reset(w *world.World, common Own, zones []Zone) {
	f.w, f.common, f.own, f.laws, f.step, f.substep = w, common, f.own[:0], f.laws[:0], decay{}, decay{}
	f.zones.reset(zones)
	f.shared.set(&common, f.step.of(common.Damping, w.Duration))
	f.acts, f.strongest = f.shared.Acts(), f.shared.Pull
}

// Own returns a body's forces, for the caller to change before the first step.
func (f *Field) Own(body int) *Own {
	for len(f.own) < f.w.Len() {
		f.own = append(f.own, f.common)
	}
	return &f.own[body]
}

// Varies reports whether the forces on a body depend on where it is.
func (f *Field) Varies() bool { return len(f.zones.all) > 0 }

// Read works out each body's law for a step, from where the body is now.
func (f *Field) Read() {
	if !f.Varies() && len(f.own) == 0 {
		return
	}
	stale := f.Varies() || len(f.laws) == 0
	f.laws, f.acts, f.strongest = world.Resized(f.laws, f.w.Len()), true, 0
	if stale {
		f.w.Meter.Spend(2 * work.Force * f.w.Len())
	}
	for i := range int32(f.w.Len()) {
		if !f.w.IsMovable(i) { // one that has left play must not count, as it would not in the next call
			continue
		}
		if stale {
			f.read(&f.laws[i], i, &f.step, f.w.Duration)
		}
		f.strongest = max(f.strongest, f.laws[i].Pull)
	}
}

func (f *Field) read(law *Law, body int32, latest *decay, span float64) {
	own := f.common
	if len(f.own) > 0 {
		own = f.own[body]
	}
	if b := f.w.Body(body); f.Varies() {
		f.zones.apply(&own, b.At(f.w.Now()), b.Radius(), f.w.Filter(body).Category, f.w.Meter)
	}
	if own.Damping != latest.damping {
		f.w.Meter.Spend(work.Sweep)
	}
	law.set(&own, latest.of(own.Damping, span))
}

// Acts reports whether there may be a force on some body.
func (f *Field) Acts() bool { return f.acts }

// Strongest returns no less than the largest acceleration of any body.
func (f *Field) Strongest() float64 { return f.strongest }

// On returns the law of a thing for a whole step.
func (f *Field) On(thing int32) *Law {
	switch {
	case !f.w.IsMovable(thing):
		return &f.none
	case len(f.laws) > 0:
		return &f.laws[thing]
	default:
		return &f.shared
	}
}

// Over sets law to that of a movable body for another span, from where the body is now.
func (f *Field) Over(law *Law, body int32, span float64) { f.read(law, body, &f.substep, span) }

// Apply gives half a step to every movable body but those that another part moves in substeps.
func (f *Field) Apply(half Half, substepped func(body int32) bool) {
	if !f.Acts() {
		return
	}
	w := f.w
	w.Meter.Spend(work.Force * w.Len())
	for i := range int32(w.Len()) {
		if !w.IsMovable(i) || substepped(i) {
			continue
		}
		d, law := w.Disc(i), f.On(i)
		if law.Accelerate(&d, half); law.Brakes() {
			law.Brake(&d, half, w.Velocity(i))
		}
		if half == Second {
			law.Finish(&d, w.Body(i).Origin())
		}
		w.SetVelocity(i, d.Velocity, d.Spin)
	}
}
