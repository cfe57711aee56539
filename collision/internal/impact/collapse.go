package impact

import (
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// A run of impacts that would never end has a limit: all that touches moves on together. So a collapse
// is one round without a bounce, over all the contacts around its bodies.

// collapse resolves the runs that have been found endless.
func (r *Resolver) collapse() {
	slices.Sort(r.endless)
	for contacts := range r.finder.Group(r.World, r.gather()) {
		island := r.constrain(contacts)
		var heaviest float64
		for i := range island {
			c := &island[i]
			a, b := r.World.Pairs.Movables(c.Link)
			heaviest = max(heaviest, 1/r.World.Body(a).InverseMass(), 1/r.World.Body(b).InverseMass())
			r.hold(c, r.World.Pairs.Closing(&c.Contact))
			c.blow.Afresh = false
			if _, endless := slices.BinarySearch(r.endless, c.Link); c.Mutual && !endless && r.World.Substepped() {
				c.change -= float64(r.Solver.Room(c.Link, c.Gap) / 2) // its spring can take that
			}
		}
		if !r.solve(island, heaviest/cluster.MassRatio) {
			r.needsSubsteps = r.needsSubsteps || r.World.HasCurves() // what presses it would start the run again
			r.yield(island)
			r.solve(island, heaviest/cluster.MassRatio)
		}
		r.apply(island)
		for i := range island {
			if c := &island[i]; c.blow.Impulse > 0 {
				r.dampRoll(&c.Contact)
				r.Log.Impact(&c.Contact, c.blow)
			}
		}
		r.stopWedged(island)
	}
	r.endless = r.endless[:0]
}

// gather returns the contacts that a load can reach from the endless pairs, in order. Where springs
// give way, it goes only as far as their bodies' counts allow, and from something immovable to no other body.
func (r *Resolver) gather() []world.Contact {
	w := r.World
	r.reached, r.gathered, r.seen = r.reached[:0], r.gathered[:0], world.Resized(r.seen, w.Len())
	has := func(i int32) bool { return int(r.seen[i]) < len(r.reached) && r.reached[r.seen[i]] == i }
	reach := func(i int32) {
		if w.IsMovable(i) && !has(i) {
			r.seen[i], r.reached = int32(len(r.reached)), append(r.reached, i)
			w.Redirect(i)
		}
	}
	var most int
	for _, l := range r.endless {
		first, second := w.Pairs.Movables(l)
		reach(first)
		if reach(second); !w.Substepped() {
			most = w.Len()
		} else if first != second {
			most += r.Counts.reach(first) + r.Counts.reach(second)
		}
	}
	for at, seeds := 0, len(r.reached); at < len(r.reached) && w.Pairs.HasRoomForContacts(len(r.gathered)); at++ {
		i := r.reached[at]
		if r.Counts.endRun(i); at < seeds && r.Counts.collapse(i) >= springCollapses {
			r.needsSubsteps = !w.Substepped()
		}
		w.Meter.Spend(work.Measure * len(r.Neighbours.Of(i)))
		r.sorted = append(r.sorted[:0], r.Neighbours.Of(i)...)
		slices.Sort(r.sorted) // their order differs from call to call
		for _, thing := range r.sorted {
			var c world.Contact
			l := r.Neighbours.Link(i, thing)
			if w.IsMovable(thing) && len(r.reached) >= most && !has(thing) || w.Pairs.WithSink(l) || w.Pairs.Passes(l) ||
				!w.Pairs.Measure(&c, l) || c.Gap > c.Tolerance+float64(world.NearShare*c.Size) {
				continue
			}
			if r.gathered = append(r.gathered, c); w.IsBody(thing) {
				reach(thing)
			}
		}
	}
	r.gathered = w.Pairs.DropHiddenEnds(sortedOnce(r.gathered), formula.Touching)
	for _, l := range r.endless { // whatever hides them, they have had an impact
		var c world.Contact
		if w.Pairs.Measure(&c, l); w.Pairs.InPlay(l) {
			r.gathered = append(r.gathered, c)
		}
	}
	return sortedOnce(r.gathered)
}

func sortedOnce(contacts []world.Contact) []world.Contact {
	world.SortContacts(contacts)
	return slices.CompactFunc(contacts, func(c, d world.Contact) bool { return c.Link == d.Link })
}

// yield gives up the hops of an island that has no room. Its advancing immovables count as standing
// still, and pass over their bodies for the rest of the step.
func (r *Resolver) yield(island []constraint) {
	_, alike := commonMotion(r.World, island)
	for i := range island {
		c := &island[i]
		c.hop = 0
		if speed := advance(r.World, &c.Contact); speed > 0 && !alike {
			c.change -= speed
			r.World.Pairs.LetPass(c.Link)
		}
	}
}

// stopWedged ends the chatter of the bodies that no solve could free from what is immovable. They move
// on with that, as after countless impacts without a bounce. If it has no one motion, they stop.
func (r *Resolver) stopWedged(island []constraint) {
	w := r.World
	motion, alike := commonMotion(w, island)
	for i := range island {
		c := &island[i]
		if body, other := w.Pairs.Movables(c.Link); body == other && r.Counts.isWedged(body) {
			w.SetVelocity(body, motion.At(w.Body(body).Origin(), w.Now()), w.Body(body).Spin())
			if !alike && advance(w, &c.Contact) > 0 {
				w.Pairs.LetPass(c.Link)
			}
		}
	}
	for i := 0; i < len(island) && alike; i++ { // a straight flight would run into what turns at once
		if c := &island[i]; c.hop > 0 && r.Counts.isWedged(c.First()) {
			w.SetVelocity(c.First(), w.Velocity(c.First()).Sub(c.Normal.Scale(r.Solver.Hop(&c.Contact))), w.Body(c.First()).Spin())
		}
	}
}
