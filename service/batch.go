package service

import (
	"context"
	"strconv"
)

// Batch holds many requests for one route. One bad pair fails them all.
type Batch[Request any] struct {
	// The requests, each with its own options. At most 100,000, unless the server sets another limit.
	// Required, unless pair_table is given.
	Pairs []Request `json:"pairs,omitzero" validate:"required_without=PairTable"`
	// The requests as a table, in place of pairs.
	PairTable *PairTable `json:"pair_table,omitzero"`
	Projection
}

// Results holds the answers to a batch.
type Results[Answer any] struct {
	// For each pair in order, what the single route answers.
	Results []Answer `json:"results"`
	// The results, if answer_columns asked for them as a table.
	Table *Table `json:"table,omitzero"`
}

// DetectBatch is [Service.Detect] for many pairs.
func (s *Service) DetectBatch(_ context.Context, r *Batch[PairRequest]) (*Results[DetectAnswer], error) {
	return checked(s, r, each(detect))
}

// ContactBatch is [Service.Contact] for many pairs.
func (s *Service) ContactBatch(_ context.Context, r *Batch[PairRequest]) (*Results[ContactAnswer], error) {
	return checked(s, r, each(contact))
}

// ResolveBatch is [Service.Resolve] for many pairs.
func (s *Service) ResolveBatch(_ context.Context, r *Batch[ResolveRequest]) (*Results[ResolveAnswer], error) {
	return checked(s, r, each(resolve))
}

// TimeOfImpactBatch is [Service.TimeOfImpact] for many pairs.
func (s *Service) TimeOfImpactBatch(_ context.Context, r *Batch[TimeOfImpactRequest]) (*Results[TimeOfImpactAnswer], error) {
	return checked(s, r, each(timeOfImpact))
}

// each turns an operation on a pair into one on a batch.
func each[Request, Answer any](run func(*Request, *Answer) error) func(*Batch[Request], *Results[Answer]) error {
	return func(batch *Batch[Request], answer *Results[Answer]) error {
		answer.Results = make([]Answer, len(batch.Pairs))
		for i := range batch.Pairs {
			if err := run(&batch.Pairs[i], &answer.Results[i]); err != nil {
				return within("/pairs/"+strconv.Itoa(i), err)
			}
		}
		return nil
	}
}
