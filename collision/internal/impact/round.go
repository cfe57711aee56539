package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
)

// This file applies the impulses of an island. Nothing else in the package changes a velocity, but for
// a body that is wedged.

const (
	// wedgeRatio is how many times faster than itself an immovable may drive a body along a wall.
	wedgeRatio = 2

	// These are parts of the speeds in a solve.
	accuracy = 1e-9 // which is sought
	stalled  = 1e-2 // by which a solve is wrong if it has failed

	// iterationsOnSprings is the most for a solve in a substep, where the springs take what is left.
	iterationsOnSprings = 100
)

// strikeOne resolves an island of one contact.
func (r *Resolver) strikeOne(c *constraint) {
	w := r.World
	a, b := w.Pairs.Discs(&c.Contact)
	friction := w.Pairs.Material(c.Link).Friction
	lagged := friction > 0 && c.lag != vec{}
	if lagged {
		a.Velocity = a.Velocity.Add(c.lag)
	}
	c.blow.Impulse, _ = formula.Push(&a, &b, c.Normal, float64((1+c.restitution)*(c.change+c.hop)), friction)
	if lagged {
		a.Velocity = a.Velocity.Sub(c.lag)
	}
	r.setDisc(c.First(), &a)
	r.setDisc(c.Second(), &b)
}

func (r *Resolver) setDisc(thing int32, d *formula.Disc) {
	if w := r.World; w.IsMovable(thing) {
		w.SetVelocity(thing, formula.WithoutResidue(d.Velocity, w.Velocity(thing)), d.Spin)
	}
}

// solve finds the impulses of an island, in which no body counts as less than a mass. It reports whether
// its immovables left it a way out, other than that of shooting a body from a wedge.
func (r *Resolver) solve(island []constraint, leastMass float64) (free bool) {
	w := r.World
	w.Meter.Spend(work.Pose * len(island))
	r.impulses.Reset(w.Len())
	var driven, bounce, fastest, hops float64
	noise := math.Inf(1)
	for i := range island {
		c := &island[i]
		a, b := w.Pairs.Discs(&c.Contact)
		a.Velocity, a.InverseMass, b.InverseMass = a.Velocity.Add(c.lag), min(a.InverseMass, 1/leastMass), min(b.InverseMass, 1/leastMass)
		r.impulses.Add(&impulse.Contact{
			A: c.First(), B: c.Second(), DiscA: &a, DiscB: &b, Normal: c.Normal, Closing: c.change + c.hop,
			Restitution: c.restitution, Friction: w.Pairs.Material(c.Link).Friction,
		})
		if c.Mutual {
			hops += c.hop // they add up along a chain
		}
		if driven = max(driven, c.hop); advance(w, &c.Contact) > 0 {
			driven = max(driven, surface(w, &c.Contact).Len())
		}
		bounce, fastest, noise = max(bounce, c.restitution), max(fastest, c.change), min(noise, w.Pairs.Noise(c.Link))
	}
	driven = max(driven, r.poseJoints(bounce))
	// A load can cross a chain of the island's length many times, unless the island is huge.
	goal := impulse.Goal{
		Fine: noise / 64, Coarse: max(noise/2, accuracy*fastest), Patience: 500, Refine: true,
		Iterations: min(2000+50*len(island), max(500, 30_000_000/len(island))),
	}
	if w.Substepped() {
		goal.Iterations = iterationsOnSprings
	}
	wrong := r.impulses.Bounce(goal, w.Meter)
	if driven == 0 {
		return true
	}
	var before, after float64
	for i, change := range r.impulses.Changes() {
		b := w.Body(i)
		before, after = max(before, b.Velocity().Len(), math.Abs(b.Spin()*b.Radius())), max(after, b.Velocity().Add(change.Velocity).Len())
	}
	fastest = max(wedgeRatio*driven, vec{X: driven, Y: before}.Len()) + float64(3*bounce*before) + hops
	return after <= fastest+goal.Coarse && wrong <= float64(stalled*driven)+goal.Coarse
}

// apply gives the bodies of an island the impulses that solve has found.
func (r *Resolver) apply(island []constraint) {
	for i, change := range r.impulses.Changes() {
		d := r.World.Disc(i)
		change.Apply(&d)
		r.setDisc(i, &d)
	}
	for i := range island {
		island[i].blow.Impulse = r.impulses.Impulse(i)
	}
	r.loadJoints(len(island))
}
