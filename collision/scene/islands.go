package scene

import (
	"cmp"
	"iter"
	"slices"
)

// islands groups sorted contacts that share movable bodies, and keeps their order within each group.
func (s *stepper) islands(contacts []contact) iter.Seq[[]contact] {
	return func(yield func([]contact) bool) {
		if len(contacts) > 1 {
			s.groupByIsland(contacts)
		}
		for start, end := 0, 0; start < len(contacts) && s.meter.Err() == nil; start = end {
			for end < len(contacts) && contacts[end].island == contacts[start].island {
				end++
			}
			if !yield(contacts[start:end:end]) {
				return
			}
		}
	}
}

// groupByIsland is union-find, with the lowest body of each island as its root.
func (s *stepper) groupByIsland(contacts []contact) {
	s.meter.Spend(islandCost * len(contacts))
	root := func(i int32) int32 {
		for ; s.roots[i] != i; i = s.roots[i] {
			s.roots[i] = s.roots[s.roots[i]]
		}
		return i
	}
	for i := range contacts {
		a, b := s.movables(contacts[i].link)
		s.roots[a], s.roots[b] = a, b
	}
	for i := range contacts {
		a, b := s.movables(contacts[i].link)
		a, b = root(a), root(b)
		s.roots[max(a, b)] = min(a, b)
	}
	for i := range contacts {
		a, _ := s.movables(contacts[i].link)
		contacts[i].island = root(a)
	}
	slices.SortFunc(contacts, func(c, d contact) int { return cmp.Or(cmp.Compare(c.island, d.island), cmp.Compare(c.link, d.link)) })
}
