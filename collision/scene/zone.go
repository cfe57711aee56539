package scene

import (
	"math"

	"github.com/carom/carom/collision"
)

// Zone is a force field in a step. It acts on each movable solid whose centre is in it, its edge
// included, and whose category is in its Mask. Start from [NewZone].
//
// Accelerations add up. A zone acts for the time that a body is in it, however fast the body is.
type Zone struct {
	Center collision.Vec
	Radius float64 // +Inf is everywhere
	Mask   uint32

	Acceleration collision.Vec
	Pull         float64 // an acceleration toward Center, and 0 at it
	// InverseSquare divides Pull by the square of the distance, which counts as no less than the body's radius.
	InverseSquare bool

	// If not nil, these are used in place of the body's. Of zones that overlap, the last one wins.
	Damping, Deceleration *float64
}

// NewZone returns a zone that holds every body, and does nothing yet.
func NewZone() Zone { return Zone{Radius: math.Inf(1), Mask: math.MaxUint32} }
