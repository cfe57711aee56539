package impact

import (
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/world"
)

// A run of impacts that would never end has a limit: all that touches moves on together. So a jam is
// one round without a bounce, over all the contacts around its bodies.

// isJammed reports whether the impacts of an island must be solved with all that its bodies touch.
func (r *Resolver) isJammed(island []constraint) bool {
	for i := range island {
		c := &island[i]
		level := r.Counts.level(c.Link)
		if level >= jammedLevel || !c.Mutual && c.State == formula.Overlapping {
			return true
		}
		if c.advance > 0 && level > 0 && r.passIfBacked(c) {
			return true
		}
	}
	if len(island)+len(r.taut) == 1 {
		return false
	}
	r.poseRoom(island, true)
	return !r.Room.HasRoom()
}

// passIfBacked lets a driver pass if its impact would come straight back to it, and reports whether it did.
// It looks across small gaps, since a body that bounces between a driver and a wall never touches both at once.
func (r *Resolver) passIfBacked(c *constraint) bool {
	contacts, joints := r.gather([]world.Link{c.Link}, backedShare)
	r.Room.Begin()
	for _, row := range slices.Concat(contacts, joints) {
		r.Room.Add(&row, 0)
	}
	return r.Room.MakeRoom()
}

// backedShare of a radius is the widest of those gaps.
const backedShare = 1e-3

// poseRoom gives an island to the test for room, with or without its hops and kicks.
func (r *Resolver) poseRoom(island []constraint, withHops bool) {
	r.Room.Begin()
	for i := range island {
		c := &island[i]
		allowed := c.allowed
		if withHops {
			allowed -= c.hop + c.kick
		}
		if !r.Table.Passes(c.Link) {
			r.Room.Add(&c.Contact, allowed)
		}
	}
	for i := range r.taut {
		r.Room.Add(&r.taut[i], 0)
	}
}

// resolveJams resolves the impacts of a round that were found jammed.
func (r *Resolver) resolveJams() {
	w := r.World
	slices.Sort(r.jammed)
	contacts, joints := r.gather(r.jammed, world.NearShare)
	r.gathered = append(r.gathered[:0], contacts...)
	for _, l := range r.jammed { // the search drops hidden ends and grazes, but these pairs have had an impact
		var c world.Contact
		w.Pairs.Measure(&c, l)
		if w.Pairs.InPlay(l) {
			r.gathered = append(r.gathered, c)
		}
	}
	for _, i := range r.jammedBodies {
		r.Counts.solved(i)
	}
	r.gathered = append(sortedOnce(r.gathered), joints...)
	for i := range r.gathered {
		first, second := w.Pairs.Movables(r.gathered[i].Link)
		w.Redirect(first)
		w.Redirect(second)
	}
	for island := range r.finder.Group(w, r.gathered) {
		if contacts := r.takeJoints(island); len(contacts) > 0 {
			r.resolveJam(contacts)
		}
	}
	r.taut = nil
	r.jammed = r.jammed[:0]
}

// alignPassages aligns the contacts of each body that has struck one side of a passage while it touches the other.
func (r *Resolver) alignPassages(contacts []world.Contact) {
	pairs := &r.World.Pairs
	for i := range contacts {
		c := &contacts[i]
		if _, struck := slices.BinarySearch(r.jammed, c.Link); !struck || c.Mutual || !r.World.Meter.Spend(len(contacts)) {
			continue
		}
		isOwn := func(other *world.Contact) bool { return pairs.Movable(other.Link) == pairs.Movable(c.Link) }
		near := slices.IndexFunc(contacts, func(other world.Contact) bool { return isOwn(&other) && pairs.OnlyGrazes(c, &other) })
		if near < 0 {
			continue
		}
		across := pairs.Across(c, &contacts[near])
		for k := range contacts {
			if isOwn(&contacts[k]) {
				contacts[k].Align(across)
			}
		}
	}
}

func (r *Resolver) resolveJam(contacts []world.Contact) {
	w := r.World
	r.alignPassages(contacts)
	island := r.holdAll(contacts)
	if r.needsSprings {
		r.capture(contacts)
		island = r.holdAll(contacts)
	}
	if len(island) == 0 {
		return
	}
	var heaviest float64
	for i := range island {
		first, second := w.Pairs.Movables(island[i].Link)
		heaviest = max(heaviest, 1/w.Body(first).InverseMass(), 1/w.Body(second).InverseMass())
	}
	converged := r.solve(island, heaviest/cluster.MassRatio)
	for i := range island {
		if c := &island[i]; c.impact.Impulse > 0 {
			r.dampRoll(&c.Contact)
			r.Table.Strike(&c.Contact, c.impact)
		}
	}
	if !converged { // more solves would only cost more
		r.capture(contacts)
	}
}

// holdAll returns the constraints that keep the contacts of a jam together.
func (r *Resolver) holdAll(contacts []world.Contact) []constraint {
	w := r.World
	island := r.constrain(contacts)
	captured := w.HasCaptured(contacts[0].Link)
	for i := range island {
		c := &island[i]
		r.hold(c, w.Pairs.Closing(&c.Contact))
		_, struck := slices.BinarySearch(r.jammed, c.Link)
		if c.Mutual && !struck && captured && !w.Pairs.IsSensitive(c.Link) {
			c.allowed = float64(r.Solver.SinkingSpeed(c.Link, c.Gap) / 2) // its spring can take that
			c.change -= c.allowed
		}
		if !captured && r.Counts.level(c.Link) >= wedgedLevel {
			r.needsSprings = true
		}
	}
	return r.makeRoom(island)
}

// makeRoom gives up what drives an island that has no room. It returns the constraints that are left.
// Where a driver only now begins to pass, all count as still in this solve, so that the bodies stop bouncing.
func (r *Resolver) makeRoom(island []constraint) []constraint {
	w := r.World
	r.poseRoom(island, false)
	r.Room.MakeRoom()
	canHop := true
	if slices.ContainsFunc(island, func(c constraint) bool { return c.hop > 0 }) {
		r.poseRoom(island, true)
		canHop = r.Room.HasRoom()
	}
	if !canHop && !w.HasCaptured(island[0].Link) { // the force that presses a free body would at once start its impacts again
		r.needsSprings = true
	}
	passes := func(c constraint) bool { return r.Table.Passes(c.Link) }
	island = slices.DeleteFunc(island, func(c constraint) bool { return passes(c) && c.State == formula.Overlapping })
	still := slices.ContainsFunc(island, passes)
	for i := range island {
		c := &island[i]
		if still {
			c.change -= max(0, c.advance)
		}
		if still || !canHop {
			c.hop = 0
		}
	}
	return island
}

// jamBodies is how many bodies a pair's solve takes in, where springs answer for the rest.
const jamBodies = 8

// gather returns the contacts and the taut joints that a load can reach from some pairs. Where springs
// give way it goes only a short way, and from something fixed to no other body.
func (r *Resolver) gather(pairs []world.Link, gap float64) (contacts, joints []world.Contact) {
	w := r.World
	scope := room.Scope{Joints: mostTautJoints * len(pairs), Gap: gap}
	r.jammedBodies = r.jammedBodies[:0]
	for _, l := range pairs {
		first, second := w.Pairs.Movables(l)
		r.jammedBodies = append(r.jammedBodies, first, second)
		if !w.HasCaptured(l) {
			scope.Bodies = w.Len()
		} else if first != second || w.Pairs.IsDriven(l) {
			scope.Bodies += jamBodies
		}
	}
	slices.Sort(r.jammedBodies)
	r.jammedBodies = slices.Compact(r.jammedBodies)
	return r.Room.Gather(r.jammedBodies, scope)
}

func sortedOnce(contacts []world.Contact) []world.Contact {
	world.SortContacts(contacts)
	return slices.CompactFunc(contacts, func(c, d world.Contact) bool { return c.Link == d.Link })
}
