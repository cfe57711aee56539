// Package forces gives each body its acceleration and drag. It is the only package that knows gravity.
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

// Settings are the forces of a run.
type Settings struct {
	Gravity               vec
	Damping, Deceleration float64
}

// Field is the forces on the bodies of a run. It changes their velocities, and nothing else.
type Field struct {
	w        *world.World
	settings Settings
	step     Law

	span    float64
	substep Law // for span
	none    Law
}

// Reset starts a run.
func (f *Field) Reset(w *world.World, s Settings) {
	*f = Field{w: w, settings: s, step: newLaw(s.Gravity, s.Damping, s.Deceleration, w.Duration)}
}

// Acts reports whether there is any force on any body.
func (f *Field) Acts() bool { return f.step.Acts() }

// Strongest returns the largest acceleration of any body.
func (f *Field) Strongest() float64 { return f.step.Pull }

// On returns the law of a thing for a whole step.
func (f *Field) On(thing int32) *Law {
	if !f.w.IsMovable(thing) {
		return &f.none
	}
	return &f.step
}

// Over returns the law of a movable body for another span.
func (f *Field) Over(_ int32, span float64) Law {
	if span != f.span {
		f.span, f.substep = span, newLaw(f.settings.Gravity, f.settings.Damping, f.settings.Deceleration, span)
	}
	return f.substep
}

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
			law.Brake(&d, half)
		}
		if half == Second {
			law.Finish(&d, w.Body(i).Origin())
		}
		w.SetVelocity(i, d.Velocity, d.Spin)
	}
}
