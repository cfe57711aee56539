package impulse

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// leastCurvature is the part of its own stiffness below which a combination of contacts moves nothing.
const leastCurvature = 1e-14

// conjugate holds a direction in which to change the normal impulses, and what it does to the discs.
type conjugate struct {
	excesses  []float64 // by row
	direction []float64
	effect    []formula.Vec
}

// refine runs conjugate gradients on the contacts that bear a load, until one of them lets go. Few steps
// cross a narrow wedge, or a light body between heavy ones, where iterations would take millions.
// It reports whether the contacts can all be met.
func (s *Solver) refine(within float64, meter *work.Meter) (feasible bool) {
	s.direction = append(s.direction[:0], make([]float64, len(s.rows))...)
	s.excesses = slices.Grow(s.excesses[:0], len(s.rows))[:len(s.rows)]
	s.effect = slices.Grow(s.effect[:0], len(s.changes))[:len(s.changes)]
	unit := s.unit()
	previous := math.Inf(1)
	for range 2 * len(s.rows) {
		square, worst := s.findExcesses(unit)
		if worst <= within || !meter.Spend(iterationCost+3*normalCost*len(s.rows)) {
			break
		}
		longest, size := s.turn(square/previous, unit)
		var curvature float64
		for slot := 1; slot < len(s.effect); slot++ {
			velocity := s.effect[slot].Scale(unit)
			curvature += velocity.Dot(velocity) / s.discs[slot].inverseMass
		}
		if curvature <= leastCurvature*size && math.IsInf(longest, 1) {
			return false
		}
		length := square / max(curvature, leastCurvature*size)
		s.advance(min(length, longest))
		if length > longest {
			break
		}
		previous = square
	}
	return true
}

// findExcesses notes the speed at which each contact still closes, if it bears a load.
// It returns their squared size, and the largest.
func (s *Solver) findExcesses(unit float64) (square, worst float64) {
	loads, excesses, changes := s.loads[:len(s.rows)], s.excesses[:len(s.rows)], s.changes
	for i := range s.rows {
		var excess float64
		r := &s.rows[i]
		if loads[i].Normal > r.least {
			excess = r.closing + changes[r.a].Velocity.Sub(changes[r.b].Velocity).Dot(r.normal)
		}
		excesses[i] = excess
		square += float64(r.mass * float64(excess*unit) * float64(excess*unit))
		worst = max(worst, math.Abs(excess))
	}
	return square, worst
}

// turn finds the next direction, which keeps a part of the last. It returns how far that can be
// followed before an impulse is negative, and its squared size.
func (s *Solver) turn(kept, unit float64) (longest, size float64) {
	clear(s.effect)
	longest = math.Inf(1)
	for i := range s.rows {
		r := &s.rows[i]
		step := s.excesses[i] + float64(kept*s.direction[i])
		s.direction[i] = step
		size += float64(r.mass * float64(step*unit) * float64(step*unit))
		if !math.IsInf(r.least, -1) && step < 0 {
			longest = min(longest, (r.least-s.loads[i].Normal)/step)
		}
		a, b := &s.effect[r.a], &s.effect[r.b]
		*a = a.Sub(r.normal.Scale(step * r.shareA))
		*b = b.Add(r.normal.Scale(step * r.shareB))
	}
	return longest, size
}

func (s *Solver) advance(length float64) {
	for i := range s.loads {
		s.loads[i].Normal = max(s.rows[i].least, s.loads[i].Normal+float64(length*s.direction[i]))
	}
	for slot := range s.changes {
		s.changes[slot].Velocity = s.changes[slot].Velocity.Add(s.effect[slot].Scale(length))
	}
}
