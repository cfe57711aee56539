package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
)

// priority ranks the contacts for when not all overlaps can be undone.
type priority uint8

const (
	withImmovable priority = iota
	withMovable
	withBarrier
)

// passes is how often in one step the overlaps from each priority up are measured and undone.
var passes = [...]int{withImmovable: 16, withMovable: 2, withBarrier: 4}

func (s *stepper) priority(l link) priority {
	if _, b := l.ends(); !s.isBody(b) {
		return withBarrier
	} else if first, second := s.movables(l); first == second {
		return withImmovable
	}
	return withMovable
}

// separate moves overlapping bodies apart and into the bounds, and leaves their velocities alone.
// Given the contacts before, it returns those after.
func (s *stepper) separate(contacts []contact) []contact {
	for lowest, count := range passes {
		for range count {
			if !s.separateOnce(contacts, priority(lowest)) {
				break
			}
			s.keepPinned(contacts)
			contacts = slices.DeleteFunc(s.touching(), s.isOver)
		}
	}
	return contacts
}

// separateOnce reports whether it found an overlap to undo.
func (s *stepper) separateOnce(contacts []contact, lowest priority) (found bool) {
	if !slices.ContainsFunc(contacts, func(c contact) bool { return c.sort == digs && s.priority(c.link) >= lowest }) {
		return false
	}
	s.round = slices.DeleteFunc(append(s.round[:0], contacts...), func(c contact) bool { return s.priority(c.link) < lowest })
	for island := range s.islands(s.round) {
		_, piled := s.classify(island)
		piled = piled && lowest != withBarrier
		if slices.ContainsFunc(island, func(c contact) bool { return c.sort == digs && (!piled || -c.gap > s.slop(c.link)) }) {
			s.separateIsland(island, piled)
			found = true
		}
	}
	return found
}

// slop returns the depth that a contact in a pile may keep.
func (s *stepper) slop(l link) float64 {
	first, second := s.movables(l)
	return s.pileMargin(min(s.movers[first].Radius, s.movers[second].Radius))
}

// separateIsland solves for displacements as if they were velocities over a unit of time.
func (s *stepper) separateIsland(island []contact, piled bool) {
	var depth, radius, slop float64
	for i := range island {
		c := &island[i]
		first, second := s.movables(c.link)
		c.closing = -c.gap
		depth, radius, slop = max(depth, -c.gap), max(radius, s.movers[first].Radius, s.movers[second].Radius), max(slop, s.slop(c.link))
	}
	s.fanOut(island)
	s.pose(island, false)
	goal := solver.Goal{Coarse: depth / 1e4, Patience: 2000, Sweeps: max(4, min(400, 2_000_000/len(island)))}
	if piled {
		goal.Coarse = max(goal.Coarse, slop/50)
	}
	wrong := s.solver.Stop(goal, s.meter)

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
func (s *stepper) wedgedPart(island []contact, move vec, depth float64) float64 {
	part := 1.0
	for _, c := range island {
		if into := move.Dot(c.normal); into > 0 && s.priority(c.link) == withBarrier {
			part = min(part, (depth+c.gap)/(depth+into))
		}
	}
	return part
}

// fanOut gives a direction of its own to each pair in a crowd that shares a centre. They would all
// get (1, 0), and a line of bodies may not fit where a cluster does.
func (s *stepper) fanOut(island []contact) {
	// The R2 sequence spreads indices evenly over a square.
	spot := func(i int32) vec {
		_, x := math.Modf(float64(float64(i) * 0.7548776662466927))
		_, y := math.Modf(float64(float64(i) * 0.5698402909980532))
		return vec{X: x, Y: y}
	}
	var shared []*contact
	for i := range island {
		if a, b := island[i].ends(); s.isBody(b) && s.movers[a].center == s.movers[b].center {
			shared = append(shared, &island[i])
		}
	}
	for _, c := range shared {
		if a, b := c.ends(); len(shared) > 1 {
			c.normal, _ = formula.Normal(spot(b).Sub(spot(a)), vec{})
		}
	}
}

// shift moves a body, but only half the way to any wall that its centre would cross.
func (s *stepper) shift(i int32, move vec) {
	m, part := &s.movers[i], 1.0
	s.walls.Sweep(m.center, move, s.contactGirth(formula.Extent(m.center), 0), s.meter, func(k int32) float64 {
		if wall := &s.barriers[k]; s.Bodies[i].admits(wall.Filter) && s.meter.Spend(sweepCost) {
			normal, _, _ := wall.locate(m.center, m.Velocity)
			if at, _, crosses := wall.core.Entry(m.center, move, skin(m.center, wall)/2, 0); crosses && at <= 1 && move.Dot(normal) > 0 {
				part = min(part, at/2)
			}
		}
		return 1
	})
	m.center, s.atlas.sifted = m.center.Add(move.Scale(part)), false
	if s.strays(i, s.now) && !s.atlas.stale {
		s.claim(i, s.now)
	}
}
