package service

import "github.com/carom/carom/collision/scene"

// Surface is what a wall or a polygon does besides bouncing.
type Surface struct {
	// Steps only. A kick speed makes a bumper. After a new impact, however slow, the pair separates along
	// the normal at least as fast as the higher of its two kick speeds.
	KickSpeed *float64 `json:"kick_speed,omitzero" validate:"omitnil,gte=0,lte=1e50" default:"0"`
	// Steps only. The surface slides at this speed like a conveyor belt, and drags bodies by friction. It
	// runs from a wall's first end toward its second, or in the order of a polygon's points.
	BeltSpeed *float64 `json:"belt_speed,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
}

// Motion is how a wall or a polygon moves in a step. Contacts and casts see it standing still.
type Motion struct {
	// Steps only. The velocity of the whole shape along x.
	VX *float64 `json:"vx,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. The velocity of the whole shape along y.
	VY *float64 `json:"vy,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. The angular velocity about the pivot, in radians per unit of time. A positive spin turns
	// +x toward +y.
	Spin *float64 `json:"spin,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. The point that the shape turns about, in the scene's coordinates. It travels with the
	// shape. The default is midway between a wall's ends, or the mean of a polygon's points. An answer has
	// it only if the request did.
	Pivot *VectorInput `json:"pivot,omitzero"`
}

func (s Surface) apply(surface *scene.Surface) {
	override(&surface.KickSpeed, s.KickSpeed)
	override(&surface.BeltSpeed, s.BeltSpeed)
}

func (m Motion) apply(motion *scene.Motion) {
	override(&motion.Velocity.X, m.VX)
	override(&motion.Velocity.Y, m.VY)
	override(&motion.Spin, m.Spin)
	if m.Pivot != nil {
		motion.Pivot = new(m.Pivot.vec())
	}
}

// after returns m with its pivot, if it has one, where motion's has travelled.
func (m Motion) after(motion *scene.Motion) Motion {
	if m.Pivot != nil {
		m.Pivot = new(inputOf(*motion.Pivot))
	}
	echo(&m.VX, &m.VY, &m.Spin)
	return m
}

// moves reports whether any wall or polygon does, so that the answer to a step has them all.
func moves(world *scene.Scene) bool {
	for i := range world.Walls {
		if world.Walls[i].Moves() {
			return true
		}
	}
	for i := range world.Polygons {
		if world.Polygons[i].Moves() {
			return true
		}
	}
	return false
}
