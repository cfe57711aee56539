package shape

import "github.com/carom/carom/collision/internal/formula"

const (
	// holdingShare of its radius is how far a body may be sunk into the front of a one-way wall, by a
	// load or by rounding, and still be on it.
	holdingShare = 0.1
	// leavingAngle is the least, in radians, at which a body moves away from a wall and not along it.
	// It covers a velocity that was kept as a float32.
	leavingAngle = 1e-6
)

// Acts reports whether the barrier acts on a body whose centre has a closest point. A one-way wall
// ignores a body that passes through it, and its end one that passes through the next plank.
func (b *Barrier) Acts(closest *Closest, fit formula.Fit) bool {
	return !closest.Behind && (!b.oneWay || !b.letsThrough(closest, fit) && !b.nextLetsThrough(closest, fit))
}

func (b *Barrier) letsThrough(closest *Closest, fit formula.Fit) bool {
	depth := fit.Reach - closest.Distance
	return depth > fit.Graze && (closest.Behind || depth >= holdingShare*(fit.Reach-b.Radius) ||
		closest.velocity.Dot(closest.Normal) < -leavingAngle*formula.Extent(closest.velocity))
}

func (b *Barrier) nextLetsThrough(closest *Closest, fit formula.Fit) bool {
	for _, next := range b.planks {
		if next != nil && closest.Part == End {
			if there := next.locate(closest.point, closest.velocity); next.letsThrough(&there, fit) {
				return true
			}
		}
	}
	return false
}

// joinPlanks introduces the one-way walls that share an end and move alike.
func (s *Set) joinPlanks() {
	type end struct {
		wall *Barrier
		side int
	}
	ends := map[vec]end{}
	for i := range s.counts[Wall] {
		b := &s.Barriers[i]
		if !b.oneWay {
			continue
		}
		for side, point := range [2]vec{b.line.From, b.line.To} {
			if other, shared := ends[point]; shared && other.wall.Equals(&b.Motion) {
				b.planks[side], other.wall.planks[other.side] = other.wall, b
			}
			ends[point] = end{b, side}
		}
	}
}
