// Package sleep holds the one rule for rest, and tells when a whole scene has come to it.
//
// A step keeps no loads, so it fits a pile's friction anew, and the pile creeps by the error of that fit.
// A cluster on fixed supports whose motion is within a few percent of its friction is held still.
package sleep

import (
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
	center            vec
	angle, speed, rim float64
}

// motion is the most of each quantity in a cluster.
type motion struct {
	speed, rim, pull float64
	friction         float64 // as an acceleration
	still            float64 // the speed that is no more than the solver's error
	asleep           bool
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
	s.before = world.Resized(s.before, s.w.Len())
	for i := range int32(s.w.Len()) {
		s.before[i] = poseOf(s.w, i)
	}
}

func poseOf(w *world.World, i int32) pose {
	b := w.Body(i)
	return pose{center: b.Origin(), angle: w.Angle(i), speed: b.Velocity().Len(), rim: math.Abs(b.Spin()) * b.Radius()}
}

// End holds still the clusters that are at rest, given the loads at the end of the step.
func (s *Sleep) End(loads func(yield func(world.Link, solver.Load) bool)) {
	w := s.w
	s.motions = world.Cleared(s.motions, s.clusters.Len())
	if !s.measure() {
		return
	}
	for l, load := range loads {
		body, _ := w.Pairs.Movables(l)
		m := s.motionOf(body)
		m.friction = max(m.friction, load.Tangent)
	}
	for i := range s.motions {
		m := &s.motions[i]
		m.still = s.stillSpeed(m.friction, m.pull)
		m.asleep = m.asleep && m.speed <= m.still && (m.friction == 0 || m.rim <= m.still)
	}
	for i := range int32(w.Len()) {
		if m := s.motionOf(i); m.asleep && w.IsMovable(i) {
			s.hold(i, m.friction > 0)
		}
	}
}

// measure reports whether any cluster is slow enough to be at rest, were all its weight on friction.
func (s *Sleep) measure() (some bool) {
	w := s.w
	for i := range int32(w.Len()) {
		if k := s.clusters.Of(i); k.Grounded && !k.Carried && k.Bodies > 1 {
			m, before, now := s.motionOf(i), &s.before[i], poseOf(w, i)
			m.speed = max(m.speed, before.speed, now.speed, now.center.Sub(before.center).Len()/w.Duration)
			m.rim, m.pull = max(m.rim, before.rim, now.rim), max(m.pull, s.field.On(i).Pull)
		}
	}
	for i := range s.motions {
		m := &s.motions[i]
		m.asleep = m.pull > 0 && m.speed <= s.stillSpeed(m.pull, m.pull)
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
	if rough && s.w.Body(i).Radius() > 0 {
		spin = 0
		s.w.SetAngle(i, s.before[i].angle)
	}
	s.w.Place(i, s.before[i].center)
	s.w.SetVelocity(i, vec{}, spin)
}
