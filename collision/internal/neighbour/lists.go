package neighbour

import (
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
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
	dealt    bool         // byBody is up to date. Most steps of a resting pile never need it
	stale    bool         // links is incomplete or cluttered; it is good again after rebuild
	renewals int          // since the trees were built

	fresh     []world.Link // the pairs that have become neighbours since TakeFresh
	lostFresh bool         // fresh grew too long to keep

	pairs                         []broadphase.Pair
	sorter                        world.LinkSorter
	close, near, far              []world.Link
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
	n.links = n.links[:0]
	n.dealt = false
	n.stale = true
	n.renewals = 0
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
func (n *Lists) Of(i int32) []int32 {
	if !n.dealt {
		n.deal()
	}
	return n.byBody[i]
}

// rebuild gives every body a new shell.
func (n *Lists) rebuild() {
	n.links = n.links[:0]
	n.dealt = false // even if the work is refused, since they may be an earlier run's
	if !n.w.Meter.Spend(work.Rebuild * n.w.Len()) {
		return
	}
	n.placeAll()
	n.stale = false
	n.renewals = 0
	n.linkDiscs()
	for i := range int32(n.w.Len()) {
		n.found = n.appendBarriersNear(n.found[:0], i)
		if n.all[i].point {
			n.found = n.appendBodiesNear(n.found, i)
		}
		for _, thing := range n.found {
			n.link(i, thing)
		}
	}
}

// linkDiscs finds the neighbours among the bodies that are not points.
func (n *Lists) linkDiscs() {
	var suits bool
	n.pairs, suits = n.grid.Pairs(&n.w.Torus, n.pairs[:0], n.circles, n.mostEntries()/2, n.w.Meter)
	if !suits || n.hasPoints {
		n.buildTrees()
	}
	if !suits {
		n.w.Torus.Pairs(&n.discs.Tree, n.discs.boxes, n.w.Meter, n.link)
	} else if n.hasRoom(2*len(n.pairs)) && n.w.Meter.Spend(work.Scan*len(n.pairs)) {
		for _, p := range n.pairs {
			if n.all[p.A].admits(&n.all[p.B]) && !n.w.Ties.Part(p.A, p.B) {
				n.links = append(n.links, n.Link(p.A, p.B))
			}
		}
	}
}

func (n *Lists) link(i, thing int32) {
	n.w.Meter.Spend(work.Adjoin)
	adjoins := !n.w.IsBody(thing) || n.adjoin(i, thing)
	if adjoins && n.hasRoom(2*len(n.links)) {
		n.links = append(n.links, n.Link(i, thing))
	}
}

// deal lists the links by body, with a little space to grow.
func (n *Lists) deal() {
	const spare = 3
	bodies := int32(n.w.Len())
	counts := world.Cleared(n.counts, int(bodies)+1) // the last is for all barriers
	for _, l := range n.links {
		counts[l.First()]++
		counts[min(l.Second(), bodies)]++
	}
	store := world.Resized(n.store, 2*len(n.links)+spare*int(bodies))
	byBody := world.Resized(n.byBody, int(bodies))
	var start int32
	for i, count := range counts {
		counts[i] = start
		if i < len(byBody) {
			byBody[i] = store[start : start+count : start+count+spare]
		}
		start += count + spare
	}
	for _, l := range n.links {
		i, j := l.Ends()
		first := &counts[i]
		second := &counts[min(j, bodies)]
		store[*first], store[*second] = j, i
		*first, *second = *first+1, *second+1
	}
	n.counts = counts
	n.store = store
	n.byBody = byBody
	n.entries = 2 * len(n.links)
	n.dealt = true
}

func (n *Lists) introduce(i, thing int32) {
	n.byBody[i] = append(n.byBody[i], thing)
	n.entries += 2
	if n.w.IsBody(thing) {
		n.byBody[thing] = append(n.byBody[thing], i)
	}
}

func (n *Lists) mostEntries() int { return maxEntries + entriesPerBody*n.w.Len() }

// hasRoom stops the work before the lists take too much memory.
func (n *Lists) hasRoom(entries int) bool {
	if entries > n.mostEntries() {
		n.w.Meter.Stop(work.ErrExhausted)
	}
	return n.w.Meter.Err() == nil
}

// Leave gives a new shell to a body that reaches the edge of its own at a time, and returns its new
// neighbours. One counts as new if another of its copies has come near.
func (n *Lists) Leave(i int32, time float64) []int32 {
	n.all[i].idle++
	if !n.w.Torus.Wraps() {
		return n.renew(i, time)
	}
	former := n.all[i]
	return n.appendChanged(n.renew(i, time), i, &former)
}

// Struck notes a body's impact, and thins its skin if that brings too many neighbours.
func (n *Lists) Struck(i int32) {
	t := &n.all[i]
	t.idle = 0
	if len(n.Of(i)) > crowded && t.skin > n.w.Body(i).Radius()/2 && t.skin <= t.room {
		t.room = t.skin / 2
		n.renew(i, n.w.Now())
	}
}

// renew moves a body's shell to where the body is at a time, and returns its new neighbours.
func (n *Lists) renew(i int32, time float64) []int32 {
	n.w.Meter.Spend(work.Renew)
	n.place(i, time)
	n.renewals++
	if n.renewals > n.w.Len()/2+16 { // moved boxes have spoilt the trees
		n.stale = true
		n.renewals = 0
		n.treesBuilt = false
	}
	if n.treesBuilt {
		n.layerOf(i).Move(i, n.box(i))
	} else {
		n.w.Meter.Spend(work.Rebuild * n.w.Len() / 2)
		n.buildTrees()
	}
	n.found = n.appendBodiesNear(n.found[:0], i)
	if t := &n.all[i]; len(n.found) < sparse || t.idle > idleRenewals {
		t.room = max(t.room, 2*t.skin)
	}
	n.found = n.appendBarriersNear(n.keepAdjoining(n.found, i), i)
	fresh := n.keepOnly(i, n.found)
	for _, thing := range fresh {
		n.introduce(i, thing)
		if !n.stale {
			n.links = append(n.links, n.Link(i, thing))
		}
		n.fresh = append(n.fresh, n.Link(i, thing))
	}
	if len(n.fresh) > n.entries { // nobody is taking them
		n.fresh = n.fresh[:0]
		n.lostFresh = true
	}
	n.hasRoom(n.entries)
	return fresh
}

// TakeFresh returns the pairs that have become neighbours within the step since the last call, and
// whether those complete the pairs that the caller holds. They are good until the next renewal.
// A caller that holds twice as many as there are has mostly former ones, and is told to start anew.
func (n *Lists) TakeFresh(held int) (links []world.Link, complete bool) {
	cluttered := len(n.fresh) > 0 && held > n.entries
	links, complete = n.fresh, !n.lostFresh && !cluttered
	n.fresh = n.fresh[:0]
	n.lostFresh = false
	return links, complete
}

// keepOnly parts a body from the neighbours that are not among things, and returns the things that
// are not its neighbours yet.
func (n *Lists) keepOnly(i int32, things []int32) []int32 {
	n.w.Meter.Spend(work.Compare * (len(things) + len(n.Of(i))))
	slices.Sort(things)
	n.byBody[i] = slices.DeleteFunc(n.byBody[i], func(old int32) bool {
		if _, stays := slices.BinarySearch(things, old); stays {
			return false
		}
		n.entries -= 2
		if n.w.IsBody(old) {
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

// Prepare readies the lists for a step.
func (n *Lists) Prepare() {
	// Renewing one by one costs several times what a rebuild does for each body.
	if !n.stale && n.renewals > 0 && 12*(n.renewals+len(n.FindStrays())) > n.w.Len()+64 {
		n.stale = true
	}
}

// FindStrays returns the bodies, other than captured ones, that may leave their shells in the step.
func (n *Lists) FindStrays() []int32 {
	w := n.w
	n.strays = n.strays[:0]
	bodies := w.Bodies()
	curved := w.HasCurves()
	for i, shells := 0, n.all[:len(bodies)]; i < len(bodies); i++ {
		b := &bodies[i]
		mayStray := curved || shells[i].excludes(b.At(w.Duration)) // which spares most the exact test
		if mayStray && !b.IsCaptured() && n.Strays(int32(i), w.Now(), w.Duration) {
			n.strays = append(n.strays, int32(i))
		}
	}
	return n.strays
}

// StraysAmong returns those of some captured bodies that will leave their shells in the present substep.
func (n *Lists) StraysAmong(captured []int32) []int32 {
	n.strays = n.strays[:0]
	bodies := n.w.Bodies()
	edge := n.w.Edge()
	for _, i := range captured {
		if n.all[i].excludes(bodies[i].At(edge)) && hasShell(&bodies[i]) {
			n.strays = append(n.strays, i)
		}
	}
	return n.strays
}
