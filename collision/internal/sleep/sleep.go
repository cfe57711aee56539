// Package sleep holds the one rule for rest, and tells when a whole scene has come to it.
//
// A step keeps no loads, so it fits a pile's friction anew, and the pile creeps by the error of that fit.
// A cluster on fixed supports whose motion is within a few percent of its friction is held still.
package sleep

import (
	"iter"
	"math"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Sleep compares the bodies at the end of a step with those at its start.
type Sleep struct {
	w        *world.World
	field    *forces.Field
	clusters *cluster.Set
	before   []pose
	motions  []motion // by cluster
}

type pose struct {
	center vec
	angle  float64
}

// motion is the most of each quantity in a cluster.
type motion struct {
	square, rim    float64 // a speed's square, and a rim's speed
	pull, friction float64 // as accelerations
	asleep         bool
}

const (
	// The parts of its friction and of its weight by which a cluster at rest may seem to be accelerated.
	frictionShare, roundingShare = 0.04, 1e-6
	// That error builds up for so many substeps.
	creepingSubsteps = 7
)

// Reset starts a run.
func (s *Sleep) Reset(w *world.World, field *forces.Field, clusters *cluster.Set) {
	s.w, s.field, s.clusters = w, field, clusters
}

// Begin notes how the bodies start their substeps.
func (s *Sleep) Begin() {
	s.before, s.motions = world.Resized(s.before, s.w.Len()), world.Cleared(s.motions, s.clusters.Len())
	for i := range int32(s.w.Len()) {
		if k := s.clusters.Of(i); k.Grounded && !k.Carried && k.Bodies > 1 {
			m, b := s.motionOf(i), s.w.Body(i)
			s.before[i], m.pull = pose{b.Origin(), s.w.Angle(i)}, formula.Larger(s.field.OnMovable(i).Pull, m.pull)
			m.add(b)
		}
	}
}

func (m *motion) add(b *world.Body) {
	m.square, m.rim = formula.Larger(b.Velocity().Dot(b.Velocity()), m.square), formula.Larger(math.Abs(b.Spin())*b.Radius(), m.rim)
}

// End holds still the clusters that are at rest, given the loads at the end of the step.
func (s *Sleep) End(loads iter.Seq2[world.Link, solver.Load]) {
	w := s.w
	s.motions = append(s.motions, make([]motion, s.clusters.Len()-len(s.motions))...) // impacts have opened more
	for i := range s.motions {
		m := &s.motions[i]
		m.asleep, m.friction = m.pull > 0, m.pull // the most that can count
	}
	if !s.judge() {
		return
	}
	for i := range int32(w.Len()) {
		if m, b := s.motionOf(i), w.Body(i); m.asleep {
			mean := b.Origin().Sub(s.before[i].center).Scale(1 / w.Duration)
			m.square, m.friction = formula.Larger(mean.Dot(mean), m.square), 0
			m.add(b)
		}
	}
	for l, load := range loads {
		body, _ := w.Pairs.Movables(l)
		m := s.motionOf(body)
		m.friction = formula.Larger(load.Tangent, m.friction)
	}
	for i, some := int32(0), s.judge(); some && int(i) < w.Len(); i++ {
		if m := s.motionOf(i); m.asleep && w.IsMovable(i) && (m.friction == 0 || m.rim <= s.stillSpeed(m.friction, m.pull)) {
			s.hold(i, m.friction > 0)
		}
	}
}

// judge wakes the clusters that are too fast for their friction, and reports whether any is left.
func (s *Sleep) judge() (some bool) {
	for i := range s.motions {
		m := &s.motions[i]
		m.asleep = m.asleep && math.Sqrt(m.square) <= s.stillSpeed(m.friction, m.pull)
		some = some || m.asleep
	}
	return some
}

func (s *Sleep) stillSpeed(friction, pull float64) float64 {
	return (float64(frictionShare*min(friction, pull)) + float64(roundingShare*pull)) * creepingSubsteps * s.w.Span()
}

func (s *Sleep) motionOf(body int32) *motion { return &s.motions[s.clusters.Index(body)] }

// hold puts a body back. Nothing stops its spin but friction.
func (s *Sleep) hold(i int32, rough bool) {
	spin := s.w.Body(i).Spin()
	if rough && s.w.Body(i).Twist() > 0 {
		spin = 0
		s.w.SetAngle(i, s.before[i].angle)
	}
	s.w.Place(i, s.before[i].center)
	s.w.SetVelocity(i, vec{}, spin)
}
