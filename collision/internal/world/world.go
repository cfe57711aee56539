// Package world holds what a step works on: the bodies, the barriers and the clock.
//
// All things are numbered in one row, the bodies and then the barriers. Any part of the stepper may
// read them. A body's motion changes only through the methods in motion.go, which void its
// predictions and list it for whoever follows it.
package world

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/torus"
	"github.com/carom/carom/collision/internal/work"
)

type vec = formula.Vec

// World is the state of a step. Only its bodies carry anything to the next one.
type World struct {
	Settings
	Clock
	Pairs    Pairs
	Ties     Ties
	Joints   Joints
	Meter    *work.Meter
	Removals int       // how often a body has left play
	Shapes   shape.Set // as they stand at the start of the step

	bodies     []Body
	filters    []shape.Filter // by body
	traits     []Traits       // by body; empty while none has any
	curves     []Curve        // by body; empty while all flights are straight
	straight   Curve
	redirected []int32
	captured   []int32
}

// Settings are the same for every step of a run.
type Settings struct {
	Torus     torus.Torus
	Tolerance *float64 // nil gives each pair its default
	Rules     shape.Rules
	Lossy     bool // energy can be lost or forces act, so bodies may crowd
	OnCloth   bool // the movable bodies are balls, which roll
}

// Reset starts a run with so many bodies, which must then be set. It reuses the memory of the last.
func (w *World) Reset(settings Settings, duration float64, bodies int, meter *work.Meter) {
	w.Settings = settings
	w.Duration = duration
	w.Meter = meter
	w.Pairs.w = w
	w.Joints.w = w
	w.Joints.All = w.Joints.All[:0]
	w.Restart()
	w.bodies, w.filters = Resized(w.bodies, bodies), Resized(w.filters, bodies)
}

// Restart goes back to the start of a step. The bodies must then be set again.
func (w *World) Restart() {
	w.now = 0
	w.redirected = w.redirected[:0]
	w.traits = w.traits[:0]
	w.curves = w.curves[:0]
	w.captured = w.captured[:0]
	w.Divide(1)
	w.Ties.reset(w)
}

// Set gives a body its state at the start of the run. Its inverse mass must be 0 unless it is movable.
func (w *World) Set(i int, center vec, disc *formula.Disc, material shape.Material, filter shape.Filter, role Role) {
	b := &w.bodies[i]
	b.center = center
	b.since = 0
	b.padded = 0
	b.material = material
	b.version = 0
	b.role = role
	b.listed = false
	b.captured = false
	b.disc.Velocity = disc.Velocity
	b.disc.Spin = disc.Spin
	b.disc.Radius = disc.Radius
	b.disc.InverseMass = disc.InverseMass
	b.disc.Inertia = disc.Inertia
	w.filters[i] = filter
}

// Bodies returns all bodies, in play or not.
func (w *World) Bodies() []Body { return w.bodies }

// Len returns the number of bodies.
func (w *World) Len() int { return len(w.bodies) }

// Body returns a thing that is a body.
func (w *World) Body(thing int32) *Body { return &w.bodies[thing] }

// Filter returns a body's filter.
func (w *World) Filter(body int32) shape.Filter { return w.filters[body] }

// Admits reports whether their filters, groups and leaders let two bodies meet.
func (w *World) Admits(a, b int32) bool {
	return w.filters[a].Admits(w.filters[b]) && !w.Ties.Part(a, b)
}

// Category returns a thing's. The bounds have none.
func (w *World) Category(thing int32) uint32 {
	if w.IsBody(thing) {
		return w.filters[thing].Category
	}
	return w.Barrier(thing).Category
}

// Barrier returns a thing that is not a body, as of now.
func (w *World) Barrier(thing int32) *shape.Barrier { return w.BarrierAsOf(thing, w.now) }

// BarrierAsOf returns a thing that is not a body as of a time: fixed, if it has stopped by then.
func (w *World) BarrierAsOf(thing int32, time float64) *shape.Barrier {
	return w.Shapes.BarrierAsOf(thing-int32(len(w.bodies)), time)
}

// StopTime returns when a thing that still moves will stop, or +Inf if it is no barrier that does so within the step.
func (w *World) StopTime(thing int32) float64 {
	if !w.Shapes.Stops || w.IsBody(thing) {
		return math.Inf(1)
	}
	return w.Barrier(thing).StopTime()
}

// IsBody reports whether a thing is a body.
func (w *World) IsBody(thing int32) bool { return int(thing) < len(w.bodies) }

// IsMovable reports whether a thing is in play and can be pushed.
func (w *World) IsMovable(thing int32) bool {
	return w.IsBody(thing) && w.bodies[thing].role == Movable
}

// Disc returns what an impulse reads of a thing. For a barrier, see [Pairs.Discs].
func (w *World) Disc(thing int32) formula.Disc {
	if w.IsBody(thing) {
		return w.bodies[thing].disc
	}
	return formula.Disc{}
}

// Velocity returns a body's velocity, or zero for a barrier, whose surface is a contact's affair.
func (w *World) Velocity(thing int32) vec {
	if w.IsBody(thing) {
		return w.bodies[thing].disc.Velocity
	}
	return vec{}
}
