package scene

import (
	"cmp"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// discInertia is a solid disc's moment of inertia over mass·radius², which an Inertia of 0 stands for.
const discInertia = 0.5

// setBodies puts the bodies into a world.
func (s *Scene) setBodies(w *world.World) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		var disc formula.Disc // field by field, which takes a fraction of the time of a literal
		disc.Velocity = b.Velocity
		disc.Spin = b.Spin
		disc.Radius = b.Radius
		disc.Inertia = formula.Inertia(b.Inertia, b.FixedSpin)
		if b.movable() {
			disc.InverseMass = 1 / b.Mass
		}
		material := shape.Material{Restitution: b.Restitution, Friction: b.Friction}
		w.Set(i, b.Center, &disc, material, shape.Filter(b.Filter), b.role())
		if b.hasAngle() || b.Fragile || b.KickSpeed > 0 || w.OnCloth {
			ball := world.Ball{Roll: b.Roll, Inertia: cmp.Or(b.Inertia, discInertia)}
			w.SetTraits(i, world.Traits{Angle: b.Angle, Kick: b.KickSpeed, Fragile: b.Fragile && b.Kind == Solid, Ball: ball})
		}
		if b.Group != 0 {
			w.Ties.SetGroup(i, b.Group)
		}
		if leader, ok := b.Follows.Index(); ok && !b.Inactive {
			w.Ties.SetLeader(i, leader)
		}
		w.Lossy = w.Lossy || b.isLossy()
	}
}

// setForces puts the bodies' own forces, and their attraction, into a field.
func (s *Scene) setForces(field *forces.Field, attraction float64) {
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.hasForces() {
			b.applyOwnForces(field.Own(i))
		}
	}
	if attraction > 0 {
		field.Attract(attraction, func(body int) float64 { return s.Bodies[body].Mass })
	}
}

// heaviest returns the largest mass of a body that is not immovable. Inactive bodies count, so that the
// result is the same whether the steps are taken in one call or in several.
func (s *Scene) heaviest() (mass float64) {
	for i := range s.Bodies {
		if b := &s.Bodies[i]; !b.Immovable && b.Mass > mass {
			mass = b.Mass
		}
	}
	return mass
}

// isLossy reports whether a body can take energy away or press others together, so that they may crowd.
func (b *Body) isLossy() bool {
	drives := b.fixed() && b.Velocity != vec{}
	return b.Restitution < 1 || b.Friction > 0 || b.hasForces() || drives
}

func (b *Body) hasAngle() bool { return b.HasAngle || b.Angle != 0 }

func (b *Body) hasForces() bool {
	return b.HasDamping || b.HasDeceleration || b.Damping > 0 || b.Deceleration > 0 || b.MaxSpeed > 0 || b.Acceleration != vec{}
}

// applyOwnForces adds the body's acceleration to the scene's forces, and puts its drag in place of theirs.
func (b *Body) applyOwnForces(own *forces.Own) {
	own.Acceleration = own.Acceleration.Add(b.Acceleration)
	own.MaxSpeed = b.MaxSpeed
	if b.HasDamping || b.Damping > 0 {
		own.Damping = b.Damping
	}
	if b.HasDeceleration || b.Deceleration > 0 {
		own.Deceleration = b.Deceleration
	}
}

func (s *Scene) zones() []forces.Zone {
	zones := make([]forces.Zone, len(s.Zones))
	for i := range zones {
		zones[i] = forces.Zone(s.Zones[i])
	}
	return zones
}

// isLossy reports whether the options, the zones or the joints can press bodies together.
func (s *Scene) isLossy(opts *StepOptions) bool {
	hasForces := opts.Gravity != vec{} || opts.Damping > 0 || opts.Deceleration > 0 || opts.Skid > 0 || opts.Attraction > 0
	return hasForces || opts.BounceThreshold != nil || len(s.Zones)+len(s.Joints) > 0
}

func (b *Body) role() world.Role {
	switch {
	case b.Inactive:
		return world.Absent
	case b.Kind == Sensor:
		return world.Sensor
	case b.Kind == Sink:
		return world.Sink
	case b.Immovable:
		return world.Immovable
	default:
		return world.Movable
	}
}

func (s *Scene) settings(opts *StepOptions) world.Settings {
	return world.Settings{
		Torus:     s.torus(),
		Tolerance: s.Tolerance,
		Rules:     shape.Rules{Restitution: shape.Rule(opts.RestitutionRule), Friction: shape.Rule(opts.FrictionRule)},
		Lossy:     s.isLossy(opts),
		OnCloth:   opts.Skid > 0,
	}
}

func (o *StepOptions) commonForces() forces.Own {
	return forces.Own{Acceleration: o.Gravity, Damping: o.Damping, Deceleration: o.Deceleration, Skid: o.Skid}
}
