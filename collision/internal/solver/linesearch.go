package solver

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/world"
)

// lineSearch scales all the normal impulses of an island by the factor that best stops its approach.
// Iterations pass a load on by one contact at a time, so a heavy body would ring on a column of light
// ones. The loads that hold it up are the very shape of that swing.
type lineSearch struct {
	islands island.Sets
	effects []formula.Disc // of the normal impulses alone
	sums    []virtualWork  // by body, and then by the root of each island
}

// virtualWork is a sum over contacts of each one's impulse times a speed.
type virtualWork struct {
	excess float64 // at which it closes beyond its target
	effect float64 // at which the impulses part it
}

func (s *lineSearch) apply(springs *springs, supports *supports, bodies *bodies) {
	s.islands.Reset(len(bodies.discs))
	s.effects = world.Cleared(s.effects, len(bodies.discs))
	s.sums = world.Cleared(s.sums, len(bodies.discs))
	s.sumContacts(springs, supports)
	s.sumBodies(bodies)

	for _, i := range bodies.movable {
		d := &bodies.discs[i]
		d.Velocity = d.Velocity.Add(s.effects[i].Velocity.Scale(s.growth(i)))
	}
	for i := range springs.blocks {
		b := &springs.blocks[i]
		for l := range lanes {
			b.normalImpulse[l] += float64(s.growth(b.a[l]) * b.normalImpulse[l])
		}
	}
	for _, r := range supports.holding {
		r.normalImpulse += float64(s.growth(r.body) * r.normalImpulse)
	}
}

// sumContacts finds the islands and the effects, and sums the contacts' targets.
func (s *lineSearch) sumContacts(springs *springs, supports *supports) {
	kernel.warmStart(springs.blocks, s.effects, 1, false)
	for i := range springs.blocks {
		b := &springs.blocks[i]
		for l := range lanes {
			if b.normalImpulse[l] > 0 {
				s.islands.Join(b.a[l], b.b[l])
				s.sums[b.a[l]].excess -= float64(b.normalImpulse[l] * b.shareA[l] * b.target[l])
			}
		}
	}
	for _, r := range supports.holding {
		r.apply(&s.effects[r.body], r.normalImpulse, 0)
		s.sums[r.body].excess -= float64(r.normalImpulse * r.bound())
	}
}

// sumBodies adds the contacts' closing speeds. An island's impulses do as much work on those as on its bodies.
func (s *lineSearch) sumBodies(bodies *bodies) {
	for _, i := range bodies.movable {
		effect := s.effects[i].Velocity
		mass := 1 / bodies.Clusters.InverseMass(i)
		own := &s.sums[i]
		own.excess = float64(mass * (own.excess - effect.Dot(bodies.discs[i].Velocity)))
		own.effect = float64(mass * effect.Dot(effect))
	}
	for _, i := range bodies.movable {
		if root := s.islands.Root(i); root != i {
			s.sums[root].excess += s.sums[i].excess
			s.sums[root].effect += s.sums[i].effect
		}
	}
}

// growth returns the part by which the impulses of a body's island are to grow.
func (s *lineSearch) growth(body int32) float64 {
	if sum := s.sums[s.islands.Root(body)]; sum.effect > 0 {
		return formula.Larger(-1, formula.Smaller(sum.excess/sum.effect, 1)) // more would be the force of a jam, which has no limit
	}
	return 0
}
