package scene

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
)

// runImpacts takes the bodies through the step, from one round of impacts to the next. A round is
// all that approaches at one instant. What it sets approaching is the next round, at the same
// instant: that is how a blow passes along Newton's cradle.
func (s *stepper) runImpacts() {
	s.planAll()
	for s.nextRound() {
		s.sinkBodies()
		for i := range s.round {
			s.meet(&s.round[i])
		}
		for _, i := range s.moved {
			s.follow(i)
		}
		for island := range s.islands(s.round) {
			s.strike(island)
		}
		s.settle()
		s.replan()
	}
	s.endInstant()
}

// nextRound goes to the time of the next impact, and collects all that are due by then.
func (s *stepper) nextRound() bool {
	s.round = s.round[:0]
	time := s.Duration
	for len(s.queue.heap) > 0 && s.queue.heap[0].due <= time && s.meter.Spend(popCost) {
		switch f := s.queue.pop(); {
		case !s.holds(&f):
		case f.sort == leaves:
			i, _ := f.ends()
			s.leave(i, f.time)
		default:
			s.round = append(s.round, contact{link: f.link, normal: f.normal, sort: f.sort, far: f.far})
			time = min(time, f.time)
		}
	}
	if len(s.round) > 1 { // the queue's order depends on the broad phase, and so do its repeats
		sortContacts(s.round)
		s.round = slices.CompactFunc(s.round, func(c, d contact) bool { return c.link == d.link })
	}
	if s.log.round++; time > s.now {
		s.endInstant()
		s.now = time
	}
	return len(s.round) > 0 && s.meter.Spend(impactCost*len(s.round))
}

// advance ends a movable body's stretch, so that a round may change its velocity.
func (s *stepper) advance(i int32) {
	if m, h := &s.movers[i], &s.histories[i]; !h.moved {
		m.center, m.since = m.at(s.now), s.now
		m.version++
		h.moved, s.moved = true, append(s.moved, i)
	}
}

// meet brings a pair to its impact. After a long flight the rounding of the time may be worth more
// than the tolerance; then the faster body is set against the other.
func (s *stepper) meet(c *contact) {
	first, second := s.movables(c.link)
	s.advance(first)
	s.advance(second)
	if c.sort != lands {
		return
	}
	a, b := c.ends()
	var miss vec
	var fit fit
	if m := &s.movers[a]; s.isBody(b) {
		from, to := m.at(s.now), s.movers[b].at(s.now)
		fit = s.bodyFit(from, to, m.Radius+s.movers[b].Radius)
		miss = to.Sub(from).Sub(c.normal.Scale(fit.reach))
	} else {
		fit = s.barrierFit(m.center, m.Radius, s.barrier(b))
		normal, distance, _ := s.barrier(b).locate(m.center, m.Velocity)
		miss = normal.Scale(distance).Sub(c.normal.Scale(fit.reach))
	}
	if formula.Extent(miss) <= fit.fine {
		return
	}
	if formula.Extent(s.movers[second].Velocity) > formula.Extent(s.movers[first].Velocity) {
		first = second
	}
	if first != a {
		miss = miss.Scale(-1)
	}
	s.movers[first].center = s.movers[first].center.Add(miss)
}
