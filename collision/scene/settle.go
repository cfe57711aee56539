package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
)

// jam marks the bodies of a pair for settling at the end of the round.
func (s *stepper) jam(l link) {
	first, second := s.movables(l)
	s.jammed = append(s.jammed, first, second)
}

func (s *stepper) jamAll(island []contact) {
	for i := range island {
		s.jam(island[i].link)
	}
}

// settle ends the blows of jammed bodies with one inelastic solve of the cluster around them.
func (s *stepper) settle() {
	if len(s.jammed) == 0 {
		return
	}
	for island := range s.islands(s.cluster()) {
		for i := range island {
			c := &island[i]
			c.closing = s.closingSpeed(c)
		}
		s.hold(island, s.impactGoal(island), true)
		pinned := slices.ContainsFunc(island, func(c contact) bool {
			first, second := s.movables(c.link)
			return s.histories[first].pinned || s.histories[second].pinned
		})
		for i := range island {
			c := &island[i]
			first, second := s.movables(c.link)
			s.histories[first].streak, s.histories[second].streak = 0, 0
			_, resting := s.resting[c.link]
			c.silent = resting || pinned || c.sort == digs
			if _, impulse := s.solver.Load(i); impulse > 0 {
				s.reportImpact(c, impulse)
			}
		}
	}
}

// manySettles doubles the hops beyond any scene.
const manySettles = 24

// cluster returns the contacts within some hops of the jammed bodies, and advances their bodies. The
// hops double each time that a body jams again, so a blow on a pile costs as much as it reaches.
func (s *stepper) cluster() []contact {
	var settles uint8
	for _, i := range s.jammed {
		if settles = max(settles, s.histories[i].settles); s.histories[i].pinned {
			settles = manySettles // only the whole cluster shows whether it has room
		}
	}
	slices.Sort(s.jammed)
	members := slices.Compact(s.jammed)
	hops := make(map[int32]int, 4*len(members))
	for _, i := range members {
		hops[i] = 0
	}
	s.contacts = s.contacts[:0]
	for next := 0; next < len(members) && s.hasRoomForContacts(); next++ {
		i := members[next]
		for _, thing := range s.atlas.neighbours[i] {
			c, near := s.contactNow(s.linkTo(i, thing))
			if !near || s.withSink(c.link) {
				continue
			}
			_, known := hops[thing]
			if !known && s.isMovable(thing) && hops[i] < 2<<settles {
				hops[thing], members, known = hops[i]+1, append(members, thing), true
			}
			if known && i < thing || !s.isMovable(thing) {
				s.contacts = append(s.contacts, c)
			}
		}
	}
	s.jammed = members[:0]
	for _, i := range members {
		s.histories[i].settles = min(settles+1, manySettles)
		s.advance(i)
		s.follow(i)
	}
	sortContacts(s.contacts)
	return s.dropHiddenEnds(s.contacts, lands) // one that touches may be what jammed
}

// hold stops the approach of an island's contacts. Whatever the solver achieves, nothing
// approaches a barrier afterwards, and no contact is an impact.
func (s *stepper) hold(island []contact, goal solver.Goal, dissipate bool) {
	s.pose(island, true)
	if wrong := s.solver.Stop(goal, s.meter); s.crushes(island, wrong) {
		s.yieldToImmovables(island)
		s.pose(island, true)
		s.solver.Stop(goal, s.meter)
	}
	if dissipate {
		s.solver.Dissipate()
	}
	s.applyChanges()
	s.slideAlongBarriers(island)

	var left float64
	for i := range island {
		c := &island[i]
		c.load, _ = s.solver.Load(i)
		left = max(left, s.closingSpeed(c)-max(0, c.allowance))
	}
	for i := range s.solver.Changes() {
		s.histories[i].creep = max(s.histories[i].creep, 2*left)
	}
}

// slideAlongBarriers takes from each body the velocity that leads into the barriers it touches. The
// contacts of one body with barriers are next to each other.
func (s *stepper) slideAlongBarriers(island []contact) {
	var normals []vec
	for i := range island {
		a, b := island[i].ends()
		if !s.isBody(b) && island[i].sort != lands {
			normals = append(normals, island[i].normal)
		}
		if len(normals) > 0 && (i+1 == len(island) || int32(island[i+1].link>>32) != a) {
			s.meter.Spend(len(normals) * len(normals))
			s.movers[a].Velocity, normals = slide(s.movers[a].Velocity, normals), normals[:0]
		}
	}
}

// slide returns the velocity nearest to v that has no part along any of the normals.
func slide(v vec, normals []vec) vec {
	allowed := func(v vec) bool {
		return !slices.ContainsFunc(normals, func(n vec) bool { return v.Dot(n) > float64(barrierNoise*formula.Extent(v)) })
	}
	if allowed(v) {
		return v
	}
	for _, n := range normals {
		tangent := formula.Perp(n)
		if along := tangent.Scale(v.Dot(tangent)); v.Dot(n) > 0 && allowed(along) {
			return along
		}
	}
	return vec{}
}

// impactGoal asks for an exact answer, except where that is dear.
func (s *stepper) impactGoal(island []contact) solver.Goal {
	var closing, creep float64
	noise := math.Inf(1)
	for i := range island {
		first, _ := s.movables(island[i].link)
		closing, noise = max(closing, island[i].closing), min(noise, s.noise(island[i].link))
		if h := &s.histories[first]; h.piled {
			creep = max(creep, h.creep)
		}
	}
	goal := solver.Goal{Fine: noise / 64, Coarse: max(noise/2, 1e-9*closing), Patience: 2000, Sweeps: sweepLimit(island)}
	if creep > 0 {
		goal.Coarse, goal.Patience = creep/8, 200
	}
	return goal
}

// sweepLimit lets a load cross a chain of the island's length many times, unless the island is huge.
func sweepLimit(island []contact) int {
	return min(2000+50*len(island), max(500, 30_000_000/max(1, len(island))))
}
