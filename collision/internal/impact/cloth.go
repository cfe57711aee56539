package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// Friction on a table can press two bodies together, as when a ball with topspin follows into another, and a
// hollow presses on what runs along it. Their bounces would die away in countless impacts. So once those are
// too low to see they lose no more speed. Unlike substeps, such hops do not depend on the length of a step.

// firstHopShare of a hop's speed is given to a pair that has none.
const firstHopShare = 1.0 / 8

// hopSpeeds returns the range of speeds at which a pair that the cloth presses together must part.
// They are 0 for any other.
func (r *Resolver) hopSpeeds(c *world.Contact) (least, most float64) {
	w := r.World
	if !r.isOnlyBraked(c) {
		return 0, 0
	}
	a := w.Curve(c.First())
	b := w.Curve(c.Second())
	press := a.Acceleration.Sub(b.Acceleration).Dot(c.Normal)
	end := max(a.Until, b.Until)
	if w.Pairs.Bends(c) {
		barrier := w.Barrier(c.Second())
		body := w.Body(c.First())
		if barrier.Spin != 0 || c.Part != shape.Hollow || a.Acceleration == (vec{}) {
			return 0, 0
		}
		press += barrier.Swerve(c.Normal, body.Origin(), body.Velocity(), w.Now())
	}
	if !(press > 0) {
		return 0, 0
	}
	most = math.Sqrt(2 * press * world.HopShare * c.Size)
	return min(firstHopShare*most, press*(end-w.Now())), most // no hop need outlast its cause
}

// isOnlyBraked reports whether the cloth bends the flight of either end of a contact, and no other force presses them.
func (r *Resolver) isOnlyBraked(c *world.Contact) bool {
	a, b := c.Ends()
	if !r.World.IsCurved(a) && !r.World.IsCurved(b) {
		return false
	}
	return r.Field.On(a).Magnitude == 0 && r.Field.On(b).Magnitude == 0 && r.Clusters.Press(c) == 0
}

// throws reports whether a contact is between two rough balls, whose rolls then take part in its friction.
func (r *Resolver) throws(c *constraint) bool {
	w := r.World
	return w.OnCloth && c.material.Friction > 0 && w.IsMovable(c.First()) && w.IsMovable(c.Second())
}

// throw is [formula.Throw] for a contact's discs. It sets the rolls of their balls.
func (r *Resolver) throw(c *constraint, a, b *formula.Disc, change float64) (impulse, frictionImpulse float64) {
	w := r.World
	ballA, ballB := w.Ball(c.First()), w.Ball(c.Second())
	impulse, frictionImpulse = formula.Throw(a, b, &ballA, &ballB, c.Normal, change, c.material.Friction)
	w.SetRoll(c.First(), ballA.Roll)
	w.SetRoll(c.Second(), ballB.Roll)
	return impulse, frictionImpulse
}

// dampRoll takes from a ball that has struck a barrier its roll along the normal, as a cushion's nose does.
func (r *Resolver) dampRoll(c *world.Contact) {
	if w := r.World; w.OnCloth && !w.IsBody(c.Second()) {
		roll := w.Ball(c.First()).Roll
		w.SetRoll(c.First(), roll.Sub(c.Normal.Scale(roll.Dot(c.Normal))))
	}
}
