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

	// Points never meet one another, so a swarm of them has a layer of its own, which only discs search.
	discs, points layer

	horizon   float64 // how long a territory should last
	meanSpeed float64
	entries   int // in all the lists of neighbours
	claims    int // since the tree was built

	found, store []int32 // reused
}

// layer is the boxes of some territories. Those of the others are nowhere.
type layer struct {
	broadphase.Tree
	boxes []broadphase.Box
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
	a := atlas{territories: make([]territory, n), neighbours: make([][]int32, n), stale: true}
	a.discs.boxes = slices.Repeat([]broadphase.Box{broadphase.Nowhere()}, n)
	for i := range movers {
		a.territories[i] = territory{room: 2 * movers[i].Radius, Filter: bodies[i].Filter, role: movers[i].role, point: movers[i].Radius == 0 && movers[i].role != sink}
		if a.territories[i].point && a.points.boxes == nil {
			a.points.boxes = slices.Clone(a.discs.boxes)
		}
	}
	return a
}

func (a *atlas) layerOf(i int32) *layer {
	if a.territories[i].point {
		return &a.points
	}
	return &a.discs
}

func (a *atlas) buildTrees() {
	a.discs.Build(a.discs.boxes)
	a.points.Build(a.points.boxes)
	a.claims = 0
}

// stake gives a body a territory around where it is at a time.
func (s *stepper) stake(i int32, time float64) {
	m, t := &s.movers[i], &s.atlas.territories[i]
	if m.role == absent || m.role == sensor {
		s.atlas.layerOf(i).boxes[i] = broadphase.Nowhere()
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
	s.atlas.layerOf(i).boxes[i] = broadphase.Around(t.home, t.radius)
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
	a.buildTrees()
	a.links, a.stale, a.sifted = a.links[:0], false, false
	add := func(i, thing int32) {
		if s.meter.Spend(adjoinCost) && (!s.isBody(thing) || a.adjoins(i, thing)) && s.hasRoom(2*len(a.links)) {
			a.links = append(a.links, s.linkTo(i, thing))
		}
	}
	a.discs.Pairs(s.meter, add)
	for i := range int32(len(s.movers)) {
		if a.found = s.appendBarriersNear(a.found[:0], i); a.territories[i].point {
			a.found = a.discs.Near(a.found, a.points.boxes[i], s.meter)
		}
		for _, thing := range a.found {
			add(i, thing)
		}
	}
	s.listNeighbours()
}

// claim moves a body's territory to where the body is at a time, and returns its new neighbours.
func (s *stepper) claim(i int32, time float64) []int32 {
	a := &s.atlas
	s.meter.Spend(claimCost)
	s.stake(i, time)
	t, box := &a.territories[i], a.layerOf(i).boxes[i]
	if a.claims++; a.claims > len(s.movers)/2+16 {
		s.meter.Spend(surveyCost * len(s.movers) / 2)
		a.buildTrees()
		a.stale = true
	} else {
		a.layerOf(i).Move(i, box)
	}
	if a.found = a.discs.Near(a.found[:0], box, s.meter); !t.point {
		a.found = a.points.Near(a.found, box, s.meter)
	}
	if len(a.found) < sparse || t.idle > idleClaims {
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
