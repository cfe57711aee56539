package service

import "github.com/carom/carom/collision"

// PairRequest holds two circles.
type PairRequest struct {
	// The first body. Normals point away from it.
	A *Body `json:"a" validate:"required"`
	// The second body. Normals point toward it.
	B *Body `json:"b" validate:"required"`
	Precision
}

// Precision is how near is near enough to touch.
type Precision struct {
	// Two things count as touching if their gap or overlap is no more than this length. The default for
	// each pair is 1e-9 times the sum of its radii, plus 1e-15 times its largest coordinate.
	Tolerance *float64 `json:"tolerance,omitzero" validate:"omitnil,gte=0,lte=1e50"`
}

// MaterialOverride replaces the restitution and friction that a pair would take from its members.
type MaterialOverride struct {
	// A coefficient of restitution to use in place of that of the bodies.
	Restitution *float64 `json:"restitution,omitzero" validate:"omitnil,gte=0,lte=1"`
	// A coefficient of friction to use in place of that of the bodies.
	Friction *float64 `json:"friction,omitzero" validate:"omitnil,gte=0,lte=1e50"`
}

// State is how two things lie. They are "touching" if their gap or overlap is within the tolerance,
// "separate" if the gap is wider, and "overlapping" if the overlap is deeper.
type State string

// The states, as answers spell them.
const (
	StateSeparate    State = "separate"
	StateTouching    State = "touching"
	StateOverlapping State = "overlapping"
)

func stateOf(state collision.State) State { return State(state.String()) }

func (r *PairRequest) physical() (a, b collision.Body, tolerance float64) {
	a, b = r.A.physical(), r.B.physical()
	if r.Tolerance != nil {
		return a, b, *r.Tolerance
	}
	return a, b, collision.DefaultTolerance(a, b)
}
