package lasting

import (
	"slices"

	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// lookout watches the members' neighbours that have no row yet. What it returns depends on the
// geometry alone, never on which pairs happen to be neighbours.
type lookout struct {
	neighbours *neighbour.Lists
	watched    []world.Link // with repeats
	listed     int          // the members below this have their neighbours in watched
	tidy       int          // the length of watched when it was last made anew

	links, suspected []world.Link
	contacts         []world.Contact
}

func (k *lookout) clear() { k.watched, k.listed, k.tidy = k.watched[:0], 0, 0 }

// refresh adds the neighbours of new members, and the new neighbours of old ones.
func (k *lookout) refresh(r *roster) {
	fresh, complete := k.neighbours.TakeFresh()
	anew := k.listed == 0 || !complete || len(k.watched) > 2*k.tidy+len(r.members)
	if anew {
		k.watched, k.listed, fresh = k.watched[:0], 1, nil
	}
	for _, l := range fresh {
		if r.Moves(l.First()) || r.Moves(l.Second()) {
			k.watched = append(k.watched, l)
		}
	}
	for ; k.listed < len(r.accounts); k.listed++ {
		a := &r.accounts[k.listed]
		if !a.movable {
			continue
		}
		neighbours := k.neighbours.Of(a.body)
		r.w.Meter.Spend(work.Glance * len(neighbours))
		for _, thing := range neighbours {
			if r.Moves(thing) && int(r.slots[thing]) < k.listed { // it has listed the pair
				continue
			}
			l := k.neighbours.Link(a.body, thing)
			if row, _ := r.find(l); row == nil {
				k.watched = append(k.watched, l)
			}
		}
	}
	if anew {
		k.tidy = len(k.watched)
	}
}

// arrivals returns, in order, the contacts that have come within the margin and should be rows.
func (k *lookout) arrivals(r *roster) []world.Contact {
	k.refresh(r)
	r.w.Meter.Spend(2 * work.Glance * len(k.watched))
	kept := k.watched[:0]
	k.links = k.links[:0]
	for _, l := range k.watched {
		if r.w.MayTouch(l) && r.accepts(l) && r.w.WithinMargin(l) {
			k.links = append(k.links, l)
		} else {
			kept = append(kept, l)
		}
	}
	k.watched = kept
	return k.measure(r)
}

// around is arrivals for some bodies, between two edges.
func (k *lookout) around(r *roster, bodies []int32) []world.Contact {
	k.links = k.links[:0]
	for _, i := range bodies {
		neighbours := k.neighbours.Of(i)
		r.w.Meter.Spend(work.Glance * len(neighbours))
		for _, thing := range neighbours {
			if l := k.neighbours.Link(i, thing); r.w.MayTouch(l) && r.accepts(l) && r.w.WithinMargin(l) {
				k.links = append(k.links, l)
			}
		}
	}
	return k.measure(r)
}

func (k *lookout) measure(r *roster) []world.Contact {
	r.w.Meter.Spend(work.Measure * len(k.links))
	slices.Sort(k.links)
	k.contacts = k.contacts[:0]
	for _, l := range slices.Compact(k.links) {
		if row, _ := r.find(l); row == nil && r.w.HasRoomForContacts(len(r.bodies.all)+len(r.barriers.all)+len(k.contacts)) {
			k.contacts = append(k.contacts, world.Contact{})
			r.w.Measure(&k.contacts[len(k.contacts)-1], l)
		}
	}
	return k.contacts
}

// check suspects a row between bodies if it closes faster than it may, and soon enough.
func (k *lookout) check(r *roster, c *clock, i int) {
	row, pair := &r.bodies.all[i], &r.bodies.pairs[i]
	if closing := row.closing(); closing > c.allowance(row) && closing*c.span >= row.gap-float64(2*pair.tolerance) {
		k.suspected = append(k.suspected, pair.Link)
	}
}

// suspects returns the pairs that may have an impact within the substep that begins now. Calm says
// that no spring can.
func (k *lookout) suspects(r *roster, c *clock, calm bool) []world.Link {
	w, now, span := r.w, r.w.Now(), c.span
	k.suspected = k.suspected[:0]
	for _, l := range k.watched {
		if w.IsBody(l.Second()) {
			a, b := w.Body(l.First()), w.Body(l.Second())
			if !neighbour.MayMeet(b.At(now).Sub(a.At(now)), b.Velocity().Sub(a.Velocity()), a.Padded()+b.Padded(), span) {
				continue
			}
		}
		k.suspected = append(k.suspected, l)
	}
	if calm {
		for _, p := range r.hard {
			if !p.barrier {
				k.check(r, c, int(p.index))
			}
		}
	}
	for i := 0; i < len(r.bodies.all) && !calm; i++ {
		if row := &r.bodies.all[i]; !row.isSpring() || row.closing()*span > float64(deepestShare/2*row.size)+row.gap {
			k.check(r, c, i)
		}
	}
	for i := range r.barriers.all {
		// A row that is on may miss its target by rounding, but must not sink by it.
		row, pair := &r.barriers.all[i], &r.barriers.pairs[i]
		if !row.isOn() || w.Barrier(pair.Second()).Bends(pair.part) || row.closing()*span > max(0, row.gap+float64(min(pair.tolerance, row.reach)/4)) {
			k.suspected = append(k.suspected, pair.Link)
		}
	}
	return k.suspected
}
