package impact

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// constraint is a contact in a round, and what is to become of it.
type constraint struct {
	world.Contact
	change      float64 // the closing speed to take from it
	hop         float64 // the speed at which it must then part, to hop
	kick        float64 // the part of change that a bumper adds
	allowed     float64 // the speed at which it may go on closing
	restitution float64 // of this impact
	material    shape.Material
	advance     float64 // the speed at which its immovable end comes on
	lag         vec     // by how much the true velocity of its first end, seen from the second, exceeds that of the flights
	impact      contact.Impact
}

// constrain returns a blank constraint for each contact of an island. They are good until the next call.
// If the solver has any of the island's bodies, it gets them all.
func (r *Resolver) constrain(contacts []world.Contact) []constraint {
	w := r.World
	r.needsSprings = false
	if w.Substepped() && slices.ContainsFunc(contacts, func(c world.Contact) bool { return w.HasCaptured(c.Link) }) {
		r.capture(contacts)
	}
	r.island = world.Cleared(r.island, len(contacts))
	for i := range contacts {
		c := &r.island[i]
		c.Contact = contacts[i]
		c.material = w.Pairs.Material(c.Link)
		c.advance = w.Pairs.Advance(&c.Contact)
	}
	return r.island
}

// weigh decides whether a contact is kicked, bounces, or stays together.
func (r *Resolver) weigh(c *constraint) {
	w := r.World
	lag, jointSpeed := r.lagOf(c)
	mean := w.Pairs.Closing(&c.Contact)
	closing := mean + lag.Dot(c.Normal)
	rebound := c.material.Restitution * closing
	glancing, onSurface := r.Solver.Sliding(&c.Contact)
	threshold := max(r.Clusters.Threshold(&c.Contact), glancing, math.Abs(jointSpeed))
	_, hop := r.hopSpeeds(&c.Contact)

	isFast := closing > threshold
	outlastsFlight := float64((1+c.material.Restitution)*closing) >= mean // a shorter bounce cannot be followed
	bounces := isFast && rebound > hop && outlastsFlight
	kick := w.Pairs.Kick(c.Link)
	isNew := kick > 0 && !onSurface && mean > glancing && !r.Table.Lasts(c.Link)
	kicks := kick > 0 && (isFast || isNew)

	c.impact.Closing = closing
	switch {
	case bounces && (!kicks || rebound >= kick):
		c.change = closing
		c.restitution = c.material.Restitution
		c.lag = lag
		c.impact.Parts = true
	case kicks:
		c.change = max(closing, mean) + kick
		c.kick = kick
		c.impact.Parts = true
	default:
		r.hold(c, mean)
		hasFallen := c.State == formula.Separate && threshold > 0 && isFast
		c.impact.FromAfar = hasFallen || c.Gap > world.MarginShare*c.Size
	}
}

// lagOf returns a contact's lag, and the closing speed that its joints give it in two substeps. A straight flight
// carries a mean velocity. Restitution must act on the true one, or a ball under gravity gains energy.
func (r *Resolver) lagOf(c *constraint) (lag vec, jointSpeed float64) {
	w := r.World
	a, b := c.Ends()
	if len(w.Joints.Live) > 0 && w.HasCaptured(c.Link) {
		pull := r.Solver.JointAcceleration(a).Sub(r.Solver.JointAcceleration(b))
		return r.lag(a).Sub(r.lag(b)), 2 * w.Span() * pull.Dot(c.Normal)
	}
	if r.Field.Strongest() > 0 {
		lag = r.Field.Lag(a).Sub(r.Field.Lag(b))
	}
	return lag, 0
}

// hold sets a contact to lose a closing speed and stay together. Under a force or on a barrier that
// bends it will then bear a load, which takes substeps or hops.
func (r *Resolver) hold(c *constraint, closing float64) {
	w := r.World
	glancing, onSurface := r.Solver.Sliding(&c.Contact)
	c.change = closing
	c.impact.Slides = onSurface || glancing > 0 && closing <= glancing
	switch least, most := r.hopSpeeds(&c.Contact); {
	case most > 0:
		c.hop = max(least, min(closing, most))
		endsHop := closing <= 2*most
		c.impact.Slides = c.impact.Slides || endsHop && !w.Pairs.IsSensitive(c.Link)
	case !w.HasCaptured(c.Link):
		r.needsSprings = r.needsSprings || w.Pairs.Bends(&c.Contact) || r.Clusters.Press(&c.Contact) > 0
	case w.Pairs.Bends(&c.Contact):
		c.hop = r.Solver.Hop(&c.Contact)
	default:
		r.Solver.Land(c.Link)
	}
}
