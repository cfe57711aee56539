package service

import (
	"math"

	"github.com/carom/carom/collision/scene"
)

// Joint holds the distance between the centres of two solid bodies, or between a centre and a fixed point. It
// needs b, or x and y; and length, min_length or max_length. Joined bodies still collide, unless they share a
// group. A joint with an inactive end does nothing.
type Joint struct {
	// The index of a solid body.
	A *Whole `json:"a" validate:"required,whole,gte=0,lte=1e15"`
	// The index of another solid body. An immovable one is an anchor, which may move.
	B *Whole `json:"b,omitzero" validate:"omitnil,whole,gte=0,lte=1e15"`
	// The x coordinate of a fixed point, in place of b.
	X *float64 `json:"x,omitzero" validate:"omitnil,gte=-1e50,lte=1e50"`
	// The y coordinate of that point.
	Y *float64 `json:"y,omitzero" validate:"omitnil,gte=-1e50,lte=1e50"`
	// The length of a rod. It stands in place of min_length and max_length.
	Length *float64 `json:"length,omitzero" validate:"omitnil,gt=0,gte=1e-50,lte=1e50"`
	// The least distance. By default there is none.
	MinLength *float64 `json:"min_length,omitzero" validate:"omitnil,gte=0,zero_or_gte=1e-50,lte=1e50"`
	// The greatest distance. By default there is none. A rope has only this.
	MaxLength *float64 `json:"max_length,omitzero" validate:"omitnil,gt=0,gte=1e-50,lte=1e50"`
	// Makes the joint a spring, with this force for each unit of distance beyond its range. By default it is rigid.
	Stiffness *float64 `json:"stiffness,omitzero" validate:"omitnil,gt=0,gte=1e-50,lte=1e50"`
	// With stiffness, the force for each unit of speed along the joint, while it is beyond its range.
	Damping float64 `json:"damping,omitzero" validate:"gte=0,lte=1e50" default:"0"`
}

func (j *Joint) physical(bodies []scene.Body) (scene.Joint, error) {
	joint := scene.Joint{A: int(*j.A), B: -1, MaxLength: math.Inf(1), Damping: j.Damping}
	if err := j.checkEnds(bodies); err != nil {
		return joint, err
	}
	overrideWhole(&joint.B, j.B)
	override(&joint.Point.X, j.X)
	override(&joint.Point.Y, j.Y)
	override(&joint.MinLength, j.Length)
	override(&joint.MaxLength, j.Length)
	override(&joint.MinLength, j.MinLength)
	override(&joint.MaxLength, j.MaxLength)
	override(&joint.Stiffness, j.Stiffness)
	switch ranged := j.MinLength != nil || j.MaxLength != nil; {
	case j.Length == nil && !ranged:
		return joint, refuse("/length", "length is required, unless there is a min_length or a max_length")
	case j.Length != nil && ranged:
		return joint, refuse("/length", "length stands in place of min_length and max_length; give it or them")
	case joint.MinLength > joint.MaxLength:
		return joint, refuse("/min_length", "min_length must be at most max_length, which is %s, not %s", formatNumber(joint.MaxLength), formatNumber(joint.MinLength))
	case j.Damping > 0 && j.Stiffness == nil:
		return joint, refuse("/damping", "only a spring has damping; give a stiffness, or leave damping out")
	default:
		return joint, nil
	}
}

func (j *Joint) checkEnds(bodies []scene.Body) error {
	switch {
	case j.B != nil && (j.X != nil || j.Y != nil):
		return refuse("/b", "b stands in place of x and y; give one or the other")
	case j.B == nil && j.X == nil && j.Y == nil:
		return refuse("/b", "b is required, unless x and y give a fixed point")
	case j.B == nil && j.X == nil:
		return refuse("/x", "x is required with y")
	case j.B == nil && j.Y == nil:
		return refuse("/y", "y is required with x")
	case j.B != nil && *j.B == *j.A:
		return refuse("/b", "a body cannot be joined to itself")
	}
	if err := checkSolid("/a", *j.A, bodies); err != nil || j.B == nil {
		return err
	}
	return checkSolid("/b", *j.B, bodies)
}

func checkSolid(pointer string, index Whole, bodies []scene.Body) error {
	if index >= Whole(len(bodies)) {
		return notABody(pointer, index, len(bodies))
	} else if bodies[int(index)].Kind != scene.Solid {
		return refuse(pointer, "a joint needs solid bodies, but body %d is a sensor or a sink; to carry one along, use follows", int(index))
	}
	return nil
}

func tensionsOf(forces []float64) []float64 {
	tensions := make([]float64, len(forces))
	for i, force := range forces {
		tensions[i] = plain(max(-math.MaxFloat64, min(math.MaxFloat64, force))) // an impulse in a step that is all but instant
	}
	return tensions
}
