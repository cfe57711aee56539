package lasting

import (
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Solver moves its members through the substeps of a step. It changes their velocities, and puts a
// pile that stands still back where it was.
type Solver struct {
	roster
	clock
	field    *forces.Field
	lookout  lookout
	news     news
	finisher finisher
	auditor  auditor
	eases    bool // deep overlaps are undone slowly, by another part
}

// Reset starts a run. With eases, the springs leave deep overlaps as they are.
func (s *Solver) Reset(w *world.World, field *forces.Field, neighbours *neighbour.Lists, support *Support, log *eventlog.Log, eases bool) {
	s.reset(w, support)
	s.eases = eases
	s.field, s.lookout.neighbours, s.news.log = field, neighbours, log
	s.finisher.roster, s.auditor.roster, s.auditor.clock = &s.roster, &s.roster, &s.clock
}

func (s *Solver) aimer() aimer { return aimer{&s.roster, &s.clock} }

// Begin makes members of the bodies in packs and in lasting contacts, which Support has found among these.
func (s *Solver) Begin(contacts []world.Contact) {
	s.clear()
	s.lookout.clear()
	s.news.clear()
	s.start(s.w.Duration, max(s.support.pressure, s.shallowPressure()), s.support.largest)
	for _, i := range s.support.involved {
		if s.support.Packed(i) {
			s.join(i)
		}
	}
	for _, i := range s.support.resting {
		first, second := s.w.Movables(contacts[i].Link)
		s.join(first)
		s.join(second)
	}
	if !s.hasMembers() {
		return
	}
	s.w.Meter.Spend(work.Pose * len(contacts))
	order := s.interleave(contacts)
	s.bodies.reserve(len(order))
	for _, key := range order {
		at := s.add(&contacts[key.Second()])
		r, pair := at.in(&s.roster)
		if s.eases && r.isSpring() && -r.gap > EasedShare*r.size {
			r.reach += r.gap + float64(bandFrom*r.size)
		}
		if pair.announced = s.aimer().touches(r, pair); !pair.announced {
			s.news.expect(&s.roster, at)
		} else {
			pair.facing, pair.round = r.normal, pair.part != shape.Flat
		}
	}
}

// shallowPressure is Support.pressure for a pile that might form within the step.
func (s *Solver) shallowPressure() float64 {
	if s.field.Strongest() == 0 {
		return 0
	}
	var count, radii, pulls float64
	for i := range int32(s.w.Len()) {
		if s.w.IsMovable(i) && s.w.Body(i).Radius() > 0 {
			count, radii, pulls = count+1, radii+s.w.Body(i).Radius(), pulls+s.field.On(i).Pull
		}
	}
	if count <= LargestExact {
		return 0
	}
	return shallowPile * pulls / radii
}

func (s *Solver) join(body int32) {
	if s.slots[body] == 0 {
		slot := s.enrol(body)
		s.field.Over(&s.accounts[slot].law, body, s.span)
	}
}

// NextEdge returns when the present substep ends, or the step if there are no members.
func (s *Solver) NextEdge() float64 {
	if !s.hasMembers() {
		return s.duration
	}
	return s.timeOf(s.edge)
}

// Cross takes the members over the edge that the clock has reached. It returns the pairs with
// members that may have an impact before the next, and whether the step goes on.
func (s *Solver) Cross() (suspects []world.Link, more bool) {
	first, last := s.isFirst(), s.isLast()
	if !s.hasMembers() {
		s.edge = 1
		return nil, first
	}
	s.w.Meter.Spend(work.Member*len(s.members) + work.Row*(len(s.bodies.all)+3*len(s.barriers.all)))
	s.fetch()
	for _, c := range s.lookout.arrivals(&s.roster) {
		s.news.expect(&s.roster, s.add(&c))
	}
	room := s.aimer().aimBodies()
	s.aimer().aimBarriers()
	switch {
	case first:
		s.crossFirst()
	case last:
		s.crossLast()
	default:
		s.sweep(relax)
		s.pass()
		s.aimer().aimHops()
		s.reapply(1 / s.weight(s.edge-1))
		s.sweep(press)
		s.finisher.finish(innerError, innerVisits)
	}
	s.news.note(&s.roster)
	fastest := s.deliver()
	if last {
		s.auditor.audit()
		s.news.report(&s.roster, &s.auditor)
		return nil, false
	}
	s.edge++
	return s.lookout.suspects(&s.roster, &s.clock, 2*fastest*s.span < room), true
}

// crossFirst finds the loads anew.
func (s *Solver) crossFirst() {
	s.accelerate(forces.First)
	s.aimer().aimHops()
	springs, rough := false, false
	for i := range s.bodies.all {
		if r := &s.bodies.all[i]; r.isSpring() {
			r.push = min(r.strongest, s.load(max(0, r.compression())))
			if -r.gap > slipShare*r.size && s.w.Speeds(s.bodies.pairs[i].Link) < r.slow {
				r.friction = 0
			}
			springs, rough = true, rough || r.friction > 0
		}
	}
	s.reapply(1)
	if springs {
		s.w.Meter.Spend(work.Row * len(s.bodies.all) * (fittingSweeps + firstSweeps) / 3)
		for i := 0; i < fittingSweeps && (rough || i == 0); i++ {
			s.sweep(fit)
		}
		for range firstSweeps {
			s.sweep(press)
		}
	}
	s.sweep(press)
	s.finisher.finish(outerError, firstVisits)
}

// crossLast leaves no contact approaching. One that is still open and idle is left to the next step.
func (s *Solver) crossLast() {
	for _, list := range s.lists() {
		for i := range list.all {
			if r := &list.all[i]; r.isOn() && (r.gap <= 0 || s.aimer().touches(r, &list.pairs[i])) {
				r.target = 0
			} else if r.push == 0 { // or else the sweep would take its last load back
				r.target = off
			}
		}
	}
	s.sweep(relax)
	s.accelerate(forces.Second)
	s.reapply(s.weight(s.edge))
	s.sweep(relax)
	s.finisher.finish(outerError, innerVisits)
}

func (s *Solver) sweep(seek pass) {
	for _, list := range s.lists() {
		sweep(list.all, seek)
	}
}

func (s *Solver) reapply(multiple float64) {
	for _, list := range s.lists() {
		reapply(list.all, multiple)
	}
}

func (s *Solver) accelerate(half forces.Half) {
	for i := 0; i < len(s.members) && s.field.Acts(); i++ {
		if a := &s.accounts[i]; a.movable {
			a.law.Accelerate(&s.members[i].Disc, half)
		}
	}
}

// pass is accelerate for both halves at an inner edge.
func (s *Solver) pass() {
	if !s.field.Acts() {
		return
	}
	accounts := s.accounts[:len(s.members)]
	for i := range s.members {
		if a := &accounts[i]; a.movable {
			a.law.Pass(&s.members[i].Disc)
		}
	}
}
