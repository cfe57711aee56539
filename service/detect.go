package service

import (
	"context"

	"github.com/carom/carom/collision"
)

// DetectAnswer says whether two circles collide.
type DetectAnswer struct {
	// Whether the circles touch or overlap.
	Colliding bool `json:"colliding"`
	// How the circles lie at the positions in the request.
	State State `json:"state"`
}

// Detect says whether two circles collide.
func (s *Service) Detect(_ context.Context, r *PairRequest) (*DetectAnswer, error) {
	return checked(s, r, detect)
}

func detect(r *PairRequest, answer *DetectAnswer) error {
	*answer = detectionOf(collision.Detect(r.physical()))
	return nil
}

func detectionOf(state collision.State) DetectAnswer {
	return DetectAnswer{Colliding: state.Colliding(), State: stateOf(state)}
}
