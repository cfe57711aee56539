package scene

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// mover is a body on a straight stretch. It is brought up to date only when something hits it.
type mover struct {
	center vec     // at the time since
	since  float64 // when the stretch began
	girth  float64 // a radius beyond which it has no contact of any sort
	formula.Disc
	restitution, friction float64
	version               uint32 // of the stretch: a forecast for an older one is void
	role                  role
}

// role is a body's part in a step.
type role uint8

const (
	absent role = iota
	movable
	immovable
	sensor
	sink
)

func newMover(b *Body) mover {
	m := mover{
		center: b.Center, Disc: formula.Disc{Velocity: b.Velocity, Spin: b.Spin, Radius: b.Radius},
		restitution: b.Restitution, friction: b.Friction,
	}
	switch {
	case b.Inactive:
		m.role = absent
	case b.Kind == Sensor:
		m.role = sensor
	case b.Kind == Sink:
		m.role = sink
	case b.Immovable:
		m.role = immovable
	default:
		m.role, m.InverseMass = movable, 1/b.Mass
	}
	return m
}

func (m *mover) at(time float64) vec { return m.center.Add(m.Velocity.Scale(time - m.since)) }

// pose is what a step changes of a body.
type pose struct {
	center, velocity vec
	spin             float64
	inactive         bool
}

// inRange is false for NaN too.
func (m *mover) inRange() bool {
	return math.Abs(m.center.X) <= maxMagnitude && math.Abs(m.center.Y) <= maxMagnitude &&
		math.Abs(m.Velocity.X) <= maxMagnitude && math.Abs(m.Velocity.Y) <= maxMagnitude && math.Abs(m.Spin) <= maxMagnitude
}

// history is what the current step has found out about a movable body.
type history struct {
	struckAt float64 // the time of its latest blow
	creep    float64 // a closing speed that the solver left to it, and that is no impact
	streak   int32   // its blows in quick succession
	settles  uint8   // how often it was part of a jam

	moved    bool // it is in the round's list
	grounded bool // it stands on something immovable, perhaps through other bodies
	piled    bool // it is in a pile: gravity presses round surfaces together there
	backed   bool // a blow has come back to it from something immovable
	pinned   bool // an immovable is squeezing it
}

func (s *stepper) isBody(thing int32) bool { return int(thing) < len(s.movers) }

func (s *stepper) isMovable(thing int32) bool {
	return s.isBody(thing) && s.movers[thing].role == movable
}

func (s *stepper) barrier(thing int32) *barrier { return &s.barriers[int(thing)-len(s.movers)] }

func (s *stepper) disc(thing int32) *formula.Disc {
	if s.isBody(thing) {
		return &s.movers[thing].Disc
	}
	return &s.ground
}

// movables returns the ends of a link that can be pushed. If only one can, it comes twice.
func (s *stepper) movables(l link) (a, b int32) {
	a, b = l.ends()
	if !s.isMovable(b) {
		return a, a
	} else if !s.isMovable(a) {
		return b, b
	}
	return a, b
}

// material returns the restitution and friction of a pair.
func (s *stepper) material(l link) (restitution, friction float64) {
	a, b := l.ends()
	if s.isBody(b) {
		restitution, friction = s.movers[b].restitution, s.movers[b].friction
	} else {
		restitution, friction = s.barrier(b).restitution, s.barrier(b).friction
	}
	return min(restitution, s.movers[a].restitution), max(friction, s.movers[a].friction)
}
