package overlap

import (
	"math"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// A step makes about so many visits to joints to mend them, within a range of iterations. The next goes on.
const mendingVisits, leastMendings, mostMendings = 20_000, 4, 400

// mending is what is to become of a body.
type mending struct {
	move, next vec
	joints     float64
}

// Mend moves the ends of the rigid joints that are far from their lengths, and leaves their velocities alone.
// It reports whether there were any. This is Jacobi's method, so joints that cannot all be met share the error.
func (s *Separator) Mend() (moved bool) {
	w, joints := s.w, &s.w.Joints
	s.rigid = s.rigid[:0]
	var worst float64
	for _, n := range joints.Live {
		if j := &joints.All[n]; j.Rigid && joints.Acts(j) {
			far, _ := joints.Far(j)
			center := w.Body(j.A).Origin()
			distance := far.Sub(center).Len()
			length := j.Length(distance)
			allowed := s.clusters.AllowedStretch(j, length)
			if s.rigid = append(s.rigid, rigidJoint{j, allowed}); cluster.IsFar(distance-length, allowed) && math.Abs(distance-length) > formula.Tolerance(center, far, length) {
				worst = max(worst, math.Abs(distance-length))
			}
		}
	}
	if worst == 0 {
		return false
	}
	s.mendings = world.Cleared(s.mendings, w.Len())
	for _, j := range s.rigid {
		for _, i := range joints.Movables(j.Joint) {
			s.mendings[i].joints++
		}
	}
	const enough = 1e-6 // of the worst error, as the move of an iteration
	for range max(leastMendings, min(mostMendings, mendingVisits/len(s.rigid))) {
		if !w.Meter.Spend(work.Joint*len(s.rigid)) || s.mendOnce() < enough*worst {
			break
		}
	}
	for i := range s.mendings {
		if move := s.mendings[i].move; move != (vec{}) {
			s.slide(int32(i), move)
		}
	}
	return true
}

type rigidJoint struct {
	*world.Joint
	allowed float64 // the stretch that holds its load
}

// mendOnce returns the longest of its moves.
func (s *Separator) mendOnce() (longest float64) {
	joints := &s.w.Joints
	for _, j := range s.rigid {
		far, disc := joints.Far(j.Joint)
		a, b := &s.mendings[j.A], &mending{}
		if !joints.IsAnchored(j.Joint) {
			b = &s.mendings[j.B]
		}
		normal, distance := formula.Normal(far.Add(b.move).Sub(s.w.Body(j.A).Origin().Add(a.move)), vec{})
		stretch := distance - j.Length(distance)
		pull := normal.Scale((stretch - max(-j.allowed, min(j.allowed, stretch))) * j.Mass / max(a.joints, b.joints))
		a.next, b.next = a.next.Add(pull.Scale(s.w.Body(j.A).InverseMass())), b.next.Sub(pull.Scale(disc.InverseMass))
	}
	for _, j := range s.rigid {
		for _, i := range joints.Movables(j.Joint) {
			m := &s.mendings[i]
			longest, m.move = formula.Larger(formula.Extent(m.next.Sub(m.move)), longest), m.next
		}
	}
	return longest
}

// slide moves a body as far as the barriers let it, and on along the first that is in its way.
func (s *Separator) slide(i int32, move vec) {
	w, b := s.w, s.w.Body(i)
	for range 2 {
		first, hit, from := shape.Meeting{After: 1}, int32(-1), b.Origin()
		w.Shapes.Sweep(from, move, w.PaddedRadius(formula.Extent(from)+formula.Extent(move), b.Radius()), w.Meter, func(k int32) float64 {
			if barrier := w.Shapes.Barrier(k); barrier.Stops(w.Filter(i)) && w.Meter.Spend(work.Sweep) {
				m, hits := barrier.Cast(from, move, w.Pairs.BarrierFit(from, b.Radius(), barrier), world.BarrierNoise*formula.Extent(move))
				if hits && (m.After < first.After || m.After == first.After && k < hit) {
					first, hit = m, k
				}
			}
			return 1
		})
		if w.Shift(i, move.Scale(first.After)); hit < 0 {
			return
		}
		move = move.Sub(first.Normal.Scale(move.Dot(first.Normal))).Scale(1 - first.After)
	}
}
