package contact

import (
	"iter"
	"maps"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// SumReactions says whether the table is to sum, in each step of the run, the impulses that each immovable thing takes.
func (t *Table) SumReactions(wanted bool) {
	t.reactions = nil
	if wanted {
		t.reactions = map[int32]formula.Vec{}
	}
}

// SumsReactions reports whether it does.
func (t *Table) SumsReactions() bool { return t.reactions != nil }

// React adds an impulse that a pair's body gives to its other end, if that is immovable.
func (t *Table) React(l world.Link, impulse formula.Vec) {
	if t.reactions == nil || impulse == (formula.Vec{}) {
		return
	}
	if first, second := t.w.Pairs.Movables(l); first == second {
		thing := t.w.Pairs.Immovable(l)
		t.reactions[thing] = t.reactions[thing].Add(impulse)
	}
}

// ReactOnSecond is React for an impulse that a pair's first end gives to its second.
func (t *Table) ReactOnSecond(l world.Link, impulse formula.Vec) {
	if !t.w.IsMovable(l.First()) {
		impulse = impulse.Scale(-1)
	}
	t.React(l, impulse)
}

// Reactions yields each thing that has taken any impulse in the step, with their sum. A figure goes by its first barrier.
func (t *Table) Reactions() iter.Seq2[int32, formula.Vec] { return maps.All(t.reactions) }
