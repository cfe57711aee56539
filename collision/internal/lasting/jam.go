package lasting

import (
	"slices"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/world"
)

// Jams ends the impacts of jammed bodies with one inelastic solve of the cluster around them.
type Jams struct {
	w          *world.World
	neighbours *neighbour.Lists
	joint      *Joint
	log        *eventlog.Log
	finder     island.Finder

	jammed   []int32
	settles  []uint8 // by body: how often it was part of a jam in this step
	contacts []world.Contact
}

// manySettles doubles the hops beyond any scene.
const manySettles = 24

// Reset starts a run.
func (j *Jams) Reset(w *world.World, neighbours *neighbour.Lists, joint *Joint, log *eventlog.Log) {
	j.w, j.neighbours, j.joint, j.log = w, neighbours, joint, log
}

// Begin starts a step.
func (j *Jams) Begin() { j.settles, j.jammed = world.Cleared(j.settles, j.w.Len()), j.jammed[:0] }

// Add marks the bodies of a pair for the next Settle.
func (j *Jams) Add(l world.Link) {
	first, second := j.w.Movables(l)
	j.jammed = append(j.jammed, first, second)
}

// Settle solves the clusters around the jammed bodies, and returns their contacts.
func (j *Jams) Settle() []world.Contact {
	if len(j.jammed) == 0 {
		return nil
	}
	cluster, squeezes := j.cluster(), j.joint.squeezes
	for contacts := range j.finder.Group(j.w, cluster) {
		island := j.joint.Constrain(contacts)
		for i := range island {
			island[i].Closing = j.w.Closing(&contacts[i])
		}
		j.joint.hold(island, j.joint.goal(island), true)
		pinned := slices.ContainsFunc(contacts, func(c world.Contact) bool {
			first, second := j.w.Movables(c.Link)
			return squeezes.Pinned(first) || squeezes.Pinned(second)
		})
		for i := range contacts {
			c := &contacts[i]
			if impulse := j.joint.Impulse(i); impulse > 0 && !pinned && c.State != formula.Overlapping && !j.joint.support.Rests(c.Link) {
				j.log.Impact(c, impulse)
			}
		}
	}
	return cluster
}

// cluster returns the contacts within some hops of the jammed bodies, and redirects their bodies. The
// hops double each time that a body jams again, so an impact on a pile costs as much as it reaches.
func (j *Jams) cluster() []world.Contact {
	w := j.w
	var settles uint8
	for _, i := range j.jammed {
		if settles = max(settles, j.settles[i]); j.joint.squeezes.Pinned(i) {
			settles = manySettles // only the whole cluster shows whether it has room
		}
	}
	slices.Sort(j.jammed)
	members := slices.Compact(j.jammed)
	hops := make(map[int32]int, 4*len(members))
	for _, i := range members {
		hops[i] = 0
	}
	j.contacts = j.contacts[:0]
	for next := 0; next < len(members) && w.HasRoomForContacts(len(j.contacts)); next++ {
		i := members[next]
		for _, thing := range j.neighbours.Of(i) {
			c, near := w.Measure(j.neighbours.Link(i, thing))
			if !near || w.WithSink(c.Link) {
				continue
			}
			_, known := hops[thing]
			if !known && w.IsMovable(thing) && hops[i] < 2<<settles {
				hops[thing], members, known = hops[i]+1, append(members, thing), true
			}
			if known && i < thing || !w.IsMovable(thing) {
				j.contacts = append(j.contacts, c)
			}
		}
	}
	j.jammed = members[:0]
	for _, i := range members {
		j.settles[i] = min(settles+1, manySettles)
		w.Redirect(i)
	}
	world.SortContacts(j.contacts)
	return w.DropHiddenEnds(j.contacts, formula.Separate) // one that touches may be what jammed
}
