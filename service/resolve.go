package service

import (
	"context"

	"github.com/carom/carom/collision"
)

// ResolveRequest holds two circles and the options for their collision response.
type ResolveRequest struct {
	PairRequest
	MaterialOverride
	// The fraction of the overlap to undo by moving the bodies apart.
	Correction *float64 `json:"correction,omitzero" validate:"omitnil,gte=0,lte=1" default:"1"`
	// The depth of overlap that is left uncorrected.
	Slop float64 `json:"slop,omitzero" validate:"gte=0,lte=1e50" default:"0"`
}

// ResolveAnswer is the contact before the response, and the bodies after it.
type ResolveAnswer struct {
	DetectAnswer
	Manifold
	// The impulse that B gains along the normal and A loses. It is 0 unless they collide and approach.
	Impulse float64 `json:"impulse"`
	// The impulse that B gains along the tangent (−normal.y, normal.x) and A loses.
	FrictionImpulse float64 `json:"friction_impulse"`
	// Body A after the response.
	A BodyState `json:"a"`
	// Body B after the response.
	B BodyState `json:"b"`
}

// Resolve separates two circles and bounces them.
func (s *Service) Resolve(_ context.Context, r *ResolveRequest) (*ResolveAnswer, error) {
	return checked(s, r, resolve)
}

func resolve(r *ResolveRequest, answer *ResolveAnswer) error {
	a, b := r.A.physical(), r.B.physical()
	opts := collision.NewResolveOptions(a, b)
	override(&opts.Tolerance, r.Tolerance)
	Material(r.MaterialOverride).apply(&opts.Restitution, &opts.Friction)
	override(&opts.Correction, r.Correction)
	opts.Slop = r.Slop

	response := collision.Resolve(a, b, opts)
	answer.DetectAnswer, answer.Manifold = detectionOf(response.Contact.State), manifoldOf(&response.Contact)
	answer.Impulse, answer.FrictionImpulse = plain(response.Impulse), plain(response.FrictionImpulse)
	r.A.after(&response.A, &answer.A)
	r.B.after(&response.B, &answer.B)
	return checkPostable(&answer.A, &answer.B)
}
