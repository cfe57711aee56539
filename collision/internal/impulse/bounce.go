package impulse

import (
	"math"

	"github.com/carom/carom/collision/internal/work"
)

// Bounce follows Poisson's rule: it stops the approach, and gives each contact its restitution times
// its own normal impulse again. All the friction of both impulses acts while the approach is stopped,
// so it cannot cancel the rebound. For one contact this is formula.Bounce.
//
// It returns the speed by which stopping the approach may have been wrong.
func (s *Solver) Bounce(goal Goal, meter *work.Meter) (wrong float64) {
	wrong = s.iterate(frictionless, goal, meter)
	rough, elastic := false, true
	for i := range s.rows {
		r := &s.rows[i]
		r.friction *= 1 + r.restitution
		r.mostLoad = math.MaxFloat64
		if goal.Driven {
			r.mostLoad = s.loads[i].Normal
		}
		rough, elastic = rough || r.friction > 0, elastic && r.restitution == 1
	}
	if rough { // with friction there may be no exact answer, but the approach must end
		s.iterate(withFriction, Goal{Fine: goal.Fine, Coarse: goal.Coarse, Iterations: min(goal.Iterations, frictionIterations)}, meter)
		wrong = s.iterate(frictionless, goal, meter)
	}
	for i := range s.rows {
		s.loads[i].Normal *= 1 + s.rows[i].restitution
	}
	s.rescale(1)
	// Unequal restitutions can add energy, and an unfinished solve can add or lose some.
	if even := s.breakEven(); even < 1 || elastic && !rough && even < 2 {
		s.rescale(max(0, even))
	}
	return wrong
}

const frictionIterations = 64

// breakEven returns the multiple of the loads that leaves the kinetic energy as it was.
func (s *Solver) breakEven() float64 {
	unit := s.unit()
	taken, given := s.rollingEnergy(unit) // the terms that are linear and quadratic in the loads
	for i := range s.rows {
		r, load := &s.rows[i], s.loads[i]
		taken += float64(r.mass * (float64(load.Normal*unit*(r.closing*unit)) - float64(load.Tangent*unit*(r.slip*unit))))
	}
	for slot, change := range s.changes[1:] {
		velocity := change.Velocity.Scale(unit)
		rim := change.Rim * unit
		d := &s.discs[slot+1]
		given += (velocity.Dot(velocity) + float64(rim*rim/max(1, d.twist))) / d.inverseMass
	}
	if given == 0 {
		return 1
	}
	return 2 * taken / given
}

// rescale multiplies the loads, and works out the changes anew.
func (s *Solver) rescale(factor float64) {
	s.rolling.rescale(factor)
	clear(s.changes)
	for i := range s.rows {
		s.loads[i] = Load{Normal: float64(s.loads[i].Normal * factor), Tangent: float64(s.loads[i].Tangent * factor)}
		s.rows[i].bear(s.changes, s.loads[i])
	}
}
