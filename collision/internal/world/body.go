package world

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
)

// Body is a circle in flight, which is straight unless it has a [Curve]. It is brought up to date only when its motion changes.
type Body struct {
	center   vec     // at the time since
	since    float64 // when the flight began
	padded   float64
	disc     formula.Disc
	material shape.Material
	version  uint32
	role     Role
	listed   bool // it is among the redirected
	captured bool
}

// Role is a body's part in a step.
type Role uint8

// The roles.
const (
	Absent Role = iota // out of play
	Movable
	Immovable
	Sensor
	Sink
)

// At returns the centre at a time of a straight flight.
func (b *Body) At(time float64) vec { return b.center.Add(b.disc.Velocity.Scale(time - b.since)) }

// Origin returns the centre at the start of the flight.
func (b *Body) Origin() vec { return b.center }

// Since returns when the flight began.
func (b *Body) Since() float64 { return b.since }

// Velocity returns the velocity at the start of the flight.
func (b *Body) Velocity() vec { return b.disc.Velocity }

// Spin returns the spin of the flight.
func (b *Body) Spin() float64 { return b.disc.Spin }

// Radius returns the radius.
func (b *Body) Radius() float64 { return b.disc.Radius }

// Padded returns a radius beyond which the body has no contact of any sort. See [World.Pad].
func (b *Body) Padded() float64 { return b.padded }

// InverseMass returns 0 for a body that cannot be pushed.
func (b *Body) InverseMass() float64 { return b.disc.InverseMass }

// Disc returns what an impulse reads of the body. It must not be changed.
func (b *Body) Disc() *formula.Disc { return &b.disc }

// Material returns the body's own.
func (b *Body) Material() shape.Material { return b.material }

// Role returns the body's part in the step.
func (b *Body) Role() Role { return b.role }

// Version numbers the flight. A prediction for an older one is void.
func (b *Body) Version() uint32 { return b.version }
