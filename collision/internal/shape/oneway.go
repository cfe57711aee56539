package shape

import "github.com/carom/carom/collision/internal/formula"

const (
	// holdingShare of its radius is how far a body may be pressed into the front of a one-way wall, by a
	// load or by rounding, and still be on it.
	holdingShare = 0.1
	// leavingAngle is the least, in radians, at which a body moves away from a wall and not along it.
	// It covers a velocity that was kept as a float32.
	leavingAngle = 1e-6
)

// Acts reports whether the barrier collides with a body, given the arguments and the result of Locate. A one-way
// wall ignores a body that is passing through it. Its end also ignores a body that is passing through the
// one-way wall that joins it there.
func (b *Barrier) Acts(closest Closest, point, velocity vec, time float64, fit formula.Fit) bool {
	if !b.oneWay {
		return !closest.Behind
	}
	return b.actsOneWay(closest, point, velocity, time, fit)
}

func (b *Barrier) actsOneWay(closest Closest, point, velocity vec, time float64, fit formula.Fit) bool {
	if b.image != nil {
		b, point = b.image.unwrap(point)
	}
	if b.Moves() {
		pose := b.Pose(time)
		point, velocity = pose.Trace(point), pose.turn.Undo(velocity.Sub(b.At(point, time)))
		closest.Normal = pose.turn.Undo(closest.Normal)
	}
	return b.acts(closest, point, velocity, fit)
}

func (b *Barrier) acts(closest Closest, point, velocity vec, fit formula.Fit) bool {
	return !closest.Behind &&
		(!b.oneWay || !b.letsThrough(closest, velocity, fit) && !b.nextLetsThrough(closest, point, velocity, fit))
}

// letsThrough reports whether a body overlaps a one-way wall and is behind it, deep in it, or moving away.
func (b *Barrier) letsThrough(closest Closest, velocity vec, fit formula.Fit) bool {
	depth := fit.Reach - closest.Distance
	return depth > fit.Graze && (closest.Behind || depth >= holdingShare*(fit.Reach-b.Radius) ||
		velocity.Dot(closest.Normal) < -leavingAngle*formula.Extent(velocity))
}

func (b *Barrier) nextLetsThrough(closest Closest, point, velocity vec, fit formula.Fit) bool {
	for _, next := range b.adjoining {
		if next.wall == nil || closest.Part != End {
			continue
		}
		if next.wall.letsThrough(next.wall.locate(point.Sub(next.shift), velocity), velocity, fit) {
			return true
		}
	}
	return false
}

// junction is the copy of a one-way wall that shares an end with another.
type junction struct {
	wall  *Barrier
	shift vec
}

// linkOneWayWalls links the one-way walls that share an end and move alike.
func (s *Set) linkOneWayWalls() {
	type end struct {
		wall  *Barrier
		side  int
		point vec
	}
	ends := map[vec]end{}
	for i := range s.counts[Wall] {
		b := &s.Barriers[i]
		if !b.oneWay {
			continue
		}
		for side, point := range [2]vec{b.line.From, b.line.To} {
			if other, shared := ends[s.Torus.Wrap(point)]; shared && other.wall.Equals(&b.Motion) && other.wall.StopTime() == b.StopTime() {
				b.adjoin(side, other.wall.Figure, point.Sub(other.point))
				other.wall.adjoin(other.side, b.Figure, other.point.Sub(point))
			}
			ends[s.Torus.Wrap(point)] = end{b, side, point}
		}
	}
}

// adjoin links one end of a one-way wall to another that stops when it does, if at all.
func (f *Figure) adjoin(side int, next *Figure, shift vec) {
	f.adjoining[side] = junction{&next.barriers[0], shift}
	if f.stopped != nil {
		f.stopped.adjoin(side, next.stopped, shift)
	}
}
