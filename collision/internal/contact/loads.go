package contact

import "github.com/carom/carom/collision/internal/world"

// Load is what a contact bore at the end of the step, as the acceleration that it gave to its pair.
type Load struct{ Normal, Tangent float64 }

// HandIn notes the gap and the load with which the solver leaves a pair at the end of the step.
func (t *Table) HandIn(row Row, gap float64, load Load) {
	p := &t.pairs[row]
	p.solved = true
	p.Gap = gap
	p.load = load
}

// Loads yields the pairs that bore a load at the end of the step, in no useful order.
func (t *Table) Loads(yield func(world.Link, Load) bool) {
	for i := range t.pairs {
		if p := &t.pairs[i]; p.load.Normal != 0 && !yield(p.Link, p.load) {
			return
		}
	}
}

// Loaded is Loads without the loads.
func (t *Table) Loaded(yield func(world.Link) bool) {
	t.Loads(func(l world.Link, _ Load) bool { return yield(l) })
}
