package impact

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/jam"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// verdict is what becomes of one contact in a round.
type verdict struct {
	parts  bool // it bounces, or is kicked
	silent bool // it only continues, so it is no event
	hops   bool // it slides on along a barrier that bends
}

// weighAll weighs an island. Bodies that will stay together under forces or on a barrier that bends,
// or that meet a pack, are first handed to the solver of lasting contacts, which changes their flights.
func (r *Resolver) weighAll(island []jam.Constraint) {
	landed := false
	r.verdicts = r.verdicts[:0]
	for i := range island {
		c := &island[i]
		v := r.weigh(c)
		v.hops = !v.parts && (r.World.Bends(&c.Contact) || v.silent && r.leavesBend(&c.Contact))
		r.verdicts = append(r.verdicts, v)
		if !v.parts && r.Field.Acts() || v.hops || (r.Support.Packed(c.First()) || r.Support.Packed(c.Second())) && !r.Support.Elastic(c.Link) {
			r.Lasting.Land(&c.Contact)
			landed = true
		}
	}
	for i := 0; i < len(island) && landed; i++ {
		c, v := &island[i], &r.verdicts[i]
		if v.hops = !r.weigh(c).parts && v.hops; v.hops {
			c.Closing += r.Lasting.Hop(&c.Contact)
		}
	}
}

// leavesBend reports whether a contact may be where the last hop along a bend lands beyond its end.
func (r *Resolver) leavesBend(c *world.Contact) bool {
	return r.World.Shapes.Bends && !r.World.IsBody(c.Second()) && r.Lasting.OnSurface(c)
}

// weigh sets the speed to take from a contact, and its restitution.
func (r *Resolver) weigh(c *jam.Constraint) verdict {
	w := r.World
	first, second := w.Movables(c.Link)
	c.Closing, c.Restitution, c.Lag = w.Closing(&c.Contact), 0, vec{}
	standing, overlaps := r.Lasting.Standing(c.Link), c.State == formula.Overlapping
	if first == second && (r.Squeezes.Pinned(first) || overlaps) || standing.Spring && overlaps {
		return verdict{silent: c.State != formula.Separate}
	}
	// A flight carries a mean velocity. Restitution must act on the true one, or a ball under
	// gravity gains energy.
	var lag vec
	if r.Field.Strongest() > 0 {
		lag = r.Lasting.Lag(c.First()).Sub(r.Lasting.Lag(c.Second()))
	}
	closing, restitution := c.Closing+lag.Dot(c.Normal), w.Material(c.Link).Restitution
	threshold, continues := r.Support.Threshold(&c.Contact), standing.Continues
	if continues {
		threshold = max(threshold, standing.Allowance)
	}
	if !w.IsBody(c.Second()) {
		speed, bends := w.Velocity(first).Sub(c.Surface).Len(), w.Bends(&c.Contact)
		if bends { // a body that a turning barrier carries along glances on it too
			speed = max(speed, w.Velocity(first).Len())
		}
		glancing := float64(shape.GlancingAngle * speed)
		if onSurface := r.Lasting.OnSurface(&c.Contact); onSurface || bends {
			threshold, continues = max(threshold, glancing), continues || onSurface || c.Closing <= glancing
		}
	}
	// A bounce that would be over before the flight's end cannot be followed.
	bounces := closing > threshold && restitution > 0 && float64((1+restitution)*closing) >= c.Closing
	if kick := w.Kick(c.Link); kick > 0 && (!continues || closing > threshold) && (!bounces || kick > restitution*closing) {
		c.Closing = max(closing, c.Closing) + kick
		return verdict{parts: true}
	}
	if !bounces {
		return verdict{silent: continues}
	}
	c.Closing, c.Restitution, c.Lag = closing, restitution, lag
	return verdict{parts: true}
}
