package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// aimer measures the rows, and sets what the sweeps are to seek.
type aimer struct {
	*roster
	*clock
}

// aimBodies returns the least depth that any spring may yet sink by.
func (m aimer) aimBodies() (room float64) {
	room = math.Inf(1)
	rows, leak := m.bodies.all, m.leak()
	perSpan, recovery := m.perSpan, m.recovery
	for i := range rows {
		r := &rows[i]
		offset := r.b.center.Sub(r.a.center)
		distance := math.Sqrt(offset.Dot(offset))
		if distance > 0 { // or else the last normal stands
			r.normal = offset.Scale(1 / distance)
		}
		if r.gap = distance - r.reach; !r.isSpring() {
			m.aimHard(r, &m.bodies.pairs[i])
			continue
		}
		if left := float64(deepestShare*r.size) + r.gap; left < room {
			room = left
		}
		if r.gap < 0 {
			r.target, r.recoil, r.leak = 0, r.compression()*recovery, leak
		} else { // it may close its gap within the substep
			r.target, r.recoil, r.leak = r.gap*perSpan, 0, 0
		}
		if r.driven { // an immovable that meets more than this load passes over the body
			r.strongest = m.load(crushShare * r.size)
		}
	}
	return room
}

// allowance returns the closing speed up to which a row's pair has no impact. A spring may be
// pressed to its deepest within a substep.
func (c *clock) allowance(r *row) float64 {
	if !r.isSpring() {
		return r.limit
	}
	least := leastRoomShare
	if r.driven {
		least = deepestShare
	}
	return max(float64(deepestShare*r.size)+r.gap, least*r.size) * c.perSpan
}

// aimHard turns a row on if it is near and slow, and otherwise leaves the pair to its impact.
func (m aimer) aimHard(r *row, pair *pairing) {
	limit := pair.dead
	if r.push > 0 || r.gap < -pair.tolerance {
		limit = r.slow
	}
	if m.support.Packed(pair.First()) {
		limit = max(limit, deepestShare*r.a.Radius*m.perSpan)
	}
	if pair.announced {
		limit += pair.landing
	}
	if r.gap > pair.near || r.closing() > limit || pair.exact && !pair.announced {
		r.turnOff()
		return
	}
	r.target, r.limit = 0, limit
	if r.gap > pair.tolerance {
		r.target = r.gap * m.perSpan
	}
	if m.w.IsBody(pair.Second()) { // what an impact sets closing may use up only a part of the slop
		r.limit = min(limit, max(4*innerError*r.slow, (float64(pair.near/4)+r.gap)*m.perSpan))
	}
}

// aimNew turns on a row that was made between two edges, so that it answers for its pair until the next.
func (m aimer) aimNew(r *row, pair *pairing) {
	if r.isSpring() {
		r.target = 0
	} else if r.gap <= pair.near && (pair.announced || !pair.exact) {
		r.target, r.limit = 0, min(pair.dead, pair.near/4*m.perSpan)
	}
}

func (m aimer) aimBarriers() {
	w, list := m.w, &m.barriers
	for i := range list.all {
		r, pair := &list.all[i], &list.pairs[i]
		a, barrier := r.a, w.Barrier(pair.Second())
		spot, fit := barrier.Locate(a.center, a.Velocity, w.Now()), w.BarrierFit(a.center, a.Radius, barrier)
		r.normal, r.reach, r.gap, pair.part = spot.Normal, fit.Reach, spot.Distance-fit.Reach, spot.Part
		if !barrier.Acts(&spot, fit.State(r.gap)) {
			r.gap = off
		} else if r.gap < -fit.Graze/2 && barrier.Bends(spot.Part) {
			w.Lift(pair.Link)
		}
		if r.b != &m.members[ground] {
			r.b.Velocity = barrier.Surface(a.center.Add(r.normal.Scale(a.Radius)), r.normal, w.Now())
		}
	}
	for i := range list.all {
		r, pair := &list.all[i], &list.pairs[i]
		if m.aimHard(r, pair); pair.part == shape.End && r.isOn() && m.isHidden(r, pair) {
			r.turnOff()
		}
		if r.isOn() && (r.push > 0 || r.gap <= pair.tolerance) {
			pair.facing, pair.round = r.normal, pair.part != shape.Flat
		}
	}
}

// isHidden reports whether a row with the end of a wall lies behind a surface of the same member. Next to
// an arc, it does until it touches.
func (m aimer) isHidden(end *row, pair *pairing) bool {
	list := &m.barriers
	for at := m.accounts[end.a.slot].wall; at != 0 && m.w.Meter.Spend(1); at = list.pairs[at-1].next {
		switch front, other := &list.all[at-1], &list.pairs[at-1]; {
		case other.part == shape.End || front.gap == off:
		case other.part != shape.Flat && front.gap <= other.near && end.push == 0 && end.gap > pair.tolerance,
			other.part == shape.Flat && world.Hides(front.normal, front.gap, end.normal, end.gap, end.reach, pair.tolerance):
			return true
		}
	}
	return false
}

// touches reports whether a row's pair is in contact. One that rolls over a round surface lifts off
// a little in each substep, a solve's error can part a pair too, and a light load in a pack flickers.
func (m aimer) touches(r *row, pair *pairing) bool {
	if r.gap <= pair.tolerance || r.gap > settledShare*r.reach {
		return r.gap <= pair.tolerance
	}
	slack := m.support.slop(pair.Link, r.reach/2)
	if r.isSpring() && r.gap <= slack && (pair.announced || r.closing() <= r.slow/2) {
		return true
	}
	slack = float64(residue * slack)
	if !m.w.IsBody(pair.Second()) && m.w.Barrier(pair.Second()).Spin != 0 { // it hops
		return r.closing() <= pair.landing+pair.dead
	}
	if pair.part != shape.Flat {
		way := r.a.Velocity.Sub(r.b.Velocity).Dot(formula.Perp(r.normal)) * m.duration / leastSubsteps
		slack += way * way / r.reach
	}
	return r.gap <= pair.tolerance+slack && (pair.announced || !r.approaches()) // or else it is about to land
}
