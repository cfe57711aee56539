// Package overlap undoes the overlaps that a step starts with, and mends its joints.
package overlap

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Separator moves overlapping bodies apart and into the bounds, and leaves their velocities alone.
type Separator struct {
	w          *world.World
	neighbours *neighbour.Lists
	clusters   *cluster.Set
	narrow     neighbour.Contacts
	finder     island.Finder
	solver     impulse.Solver
	ranked     []world.Contact

	pace       float64 // the most of an overlap that one step undoes
	remainders []remainder
	inTheWay   []int32

	rigid    []rigidJoint
	mendings []mending // by body
}

// priority ranks the contacts for when not all overlaps can be undone.
type priority uint8

const (
	withImmovable priority = iota
	withMovable
	withBarrier
)

// passes is how often in one step the overlaps from each priority up are measured and undone.
var passes = [...]int{withImmovable: 16, withMovable: 2, withBarrier: 4}

// Springs finish what a separation leaves, so that needs few iterations.
const iterationsOnSprings = 24

// Reset starts a run in which overlaps are undone at a speed, which may be infinite.
func (s *Separator) Reset(w *world.World, neighbours *neighbour.Lists, clusters *cluster.Set, speed float64) {
	s.w, s.neighbours, s.clusters, s.pace = w, neighbours, clusters, speed*w.Duration
}

func (s *Separator) priority(l world.Link) priority {
	if s.w.IsFixed(l.Second()) {
		return withBarrier
	} else if first, second := s.w.Pairs.Movables(l); first == second {
		return withImmovable
	}
	return withMovable
}

// Separate is given the contacts before. It returns those after, and whether anything moved.
func (s *Separator) Separate(contacts []world.Contact) (after []world.Contact, moved bool) {
	s.ease(contacts)
	for lowest, count := range passes {
		for range count {
			if !s.pass(contacts, priority(lowest)) {
				return contacts, moved // the later passes look at only a part of what this one did
			}
			contacts, moved = s.narrow.Solid(s.neighbours), true
		}
	}
	return contacts, moved
}

// pass reports whether it found an overlap to undo.
func (s *Separator) pass(contacts []world.Contact, lowest priority) (found bool) {
	if !s.anyTooDeep(contacts, lowest) {
		return false
	}
	s.ranked = s.ranked[:0]
	for i := range contacts {
		if c := &contacts[i]; s.priority(c.Link) >= lowest {
			s.ranked = append(s.ranked, *c)
		}
	}
	for island := range s.finder.Group(s.w, s.ranked) {
		if s.anyTooDeep(island, lowest) {
			s.separate(island, lowest)
		}
	}
	return true
}

func (s *Separator) anyTooDeep(contacts []world.Contact, lowest priority) bool {
	for i := range contacts {
		if c := &contacts[i]; c.State == formula.Overlapping && cluster.IsFar(c.Gap, s.clusters.AllowedDepth(c)) &&
			s.excess(c) > min(-c.Gap/2, c.Tolerance) && s.priority(c.Link) >= lowest {
			return true
		}
	}
	return false
}

// separate solves for displacements as if they were velocities over a unit of time.
func (s *Separator) separate(island []world.Contact, lowest priority) {
	w := s.w
	s.fanOut(island)
	w.Meter.Spend(work.Pose * len(island))
	s.solver.Reset(w.Len())
	var depth, radius float64
	goal := impulse.Goal{Patience: 2000, Iterations: max(4, min(400, 2_000_000/len(island)))}
	for i := range island {
		c := &island[i]
		first, second := w.Pairs.Movables(c.Link)
		excess := s.excess(c)
		allowed := s.clusters.AllowedDepth(c)
		if allowed > 0 { // its depth holds its load
			goal.Iterations = min(goal.Iterations, iterationsOnSprings)
			excess = min(excess, -c.Gap-min(max(0, -c.Gap), allowed))
		}
		depth, radius = max(depth, excess), max(radius, w.Body(first).Radius(), w.Body(second).Radius())
		goal.Coarse = max(goal.Coarse, depth/1e4, allowed/50)
		a := formula.Disc{InverseMass: s.clusters.InverseMass(c.First())}
		b := formula.Disc{InverseMass: s.clusters.InverseMass(c.Second())}
		s.solver.Add(&impulse.Contact{A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: excess})
	}
	wrong := s.solver.Stop(goal, w.Meter)

	// The normals hold only for a move so short that the surfaces curve away by less than the depth.
	part, trust := 1.0, max(depth, math.Sqrt(depth*radius))*math.Sqrt2
	movers := 0
	for _, change := range s.solver.Changes() {
		part, movers = min(part, trust/change.Velocity.Len()), movers+1
	}
	for i, change := range s.solver.Changes() {
		if movers == 1 && wrong > goal.Coarse {
			part = min(part, s.wedgedPart(island, change.Velocity, depth))
		}
		s.shift(i, change.Velocity.Scale(part), lowest)
	}
}

// wedgedPart returns how much of its move a body may make that cannot clear all of its barriers: as
// much as leaves none of them deeper than the worst.
func (s *Separator) wedgedPart(island []world.Contact, move vec, depth float64) float64 {
	part := 1.0
	for _, c := range island {
		if into := move.Dot(c.Normal); into > 0 && s.priority(c.Link) == withBarrier {
			part = min(part, (depth+c.Gap)/(depth+into))
		}
	}
	return part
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
		if a, b := island[i].Ends(); s.w.IsBody(b) && s.w.Body(a).Origin() == s.w.Body(b).Origin() {
			shared = append(shared, &island[i])
		}
	}
	for _, c := range shared {
		if a, b := c.Ends(); len(shared) > 1 {
			c.Normal, _ = formula.Normal(spot(b).Sub(spot(a)), vec{})
		}
	}
}

// shift moves a body, but only half the way to any barrier that its centre would cross. When the
// fixed barriers are given the last word, a moving one may pass over it.
func (s *Separator) shift(i int32, move vec, lowest priority) {
	w, b, part := s.w, s.w.Body(i), 1.0
	s.inTheWay = s.inTheWay[:0]
	w.Shapes.Sweep(b.Origin(), move, w.PaddedRadius(formula.Extent(b.Origin()), b.Radius()+move.Len()), w.Meter, func(k int32) float64 {
		if barrier := w.Shapes.Barrier(k); barrier.Stops(w.Filter(i)) && (lowest != withBarrier || !barrier.Moves()) && w.Meter.Spend(work.Sweep) {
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
