package service

import "github.com/carom/carom/collision/scene"

// Surface is what a wall or a polygon does besides bouncing.
type Surface struct {
	// Steps only. This makes it a bumper: after a new impact, however slow, the pair parts along the
	// normal at no less than the higher of its two kick speeds.
	KickSpeed *float64 `json:"kick_speed,omitzero" validate:"omitnil,gte=0,lte=1e50" default:"0"`
	// Steps only. Its surface slides at this speed, from a wall's first end toward its second or in the
	// order of a polygon's points, and drags bodies by friction.
	BeltSpeed *float64 `json:"belt_speed,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
}

// Motion is how a wall or a polygon moves in a step. Contacts and casts see it standing still.
type Motion struct {
	// Steps only. It travels at this velocity along x.
	VX *float64 `json:"vx,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. It travels at this velocity along y.
	VY *float64 `json:"vy,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. It turns about its pivot by this many radians per unit of time, from +x toward +y.
	Spin *float64 `json:"spin,omitzero" validate:"omitnil,gte=-1e50,lte=1e50" default:"0"`
	// Steps only. It turns about this point of the scene, which travels with it. The default is midway
	// between a wall's ends, or the mean of a polygon's points, and is not echoed.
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

func (m Motion) moves() bool { return nonZero(m.VX) || nonZero(m.VY) || nonZero(m.Spin) }

func nonZero(x *float64) bool { return x != nil && *x != 0 }
