package rest

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/world"
)

// support is a loaded contact of a pile with something immovable.
type support struct {
	world.Link
	pile  *pile
	force float64
}

// React gives the momentum that End has taken from each pile to its supports, in proportion to their loads.
// Only their friction can have held it.
func (s *Piles) React(table *contact.Table) {
	if len(s.piles) == 0 {
		return
	}
	s.supports = s.supports[:0]
	for l, load := range table.Loads {
		if body, other := s.w.Pairs.Movables(l); body == other {
			s.supports = append(s.supports, support{l, s.pileOf(body), load.Normal / s.clusters.InverseMass(body)})
		}
	}
	slices.SortFunc(s.supports, func(p, q support) int { return cmp.Compare(p.Link, q.Link) }) // for the same sums in every call
	for _, r := range s.supports {
		r.pile.supported += r.force
	}
	for _, r := range s.supports {
		table.React(r.Link, r.pile.momentum.Scale(r.force/r.pile.supported))
	}
}
