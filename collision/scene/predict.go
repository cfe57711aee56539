package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
)

// A forecast is worked out from the later start of the pair's two stretches, never from the time
// at which the two became neighbours. That keeps the broad phase out of every result.

// planAll fills the queue at the start of the stretches.
func (s *stepper) planAll() {
	s.queue.heap, s.queue.weeded = s.queue.heap[:0], 0
	strays := s.findStrays()
	// Claiming one by one costs several times what a survey does for each body.
	if s.atlas.stale || s.atlas.claims > 0 && 12*(s.atlas.claims+len(strays)) > len(s.movers)+64 {
		s.survey()
		strays = s.findStrays()
	}
	for _, i := range strays {
		s.predictLeaving(i, 0)
	}
	for _, l := range s.closeLinks() {
		s.predict(l)
	}
	s.queue.weeded = len(s.queue.heap)
}

// findStrays returns the bodies that would leave their territories within the step.
func (s *stepper) findStrays() []int32 {
	s.strayed = s.strayed[:0]
	for i := range int32(len(s.movers)) {
		if s.strays(i, s.Duration) {
			s.strayed = append(s.strayed, i)
		}
	}
	return s.strayed
}

// replan forecasts for the bodies that a round has moved.
func (s *stepper) replan() {
	for _, i := range s.moved {
		t := &s.atlas.territories[i]
		if t.idle = 0; len(s.atlas.neighbours[i]) > crowded && t.leash > s.movers[i].Radius/2 && t.leash <= t.room {
			t.room = t.leash / 2
			s.claim(i, s.now)
		}
	}
	for _, i := range s.moved {
		for _, thing := range s.closeNeighbours(i) {
			if !s.isBody(thing) || i < thing || !s.histories[thing].moved { // once for each pair
				s.predict(s.linkTo(i, thing))
			}
		}
		s.predictLeaving(i, s.now)
	}
	for _, i := range s.moved {
		s.histories[i].moved = false
	}
	s.moved = s.moved[:0]
	s.queue.weed(func(f forecast) bool { return !s.holds(&f) })
}

// closeNeighbours returns those that a body which has just been moved may meet within the step.
func (s *stepper) closeNeighbours(i int32) []int32 {
	movers, m, neighbours := s.movers, &s.movers[i], s.atlas.neighbours[i]
	s.meter.Spend(glanceCost * len(neighbours))
	s.atlas.found = slices.Grow(s.atlas.found[:0], len(neighbours))
	kept, count := s.atlas.found[:len(neighbours)], 0
	for _, thing := range neighbours {
		keep := 1 // without a branch on the outcome, the CPU can fetch all the neighbours at once
		if int(thing) < len(movers) {
			n := &movers[thing]
			offset, velocity, reach := n.at(s.now).Sub(m.center), n.Velocity.Sub(m.Velocity), m.girth+n.girth
			if !mayMeet(offset, velocity, reach, s.Duration-s.now) {
				keep = 0
			}
			if passesBy(offset, velocity, reach) {
				keep = 0
			}
		}
		kept[count] = thing
		count += keep
	}
	return kept[:count]
}

// leave gives a new territory to a body at the edge of its own.
func (s *stepper) leave(i int32, time float64) {
	s.atlas.territories[i].idle++
	for _, thing := range s.claim(i, time) {
		s.predict(s.linkTo(i, thing))
	}
	s.predictLeaving(i, time)
}

func (s *stepper) predictLeaving(i int32, from float64) {
	if s.strays(i, s.Duration) {
		time := s.leaveTime(i, from)
		s.enqueue(&forecast{due: time, time: time, link: linkOf(i, i), sort: leaves})
	}
}

// mayMeet is false for most pairs that stay apart for a duration. The squared distance is a
// parabola in time, and so lies above its tangent.
func mayMeet(offset, velocity vec, reach, duration float64) bool {
	along := offset.Dot(velocity)
	return offset.Dot(offset)+float64(duration*(along-math.Abs(along))) <= reach*reach
}

// passesBy is true only for pairs whose paths never come within reach.
func passesBy(offset, velocity vec, reach float64) bool {
	miss := offset.Dot(formula.Perp(velocity))
	return miss*miss > (velocity.Dot(velocity)+formula.Underflow)*(reach*reach)
}

// predict queues the next meeting of a pair, if it falls within the step.
func (s *stepper) predict(l link) {
	f := forecast{link: l}
	a, b := l.ends()
	var meets bool
	switch {
	case !s.meter.Spend(predictCost) || s.movers[a].role == absent:
	case !s.isBody(b):
		meets = s.predictBarrier(&f, &s.movers[a], s.barrier(b))
	case s.movers[b].role != absent:
		meets = s.predictBodies(&f, &s.movers[a], &s.movers[b])
	}
	if meets && f.due <= s.Duration {
		s.enqueue(&f)
	}
}

func (s *stepper) predictBodies(f *forecast, a, b *mover) bool {
	start := max(a.since, b.since)
	from, to := a.at(start), b.at(start)
	offset, velocity, reach := to.Sub(from), b.Velocity.Sub(a.Velocity), a.Radius+b.Radius
	if !mayMeet(offset, velocity, a.girth+b.girth, s.Duration-start) {
		return false
	}
	fit := s.bodyFit(from, to, reach)
	gap := offset.Len() - reach
	f.due, f.time = start, start
	if b.role == sink {
		if fit.graze = 0; gap <= fit.tolerance {
			f.sort = presses
			return true
		}
	}
	time, enters := formula.Entry(offset, velocity, reach, fit.graze)
	if !enters {
		return false
	}
	if f.sort = fit.outlook(gap); f.sort == lands {
		if f.schedule(start+time, fit, velocity); f.due > s.Duration {
			return false
		}
		f.normal, f.far = formula.EntryNormal(offset, velocity, reach), gap > nearShare*reach
	} else {
		f.normal, _ = formula.Normal(offset, velocity)
	}
	return b.role == sink || s.isImpact(f, -velocity.Dot(f.normal))
}

// isImpact tells the approach of two solids from what rounding or the solver has left.
func (s *stepper) isImpact(f *forecast, closing float64) bool {
	if f.sort != lands && closing <= s.noise(f.link) {
		return false
	}
	a, b := s.movables(f.link)
	if a == b && s.crushed[f.link] {
		return false
	}
	return closing > min(s.histories[a].creep, s.histories[b].creep)
}

func (s *stepper) predictBarrier(f *forecast, m *mover, b *barrier) bool {
	fit := s.barrierFit(m.center, m.Radius, b)
	normal, distance, _ := b.locate(m.center, m.Velocity)
	if distance == 0 && !b.isSide() { // stuck on the segment itself, so on neither side of it
		return false
	}
	closing := m.Velocity.Dot(normal)
	f.due, f.time, f.normal, f.sort = m.since, m.since, normal, fit.outlook(distance-fit.reach)
	if closing <= 0 || f.sort != lands && closing <= float64(barrierNoise*formula.Extent(m.Velocity)) {
		return false
	}
	time, normal, enters := b.entry(m.center, m.Velocity, fit.reach, fit.tolerance)
	if enters && f.sort == lands {
		f.schedule(m.since+time, fit, m.Velocity)
		f.normal, f.far = normal, distance > (1+nearShare)*fit.reach
	}
	return enters || f.sort == digs
}

func (f *forecast) schedule(time float64, fit fit, velocity vec) {
	f.time, f.due = time, time-fit.fine/(2*formula.Extent(velocity))
}

func (s *stepper) enqueue(f *forecast) {
	f.versions = s.versions(f.link)
	s.queue.push(f)
}

func (s *stepper) versions(l link) (versions [2]uint32) {
	a, b := l.ends()
	if versions[0] = s.movers[a].version; s.isBody(b) {
		versions[1] = s.movers[b].version
	}
	return versions
}

// holds reports whether the bodies of a forecast are still on the stretches that it was made for.
func (s *stepper) holds(f *forecast) bool { return f.versions == s.versions(f.link) }
