package overlap

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// remainder is the part of an overlap that is left for later steps.
type remainder struct {
	world.Link
	depth float64
}

// ease notes what is to be left of the overlaps that a step starts with, given in order.
func (s *Separator) ease(contacts []world.Contact) {
	s.remainders = s.remainders[:0]
	for i := 0; i < len(contacts) && !math.IsInf(s.pace, 1); i++ {
		if c := &contacts[i]; c.State == formula.Overlapping && -c.Gap > s.pace {
			s.remainders = append(s.remainders, remainder{c.Link, -c.Gap - s.pace})
		}
	}
}

// excess returns how much of a contact's depth is to be undone in this step.
func (s *Separator) excess(c *world.Contact) float64 {
	if len(s.remainders) == 0 {
		return -c.Gap
	}
	byLink := func(r remainder, l world.Link) int { return cmp.Compare(r.Link, l) }
	at, found := slices.BinarySearchFunc(s.remainders, c.Link, byLink)
	if !found {
		return -c.Gap
	}
	return -c.Gap - s.remainders[at].depth
}
