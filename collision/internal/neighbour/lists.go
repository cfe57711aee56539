package neighbour

import (
	"slices"

	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Lists holds every body's neighbours.
type Lists struct {
	shells
	byBody   [][]int32    // as things
	store    []int32      // the memory of byBody
	entries  int          // in all of byBody
	links    []world.Link // every pair of neighbours, with repeats and former ones
	stale    bool         // links is incomplete or cluttered; it is good again after rebuild
	renewals int          // since the trees were built

	fresh     []world.Link // the pairs that have become neighbours since TakeFresh
	lostFresh bool         // fresh grew too long to keep

	close                         []world.Link
	counts, found, strays, nearby []int32
}

const (
	stepsPerShell = 10
	// A skin grows while it brings fewer candidates than sparse, and shrinks when an impact has to
	// look at more neighbours than crowded.
	sparse, crowded = 10, 40
	// idleRenewals is when a skin grows however crowded it is, as in a cluster that moves as one.
	idleRenewals = 32

	// The lists may hold so many entries, and some more for each body.
	maxEntries, entriesPerBody = 2_000_000, 40
)

// Reset starts a run on a world that has its bodies.
func (n *Lists) Reset(w *world.World) {
	n.reset(w)
	n.byBody, n.stale, n.renewals = world.Cleared(n.byBody, w.Len()), true, 0
}

// Expect sizes new shells for so many more steps, under an acceleration.
func (n *Lists) Expect(steps int, acceleration float64) {
	n.horizon = float64(min(steps, stepsPerShell)) * n.w.Duration
	n.spare = 1 / float64(min(steps, stepsPerShell)) // for one step, a new shell costs more than a thick skin
	n.gain = float64(acceleration * n.horizon)
}

// Forget says that the barriers have changed.
func (n *Lists) Forget() { n.stale = true }

// Of returns a body's neighbours.
func (n *Lists) Of(i int32) []int32 { return n.byBody[i] }

// rebuild gives every body a new shell.
func (n *Lists) rebuild() {
	meter := n.w.Meter
	n.links = n.links[:0] // even if the work is refused, since they may be an earlier run's
	if !meter.Spend(work.Rebuild * n.w.Len()) {
		return
	}
	n.placeAll()
	n.stale, n.renewals = false, 0
	add := func(i, thing int32) {
		if meter.Spend(work.Adjoin) && (!n.w.IsBody(thing) || n.adjoin(i, thing)) && n.hasRoom(2*len(n.links)) {
			n.links = append(n.links, n.Link(i, thing))
		}
	}
	n.discs.Pairs(meter, add)
	for i := range int32(n.w.Len()) {
		if n.found = n.appendBarriersNear(n.found[:0], i); n.all[i].point {
			n.found = n.appendBodiesNear(n.found, i)
		}
		for _, thing := range n.found {
			add(i, thing)
		}
	}
	n.deal()
}

// deal lists the links by body, with a little space to grow.
func (n *Lists) deal() {
	const spare = 3
	n.counts = world.Cleared(n.counts, n.w.Len())
	for _, l := range n.links {
		i, j := l.Ends()
		if n.counts[i]++; n.w.IsBody(j) {
			n.counts[j]++
		}
	}
	n.store = slices.Grow(n.store[:0], 2*len(n.links)+spare*len(n.counts))
	free := n.store[:cap(n.store)]
	for i, count := range n.counts {
		n.byBody[i], free = free[:0:count+spare], free[count+spare:]
	}
	n.entries = 0
	for _, l := range n.links {
		n.introduce(l.Ends())
	}
}

func (n *Lists) introduce(i, thing int32) {
	n.byBody[i] = append(n.byBody[i], thing)
	if n.entries += 2; n.w.IsBody(thing) {
		n.byBody[thing] = append(n.byBody[thing], i)
	}
}

// hasRoom stops the work before the lists take too much memory.
func (n *Lists) hasRoom(entries int) bool {
	if entries > maxEntries+entriesPerBody*n.w.Len() {
		n.w.Meter.Stop(work.ErrExhausted)
	}
	return n.w.Meter.Err() == nil
}

// Leave gives a new shell to a body that reaches the edge of its own at a time, and returns its new
// neighbours.
func (n *Lists) Leave(i int32, time float64) []int32 {
	n.all[i].idle++
	return n.renew(i, time)
}

// Struck notes a body's impact, and thins its skin if that brings too many neighbours.
func (n *Lists) Struck(i int32) {
	t := &n.all[i]
	if t.idle = 0; len(n.byBody[i]) > crowded && t.skin > n.w.Body(i).Radius()/2 && t.skin <= t.room {
		t.room = t.skin / 2
		n.renew(i, n.w.Now())
	}
}

// renew moves a body's shell to where the body is at a time, and returns its new neighbours.
func (n *Lists) renew(i int32, time float64) []int32 {
	n.w.Meter.Spend(work.Renew)
	n.place(i, time)
	if n.renewals++; n.renewals > n.w.Len()/2+16 { // moved boxes have spoilt the trees
		n.w.Meter.Spend(work.Rebuild * n.w.Len() / 2)
		n.buildTrees()
		n.stale, n.renewals = true, 0
	} else {
		n.layerOf(i).Move(i, n.layerOf(i).boxes[i])
	}
	n.found = n.appendBodiesNear(n.found[:0], i)
	if t := &n.all[i]; len(n.found) < sparse || t.idle > idleRenewals {
		t.room = max(t.room, 2*t.skin)
	}
	n.found = n.appendBarriersNear(n.keepAdjoining(n.found, i), i)
	fresh := n.keepOnly(i, n.found)
	for _, thing := range fresh {
		if n.introduce(i, thing); !n.stale {
			n.links = append(n.links, n.Link(i, thing))
		}
		n.fresh = append(n.fresh, n.Link(i, thing))
	}
	if len(n.fresh) > n.entries { // nobody is taking them
		n.fresh, n.lostFresh = n.fresh[:0], true
	}
	n.hasRoom(n.entries)
	return fresh
}

// TakeFresh returns the pairs that have become neighbours within the step since the last call, and
// whether those are all. They are good until the next renewal.
func (n *Lists) TakeFresh() (links []world.Link, complete bool) {
	links, complete = n.fresh, !n.lostFresh
	n.fresh, n.lostFresh = n.fresh[:0], false
	return links, complete
}

// keepOnly parts a body from the neighbours that are not among things, and returns the things that
// are not its neighbours yet.
func (n *Lists) keepOnly(i int32, things []int32) []int32 {
	n.w.Meter.Spend(work.Compare * (len(things) + len(n.byBody[i])))
	slices.Sort(things)
	n.byBody[i] = slices.DeleteFunc(n.byBody[i], func(old int32) bool {
		if _, stays := slices.BinarySearch(things, old); stays {
			return false
		}
		if n.entries -= 2; n.w.IsBody(old) {
			n.w.Meter.Spend(len(n.byBody[old]) / 2)
			n.byBody[old] = slices.DeleteFunc(n.byBody[old], func(j int32) bool { return j == i })
		}
		return true
	})
	slices.Sort(n.byBody[i])
	return slices.DeleteFunc(things, func(thing int32) bool {
		_, known := slices.BinarySearch(n.byBody[i], thing)
		return known
	})
}

// Prepare readies the lists for the flights of a step, and returns the bodies that will stray.
func (n *Lists) Prepare() []int32 {
	n.TakeFresh()
	// Renewing one by one costs several times what a rebuild does for each body.
	if strays := n.FindStrays(); !n.stale && (n.renewals == 0 || 12*(n.renewals+len(strays)) <= n.w.Len()+64) {
		return strays
	}
	n.rebuild()
	return n.FindStrays()
}

// FindStrays returns the bodies that will leave their shells in the present substep.
func (n *Lists) FindStrays() []int32 {
	n.strays = n.strays[:0]
	for i := range int32(n.w.Len()) {
		if n.Strays(i, n.w.Edge()) {
			n.strays = append(n.strays, i)
		}
	}
	return n.strays
}
