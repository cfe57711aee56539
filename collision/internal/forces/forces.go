// Package forces gives each body its acceleration and drag. It is the only package that knows gravity.
//
// Forces change velocities in two half steps, before and after the straight flights. The first
// gives a body its true mean velocity over the step, and the second its true final one, so that
// free flight is exact at the end of each step.
package forces

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Field is the forces on the bodies of a run. It changes their velocities, and nothing else.
type Field struct {
	gravity  vec
	pull     float64 // the strength of gravity
	duration float64
	acts     bool
	halves   [2]half
	brake    float64 // the speed that deceleration takes in half a step
}

// Half is one half of a step.
type Half int

// The halves.
const (
	First Half = iota
	Second
)

// half turns a velocity v into keep·v + add.
type half struct {
	keep float64
	add  vec
}

// New returns the field for steps of a duration.
func New(gravity vec, damping, deceleration, duration float64) Field {
	left, mean, doubleMean := formula.Decay(float64(damping * duration))
	keep, pull := left/mean, gravity.Len()
	return Field{
		gravity: gravity, pull: pull, duration: duration, acts: pull > 0 || damping > 0 || deceleration > 0,
		halves: [2]half{
			{keep: mean, add: gravity.Scale(duration * doubleMean)},
			{keep: keep, add: gravity.Scale(duration * (mean - float64(doubleMean*keep)))},
		},
		brake: float64(deceleration * duration / 2),
	}
}

// Acts reports whether there is any force at all.
func (f *Field) Acts() bool { return f.acts }

// Pull returns the strength of the acceleration.
func (f *Field) Pull() float64 { return f.pull }

// Along returns the part of the acceleration along a direction.
func (f *Field) Along(direction vec) float64 { return f.gravity.Dot(direction) }

// Fall returns how far a body goes from rest in one step.
func (f *Field) Fall() float64 { return float64(f.pull * f.duration * f.duration / 2) }

// Slow returns the default bounce threshold on level ground.
func (f *Field) Slow() float64 { return float64(2 * f.pull * f.duration) }

// Lag returns by how much a body's true velocity at a time exceeds that of its flight, along a direction.
func (f *Field) Lag(direction vec, time float64) float64 {
	return float64(f.gravity.Scale(f.halves[Second].keep).Dot(direction) * (time - float64(f.duration/2)))
}

// Change returns roughly the most that half a step can do to a speed.
func (f *Field) Change(speed float64) float64 {
	return float64(speed*(1-f.halves[First].keep)) + f.Slow() + f.brake
}

// FinalGain returns the speed that the second half gives to a body in free fall.
func (f *Field) FinalGain() float64 { return f.halves[Second].add.Len() }

// Apply gives half a step to every movable body.
func (f *Field) Apply(w *world.World, which Half) {
	w.Meter.Spend(work.Force * w.Len())
	for i := range int32(w.Len()) {
		if w.IsMovable(i) {
			d := w.Disc(i)
			f.apply(&d, which)
			w.SetVelocity(i, d.Velocity, d.Spin)
		}
	}
}

func (f *Field) apply(d *formula.Disc, which Half) {
	k := &f.halves[which]
	d.Velocity, d.Spin = d.Velocity.Scale(k.keep), float64(d.Spin*k.keep)
	if f.brake == 0 {
		d.Velocity = d.Velocity.Add(k.add)
		return
	}
	if d.Radius > 0 {
		d.Spin = math.Copysign(slowed(math.Abs(d.Spin), f.brake/d.Radius), d.Spin)
	}
	heading, speed := formula.Polar(d.Velocity)
	if which == First && f.pull == 0 && speed < 2*f.brake { // it stops within the step, after speed²/2a
		d.Velocity = d.Velocity.Scale(speed / (4 * f.brake))
		return
	}
	// What is left of the brake once the body has stopped holds it against gravity.
	d.Velocity = heading.Scale(slowed(speed, f.brake)).Add(k.add)
	if spare := f.brake - speed; spare > 0 {
		heading, speed = formula.Polar(d.Velocity)
		d.Velocity = heading.Scale(slowed(speed, spare))
	}
}

// slowed returns speed less loss, or exactly 0 where only the rounding of many steps would be left.
func slowed(speed, loss float64) float64 {
	const drift = 1e-9
	if speed <= loss*(1+drift) {
		return 0
	}
	return speed - loss
}
