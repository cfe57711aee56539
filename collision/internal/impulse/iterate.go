package impulse

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// Goal says when to stop iterating: once the error is within Fine or rounding, or, after Patience
// visits to contacts, within Coarse.
type Goal struct {
	Fine, Coarse float64 // speeds
	Patience     int
	Refine       bool // the contacts can most likely all be met, so it pays to go on when iterations are slow
	Driven       bool // something pushes with any force, so friction must not feed on the loads that it adds itself
	Iterations   int  // the most to make
}

const (
	// fine is the error, as a part of the largest speed, that rounding leaves.
	fine = 0x1p-48

	// The work of an iteration, and of each visit to a contact in it.
	iterationCost = 24
	normalCost    = 6
	tangentCost   = 5
	verticalCost  = 10
)

// Stop finds the least impulses that leave no contact approaching, without friction. It returns the
// speed by which a contact may still be wrong.
func (s *Solver) Stop(goal Goal, meter *work.Meter) float64 {
	return s.iterate(frictionless, goal, meter)
}

// Whether an iteration may change the tangent impulses.
const frictionless, withFriction = false, true

// iterate is projected Gauss-Seidel with the momentum of nonlinear conjugate gradients
// (Silcowitz-Hansen, Niebe and Erleben, 2010). Plain iterations carry a load through n bodies in about
// n² rounds; with momentum it takes about n.
func (s *Solver) iterate(friction bool, goal Goal, meter *work.Meter) (wrong float64) {
	cost := iterationCost + normalCost*min(len(s.rows), 32) // among few bodies, each visit waits for the last
	for i := range s.rows {
		cost += normalCost
		if friction && s.rows[i].friction > 0 {
			cost += tangentCost
		}
	}
	if friction {
		cost += verticalCost * len(s.rolling.rows)
	}
	exact := max(goal.Fine, fine*s.scale)
	s.startMomentum()
	previous := 0.0
	for iterations := 1; ; iterations++ {
		wrong, progress := s.pass(friction)
		willDo := wrong <= goal.Coarse && iterations*len(s.rows) >= goal.Patience
		if wrong <= exact || willDo || iterations >= goal.Iterations || !meter.Spend(cost) {
			return wrong
		}
		isSlow := iterations%len(s.rows) == 0 // a load has had time to cross all the contacts
		if goal.Refine && !friction && isSlow {
			if !s.refine(exact, meter) {
				return wrong
			}
			previous = 0
		}
		if progress < previous {
			s.coast(progress / previous)
		} else {
			s.startMomentum()
		}
		previous = progress
	}
}

// pass satisfies each contact in turn. It returns the largest correction, and their energy.
func (s *Solver) pass(friction bool) (largest, energy float64) {
	unit := s.unit()
	rows := s.rows
	loads := s.loads[:len(s.rows)]
	changes := s.changes
	var largestBits uint64
	for i := range rows {
		r, load := &rows[i], &loads[i]
		a, b := &changes[r.a], &changes[r.b]
		relative := a.Velocity.Sub(b.Velocity)
		excess := r.closing - float64(r.give*load.Normal) + relative.Dot(r.normal)
		normal := formula.Larger(r.least-load.Normal, float64(excess*r.gain))
		tangent := 0.0
		load.Normal += normal
		kick := r.normal.Scale(normal)
		if friction && r.friction > 0 {
			across := formula.Perp(r.normal)
			limit := float64(r.friction * formula.Smaller(load.Normal, r.mostLoad))
			slip := r.slip - relative.Dot(across) - (a.Rim + b.Rim)
			resisted := float64(slip*r.stiffness) - load.Tangent // the opposite of the load that would end the slip
			if r.vertical > 0 {
				var vertical float64
				limit, vertical = s.rolling.rub(r, -resisted, limit)
				largestBits = max(largestBits, math.Float64bits(math.Abs(vertical)))
			}
			tangent = formula.Larger(-limit, -formula.Larger(-limit, resisted)) - load.Tangent
			load.Tangent += tangent
			kick = kick.Add(across.Scale(tangent))
			a.Rim -= float64(tangent * r.twistA)
			b.Rim -= float64(tangent * r.twistB)
		}
		a.Velocity = a.Velocity.Sub(kick.Scale(r.shareA))
		b.Velocity = b.Velocity.Add(kick.Scale(r.shareB))

		correction := formula.Vec{X: normal, Y: tangent}
		largestBits = max(largestBits, math.Float64bits(formula.Extent(correction)))
		correction = correction.Scale(unit)
		energy += float64(r.mass * correction.Dot(correction))
	}
	return math.Float64frombits(largestBits), energy
}

// unit returns the factor that brings the problem's speeds near 1, where their squares are safe.
func (s *Solver) unit() float64 { return 1 / max(s.scale, formula.Underflow) }

// momentum remembers how the last round moved the solution.
type momentum struct {
	loadTrends   []struct{ normal, tangent trend }
	changeTrends []struct{ x, y, rim trend }
}

type trend struct{ last, stride float64 }

// follow returns x moved on by a part of the last stride.
func (t *trend) follow(x, part float64) float64 {
	x += float64(part * t.stride)
	t.last, t.stride = x, x-t.last
	return x
}

func (s *Solver) startMomentum() {
	s.loadTrends = slices.Grow(s.loadTrends[:0], len(s.loads))[:len(s.loads)]
	s.changeTrends = slices.Grow(s.changeTrends[:0], len(s.changes))[:len(s.changes)]
	for i, load := range s.loads {
		t := &s.loadTrends[i]
		t.normal, t.tangent = trend{last: load.Normal}, trend{last: load.Tangent}
	}
	for i, change := range s.changes {
		t := &s.changeTrends[i]
		t.x = trend{last: change.Velocity.X}
		t.y = trend{last: change.Velocity.Y}
		t.rim = trend{last: change.Rim}
	}
}

// coast repeats a part of the last stride. The next pass brings the loads back within their limits.
func (s *Solver) coast(part float64) {
	loads := s.loads
	loadTrends := s.loadTrends[:len(s.loads)]
	for i := range loads {
		load, t := &loads[i], &loadTrends[i]
		load.Normal = t.normal.follow(load.Normal, part)
		load.Tangent = t.tangent.follow(load.Tangent, part)
	}
	changes := s.changes
	changeTrends := s.changeTrends[:len(s.changes)]
	for i := range changes {
		change, t := &changes[i], &changeTrends[i]
		change.Velocity.X = t.x.follow(change.Velocity.X, part)
		change.Velocity.Y = t.y.follow(change.Velocity.Y, part)
		change.Rim = t.rim.follow(change.Rim, part)
	}
}
