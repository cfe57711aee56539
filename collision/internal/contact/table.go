// Package contact holds the table of a step's pairs, in which each is apart, bouncing, lasting or passing.
//
// The table is filled once, from the contacts that the step starts with. The solver, the impacts and the limit on
// drivers read a pair's state from it and report to it. It alone decides which impulses are events.
// It only reads the world.
package contact

import (
	"math"
	"sort"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// State is what has become of a pair in a step. It only ever rises.
type State uint8

const (
	// Apart is a pair that is not in contact. Its first touch is an exact impact, and an event.
	Apart State = iota
	// Bouncing is a pair that has met and rebounded. Each bounce is an event.
	Bouncing
	// Lasting is a pair that stays in contact. The solver holds it up, and that is no event.
	Lasting
	// Passing is a driver that passes over a body, for want of room. Nothing holds them apart.
	Passing
)

// Pair is a row of the table.
type Pair struct {
	world.Link
	Gap    float64 // when it joined the table, got its spring or was handed in
	Size   float64 // the radius that its gap is judged by
	Spring int32   // its slot in the solver, or NoSpring
	State  State
	Mutual bool // both ends can be pushed

	solved  bool    // the solver had it at the end of the step
	load    Load    // then
	since   float64 // when it came into contact: never, a time in the step, or beforeStep
	impulse float64 // that the solver has given to a pair which started apart
}

// NoSpring is the slot of a pair that has none.
const NoSpring = -1

var never, beforeStep = math.Inf(1), math.Inf(-1)

// Lasts reports whether the pair has been in contact in this step, for longer than a bounce.
func (p *Pair) Lasts() bool { return p.since != never }

func (p *Pair) rise(state State) { p.State = max(p.State, state) }

func (p *Pair) lastSince(time float64) {
	p.rise(Lasting)
	p.since = time
}

// Row is the number of a Pair in the table. It stays the same for the whole step.
type Row int32

// Table holds the pairs of a step. A pair that has no row is apart.
type Table struct {
	w        *world.World
	clusters *cluster.Set
	events   *eventlog.Log

	pairs  []Pair
	starts []Row              // by body: the first of its rows among those that Fill added
	others map[world.Link]Row // all other rows
	passes bool               // some pair is passing

	crowd     crowd
	apart     []Row // at the end of the step
	landings  []landing
	reactions map[int32]formula.Vec // by immovable thing; nil unless they are wanted
}

// Reset starts a run.
func (t *Table) Reset(w *world.World, clusters *cluster.Set, events *eventlog.Log) {
	t.w = w
	t.clusters = clusters
	t.events = events
	if t.others == nil {
		t.others = map[world.Link]Row{}
	}
}

// Clear starts a step, with every pair apart.
func (t *Table) Clear() {
	t.pairs = t.pairs[:0]
	t.starts = t.starts[:0]
	t.landings = t.landings[:0]
	t.passes = false
	t.crowd.pressed = false
	clear(t.others)
	clear(t.reactions)
}

// Fill adds the contacts that the flights of a step start with, given in order.
func (t *Table) Fill(contacts []world.Contact) {
	if len(contacts) == 0 {
		return
	}
	first := len(t.pairs)
	t.pairs = append(t.pairs, make([]Pair, len(contacts))...)
	pairs := t.pairs[first:]
	for i := range contacts {
		c, p := &contacts[i], &pairs[i]
		p.Link = c.Link // field by field, which takes a fraction of the time of a literal
		p.Gap = c.Gap
		p.Size = c.Size
		p.Mutual = c.Mutual
		p.Spring = NoSpring
		p.since = never
	}
	t.index(pairs, Row(first))
	t.crowd.count(t.w, pairs)
	for i := range contacts {
		if t.startsInContact(&contacts[i]) {
			pairs[i].lastSince(beforeStep)
		}
	}
}

// index notes where each body's pairs are, given those in the rows from one on.
func (t *Table) index(pairs []Pair, first Row) {
	starts := world.Cleared(t.starts, t.w.Len()+1)
	for i := range pairs {
		starts[pairs[i].First()+1]++
	}
	for body, count := range starts {
		first += count
		starts[body] = first
	}
	t.starts = starts
}

// Filled returns the rows that Fill added, from the first to before the end. They are in the order of their links.
func (t *Table) Filled() (first, end Row) {
	if len(t.starts) == 0 {
		return 0, 0
	}
	return t.starts[0], t.starts[len(t.starts)-1]
}

// At returns a row's pair, which is good until a row is added.
func (t *Table) At(row Row) *Pair { return &t.pairs[row] }

// Find returns a pair's row, if it has one.
func (t *Table) Find(l world.Link) (row Row, found bool) {
	if len(t.starts) > 0 {
		start := t.starts[l.First()]
		end := t.starts[l.First()+1]
		at := sort.Search(int(end-start), func(i int) bool { return t.pairs[start+Row(i)].Link >= l })
		if row := start + Row(at); row < end && t.pairs[row].Link == l {
			return row, true
		}
	}
	row, found = t.others[l]
	return row, found
}

// Row returns a pair's row, and adds one if it has none.
func (t *Table) Row(l world.Link) Row {
	if row, found := t.Find(l); found {
		return row
	}
	return t.add(l)
}

func (t *Table) add(l world.Link) Row {
	row := Row(len(t.pairs))
	t.pairs = append(t.pairs, Pair{Link: l, Size: t.w.Pairs.Size(l), Spring: NoSpring, since: never})
	t.others[l] = row
	return row
}

// Measure is Row for a pair whose gap is to be measured now.
func (t *Table) Measure(l world.Link) Row {
	var c world.Contact
	t.w.Pairs.Measure(&c, l)
	row := t.Row(l)
	p := &t.pairs[row]
	p.Gap = c.Gap
	p.Mutual = c.Mutual
	return row
}

// Lasts is that of a pair's row, if it has one.
func (t *Table) Lasts(l world.Link) bool {
	row, found := t.Find(l)
	return found && t.pairs[row].Lasts()
}

// Spring returns the slot of a pair's spring, or NoSpring.
func (t *Table) Spring(l world.Link) int32 {
	if row, found := t.Find(l); found {
		return t.pairs[row].Spring
	}
	return NoSpring
}

// LetPass lets a driver pass over a body for the rest of the step, with all the barriers of its figure.
func (t *Table) LetPass(l world.Link) {
	named := t.w.Pairs.Named(l)
	row := t.Row(named)
	t.pairs[row].rise(Passing)
	t.others[named] = row // where Passes looks, since Fill may yet give the pair another
	t.passes = true
	t.Crush(l)
}

// Crush reports that a driver is deep in a body, whether or not it passes.
func (t *Table) Crush(l world.Link) { t.events.Crush(l) }

// Passes reports whether a pair is passing.
func (t *Table) Passes(l world.Link) bool { return t.passes && t.isPassing(l) }

func (t *Table) isPassing(l world.Link) bool {
	row, found := t.others[t.w.Pairs.Named(l)]
	return found && t.pairs[row].State == Passing
}
