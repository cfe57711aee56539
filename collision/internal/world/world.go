// Package world holds what a step works on: the bodies, the barriers and the clock.
//
// All things are numbered in one row, the bodies and then the barriers. Any part of the stepper may
// read them. A body's motion changes only through the methods in motion.go, which void its
// predictions and list it for whoever follows it.
package world

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

type vec = formula.Vec

// World is the state of a step. Only its bodies carry anything to the next one.
type World struct {
	Settings
	Meter    *work.Meter
	Barriers []shape.Barrier
	Index    shape.Index // of Barriers

	bodies     []Body
	filters    []shape.Filter // by body
	now        float64
	redirected []int32
}

// Settings are the same for every step of a run.
type Settings struct {
	Duration  float64  // of a step
	Tolerance *float64 // nil gives each pair its default
	Lossy     bool     // energy can be lost or forces act, so packs may form
}

// Reset starts a run with so many bodies, which must then be set. It reuses the memory of the last.
func (w *World) Reset(settings Settings, bodies int, barriers []shape.Barrier, meter *work.Meter) {
	w.Settings, w.Barriers, w.Meter, w.redirected, w.now = settings, barriers, meter, w.redirected[:0], 0
	w.bodies, w.filters = Resized(w.bodies, bodies), Resized(w.filters, bodies)
	w.Index.Build(barriers, func(b *shape.Barrier) float64 { return w.PaddedRadius(b.Extent(), b.Radius) })
}

// Set gives a body its state at the start of the run. Its inverse mass must be 0 unless it is movable.
func (w *World) Set(i int, center vec, disc *formula.Disc, material shape.Material, filter shape.Filter, role Role) {
	b := &w.bodies[i]
	b.center, b.since, b.padded, b.material, b.version, b.role, b.listed = center, 0, 0, material, 0, role, false
	b.disc.Velocity, b.disc.Spin, b.disc.Radius, b.disc.InverseMass = disc.Velocity, disc.Spin, disc.Radius, disc.InverseMass
	w.filters[i] = filter
}

// Now returns the time since the start of the step.
func (w *World) Now() float64 { return w.now }

// Bodies returns all bodies, in play or not.
func (w *World) Bodies() []Body { return w.bodies }

// Len returns the number of bodies.
func (w *World) Len() int { return len(w.bodies) }

// Body returns a thing that is a body.
func (w *World) Body(thing int32) *Body { return &w.bodies[thing] }

// Filter returns a body's filter.
func (w *World) Filter(body int32) shape.Filter { return w.filters[body] }

// Barrier returns a thing that is not a body.
func (w *World) Barrier(thing int32) *shape.Barrier { return &w.Barriers[int(thing)-len(w.bodies)] }

// IsBody reports whether a thing is a body.
func (w *World) IsBody(thing int32) bool { return int(thing) < len(w.bodies) }

// IsMovable reports whether a thing is in play and can be pushed.
func (w *World) IsMovable(thing int32) bool {
	return w.IsBody(thing) && w.bodies[thing].role == Movable
}

// Disc returns what an impulse reads of a thing.
func (w *World) Disc(thing int32) formula.Disc {
	if w.IsBody(thing) {
		return w.bodies[thing].disc
	}
	return formula.Disc{}
}

// Velocity returns a thing's velocity.
func (w *World) Velocity(thing int32) vec {
	if w.IsBody(thing) {
		return w.bodies[thing].disc.Velocity
	}
	return vec{}
}
