// Package jam solves impacts that come together, and ends those that would never end.
package jam

import (
	"slices"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Jams ends the impacts of jammed bodies. A large, dense cluster becomes a pack; what is left gets
// one inelastic solve.
type Jams struct {
	w          *world.World
	neighbours *neighbour.Lists
	support    *lasting.Support
	lasting    *lasting.Solver
	joint      *Joint
	log        *eventlog.Log
	finder     island.Finder

	jammed, crowded []int32
	bodies          []record // made at the first jam of a step
	search          int32    // numbers the searches through clusters
	members         []int32
	contacts        []world.Contact
}

// record is what a step has found out about a body.
type record struct {
	search, hops int32   // the last search that reached it, and how far from its start
	settles      uint8   // how often it was part of a jam
	spared       bool    // its cluster was large, but too loose for a pack
	time         float64 // of its last jam, or of being spared
}

const (
	// manySettles doubles the hops beyond any scene.
	manySettles = 24
	// tries is how often a body's jam is solved before the solve must leave no approach.
	tries = 10
	// In a pack the springs carry a jam on, so a solve reaches only so many hops, with fewer tries.
	packHops, packTries = 3, 4
	// jamHop is the part of a hop that a jammed body gets on a turning barrier. It may have no room for more.
	jamHop = 0.25
)

// Reset starts a run.
func (j *Jams) Reset(neighbours *neighbour.Lists, support *lasting.Support, solver *lasting.Solver, joint *Joint, log *eventlog.Log) {
	j.w, j.neighbours, j.support, j.lasting, j.joint, j.log = joint.w, neighbours, support, solver, joint, log
}

// Begin starts a step.
func (j *Jams) Begin() {
	j.bodies, j.jammed, j.crowded, j.search = j.bodies[:0], j.jammed[:0], j.crowded[:0], 0
}

// Add marks the bodies of a pair for the next Settle.
func (j *Jams) Add(l world.Link) {
	first, second := j.w.Movables(l)
	j.jammed, j.crowded = append(j.jammed, first, second), append(j.crowded, first, second)
}

// Crowd marks a body whose impacts have an end, but cost more than a pack would.
func (j *Jams) Crowd(body int32) { j.crowded = append(j.crowded, body) }

// Settle deals with the marked bodies, and returns the contacts that it solved.
func (j *Jams) Settle() []world.Contact {
	if len(j.crowded) == 0 {
		return nil
	}
	if len(j.bodies) == 0 {
		j.w.Meter.Spend(j.w.Len())
		j.bodies = world.Cleared(j.bodies, j.w.Len())
	}
	j.search++
	for _, i := range j.crowded {
		if j.w.Len() > lasting.LargestExact && j.bodies[i].search != j.search && !j.support.Packed(i) {
			j.packIfDense(i)
		}
	}
	if j.crowded = j.crowded[:0]; len(j.jammed) == 0 {
		return nil
	}
	cluster, lastTry := j.cluster()
	for contacts := range j.finder.Group(j.w, cluster) {
		j.solve(contacts, lastTry)
	}
	return cluster
}

// packIfDense makes a pack of a body's cluster if that is large. A mere chain is spared for one
// instant: its exact solve is cheap.
func (j *Jams) packIfDense(start int32) {
	w, now := j.w, j.w.Now()
	j.members, j.bodies[start].search = append(j.members[:0], start), j.search
	again := false
	for next := 0; next < len(j.members) && w.Meter.Err() == nil; next++ {
		i := j.members[next]
		again = again || j.bodies[i].spared && j.bodies[i].time < now
		w.Meter.Spend(work.Distance * len(j.neighbours.Of(i)))
		for _, other := range j.neighbours.Of(i) {
			if w.IsMovable(other) && j.bodies[other].search != j.search && j.adjoins(i, other) {
				j.members, j.bodies[other].search = append(j.members, other), j.search
			}
		}
	}
	switch {
	case len(j.members) <= lasting.LargestExact:
	case again || j.hasLoops():
		slices.Sort(j.members)
		j.lasting.Adopt(j.members, true)
	default:
		for _, i := range j.members {
			j.bodies[i].spared, j.bodies[i].time = true, now
		}
	}
}

func (j *Jams) adjoins(i, other int32) bool {
	return !j.support.Packed(other) && j.w.WithinMargin(j.neighbours.Link(i, other))
}

// hasLoops reports whether the members have more contacts among them than a chain or a ring has.
func (j *Jams) hasLoops() bool {
	contacts := 0
	for _, i := range j.members {
		j.w.Meter.Spend(work.Distance * len(j.neighbours.Of(i)))
		for _, other := range j.neighbours.Of(i) {
			if i < other && j.w.IsMovable(other) && j.adjoins(i, other) {
				contacts++
			}
		}
	}
	return contacts > len(j.members)
}

// cluster returns the contacts within some hops of the jammed bodies. The hops double each time that
// a body jams again, so an impact on a cluster costs as much as it reaches.
func (j *Jams) cluster() (contacts []world.Contact, lastTry bool) {
	w := j.w
	j.search++
	j.members, j.contacts = j.members[:0], j.contacts[:0]
	var settles uint8
	reach := int32(1)
	for _, i := range j.jammed {
		r := &j.bodies[i]
		if r.search != j.search {
			j.members, r.search, r.hops = append(j.members, i), j.search, 0
		}
		switch packed, pinned := j.support.Packed(i), j.joint.squeezes.Pinned(i); {
		case packed && pinned && r.time < w.Now(): // what pins it is still there, so its jams add up
			settles = max(settles, r.settles)
		case packed && r.time < w.Now(): // the springs have carried its last jam away
		case packed:
			settles, reach, lastTry = max(settles, r.settles), max(reach, 1<<r.settles), lastTry || r.settles >= packTries
		case pinned: // only the whole cluster shows whether it has room
			settles, reach = max(settles, r.settles), 2<<manySettles
		default:
			settles, reach = max(settles, r.settles), max(reach, 2<<r.settles)
		}
	}
	j.jammed = j.jammed[:0]
	for next := 0; next < len(j.members) && w.HasRoomForContacts(len(j.contacts)); next++ {
		j.spread(j.members[next], reach)
	}
	slices.Sort(j.members)
	for _, i := range j.members {
		j.bodies[i].settles, j.bodies[i].time = min(settles+1, manySettles), w.Now()
		w.Redirect(i)
	}
	if j.joint.field.Acts() { // they will stay together
		j.lasting.Adopt(j.members, false)
	}
	world.SortContacts(j.contacts)
	return w.DropHiddenEnds(j.contacts, formula.Separate), lastTry || settles >= tries // one that touches may be what jammed
}

// spread adds a member's contacts, and the bodies at their other ends if those are within reach.
func (j *Jams) spread(i, reach int32) {
	w := j.w
	if j.support.Packed(i) {
		reach = min(reach, packHops)
	}
	w.Meter.Spend(work.Distance * len(j.neighbours.Of(i)))
	for _, thing := range j.neighbours.Of(i) {
		if thing < i && j.bodies[thing].search == j.search { // the lower of two members adds their contact
			continue
		}
		l := j.neighbours.Link(i, thing)
		var c world.Contact
		if !w.MayTouch(l) || w.WithSink(l) || !w.Meter.Spend(work.Measure) || !w.Measure(&c, l) || !j.support.IsNear(&c) {
			continue
		}
		if !w.IsMovable(thing) {
			j.contacts = append(j.contacts, c)
			continue
		}
		r := &j.bodies[thing]
		if r.search != j.search && j.bodies[i].hops < reach {
			j.members, r.search, r.hops = append(j.members, thing), j.search, j.bodies[i].hops+1
		}
		if r.search == j.search && i < thing {
			j.contacts = append(j.contacts, c)
		}
	}
}

// hops reports whether a jammed body must leave a barrier, which would turn into it again at once. On a
// fixed one nothing would pay for the hop, and a wedge would multiply its speed.
func (j *Jams) hops(c *world.Contact) bool {
	return !j.w.IsBody(c.Second()) && j.w.Barrier(c.Second()).Spin != 0 && c.State != formula.Overlapping && !j.joint.squeezes.Crushed(c.Link)
}

// solve stops an island, and reports its new contacts.
func (j *Jams) solve(contacts []world.Contact, lastTry bool) {
	squeezes, island, pinned := j.joint.squeezes, j.joint.Constrain(contacts), false
	for i := range island {
		c := &island[i]
		if squeezes.Crushed(c.Link) {
			c.allowance = advance(j.w, &c.Contact)
		} else if j.w.IsBody(c.Second()) {
			c.allowance = j.lasting.Standing(c.Link).Allowance / 2
		}
		c.Closing = j.w.Closing(&c.Contact) - c.allowance
		if j.hops(&c.Contact) {
			leave, _ := j.lasting.Takeoff(&c.Contact)
			c.Closing += float64(jamHop * leave)
		}
	}
	j.joint.hold(island, slices.ContainsFunc(contacts, func(c world.Contact) bool { return j.support.Packed(c.First()) }), lastTry)
	if lastTry && slices.ContainsFunc(contacts, func(c world.Contact) bool { return j.w.Bends(&c) }) {
		j.joint.wedge(island)
	}
	for i := range contacts {
		first, second := j.w.Movables(contacts[i].Link)
		pinned = pinned || squeezes.Pinned(first) || squeezes.Pinned(second)
	}
	for i := range contacts {
		c := &contacts[i]
		if impulse := j.joint.Impulse(i); impulse > 0 && !pinned && c.State != formula.Overlapping && !j.lasting.Standing(c.Link).Continues {
			j.log.Impact(c, impulse)
			j.lasting.Announce(c.Link)
		}
	}
}
