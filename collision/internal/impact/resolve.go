// Package impact predicts impacts, and resolves them in rounds.
//
// A round is all the pairs that approach at one instant. Resolving it may make other pairs approach,
// and those are the next round, at the same instant: so an impact passes along Newton's cradle.
package impact

import (
	"slices"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/jam"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/shape"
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
	Lasting  *lasting.Solver
	Squeezes *jam.Squeezes
	Joint    *jam.Joint
	Jams     *jam.Jams
}

// Resolver changes the motion of the bodies in a round.
type Resolver struct {
	Parts
	collapse collapse
	finder   island.Finder
	verdicts []verdict // by contact of an island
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
	for island := range r.finder.Group(r.World, r.dropTwins(round)) {
		r.strike(island)
	}
	for _, c := range r.Jams.Settle() {
		r.collapse.forget(c.Link)
	}
	r.clearBroken()
}

// dropTwins keeps one of a body's contacts with a surface that several barriers make up: the edges at
// a polygon's vertex, abutting polygons, or a side and a corner of the bounds.
func (r *Resolver) dropTwins(round []world.Contact) []world.Contact {
	const flush = 1 - 1e-7 // a cosine: impacts within the tolerance of each other differ by so much
	w, kept := r.World, round[:0]
	for _, c := range round {
		twin := -1
		for i := len(kept) - 1; i >= 0 && kept[i].First() == c.First() && !w.IsBody(kept[i].Second()) && w.Meter.Spend(1); i-- {
			if w.Barrier(c.Second()).Joins(w.Barrier(kept[i].Second()).Figure) && c.Normal.Dot(kept[i].Normal) > flush && c.Surface == kept[i].Surface {
				twin = i
			}
		}
		if twin < 0 {
			kept = append(kept, c)
		} else if kept[twin].Part == shape.End && c.Part != shape.End {
			kept = append(slices.Delete(kept, twin, twin+1), c)
		}
	}
	return kept
}

// meet brings a pair to its impact. After a long flight the rounding of the time may be worth more
// than the tolerance; then the faster body is set against the other.
func (r *Resolver) meet(c *world.Contact) {
	w := r.World
	first, second := w.Movables(c.Link)
	w.Redirect(first)
	w.Redirect(second)
	var miss vec
	var fit formula.Fit
	if a, b := w.Body(c.First()), c.Second(); w.IsBody(b) {
		from, to := a.At(w.Now()), w.Body(b).At(w.Now())
		fit = w.BodyFit(from, to, a.Radius()+w.Body(b).Radius())
		miss = to.Sub(from).Sub(c.Normal.Scale(fit.Reach))
	} else {
		barrier := w.Barrier(b)
		spot := barrier.Locate(a.Origin(), a.Velocity(), w.Now())
		fit, c.Part = w.BarrierFit(a.Origin(), a.Radius(), barrier), spot.Part
		miss = spot.Normal.Scale(spot.Distance).Sub(c.Normal.Scale(fit.Reach))
		c.Surface = barrier.Surface(a.Origin().Add(c.Normal.Scale(a.Radius())), c.Normal, w.Now())
	}
	if c.State != formula.Separate || formula.Extent(miss) <= fit.Fine {
		if w.Bends(c) {
			w.Lift(c.Link)
		}
		return
	}
	if formula.Extent(w.Velocity(second)) > formula.Extent(w.Velocity(first)) {
		first = second
	}
	if first != c.First() {
		miss = miss.Scale(-1)
	}
	w.Nudge(first, c.Second(), miss)
}

// strike resolves the impacts of a round that share bodies.
func (r *Resolver) strike(contacts []world.Contact) {
	pinned := false
	for i := range contacts {
		c := &contacts[i]
		pinned = r.Squeezes.Restrain(c, r.isStuck(c)) || pinned
	}
	if pinned {
		r.jamAll(contacts)
		return
	}
	island := r.Joint.Constrain(contacts)
	r.weighAll(island)
	switch {
	case len(island) == 1:
		before := r.World.Disc(island[0].First())
		if r.report(island, 0, r.strikeOne(&island[0])); r.verdicts[0].hops {
			r.Lasting.Charge(island[0].First(), before, !r.verdicts[0].silent)
		}
	case r.Joint.Bounce(island):
		for i := range island {
			r.report(island, i, r.Joint.Impulse(i))
		}
	default:
		r.jamAll(contacts)
	}
	for i := range island {
		r.Squeezes.Pass(&contacts[i])
		r.count(&island[i])
	}
	for i := range island { // only once all are counted, or the order of the bodies would matter
		if r.collapse.endless(&island[i]) {
			r.Jams.Add(island[i].Link)
		}
	}
}

// isStuck reports whether a pair overlaps by more than a pile or a pack explains.
func (r *Resolver) isStuck(c *world.Contact) bool {
	if c.State != formula.Overlapping {
		return false
	}
	first, _ := r.World.Movables(c.Link)
	return !r.Support.Packed(first) && !r.Support.Piled(first)
}

func (r *Resolver) count(c *jam.Constraint) {
	first, second := r.World.Movables(c.Link)
	if r.collapse.count(c, first) {
		r.Jams.Crowd(first)
	}
	if second != first && r.collapse.count(c, second) {
		r.Jams.Crowd(second)
	}
}

func (r *Resolver) jamAll(contacts []world.Contact) {
	for i := range contacts {
		r.Jams.Add(contacts[i].Link)
	}
}

func (r *Resolver) report(island []jam.Constraint, i int, impulse float64) {
	if !r.verdicts[i].silent {
		r.Log.Impact(&island[i].Contact, impulse)
		r.Lasting.Announce(island[i].Link)
	}
}

func (r *Resolver) strikeOne(c *jam.Constraint) (impulse float64) {
	w := r.World
	a, b := w.Discs(&c.Contact)
	friction := w.Material(c.Link).Friction
	lagged := friction > 0 && c.Lag != vec{}
	if lagged {
		a.Velocity = a.Velocity.Add(c.Lag)
	}
	impulse, _ = formula.Push(&a, &b, c.Normal, float64((1+c.Restitution)*c.Closing), friction)
	if lagged {
		a.Velocity = a.Velocity.Sub(c.Lag)
	}
	r.setDisc(c.First(), &a)
	r.setDisc(c.Second(), &b)
	return impulse
}

func (r *Resolver) setDisc(thing int32, d *formula.Disc) {
	if w := r.World; w.IsMovable(thing) {
		w.SetVelocity(thing, formula.WithoutResidue(d.Velocity, w.Velocity(thing)), d.Spin)
	}
}
