package service

import (
	"context"

	"github.com/carom/carom/collision"
)

// PointerRequest holds a ball and the path of a mouse or finger during one frame.
type PointerRequest struct {
	// The ball.
	Body *Body `json:"body" validate:"required"`
	// Where the pointer starts.
	From *VectorInput `json:"from" validate:"required"`
	// Where the pointer ends.
	To *VectorInput `json:"to" validate:"required"`
	// The time that the pointer takes from its start to its end.
	DT *float64 `json:"dt" validate:"required,gt=0,lte=1e50"`
	// The pointer's radius, which is 0 for a point and otherwise at least 1e-50.
	Radius float64 `json:"radius,omitzero" validate:"gte=0,zero_or_gte=1e-50,lte=1e50" default:"0"`
	MaterialOverride
	Precision
}

// PointerAnswer is what the pointer did to the ball.
type PointerAnswer struct {
	// Whether the pointer struck the ball.
	Hit bool `json:"hit"`
	// The pointer's velocity, (to − from)/dt.
	PointerVelocity Vector `json:"pointer_velocity"`
	// The ball with its velocity and spin after the strike. Its position is unchanged, so move it yourself.
	Body BodyState `json:"body"`
	// When and where the pointer struck. It is present only if hit is true.
	Impact *PointerImpact `json:"impact,omitzero"`
}

// PointerImpact is the strike of a pointer on a ball.
type PointerImpact struct {
	Moment
	// The impulse that the ball gains along the normal.
	Impulse float64 `json:"impulse"`
}

// Pointer strikes a ball with a mouse or finger.
func (s *Service) Pointer(_ context.Context, r *PointerRequest) (*PointerAnswer, error) {
	return checked(s, r, pointer)
}

func pointer(r *PointerRequest, answer *PointerAnswer) error {
	swipe := collision.Swipe{From: r.From.vec(), To: r.To.vec(), Duration: *r.DT, Radius: r.Radius}
	velocity := swipe.Velocity()
	if !inRange(velocity.X) || !inRange(velocity.Y) {
		return refuse("/dt", "dt is so short that the pointer's velocity, (to − from)/dt, is beyond ±1e50")
	}
	ball := r.Body.physical()
	opts := collision.NewStrikeOptions(swipe, ball)
	override(&opts.Tolerance, r.Tolerance)
	Material(r.MaterialOverride).apply(&opts.Restitution, &opts.Friction)

	blow := collision.Strike(swipe, ball, opts)
	*answer = PointerAnswer{Hit: blow.Hit, PointerVelocity: vectorOf(velocity)}
	r.Body.after(&blow.Ball, &answer.Body)
	if blow.Hit {
		answer.Impact = &PointerImpact{Moment: momentOf(&blow.Impact), Impulse: plain(blow.Impulse)}
	}
	if !answer.Body.postable() {
		return outOfRange("/body")
	}
	return nil
}
