package impact

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
)

// This file applies the impulses of an island. Nothing else in the package changes a velocity.

const (
	// accuracy is the part of the speeds in a solve by which it may be wrong.
	accuracy = 1e-9

	// In a substep the springs take what is left, so a solve there may be coarser and shorter.
	accuracyOnSprings, iterationsOnSprings = 1e-4, 24

	// Any other solve gets so many iterations, and more for each contact, so that a load can cross a chain of the
	// island's length many times. A huge island gets fewer, for about mostVisits to its contacts.
	baseIterations, iterationsPerContact = 2000, 50
	mostVisits                           = 30_000_000

	// A solve aims to leave only rounding. After patientVisits to contacts, half of the noise will do.
	patientVisits = 500
)

// strikeOne resolves an island of one contact.
func (r *Resolver) strikeOne(c *constraint) {
	w := r.World
	a, b := w.Pairs.Discs(&c.Contact)
	friction := c.material.Friction
	lagged := friction > 0 && c.lag != vec{}
	if lagged {
		a.Velocity = a.Velocity.Add(c.lag)
	}
	change := float64((1 + c.restitution) * (c.change + c.hop))
	var sideways float64
	if r.throws(c) {
		c.impact.Impulse, sideways = r.throw(c, &a, &b, change)
	} else {
		c.impact.Impulse, sideways = formula.Push(&a, &b, c.Normal, change, friction)
	}
	if lagged {
		a.Velocity = a.Velocity.Sub(c.lag)
	}
	r.Table.ReactOnSecond(c.Link, c.Normal.Scale(c.impact.Impulse).Add(formula.Perp(c.Normal).Scale(sideways)))
	r.setDisc(c.First(), &a)
	r.setDisc(c.Second(), &b)
}

func (r *Resolver) setDisc(thing int32, d *formula.Disc) {
	if w := r.World; w.IsMovable(thing) {
		w.SetVelocity(thing, formula.WithoutResidue(d.Velocity, w.Velocity(thing)), d.Spin)
	}
}

// solve gives an island its impulses, with no body counted as less than a mass. It reports whether
// that has stopped every approach.
func (r *Resolver) solve(island []constraint, leastMass float64) (converged bool) {
	w := r.World
	w.Meter.Spend(work.Pose * len(island))
	r.impulses.Reset(w.Len())
	var bounce, fastest float64
	noise := math.Inf(1)
	for i := range island {
		c := &island[i]
		a, b := w.Pairs.Discs(&c.Contact)
		a.Velocity = a.Velocity.Add(c.lag)
		a.InverseMass, b.InverseMass = min(a.InverseMass, 1/leastMass), min(b.InverseMass, 1/leastMass)
		r.impulses.Add(&impulse.Contact{
			A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: c.change + c.hop,
			Restitution: c.restitution, Friction: c.material.Friction,
		})
		if r.throws(c) {
			ballA, ballB := w.Ball(c.First()), w.Ball(c.Second())
			r.impulses.AddRolls(&ballA, &ballB)
		}
		bounce = max(bounce, c.restitution)
		fastest = max(fastest, c.change)
		noise = min(noise, w.Pairs.Noise(c.Link))
	}
	r.poseJoints(bounce)
	goal := impulse.Goal{
		Coarse:     max(noise/2, accuracy*fastest),
		Patience:   patientVisits,
		Refine:     true,
		Driven:     r.immovablesDiffer(island),
		Iterations: min(baseIterations+iterationsPerContact*len(island), mostVisits/len(island)),
	}
	if w.HasCaptured(island[0].Link) {
		goal.Fine = accuracyOnSprings * fastest
		goal.Iterations = iterationsOnSprings
	}
	wrong := r.impulses.Bounce(goal, w.Meter)

	for i, change := range r.impulses.Changes() {
		d := w.Disc(i)
		change.Apply(&d)
		r.setDisc(i, &d)
	}
	for i, change := range r.impulses.RollChanges() {
		w.SetRoll(i, w.Ball(i).Roll.Add(change))
	}
	for i := range island {
		island[i].impact.Impulse = r.impulses.Impulse(i)
		r.Table.ReactOnSecond(island[i].Link, r.impulses.Push(i))
	}
	r.loadJoints(len(island))
	return wrong <= max(goal.Fine, goal.Coarse)
}

// immovablesDiffer reports whether the immovable surfaces and the anchors of an island do not all move alike.
func (r *Resolver) immovablesDiffer(island []constraint) bool {
	w := r.World
	r.velocities = r.velocities[:0]
	for i := range island {
		if c := &island[i]; !w.IsMovable(c.First()) {
			r.velocities = append(r.velocities, w.Velocity(c.First()))
		} else if !c.Mutual {
			r.velocities = append(r.velocities, w.Pairs.SecondVelocity(&c.Contact))
		}
	}
	for i := range r.taut {
		if c := &r.taut[i]; !c.Mutual {
			_, velocity := w.Pairs.Driver(c)
			r.velocities = append(r.velocities, velocity)
		}
	}
	return len(slices.Compact(r.velocities)) > 1
}
