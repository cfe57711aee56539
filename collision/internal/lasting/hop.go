package lasting

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// A straight flight along a barrier that is hollow or turns would run into it at once. So a member
// that slides on one makes low hops, each of which ends at the next edge or sooner.

// hop returns the speed at which a member must leave a barrier to land within a span, and the speed
// at which it then lands.
func (r *roster) hop(barrier *shape.Barrier, spot *shape.Spot, center, velocity vec, gap, span float64) (leave, land float64) {
	acceleration, duration := barrier.Hop(spot, center, velocity, r.w.Now(), span)
	if land = float64(acceleration * duration / 2); land == 0 {
		return -max(0, gap) / max(span, briefest), 0
	}
	return land + min(-gap/duration, land), 2 * land
}

// aimHops sets the targets of the rows on such barriers, once the members have their forces.
func (m aimer) aimHops() {
	for i := 0; i < len(m.barriers.all) && m.w.Shapes.Bends; i++ {
		r, pair := &m.barriers.all[i], &m.barriers.pairs[i]
		if barrier, a := m.w.Barrier(pair.Second()), r.a; r.isOn() && barrier.Bends(pair.part) {
			leave, land := m.hop(barrier, &shape.Spot{Normal: r.normal, Part: pair.part}, a.center, a.Velocity, r.gap, m.span)
			r.target, pair.landing, pair.hopped = -leave, land, true
			r.limit = max(r.limit, land)
		}
	}
}

// Hop returns the speed at which a body must leave a barrier that it has just come to rest on.
func (s *Solver) Hop(c *world.Contact) float64 {
	leave, land := s.Takeoff(c)
	if r, pair := s.find(c.Link); r != nil {
		pair.facing, pair.announced, pair.hopped = c.Normal, true, true
		r.target, r.limit, pair.landing = 0, max(r.limit, land), max(pair.landing, land)
	}
	return leave
}

// Takeoff returns the speeds at which a hop that begins now leaves a barrier, and lands on it.
func (s *Solver) Takeoff(c *world.Contact) (leave, land float64) {
	barrier, span := s.w.Barrier(c.Second()), s.NextEdge()-s.w.Now()
	if span <= 0 {
		return 0, 0
	}
	b := s.w.Body(c.First())
	center := b.At(s.w.Now())
	spot := barrier.Locate(center, b.Velocity(), s.w.Now())
	return s.hop(barrier, &spot, center, b.Velocity(), min(0, spot.Distance-s.w.BarrierFit(center, b.Radius(), barrier).Reach), span)
}

// Charge adds to a member's account the energy that a hop has given or taken since it had another motion.
// What a new impact takes is lost for good.
func (s *Solver) Charge(body int32, before formula.Disc, isNew bool) {
	if s.Moves(body) {
		lag, then, now := s.Lag(body), member{Disc: before}, member{Disc: s.w.Disc(body)}
		if gain := now.energy(lag) - then.energy(lag); gain > 0 || !isNew {
			s.accounts[s.slots[body]].gain += gain
		}
	}
}

// OnSurface reports whether a contact with a barrier faces as one does that its body is on already:
// the body has only crossed a seam.
func (s *Solver) OnSurface(c *world.Contact) bool {
	return s.Moves(c.First()) && s.onSurface(s.slots[c.First()], c.Link, c.Normal, c.Part)
}

func (r *roster) onSurface(member int32, l world.Link, normal vec, part shape.Part) bool {
	// These are cosines. On a round part the normal turns between two looks at it.
	const flush, roughlyFlush = 1 - 1e-9, 0.99
	list := &r.barriers
	for at := r.accounts[member].wall; at != 0 && r.w.Meter.Spend(1); at = list.pairs[at-1].next {
		last, least := &list.pairs[at-1], flush
		if part != shape.Flat || last.round || r.w.Barrier(last.Second()).Spin != 0 {
			least = roughlyFlush
		}
		if last.Link != l && last.announced && last.facing.Dot(normal) > least {
			return true
		}
	}
	return false
}
