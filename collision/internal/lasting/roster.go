package lasting

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// member is a body as the sweeps see it. Its inverse mass is the one that Support gives it.
type member struct {
	formula.Disc
	center vec
	slot   int32 // its place in the roster
}

// account is the rest of what is known of a member.
type account struct {
	body        int32
	first, wall int32 // its first row with a body and with a barrier, plus 1
	movable     bool
	law         forces.Law // for a substep
	start       vec        // its centre when it joined
	angle       float64    // the same
	arrival     vec        // its velocity before the present edge
	arrivalSpin float64
	gain        float64 // the energy that the edges have added, for each unit of mass
}

// ground is the slot of the member that stands for every barrier whose surface is still. Each row with
// another barrier has a member of its own outside the roster, which gives the same slot.
const ground = 0

// rows is a list of rows with their pairings.
type rows struct {
	all   []row
	pairs []pairing
}

func (r *rows) reserve(count int) {
	r.all, r.pairs = slices.Grow(r.all, count), slices.Grow(r.pairs, count)
}

// place is where a row is.
type place struct {
	barrier bool
	index   int32
}

func (p place) in(r *roster) (*row, *pairing) {
	list := &r.bodies
	if p.barrier {
		list = &r.barriers
	}
	return &list.all[p.index], &list.pairs[p.index]
}

// roster holds the members of a step, and their rows.
type roster struct {
	w       *world.World
	support *Support

	members  []member // rows point into it, so it has room for every body before the first row is made
	accounts []account
	slots    []int32 // by body: its member, or 0

	// Rows with barriers come last in each sweep, so that they are the ones left satisfied.
	bodies, barriers rows
	hard             []place // the rows that were not made as springs

	colours []uint32 // by member
	order   []world.Link
	sorter  world.LinkSorter
}

func (r *roster) reset(w *world.World, support *Support) {
	r.w, r.support, r.slots, r.accounts = w, support, world.Cleared(r.slots, w.Len()), r.accounts[:0]
}

func (r *roster) lists() [2]*rows { return [2]*rows{&r.bodies, &r.barriers} }

func (r *roster) clear() {
	for i := 1; i < len(r.accounts); i++ {
		r.slots[r.accounts[i].body] = 0
	}
	r.members, r.accounts = append(r.members[:0], member{}), append(r.accounts[:0], account{})
	r.hard = r.hard[:0]
	for _, list := range r.lists() {
		list.all, list.pairs = list.all[:0], list.pairs[:0]
	}
}

func (r *roster) hasMembers() bool { return len(r.members) > 1 }

// Moves reports whether a thing is a movable body that is moved in substeps.
func (r *roster) Moves(thing int32) bool { return r.w.IsMovable(thing) && r.slots[thing] != 0 }

// enrol returns the member of a body, which it makes if there is none.
func (r *roster) enrol(body int32) int32 {
	if r.slots[body] == 0 {
		r.admit(body)
	}
	return r.slots[body]
}

func (r *roster) admit(body int32) {
	if !r.hasMembers() {
		r.members, r.accounts = slices.Grow(r.members, r.w.Len()), slices.Grow(r.accounts, r.w.Len())
	}
	r.slots[body] = int32(len(r.members))
	r.members, r.accounts = append(r.members, member{slot: r.slots[body]}), append(r.accounts, account{})
	b, m, a := r.w.Body(body), &r.members[len(r.members)-1], &r.accounts[len(r.accounts)-1]
	m.center, m.Velocity, m.Spin, m.Radius, m.InverseMass = b.At(r.w.Now()), b.Velocity(), b.Spin(), b.Radius(), r.support.InverseMass(body)
	a.body, a.movable, a.start, a.angle = body, m.InverseMass > 0, m.center, r.w.Angle(body)
}

// accepts reports whether a pair is one for a row: all that is movable in it is a member.
func (r *roster) accepts(l world.Link) bool {
	a, b := l.Ends()
	return (r.slots[a] != 0 || !r.w.IsMovable(a)) && (!r.w.IsMovable(b) && !r.w.WithSink(l) || r.Moves(b))
}

// find returns the row of a pair, or nil.
func (r *roster) find(l world.Link) (*row, *pairing) {
	slot := r.slots[l.First()]
	if slot == 0 {
		return nil, nil
	}
	list, at := &r.bodies, r.accounts[slot].first
	if !r.w.IsBody(l.Second()) {
		list, at = &r.barriers, r.accounts[slot].wall
	}
	for ; at != 0 && r.w.Meter.Spend(1); at = list.pairs[at-1].next {
		if list.pairs[at-1].Link == l {
			return &list.all[at-1], &list.pairs[at-1]
		}
	}
	return nil, nil
}

// add makes the row of a contact. It is off until it is aimed.
func (r *roster) add(c *world.Contact) place {
	w, s := r.w, r.support
	slot := r.enrol(c.First())
	a, b := &r.members[slot], &r.members[ground]
	list, head := &r.barriers, &r.accounts[slot].wall
	withBody := w.IsBody(c.Second())
	if withBody {
		other := r.enrol(c.Second())
		b, list, head = &r.members[other], &r.bodies, &r.accounts[slot].first
	} else if w.Barrier(c.Second()).Speed() > 0 {
		b = &member{Disc: formula.Disc{Velocity: c.Surface}}
	}
	list.all, list.pairs = append(list.all, row{}), append(list.pairs, pairing{})
	added, pair := &list.all[len(list.all)-1], &list.pairs[len(list.all)-1]
	pair.Link, pair.next, pair.tolerance, pair.part, *head = c.Link, *head, c.Tolerance, c.Part, int32(len(list.all))

	discA, discB := &a.Disc, &b.Disc
	added.a, added.b, added.normal, added.gap, added.reach = a, b, c.Normal, c.Gap, discA.Radius+discB.Radius
	added.target, added.strongest, added.slow, added.driven = off, math.MaxFloat64, s.slow(c.Link), drives(discA) || drives(discB)
	added.weigh(discA, discB, w.Material(c.Link).Friction)
	pair.exact = w.Kick(c.Link) > 0 || w.Fragile(c.First()) || w.Fragile(c.Second())
	if !withBody {
		added.driven = b != &r.members[ground] && (added.friction > 0 || !w.IsFixed(c.Second()))
	} else if !pair.exact && (s.Packed(c.First()) || s.Packed(c.Second())) {
		added.size = c.Size
	}
	if !added.isSpring() {
		pair.near, pair.dead = max(c.Tolerance, s.nearGap(c)), s.Threshold(c)+s.noise(c)
		if first, _ := w.Movables(c.Link); s.Piled(first) {
			pair.dead = max(pair.dead, residue*added.slow)
		}
		if s.Elastic(c.Link) { // only a bounce too short for a substep is lost
			added.slow /= leastSubsteps
		}
		added.slow = max(added.slow+s.drag(c.Link), pair.dead)
	}
	at := place{barrier: !withBody, index: *head - 1}
	if !added.isSpring() {
		r.hard = append(r.hard, at)
	}
	return at
}

func drives(d *formula.Disc) bool { return d.InverseMass == 0 && (d.Velocity != vec{} || d.Spin != 0) }

// interleave returns the places of the contacts that are to be rows, each as the second end of a
// link. In their order, neighbours seldom share a body, so a CPU can work on several at once.
func (r *roster) interleave(contacts []world.Contact) []world.Link {
	r.colours, r.order = world.Cleared(r.colours, len(r.members)), r.order[:0]
	for i := range contacts {
		if c := &contacts[i]; r.accepts(c.Link) {
			a := &r.colours[r.slots[c.First()]]
			b := a
			if r.w.IsBody(c.Second()) {
				b = &r.colours[r.slots[c.Second()]]
			}
			colour := bits.TrailingZeros32(^(*a | *b))
			*a, *b = *a|1<<colour, *b|1<<colour
			r.order = append(r.order, world.LinkOf(int32(colour), int32(i)))
		}
	}
	const colours = 33
	return r.sorter.Sort(r.order, colours)
}

// release turns a row off for the rest of the step.
func release(r *row, pair *pairing) {
	r.turnOff()
	r.size, pair.near, pair.announced = 0, math.Inf(-1), true
}

// dropAbsent turns off for good the rows of the members that have left play.
func (r *roster) dropAbsent() {
	for _, list := range r.lists() {
		for i := range list.all {
			if pair := &list.pairs[i]; !r.w.InPlay(pair.Link) {
				list.all[i].borne = 0
				release(&list.all[i], pair)
			}
		}
	}
}
