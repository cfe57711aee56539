package lasting

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Separator moves overlapping bodies apart and into the bounds, and leaves their velocities alone.
type Separator struct {
	w          *world.World
	neighbours *neighbour.Lists
	support    *Support
	squeezes   *Squeezes
	narrow     neighbour.Contacts
	finder     island.Finder
	solver     solver.Solver
	ranked     []world.Contact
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

// Reset starts a run.
func (s *Separator) Reset(w *world.World, neighbours *neighbour.Lists, support *Support, squeezes *Squeezes) {
	s.w, s.neighbours, s.support, s.squeezes = w, neighbours, support, squeezes
}

func (s *Separator) priority(l world.Link) priority {
	if !s.w.IsBody(l.Second()) {
		return withBarrier
	} else if first, second := s.w.Movables(l); first == second {
		return withImmovable
	}
	return withMovable
}

// Separate is given the contacts before, and returns those after.
func (s *Separator) Separate(contacts []world.Contact) []world.Contact {
	for lowest, count := range passes {
		for range count {
			if !s.pass(contacts, priority(lowest)) {
				break
			}
			s.squeezes.keepPinned(contacts)
			contacts = s.narrow.Solid(s.neighbours)
		}
	}
	return contacts
}

// pass reports whether it found an overlap to undo.
func (s *Separator) pass(contacts []world.Contact, lowest priority) (found bool) {
	if !slices.ContainsFunc(contacts, func(c world.Contact) bool { return c.State == formula.Overlapping && s.priority(c.Link) >= lowest }) {
		return false
	}
	s.ranked = slices.DeleteFunc(append(s.ranked[:0], contacts...), func(c world.Contact) bool { return s.priority(c.Link) < lowest })
	for island := range s.finder.Group(s.w, s.ranked) {
		_, piled := s.support.classify(island)
		piled = piled && lowest != withBarrier
		if slices.ContainsFunc(island, func(c world.Contact) bool {
			return c.State == formula.Overlapping && (!piled || -c.Gap > slop(s.w, c.Link))
		}) {
			s.separate(island, piled)
			found = true
		}
	}
	return found
}

// slop returns the depth that a contact in a pile may keep.
func slop(w *world.World, l world.Link) float64 { return w.PileMargin(w.SmallerRadius(l)) }

// separate solves for displacements as if they were velocities over a unit of time.
func (s *Separator) separate(island []world.Contact, piled bool) {
	w := s.w
	s.fanOut(island)
	w.Meter.Spend(work.Pose * len(island))
	s.solver.Reset(w.Len())
	var depth, radius, margin float64
	for i := range island {
		c := &island[i]
		first, second := w.Movables(c.Link)
		depth, radius, margin = max(depth, -c.Gap), max(radius, w.Body(first).Radius(), w.Body(second).Radius()), max(margin, slop(w, c.Link))
		a, b := w.Disc(c.First()), w.Disc(c.Second())
		s.solver.Add(&solver.Contact{A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: -c.Gap})
	}
	goal := solver.Goal{Coarse: depth / 1e4, Patience: 2000, Sweeps: max(4, min(400, 2_000_000/len(island)))}
	if piled {
		goal.Coarse = max(goal.Coarse, margin/50)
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
		s.shift(i, change.Velocity.Scale(part))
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

// shift moves a body, but only half the way to any wall that its centre would cross.
func (s *Separator) shift(i int32, move vec) {
	w, b, part := s.w, s.w.Body(i), 1.0
	w.Index.Sweep(b.Origin(), move, w.PaddedRadius(formula.Extent(b.Origin()), 0), w.Meter, func(k int32) float64 {
		if barrier := &w.Barriers[k]; barrier.Stops(w.Filter(i)) && w.Meter.Spend(work.Sweep) {
			if at, crosses := barrier.Crossing(b.Origin(), b.Velocity(), move); crosses {
				part = min(part, at/2)
			}
		}
		return 1
	})
	w.Shift(i, move.Scale(part))
}
