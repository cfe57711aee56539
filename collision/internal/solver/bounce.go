package solver

import "github.com/carom/carom/collision/internal/work"

// Bounce follows Poisson's rule: it stops the approach, and gives each contact its restitution times
// its own impulse again. Friction then takes what those impulses allow. For one contact this is
// formula.Bounce. It returns the speed by which stopping the approach may have been wrong.
func (s *Solver) Bounce(goal Goal, meter *work.Meter) (wrong float64) {
	wrong = s.iterate(pushes, goal, meter)
	elastic := true
	for i := range s.rows {
		s.loads[i].Push *= 1 + s.rows[i].restitution
		elastic = elastic && s.rows[i].restitution == 1
	}
	s.rescale(1)
	// Unequal restitutions can add energy, and an unfinished solve can add or lose some.
	if even := s.breakEven(); even > 0 && (even < 1 || elastic && even < 2) {
		s.rescale(even)
	}
	s.iterate(grips, goal, meter)
	return wrong
}

// Dissipate scales the solution down if it would add energy, as an unfinished one with friction can.
func (s *Solver) Dissipate() {
	if even := s.breakEven(); even < 1 {
		s.rescale(max(0, even))
	}
}

// breakEven returns the multiple of the loads that leaves the kinetic energy as it was.
func (s *Solver) breakEven() float64 {
	unit := s.unit()
	var taken, given float64 // the terms that are linear and quadratic in the loads
	for i := range s.rows {
		r, load := &s.rows[i], s.loads[i]
		taken += float64(r.mass * (float64(load.Push*unit*(r.closing*unit)) - float64(load.Grip*unit*(r.slip*unit))))
	}
	for slot, change := range s.changes[1:] {
		velocity, rim := change.Velocity.Scale(unit), change.Rim*unit
		given += (velocity.Dot(velocity) + float64(rim*rim/2)) / s.discs[slot+1].inverseMass
	}
	if given == 0 {
		return 1
	}
	return 2 * taken / given
}

// rescale multiplies the loads, and works out the changes anew.
func (s *Solver) rescale(factor float64) {
	clear(s.changes)
	for i := range s.rows {
		s.loads[i] = Load{Push: float64(s.loads[i].Push * factor), Grip: float64(s.loads[i].Grip * factor)}
		s.bear(&s.rows[i], s.loads[i])
	}
}
