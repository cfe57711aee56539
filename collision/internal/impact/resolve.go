// Package impact predicts impacts, and resolves them in rounds.
//
// A round is all the pairs that approach at one instant. Resolving it may make other pairs approach,
// and those are the next round, at the same instant: so an impact passes along Newton's cradle.
package impact

import (
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Parts are what a Resolver works with.
type Parts struct {
	World    *world.World
	Field    *forces.Field
	Log      *eventlog.Log
	Support  *lasting.Support
	Squeezes *lasting.Squeezes
	Joint    *lasting.Joint
	Jams     *lasting.Jams
}

// Resolver changes the motion of the bodies in a round.
type Resolver struct {
	Parts
	collapse collapse
	finder   island.Finder
	silent   []bool // by contact of an island: it only continues, so it is no event
}

// Reset starts a run in which no movable body is heavier than a mass.
func (r *Resolver) Reset(parts Parts, heaviest float64) {
	r.Parts, r.collapse.w, r.collapse.heaviest = parts, parts.World, heaviest
}

// Begin starts a step.
func (r *Resolver) Begin() { r.collapse.begin() }

// Resolve resolves a round at the present time.
func (r *Resolver) Resolve(round []world.Contact) {
	r.World.Meter.Spend(work.Impact * len(round))
	for i := range round {
		r.meet(&round[i])
	}
	for island := range r.finder.Group(r.World, round) {
		r.strike(island)
	}
	for _, c := range r.Jams.Settle() {
		r.collapse.forget(c.Link)
	}
}

// meet brings a pair to its impact. After a long flight the rounding of the time may be worth more
// than the tolerance; then the faster body is set against the other.
func (r *Resolver) meet(c *world.Contact) {
	w := r.World
	first, second := w.Movables(c.Link)
	w.Redirect(first)
	w.Redirect(second)
	if c.State != formula.Separate {
		return
	}
	var miss vec
	var fit formula.Fit
	if a, b := w.Body(c.First()), c.Second(); w.IsBody(b) {
		from, to := a.At(w.Now()), w.Body(b).At(w.Now())
		fit = w.BodyFit(from, to, a.Radius()+w.Body(b).Radius())
		miss = to.Sub(from).Sub(c.Normal.Scale(fit.Reach))
	} else {
		fit = w.BarrierFit(a.Origin(), a.Radius(), w.Barrier(b))
		normal, distance, _ := w.Barrier(b).Locate(a.Origin(), a.Velocity())
		miss = normal.Scale(distance).Sub(c.Normal.Scale(fit.Reach))
	}
	if formula.Extent(miss) <= fit.Fine {
		return
	}
	if formula.Extent(w.Velocity(second)) > formula.Extent(w.Velocity(first)) {
		first = second
	}
	if first != c.First() {
		miss = miss.Scale(-1)
	}
	w.Shift(first, miss)
}

// strike resolves the impacts of a round that share bodies.
func (r *Resolver) strike(contacts []world.Contact) {
	pinned := false
	for i := range contacts {
		pinned = r.Squeezes.Restrain(&contacts[i]) || pinned
	}
	if pinned {
		r.jamAll(contacts)
		return
	}
	island := r.Joint.Constrain(contacts)
	r.silent = r.silent[:0]
	for i := range island {
		r.silent = append(r.silent, r.weigh(&island[i]))
	}
	switch {
	case len(island) == 1:
		r.report(island, 0, r.strikeOne(&island[0]))
	case r.Joint.Bounce(island):
		for i := range island {
			r.report(island, i, r.Joint.Impulse(i))
		}
	default:
		r.jamAll(contacts)
	}
	for i := range island {
		r.Squeezes.Pass(&contacts[i])
		r.collapse.count(&island[i])
	}
	for i := range island { // only once all are counted, or the order of the bodies would matter
		if r.collapse.endless(&island[i]) {
			r.Jams.Add(island[i].Link)
		}
	}
}

func (r *Resolver) jamAll(contacts []world.Contact) {
	for i := range contacts {
		r.Jams.Add(contacts[i].Link)
	}
}

func (r *Resolver) report(island []lasting.Constraint, i int, impulse float64) {
	if !r.silent[i] {
		r.Log.Impact(&island[i].Contact, impulse)
	}
}

func (r *Resolver) strikeOne(c *lasting.Constraint) (impulse float64) {
	w := r.World
	a, b := w.Disc(c.First()), w.Disc(c.Second())
	impulse, _ = formula.Push(&a, &b, c.Normal, float64((1+c.Restitution)*c.Closing), w.Material(c.Link).Friction)
	r.adopt(c.First(), &a)
	r.adopt(c.Second(), &b)
	return impulse
}

func (r *Resolver) adopt(thing int32, d *formula.Disc) {
	if w := r.World; w.IsMovable(thing) {
		w.SetVelocity(thing, formula.WithoutResidue(d.Velocity, w.Velocity(thing)), d.Spin)
	}
}

// weigh sets how fast a contact closes and whether it bounces. It reports whether it only continues.
func (r *Resolver) weigh(c *lasting.Constraint) (silent bool) {
	w := r.World
	first, second := w.Movables(c.Link)
	c.Closing = w.Closing(&c.Contact)
	if first == second && (r.Squeezes.Pinned(first) || c.State == formula.Overlapping) {
		return c.State != formula.Separate
	}
	// A flight carries the step's mean velocity. Restitution must act on the true one, or a ball
	// under gravity gains energy. Between two falling bodies the difference cancels.
	closing := c.Closing
	if first == second && r.Field.Pull() > 0 {
		closing -= r.Field.Lag(lasting.Push(w, &c.Contact), w.Now())
	}
	if closing > r.Support.Threshold(&c.Contact) {
		c.Closing, c.Restitution = closing, w.Material(c.Link).Restitution
		return false
	}
	r.Support.Land(&c.Contact)
	return r.Support.Rests(c.Link)
}
