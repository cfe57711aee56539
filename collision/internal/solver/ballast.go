package solver

import "math"

// addBallast makes the lightest discs heavier for what is left to solve, by 0.4% of the heaviest in
// all, and reports whether any was that light. Sweeps pass a load through a light disc between heavy
// ones only slowly, and by then its own mass hardly matters.
func (s *Solver) addBallast() bool {
	heaviest := math.Inf(1)
	for _, d := range s.discs[1:] {
		heaviest = min(heaviest, d.inverseMass)
	}
	lightest := heaviest * 250 * float64(len(s.discs))
	for i := range s.discs {
		if d := &s.discs[i]; d.inverseMass > lightest {
			d.inverseMass, s.ballasted = lightest, true
		}
	}
	for i := 0; i < len(s.rows) && s.ballasted; i++ {
		r, load := &s.rows[i], &s.loads[i]
		before := r.mass
		s.share(r)
		load.Push, load.Grip = float64(load.Push*(before/r.mass)), float64(load.Grip*(before/r.mass)) // the same impulses
	}
	return s.ballasted
}
