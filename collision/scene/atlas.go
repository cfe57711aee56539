package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
)

// atlas is the stepper's broad phase. Each body claims a round territory, and can meet only its
// neighbours: the barriers in it, and the bodies whose territories overlap it. A body that reaches
// the edge claims a new one. Most keep theirs through many impacts and several steps.
//
// Which pairs are neighbours never changes a result, as long as those that meet are among them.
type atlas struct {
	territories []territory
	neighbours  [][]int32 // by body, as numbers in the row of all things
	links       []link    // every pair of neighbours, with repeats and former ones
	stale       bool      // links is incomplete or cluttered; it is good again after survey

	close  []link // the links that touch or may meet within the step
	sifted bool   // close is up to date

	tree  broadphase.Tree
	boxes []broadphase.Box

	horizon   float64 // how long a territory should last
	meanSpeed float64
	entries   int // in all the lists of neighbours
	claims    int // since the tree was built

	found, store []int32 // reused
}

type territory struct {
	home   vec
	leash  float64 // how far from home the centre may go
	radius float64
	room   float64 // the longest leash that does not bring too many neighbours
	idle   int32   // claims since its last impact

	// Copies, which spare a look at the body.
	Filter
	role  role
	point bool
}

const (
	stepsPerClaim = 10
	// A leash grows while it brings fewer candidates than sparse, and shrinks when an impact has to
	// look at more neighbours than crowded.
	sparse, crowded = 10, 40
	// idleClaims is when a leash grows however crowded it is, as in a cluster that moves as one.
	idleClaims = 32
	// shortestLeash is a part of the way that a body is expected to go.
	shortestLeash = 0x1p-12
)

func newAtlas(bodies []Body, movers []mover) atlas {
	n := len(movers)
	a := atlas{territories: make([]territory, n), neighbours: make([][]int32, n), boxes: make([]broadphase.Box, n), stale: true}
	for i := range movers {
		a.territories[i] = territory{room: 2 * movers[i].Radius, Filter: bodies[i].Filter, role: movers[i].role, point: movers[i].Radius == 0}
	}
	return a
}

// stake gives a body a territory around where it is at a time.
func (s *stepper) stake(i int32, time float64) {
	m, t := &s.movers[i], &s.atlas.territories[i]
	if m.role == absent || m.role == sensor {
		s.atlas.boxes[i] = broadphase.Nowhere()
		return
	}
	speed := m.Velocity.Len()
	if m.role == movable { // it may be hit, and fall
		speed = max(speed, s.atlas.meanSpeed) + float64(s.forces.pull*s.atlas.horizon)
	}
	way := speed * s.atlas.horizon
	t.home, t.leash = m.at(time), min(way, max(t.room, way*shortestLeash))
	m.girth = s.contactGirth(formula.Extent(t.home)+t.leash, m.Radius)
	t.radius = m.girth + float64(t.leash*(1+0x1p-10))
	s.atlas.boxes[i] = broadphase.Around(t.home, t.radius)
}

// survey gives every body a new territory. It may be called only between stretches.
func (s *stepper) survey() {
	a := &s.atlas
	if !s.meter.Spend(surveyCost * len(s.movers)) {
		return
	}
	a.meanSpeed = 0
	for i := range s.movers {
		if m := &s.movers[i]; m.role == movable {
			a.meanSpeed += formula.Extent(m.Velocity) / float64(len(s.movers))
		}
	}
	for i := range int32(len(s.movers)) {
		s.stake(i, s.now)
	}
	a.tree.Build(a.boxes)
	a.links, a.stale, a.claims, a.sifted = a.links[:0], false, 0, false
	a.tree.Pairs(s.meter, func(i, j int32) {
		if s.meter.Spend(adjoinCost) && a.adjoins(i, j) && s.hasRoom(2*len(a.links)) {
			a.links = append(a.links, s.linkTo(i, j))
		}
	})
	for i := range int32(len(s.movers)) {
		a.found = s.appendBarriersNear(a.found[:0], i)
		for _, b := range a.found {
			if s.hasRoom(2 * len(a.links)) {
				a.links = append(a.links, linkOf(i, b))
			}
		}
	}
	s.listNeighbours()
}

// closeLinks returns the links that touch, or may meet within the step. It may be called only between
// stretches.
func (s *stepper) closeLinks() []link {
	a := &s.atlas
	if a.stale {
		s.survey()
	}
	if a.sifted {
		return a.close
	}
	s.meter.Spend(scanCost * len(a.links))
	movers, kept, count := s.movers, slices.Grow(a.close[:0], len(a.links))[:len(a.links)], 0
	for _, l := range a.links {
		i, j := l.ends()
		keep := 1 // without a branch on the outcome, which no CPU could guess
		if int(j) < len(movers) {
			if m, n := &movers[i], &movers[j]; !mayMeet(n.center.Sub(m.center), n.Velocity.Sub(m.Velocity), m.girth+n.girth, s.Duration) {
				keep = 0
			}
		}
		kept[count] = l
		count += keep
	}
	a.close, a.sifted = kept[:count], true
	return a.close
}

// listNeighbours deals the links out to the bodies, with a little space to grow.
func (s *stepper) listNeighbours() {
	const spare = 3
	a, counts := &s.atlas, s.roots
	clear(counts)
	for _, l := range a.links {
		i, j := l.ends()
		if counts[i]++; s.isBody(j) {
			counts[j]++
		}
	}
	a.store = slices.Grow(a.store[:0], 2*len(a.links)+spare*len(counts))
	free := a.store[:cap(a.store)]
	for i, count := range counts {
		a.neighbours[i], free = free[:0:count+spare], free[count+spare:]
	}
	a.entries = 0
	for _, l := range a.links {
		s.introduce(l.ends())
	}
}

func (s *stepper) introduce(i, thing int32) {
	a := &s.atlas
	a.neighbours[i] = append(a.neighbours[i], thing)
	if a.entries += 2; s.isBody(thing) {
		a.neighbours[thing] = append(a.neighbours[thing], i)
	}
}

// hasRoom stops the work before lists of neighbours take too much memory.
func (s *stepper) hasRoom(entries int) bool {
	if entries > maxNeighbours+neighboursPerBody*len(s.movers) {
		s.meter.Stop(ErrWork)
	}
	return s.meter.Err() == nil
}

// adjoins reports whether two bodies should be neighbours.
func (a *atlas) adjoins(i, j int32) bool {
	t, u := &a.territories[i], &a.territories[j]
	offset, reach := u.home.Sub(t.home), t.radius+u.radius
	return offset.Dot(offset) <= reach*reach && (t.role == movable || u.role == movable) &&
		(!t.point || !u.point || t.role == sink || u.role == sink) && t.admits(u.Filter)
}

func (s *stepper) appendBarriersNear(found []int32, i int32) []int32 {
	if s.movers[i].role != movable {
		return found
	}
	t, box, start := &s.atlas.territories[i], &s.atlas.boxes[i], len(found)
	if len(s.Walls) > 0 {
		found = s.walls.Near(found, *box, s.meter)
		s.meter.Spend(testCost * (len(found) - start))
		found = found[:start+len(slices.DeleteFunc(found[start:], func(k int32) bool {
			wall := &s.barriers[k]
			_, distance, _ := wall.locate(t.home, vec{})
			return distance > t.radius+s.stepperWallGirth(wall) || !s.Bodies[i].admits(wall.Filter)
		}))]
	}
	if b := s.Bounds; b != nil {
		for side, reaches := range [4]bool{box.Min.X <= b.Min.X, box.Min.Y <= b.Min.Y, box.Max.X >= b.Max.X, box.Max.Y >= b.Max.Y} {
			if reaches {
				found = append(found, int32(len(s.Walls)+side))
			}
		}
	}
	for k := range found[start:] {
		found[start+k] += int32(len(s.movers))
	}
	return found
}

// claim moves a body's territory to where the body is at a time, and returns its new neighbours.
func (s *stepper) claim(i int32, time float64) []int32 {
	a := &s.atlas
	s.meter.Spend(claimCost)
	s.stake(i, time)
	if a.claims++; a.claims > len(s.movers)/2+16 {
		s.meter.Spend(surveyCost * len(s.movers) / 2)
		a.tree.Build(a.boxes)
		a.claims, a.stale = 0, true
	} else {
		a.tree.Move(i, a.boxes[i])
	}
	a.found = a.tree.Near(a.found[:0], a.boxes[i], s.meter)
	if t := &a.territories[i]; len(a.found) < sparse || t.idle > idleClaims {
		t.room = max(t.room, 2*t.leash)
	}
	s.meter.Spend(adjoinCost * len(a.found))
	a.found = s.appendBarriersNear(slices.DeleteFunc(a.found, func(j int32) bool { return j == i || !a.adjoins(i, j) }), i)
	fresh := s.keepNeighbours(i, a.found)
	for _, thing := range fresh {
		s.introduce(i, thing)
		if !a.stale {
			a.links = append(a.links, s.linkTo(i, thing))
		}
	}
	s.hasRoom(a.entries)
	return fresh
}

// keepNeighbours parts a body from the neighbours that are not among things, and returns the things
// that are not its neighbours yet.
func (s *stepper) keepNeighbours(i int32, things []int32) []int32 {
	a := &s.atlas
	slices.Sort(things)
	a.neighbours[i] = slices.DeleteFunc(a.neighbours[i], func(old int32) bool {
		if _, stays := slices.BinarySearch(things, old); stays {
			return false
		}
		if a.entries -= 2; s.isBody(old) {
			s.meter.Spend(len(a.neighbours[old]) / 2)
			a.neighbours[old] = slices.DeleteFunc(a.neighbours[old], func(j int32) bool { return j == i })
		}
		return true
	})
	slices.Sort(a.neighbours[i])
	return slices.DeleteFunc(things, func(thing int32) bool {
		_, known := slices.BinarySearch(a.neighbours[i], thing)
		return known
	})
}

// linkTo is link for a body and any thing.
func (s *stepper) linkTo(i, thing int32) link {
	if t := s.atlas.territories; !s.isBody(thing) || t[thing].role == sink {
		return linkOf(i, thing)
	} else if t[i].role == sink {
		return linkOf(thing, i)
	}
	return linkOf(min(i, thing), max(i, thing))
}

// strays reports whether a body would be out of its territory at a time.
func (s *stepper) strays(i int32, time float64) bool {
	m, t := &s.movers[i], &s.atlas.territories[i]
	offset := m.at(time).Sub(t.home)
	return offset.Dot(offset) > t.leash*t.leash && m.role != absent && m.role != sensor
}

// leaveTime returns when a body that strays within the step reaches the edge of its territory.
func (s *stepper) leaveTime(i int32, from float64) float64 {
	m, t := &s.movers[i], &s.atlas.territories[i]
	start, motion := m.at(from).Sub(t.home).Scale(1/t.leash), m.Velocity.Scale(s.Duration-from).Scale(1/t.leash)
	along, square, inside := start.Dot(motion), motion.Dot(motion), 1-start.Dot(start)
	fraction := (math.Sqrt(float64(along*along)+float64(square*inside)) - along) / square
	if !(inside > 0 && fraction > 0) { // NaN too, from a leash of 0
		return from
	}
	return min(s.Duration, from+float64(fraction*(s.Duration-from)))
}
