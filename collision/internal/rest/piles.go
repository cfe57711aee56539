// Package rest holds the one rule for rest, and tells when a whole scene has come to it.
//
// A step keeps no loads, so it fits a pile's friction anew, and the pile creeps by the error of that fit.
// Bodies that loads tie to each other and to fixed supports are held still if their motion is within a few
// percent of their friction.
package rest

import (
	"iter"
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Piles compares the bodies at the end of a step with those at its start.
type Piles struct {
	w        *world.World
	field    *forces.Field
	clusters *cluster.Set
	before   []pose      // by body
	motions  []motion    // by cluster
	sets     island.Sets // of the bodies that loads tie together
	bearings []bearing   // by body
	piles    []pile      // by the root of such a set
	held     []int32
	supports []support
}

type pose struct {
	center      vec
	angle       float64
	square, rim float64 // of its speed; and the speed of its rim
}

// motion is the most of each quantity in a cluster.
type motion struct {
	square       float64 // of a speed
	acceleration float64
}

// bearing sums up the loaded contacts of a body.
type bearing struct {
	friction float64 // the most that one bore, as an acceleration
	rough    bool    // some can bear any
	grounded bool
}

// pile is some bodies that loads tie together.
type pile struct {
	motion
	bearing
	rim    float64 // the speed of the fastest
	bodies int32

	// Of the bodies that are held.
	mass      float64
	moment    vec // Σ m·Δx, over the step
	momentum  vec
	supported float64 // the sum of the forces on their supports
}

const (
	// The parts of its friction and of its weight by which a cluster at rest may seem to be accelerated.
	frictionShare, roundingShare = 0.04, 1e-6
	// That error builds up for so many substeps.
	creepingSubsteps = 7
)

// Reset starts a run.
func (s *Piles) Reset(w *world.World, field *forces.Field, clusters *cluster.Set) {
	s.w = w
	s.field = field
	s.clusters = clusters
}

// Begin notes how the captured bodies start the step.
func (s *Piles) Begin() {
	s.before = world.Resized(s.before, s.w.Len())
	s.motions = world.Cleared(s.motions, s.clusters.Len())
	for _, i := range s.w.Captured() {
		if k := s.clusters.Of(i); !k.Grounded && !s.field.Attracts() || k.Carried || k.Bodies < 2 {
			continue
		}
		b, before := s.w.Body(i), &s.before[i]
		before.center = b.Origin()
		before.angle = s.w.Angle(i)
		before.square = b.Velocity().Dot(b.Velocity())
		before.rim = math.Abs(b.Spin()) * b.Radius()
		m := s.motionOf(i)
		m.acceleration = formula.Larger(s.field.OnMovable(i).Magnitude, m.acceleration)
		m.square = formula.Larger(before.square, m.square)
	}
}

// End holds still the piles that are at rest, given the loads at the end of the step.
func (s *Piles) End(loads iter.Seq2[world.Link, contact.Load]) {
	s.piles, s.held = s.piles[:0], s.held[:0]
	if !slices.ContainsFunc(s.motions, s.isSlow) {
		return
	}
	s.tie(loads)
	s.sumPiles()
	for i := range int32(s.w.Len()) {
		if p := s.pileOf(i); s.isAtRest(i, p) {
			s.held = append(s.held, i)
			s.sumHeld(i, p)
		}
	}
	for _, i := range s.held {
		s.hold(i)
	}
}

// isSlow reports whether a cluster started slowly enough for any friction to hold it.
func (s *Piles) isSlow(m motion) bool {
	return m.acceleration > 0 && math.Sqrt(m.square) <= s.stillSpeed(m.acceleration, m.acceleration)
}

// mayRest reports whether a body is in such a cluster.
func (s *Piles) mayRest(body int32) bool {
	return s.w.IsMovable(body) && int(s.clusters.Index(body)) < len(s.motions) && s.isSlow(*s.motionOf(body))
}

// tie joins the bodies that bear a load on each other, or through a joint.
func (s *Piles) tie(loads iter.Seq2[world.Link, contact.Load]) {
	w := s.w
	s.sets.Reset(w.Len())
	s.bearings = world.Cleared(s.bearings, w.Len())
	for l, load := range loads {
		a, b := w.Pairs.Movables(l)
		s.sets.Join(a, b)
		first, second := &s.bearings[a], &s.bearings[b]
		first.friction = max(load.Tangent, first.friction)
		first.grounded = first.grounded || a == b
		if w.Pairs.Material(l).Friction > 0 {
			first.rough, second.rough = true, true
		}
	}
	for _, n := range w.Joints.Live {
		if j := &w.Joints.All[n]; j.Impulse != 0 && w.Joints.Acts(j) {
			s.sets.Join(w.Joints.Movables(j))
			s.bearings[j.A].grounded = s.bearings[j.A].grounded || w.Joints.IsAnchored(j)
		}
	}
}

func (s *Piles) sumPiles() {
	w := s.w
	s.piles = world.Cleared(s.piles, w.Len())
	for i := range int32(w.Len()) {
		p := s.pileOf(i)
		p.bodies++
		p.friction = formula.Larger(s.bearings[i].friction, p.friction)
		p.grounded = p.grounded || s.bearings[i].grounded
		if !s.mayRest(i) {
			p.square = math.Inf(1)
			continue
		}
		b, before := w.Body(i), &s.before[i]
		mean := b.Origin().Sub(before.center).Scale(1 / w.Duration)
		p.square = formula.Larger(max(before.square, mean.Dot(mean), b.Velocity().Dot(b.Velocity())), p.square)
		p.rim = formula.Larger(max(before.rim, math.Abs(b.Spin())*b.Radius()), p.rim)
		p.acceleration = formula.Larger(s.field.OnMovable(i).Magnitude, p.acceleration)
	}
}

func (s *Piles) pileOf(body int32) *pile { return &s.piles[s.sets.Root(body)] }

func (s *Piles) isAtRest(body int32, p *pile) bool {
	if p.bodies < 2 || !p.grounded && !s.field.Attracts() {
		return false
	}
	still := s.stillSpeed(p.friction, p.acceleration)
	if math.Sqrt(p.square) > still || p.friction > 0 && p.rim > still {
		return false
	}
	return s.bearings[body].rough || s.w.Velocity(body).Len() <= s.stillSpeed(0, p.acceleration) // the friction of others does not hold it
}

func (s *Piles) sumHeld(body int32, p *pile) {
	b := s.w.Body(body)
	mass := 1 / b.InverseMass()
	p.mass += mass
	p.moment = p.moment.Add(b.Origin().Sub(s.before[body].center).Scale(mass))
	p.momentum = p.momentum.Add(b.Velocity().Scale(mass))
}

// stillSpeed returns the most that the errors of a step give to a pile at rest.
func (s *Piles) stillSpeed(friction, acceleration float64) float64 {
	seeming := float64(frictionShare*min(friction, acceleration)) + float64(roundingShare*acceleration)
	return seeming * creepingSubsteps * s.w.Span()
}

func (s *Piles) motionOf(body int32) *motion { return &s.motions[s.clusters.Index(body)] }

// hold puts a body back, as seen from whatever bears its pile. If only attraction holds that together, nothing can
// take its momentum, and so that is its own centre of mass. Nothing stops a spin but friction.
func (s *Piles) hold(body int32) {
	var way, velocity vec
	if p := s.pileOf(body); !p.grounded {
		way = p.moment.Scale(1 / p.mass)
		velocity = p.momentum.Scale(1 / p.mass)
	}
	b := s.w.Body(body)
	spin := b.Spin()
	if s.bearings[body].rough && b.Disc().Twist() > 0 {
		spin = 0
		s.w.SetAngle(body, s.before[body].angle)
	}
	s.w.Place(body, s.before[body].center.Add(way))
	s.w.SetVelocity(body, velocity, spin)
}
