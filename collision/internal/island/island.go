// Package island groups contacts that share movable bodies. It only reads the world.
package island

import (
	"iter"
	"slices"

	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Sets is a union-find over bodies, with the lowest body of each set as its root.
type Sets struct{ parents []int32 }

// Grow makes room for so many bodies. Each must be added before it is used.
func (s *Sets) Grow(bodies int) { s.parents = slices.Grow(s.parents[:0], bodies)[:bodies] }

// Reset makes a set of each of so many bodies.
func (s *Sets) Reset(bodies int) {
	s.Grow(bodies)
	for i := range s.parents {
		s.parents[i] = int32(i)
	}
}

// Add makes a set of one body.
func (s *Sets) Add(i int32) { s.parents[i] = i }

// Root returns the body that stands for the set of another.
func (s *Sets) Root(i int32) int32 {
	parents := s.parents
	root := parents[parents[i]] // that is nearly always the way, so the CPU guesses the test below
	for parents[root] != root {
		parents[root] = parents[parents[root]]
		root = parents[root]
	}
	parents[i] = root
	return root
}

// Join merges the sets of two bodies.
func (s *Sets) Join(a, b int32) {
	a, b = s.Root(a), s.Root(b)
	s.parents[max(a, b)] = min(a, b)
}

// Finder finds islands, and keeps its memory.
type Finder struct {
	sets   Sets
	keys   []world.Link // a contact's root and its place
	sorter world.LinkSorter
	copied []world.Contact
}

// Group reorders contacts, and yields each island until the meter stops. Islands come in the order
// of their lowest bodies, and contacts keep their order within one.
func (f *Finder) Group(w *world.World, contacts []world.Contact) iter.Seq[[]world.Contact] {
	return func(yield func([]world.Contact) bool) {
		if len(contacts) == 1 {
			yield(contacts)
			return
		}
		keys := f.sort(w, contacts)
		for start, end := 0, 0; start < len(contacts) && w.Meter.Err() == nil; start = end {
			for end < len(contacts) && keys[end].First() == keys[start].First() {
				end++
			}
			if !yield(contacts[start:end:end]) {
				return
			}
		}
	}
}

func (f *Finder) sort(w *world.World, contacts []world.Contact) []world.Link {
	w.Meter.Spend(work.Island * len(contacts))
	f.sets.Grow(w.Len())
	for i := range contacts {
		a, b := w.Pairs.Movables(contacts[i].Link)
		f.sets.Add(a)
		f.sets.Add(b)
	}
	for i := range contacts {
		f.sets.Join(w.Pairs.Movables(contacts[i].Link))
	}
	f.keys = f.keys[:0]
	f.copied = append(f.copied[:0], contacts...)
	for i := range contacts {
		a := w.Pairs.Movable(contacts[i].Link)
		f.keys = append(f.keys, world.LinkOf(f.sets.Root(a), int32(i)))
	}
	keys := f.sorter.Sort(f.keys, w.Len())
	for i, key := range keys {
		contacts[i] = f.copied[key.Second()]
	}
	return keys
}
