// Package overlap undoes the overlaps that a step starts with, and mends its joints.
package overlap

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Parts are what a Separator works with.
type Parts struct {
	World      *world.World
	Neighbours *neighbour.Lists
	Clusters   *cluster.Set
	Table      *contact.Table
	Room       *room.Test
}

// Separator moves overlapping bodies apart and into the bounds, and leaves their velocities alone.
type Separator struct {
	Parts
	w      *world.World
	narrow neighbour.Contacts
	finder island.Finder
	solver impulse.Solver
	slider slider
	ranked []world.Contact

	pace       float64 // the most of an overlap that one step undoes
	remainders []remainder
	inTheWay   []int32
	held       map[world.Link]bool // the overlaps with drivers that are left as they are
	tried      []world.Link        // the deep ones that are not
	centers    []vec               // by body, before any was moved; empty unless a driver overlaps one
}

// priority ranks the contacts for when not all overlaps can be undone.
type priority uint8

const (
	held priority = iota
	withDriver
	withMovable
	withPost // an immovable body that stands still
	withBarrier
)

const (
	// mostPasses is how often in one step the overlaps from each priority up are measured and undone.
	mostPasses = 8
	// A solve makes about mostVisits to its contacts, in no more than mostIterations. The next pass goes on.
	mostVisits, mostIterations = 2_000_000, 400
	// A solve is content with errorShare of the deepest overlap. To go on would stir a crowd that has no exact answer.
	errorShare = 1e-4
	// Springs finish what a separation leaves, so that needs few iterations.
	iterationsOnSprings = 24

	// An island has no room if a solve leaves more than this part of its deepest overlap.
	failedShare = 0.1
	// Its overlaps then give way, in proportion to their loads. Those of higher priority hardly do.
	softGive, firmGive = 0.1, 1e-4
	// settledShare of the deepest overlap is the move at which an island has found the best that it can.
	settledShare = 1e-3
)

// Reset starts a run in which overlaps are undone at a speed, which may be infinite.
func (s *Separator) Reset(parts Parts, speed float64) {
	s.Parts, s.w = parts, parts.World
	s.pace = speed * s.w.Duration
}

func (s *Separator) priority(c *world.Contact) priority {
	switch {
	case c.Mutual, c.Joint != 0:
		return withMovable
	case !s.w.Pairs.IsDriven(c.Link) && s.w.IsBody(c.Second()):
		return withPost
	case !s.w.Pairs.IsDriven(c.Link):
		return withBarrier
	case s.Table.Passes(c.Link) || len(s.held) > 0 && s.held[s.w.Pairs.Named(c.Link)]:
		return held
	default:
		return withDriver
	}
}

// Separate is given the contacts before, and returns those after.
func (s *Separator) Separate(contacts []world.Contact) []world.Contact {
	s.ease(contacts)
	clear(s.held)
	if !s.anyTooDeep(contacts, withDriver) {
		return contacts
	}
	s.findHeld(contacts)
	contacts = s.undo(contacts)
	if s.takeBack(contacts) {
		contacts = s.undo(s.narrow.Solid(s.Neighbours))
	}
	s.passLeft(contacts)
	return contacts
}

func (s *Separator) undo(contacts []world.Contact) []world.Contact {
	for lowest := withDriver; lowest <= withBarrier; lowest++ {
		for pass := 0; pass < mostPasses && s.anyTooDeep(contacts, lowest); pass++ {
			if !s.pass(contacts, lowest) {
				break
			}
			contacts = s.narrow.Solid(s.Neighbours)
		}
	}
	return contacts
}

// pass reports whether it moved anything.
func (s *Separator) pass(contacts []world.Contact, lowest priority) (moved bool) {
	s.ranked = s.ranked[:0]
	for i := range contacts {
		if c := &contacts[i]; s.priority(c) >= lowest {
			s.ranked = append(s.ranked, *c)
		}
	}
	for _, n := range s.w.Joints.Live { // what a move would tear must move along
		if c, taut := s.w.Joints.AsContact(n); taut && s.priority(&c) >= lowest {
			s.ranked = append(s.ranked, c)
		}
	}
	for island := range s.finder.Group(s.w, s.ranked) {
		if s.anyTooDeep(island, lowest) && s.separate(island) {
			moved = true
		}
	}
	return moved
}

func (s *Separator) anyTooDeep(contacts []world.Contact, lowest priority) bool {
	for i := range contacts {
		c := &contacts[i]
		if c.State != formula.Overlapping || !cluster.IsFar(c.Gap, s.Clusters.AllowedDepth(c)) {
			continue
		}
		if s.excess(c) > min(-c.Gap/2, c.Tolerance) && s.priority(c) >= lowest {
			return true
		}
	}
	return false
}

// separate moves the bodies of an island, and reports whether it did.
//
// Overlaps that cannot all be undone have no exact answer, and its search would throw the bodies about. They get a
// step toward the least sum of their squared depths. That sum only falls, so the bodies come to lie still.
func (s *Separator) separate(island []world.Contact) (moved bool) {
	s.fanOut(island)
	solved := s.solve(island, false)
	if solved.wrong > failedShare*solved.depth || solved.farthest > solved.trusted {
		solved = s.solve(island, true)
	}
	if solved.farthest <= settledShare*solved.depth {
		return false
	}
	for i, change := range s.solver.Changes() {
		s.shift(i, change.Velocity)
	}
	return true
}

// solution sums up the moves that a solve has found.
type solution struct {
	depth    float64 // the most to be undone
	wrong    float64 // the most by which a contact is not met
	farthest float64 // move
	trusted  float64 // the move beyond which the surfaces curve away from their tangents by more than the depth
}

// solve finds displacements as if they were velocities over a unit of time.
func (s *Separator) solve(island []world.Contact, soft bool) (found solution) {
	w := s.w
	w.Meter.Spend(work.Pose * len(island))
	s.solver.Reset(w.Len())
	softest := withBarrier
	for i := 0; soft && i < len(island); i++ {
		softest = min(softest, max(withMovable, s.priority(&island[i])))
	}
	var radius float64
	goal := impulse.Goal{Iterations: min(mostIterations, 1+mostVisits/len(island))}
	for i := range island {
		c := &island[i]
		first, second := w.Pairs.Movables(c.Link)
		excess, isSpring := s.depthToUndo(c)
		if isSpring {
			goal.Iterations = min(goal.Iterations, iterationsOnSprings)
		}
		found.depth = max(found.depth, excess)
		radius = max(radius, w.Body(first).Radius(), w.Body(second).Radius())
		var a, b formula.Disc
		a.InverseMass = s.Clusters.InverseMass(c.First())
		if c.Second() != c.First() { // an anchor is no body
			b.InverseMass = s.Clusters.InverseMass(c.Second())
		}
		row := impulse.Contact{A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: excess}
		row.Pulls = w.Joints.IsRod(c)
		if soft {
			row.Give = softGive
			if s.priority(c) > softest {
				row.Give = firmGive
			}
		}
		s.solver.Add(&row)
	}
	goal.Fine = errorShare * found.depth
	found.wrong = s.solver.Stop(goal, w.Meter)
	found.trusted = max(found.depth, math.Sqrt(found.depth*radius)) * math.Sqrt2
	for _, change := range s.solver.Changes() {
		found.farthest = max(found.farthest, change.Velocity.Len())
	}
	return found
}

// depthToUndo returns by how much a contact is to part. A spring keeps the depth that holds its load, and a joint its length.
func (s *Separator) depthToUndo(c *world.Contact) (depth float64, isSpring bool) {
	if c.Joint != 0 {
		return 0, false
	}
	allowed := s.Clusters.AllowedDepth(c)
	kept := min(max(0, -c.Gap), allowed)
	return min(s.excess(c), -c.Gap-kept), allowed > 0
}

// fanOut gives a direction of its own to each pair in a crowd that shares a centre. They would all
// get (1, 0), and a line of bodies may not fit where a cluster does.
func (s *Separator) fanOut(island []world.Contact) {
	// The R2 sequence spreads indices evenly over a square.
	spot := func(i int32) vec {
		_, x := math.Modf(float64(float64(i) * 0.7548776662466927))
		_, y := math.Modf(float64(float64(i) * 0.5698402909980532))
		return vec{X: x, Y: y}
	}
	var shared []*world.Contact
	for i := range island {
		if a, b := island[i].Ends(); island[i].Joint == 0 && s.w.IsBody(b) && s.w.Body(a).Origin() == s.w.Body(b).Origin() {
			shared = append(shared, &island[i])
		}
	}
	for _, c := range shared {
		if a, b := c.Ends(); len(shared) > 1 {
			c.Normal, _ = formula.Normal(spot(b).Sub(spot(a)), vec{})
		}
	}
}

// shift moves a body, but only half the way to any barrier that its centre would cross.
func (s *Separator) shift(i int32, move vec) {
	w := s.w
	b := s.w.Body(i)
	part := 1.0
	s.inTheWay = s.inTheWay[:0]
	reach := w.PaddedRadius(formula.Extent(b.Origin()), b.Radius()+move.Len())
	w.Shapes.Sweep(b.Origin(), move, reach, w.Meter, func(k int32) float64 {
		barrier := w.Shapes.Barrier(k)
		if barrier.Stops(w.Filter(i)) && w.Meter.Spend(work.Sweep) {
			s.inTheWay = append(s.inTheWay, k)
		}
		return 1
	})
	slices.Sort(s.inTheWay)
	for _, k := range s.inTheWay {
		barrier := w.Shapes.Barrier(k)
		move = barrier.Deflect(b.Origin(), move, w.Pairs.BarrierFit(b.Origin(), b.Radius(), barrier))
	}
	for _, k := range s.inTheWay {
		barrier := w.Shapes.Barrier(k)
		part = min(part, barrier.Clip(b.Origin(), b.Velocity(), move, w.Pairs.BarrierFit(b.Origin(), b.Radius(), barrier)))
	}
	w.Shift(i, move.Scale(part))
}
