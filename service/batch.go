package service

import "context"

// Batch holds many requests for one route. If one pair is invalid, the whole batch is refused.
type Batch[Request any] struct {
	// The pairs, each with its own options. This list is required unless pair_table is given. There may be
	// at most 100,000, unless the server sets another limit.
	Pairs []Request `json:"pairs,omitzero" validate:"required_without=PairTable"`
	// The pairs as a table, in place of the list.
	PairTable *PairTable `json:"pair_table,omitzero"`
	Projection
}

// Results holds the answers to a batch.
type Results[Answer any] struct {
	// One result for each pair, in order. Each is what the route for a single pair would answer.
	Results []Answer `json:"results"`
	// The results as a table. It is present if the request has answer_columns, and the list is then empty.
	Table *Table `json:"table,omitzero"`
}

// DetectBatch is [Service.Detect] for many pairs.
func (s *Service) DetectBatch(_ context.Context, r *Batch[PairRequest]) (*Results[DetectAnswer], error) {
	return checked(s, r, each(&s.limits, detect))
}

// ContactBatch is [Service.Contact] for many pairs.
func (s *Service) ContactBatch(_ context.Context, r *Batch[PairRequest]) (*Results[ContactAnswer], error) {
	return checked(s, r, each(&s.limits, contact))
}

// ResolveBatch is [Service.Resolve] for many pairs.
func (s *Service) ResolveBatch(_ context.Context, r *Batch[ResolveRequest]) (*Results[ResolveAnswer], error) {
	return checked(s, r, each(&s.limits, resolve))
}

// TimeOfImpactBatch is [Service.TimeOfImpact] for many pairs.
func (s *Service) TimeOfImpactBatch(_ context.Context, r *Batch[TimeOfImpactRequest]) (*Results[TimeOfImpactAnswer], error) {
	return checked(s, r, each(&s.limits, timeOfImpact(room[Impact](len(r.AnswerColumns) > 0))))
}

// each turns an operation on a pair into one on a batch.
func each[Request, Answer any](limits *Limits, run func(*Request, *Answer) error) func(*Batch[Request], *Results[Answer]) error {
	return func(batch *Batch[Request], answer *Results[Answer]) error {
		pairs, err := batch.input(limits)
		if err != nil {
			return err
		}
		results, err := newOutput[Answer](batch.AnswerColumns)
		if err != nil {
			return err
		}
		answer.Results, answer.Table, err = results.collect(pairs.length, limits, func(i int, result *Answer) error {
			if err := run(pairs.at(i), result); err != nil {
				return pairs.locate(i, err)
			}
			if !results.packed() {
				pairs.detach()
			}
			return nil
		})
		return err
	}
}

func (b *Batch[Request]) input(limits *Limits) (*input[Request], error) {
	if t := b.PairTable; t != nil {
		return tableInput(b.Pairs, &t.Table, t.Defaults, "/pair_table", limits)
	}
	return listInput(b.Pairs, "/pairs"), nil
}
