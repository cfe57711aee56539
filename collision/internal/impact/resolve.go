// Package impact predicts impacts, and resolves them in rounds.
//
// A round is all the pairs that approach at one instant. Resolving it may make other pairs approach,
// and those are the next round, at the same instant: so an impact passes along Newton's cradle.
package impact

import (
	"slices"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Parts are what a Resolver works with.
type Parts struct {
	solver.Parts
	Events *eventlog.Log
	Solver *solver.Solver
	Counts *Counts
}

// Resolver changes the motion of the bodies in a round.
type Resolver struct {
	Parts
	needsSprings bool // the island is free, and its contacts will last

	finder     island.Finder
	island     []constraint
	impulses   impulse.Solver
	taut       []world.Contact // the joints of the island
	velocities []vec           // of its immovable ends
	inRound    []int32         // by joint: its place in the round, if it is there

	jammed       []world.Link // the pairs of the round that are
	jammedBodies []int32
	gathered     []world.Contact
}

// Reset starts a run.
func (r *Resolver) Reset(parts Parts) { r.Parts = parts }

// Begin starts a step.
func (r *Resolver) Begin() {
	r.jammed = r.jammed[:0]
	r.Counts.Begin()
}

// Resolve resolves a round at the present time.
func (r *Resolver) Resolve(round []world.Contact) {
	r.World.Meter.Spend(work.Impact * len(round))
	for i := range round {
		r.meet(&round[i])
	}
	for island := range r.finder.Group(r.World, r.withJoints(r.dropTwins(round))) {
		r.strike(r.takeJoints(island))
	}
	r.taut = nil
	r.clearBroken()
	if len(r.jammed) > 0 {
		r.resolveJams()
		r.clearBroken()
	}
}

// capture gives the bodies of some contacts to the solver.
func (r *Resolver) capture(contacts []world.Contact) {
	for i := range contacts {
		first, second := r.World.Pairs.Movables(contacts[i].Link)
		r.Solver.Capture(first)
		r.Solver.Capture(second)
	}
	r.needsSprings = false
}

// dropTwins keeps one of a body's contacts with a surface that several barriers make up: the edges at
// a polygon's vertex, abutting polygons, or a side and a corner of the bounds.
func (r *Resolver) dropTwins(round []world.Contact) []world.Contact {
	kept := round[:0]
	for i := range round {
		c := &round[i]
		switch twin := r.findTwin(kept, c); {
		case twin < 0:
			kept = append(kept, *c)
		case kept[twin].Part == shape.End && c.Part != shape.End: // a face has the truer normal
			kept = append(slices.Delete(kept, twin, twin+1), *c)
		}
	}
	return kept
}

// findTwin returns the place of the first such contact among those that come before one in a round, or −1.
func (r *Resolver) findTwin(before []world.Contact, c *world.Contact) (twin int) {
	const flush = 1 - 1e-7 // a cosine: impacts within the tolerance of each other differ by so much
	w := r.World
	twin = -1
	for i := range slices.Backward(before) {
		other := &before[i]
		if other.First() != c.First() || w.IsBody(other.Second()) || !w.Meter.Spend(1) {
			break
		}
		joins := w.Barrier(c.Second()).Joins(w.Barrier(other.Second()).Figure)
		if joins && c.Normal.Dot(other.Normal) > flush && c.Surface == other.Surface {
			twin = i
		}
	}
	return twin
}

// meet brings a pair to its impact. After a long flight the rounding of the time may be worth more
// than the tolerance; then the faster body is set against the other.
func (r *Resolver) meet(c *world.Contact) {
	w := r.World
	first, second := w.Pairs.Movables(c.Link)
	w.Redirect(first)
	w.Redirect(second)
	c.Mutual = first != second
	c.Size = w.Pairs.Size(c.Link)
	var miss vec
	var fit formula.Fit
	if a, b := w.Body(c.First()), c.Second(); w.IsBody(b) {
		from := a.At(w.Now())
		to := w.Body(b).At(w.Now())
		fit = w.Pairs.BodyFit(from, to, a.Radius()+w.Body(b).Radius())
		miss = w.Torus.Nearest(to.Sub(from).Sub(c.Normal.Scale(fit.Reach)))
	} else {
		barrier := w.Barrier(b)
		closest := barrier.Locate(a.Origin(), a.Velocity(), w.Now())
		fit = w.Pairs.BarrierFit(a.Origin(), a.Radius(), barrier)
		c.Part = closest.Part
		miss = closest.Normal.Scale(closest.Distance).Sub(c.Normal.Scale(fit.Reach))
		c.Surface = barrier.Surface(a.Origin().Add(c.Normal.Scale(a.Radius())), c.Normal, w.Now())
	}
	if c.State != formula.Separate || formula.Extent(miss) <= fit.Fine {
		if w.Pairs.Bends(c) {
			w.Pairs.Lift(c.Link)
		}
		return
	}
	if formula.Extent(w.Velocity(second)) > formula.Extent(w.Velocity(first)) {
		first = second
	}
	if first != c.First() {
		miss = miss.Scale(-1)
	}
	w.Pairs.Nudge(first, c.Second(), miss)
}

// strike resolves the impacts of a round that share bodies, unless they are jammed.
func (r *Resolver) strike(contacts []world.Contact) {
	island := r.constrain(contacts)
	for i := range island {
		r.weigh(&island[i])
		r.arrive(&island[i])
	}
	if r.needsSprings {
		r.capture(contacts)
		island = r.constrain(contacts)
		for i := range island {
			r.weigh(&island[i])
		}
	}
	if r.isJammed(island) {
		for i := range island {
			r.jammed = append(r.jammed, island[i].Link)
		}
		return
	}
	if len(island) == 1 && len(r.taut) == 0 {
		r.strikeOne(&island[0])
	} else {
		r.solve(island, 0)
	}
	for i := range island {
		c := &island[i]
		r.dampRoll(&c.Contact)
		r.Table.Strike(&c.Contact, c.impact)
		r.Counts.add(c, len(r.taut) > 0)
	}
}

// arrive ends the flights of an impact's bodies, and charges a close one to their clusters' budgets. Among free
// bodies, the rounds of one instant cost nothing: they are a break, or end in a jam. So are hops, which lose nothing.
func (r *Resolver) arrive(c *constraint) {
	first, second := r.World.Pairs.Movables(c.Link)
	short := r.Counts.arrive(first, c)
	if first == second {
		return
	}
	short = r.Counts.arrive(second, c) || short
	captured := r.World.HasCaptured(c.Link)
	if !r.World.Lossy || c.hop != 0 || !short && !captured {
		return
	}
	r.Clusters.Spend(c.Link)
	if !captured && r.Clusters.Spent(c.Link) {
		r.needsSprings = true
	}
}
