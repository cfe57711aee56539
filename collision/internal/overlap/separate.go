// Package overlap undoes the overlaps that a step starts with.
package overlap

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Separator moves overlapping bodies apart and into the bounds, and leaves their velocities alone.
type Separator struct {
	w          *world.World
	neighbours *neighbour.Lists
	support    *lasting.Support
	narrow     neighbour.Contacts
	finder     island.Finder
	solver     solver.Solver
	ranked     []world.Contact

	pace       float64 // the most of an overlap that one step undoes
	remainders []remainder
	inTheWay   []int32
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

// A pack's springs finish what is left, so it gets only the first few passes, and few sweeps.
const packPasses, packSweeps = 2, 24

// Reset starts a run in which overlaps are undone at a speed, which may be infinite.
func (s *Separator) Reset(w *world.World, neighbours *neighbour.Lists, support *lasting.Support, speed float64) {
	s.w, s.neighbours, s.support, s.pace = w, neighbours, support, speed*w.Duration
}

func (s *Separator) priority(l world.Link) priority {
	if s.w.IsFixed(l.Second()) {
		return withBarrier
	} else if first, second := s.w.Movables(l); first == second {
		return withImmovable
	}
	return withMovable
}

// Separate is given the contacts before. It returns those after, and whether anything moved.
// It shows to see the contacts from which each of its passes started.
func (s *Separator) Separate(contacts []world.Contact, see func([]world.Contact)) (after []world.Contact, moved bool) {
	s.ease(contacts)
	done := 0
	for lowest, count := range passes {
		for range count {
			if !s.pass(contacts, priority(lowest), done < packPasses) {
				return contacts, done > 0 // the later passes look at only a part of what this one did
			}
			see(contacts)
			contacts, done = s.narrow.Solid(s.neighbours), done+1
		}
	}
	return contacts, done > 0
}

// pass reports whether it found an overlap to undo.
func (s *Separator) pass(contacts []world.Contact, lowest priority, withPacks bool) (found bool) {
	anyTooDeep := func(contacts []world.Contact) bool {
		for i := range contacts {
			if c := &contacts[i]; c.State == formula.Overlapping && !s.support.IsCushioned(c) && s.isTooDeep(c, withPacks) && s.priority(c.Link) >= lowest {
				return true
			}
		}
		return false
	}
	if !anyTooDeep(contacts) {
		return false
	}
	s.ranked = s.ranked[:0]
	for i := range contacts {
		if c := &contacts[i]; s.priority(c.Link) >= lowest && s.support.IsNear(c) {
			s.ranked = append(s.ranked, *c)
		}
	}
	for island := range s.finder.Group(s.w, s.ranked) {
		if anyTooDeep(island) {
			s.separate(island, lowest)
		}
	}
	return true
}

func (s *Separator) isTooDeep(c *world.Contact, withPacks bool) bool {
	allowed, spring := s.support.AllowedDepth(c)
	if spring && !math.IsInf(s.pace, 1) { // the springs leave it alone
		allowed = lasting.EasedShare * c.Size
	}
	if deep := -c.Gap > allowed && s.excess(c) > min(-c.Gap/2, c.Tolerance); !deep || !spring {
		return deep
	}
	first, second := s.w.Movables(c.Link)
	passing := first == second && s.w.Speeds(c.Link) > formula.Extent(s.w.Velocity(first)) // a paddle is passing over the body
	return withPacks && !passing
}

// separate solves for displacements as if they were velocities over a unit of time.
func (s *Separator) separate(island []world.Contact, lowest priority) {
	w := s.w
	s.fanOut(island)
	w.Meter.Spend(work.Pose * len(island))
	s.solver.Reset(w.Len())
	var depth, radius float64
	goal := solver.Goal{Patience: 2000, Sweeps: max(4, min(400, 2_000_000/len(island)))}
	for i := range island {
		c := &island[i]
		first, second := w.Movables(c.Link)
		excess := s.excess(c)
		allowed, spring := s.support.AllowedDepth(c)
		if spring { // its depth holds its load
			goal.Sweeps = min(goal.Sweeps, packSweeps)
			excess = min(excess, -c.Gap-min(max(0, -c.Gap), allowed/8))
		}
		depth, radius = max(depth, excess), max(radius, w.Body(first).Radius(), w.Body(second).Radius())
		goal.Coarse = max(goal.Coarse, depth/1e4, allowed/50)
		a := formula.Disc{InverseMass: s.support.InverseMass(c.First())}
		b := formula.Disc{InverseMass: s.support.InverseMass(c.Second())}
		s.solver.Add(&solver.Contact{A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: excess})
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
		if barrier := &w.Shapes.Barriers[k]; barrier.Stops(w.Filter(i)) && (lowest != withBarrier || !barrier.Moves()) && w.Meter.Spend(work.Sweep) {
			s.inTheWay = append(s.inTheWay, k)
		}
		return 1
	})
	slices.Sort(s.inTheWay)
	for _, k := range s.inTheWay {
		barrier := &w.Shapes.Barriers[k]
		move = barrier.Deflect(b.Origin(), move, w.BarrierFit(b.Origin(), b.Radius(), barrier))
	}
	for _, k := range s.inTheWay {
		barrier := &w.Shapes.Barriers[k]
		part = min(part, barrier.Clip(b.Origin(), b.Velocity(), move, w.BarrierFit(b.Origin(), b.Radius(), barrier)))
	}
	w.Shift(i, move.Scale(part))
	for _, k := range s.inTheWay {
		if w.Shapes.Barriers[k].IsOneWay() {
			w.Lift(world.LinkOf(i, int32(w.Len())+k))
		}
	}
}
