package lasting

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/world"
)

// Rest applies the forces, and lets the resting contacts bear them.
type Rest struct {
	w       *world.World
	field   *forces.Field
	support *Support
	joint   *Joint
	finder  island.Finder
	islands [][]world.Contact
	coasted []vec // the velocities before the second half
}

const (
	// pileError of the bounce threshold is the closing speed by which a pile's solve may be wrong.
	pileError = 3e-4
	// pileSoftness is the closing speed that a contact in a large pile keeps, for each that it stops.
	pileSoftness    = 0.005
	largestHardPile = 32 // contacts
)

// Reset starts a run.
func (r *Rest) Reset(w *world.World, field *forces.Field, support *Support, joint *Joint) {
	r.w, r.field, r.support, r.joint = w, field, support, joint
}

// FirstHalf applies half of the forces.
func (r *Rest) FirstHalf(contacts []world.Contact) {
	for _, contacts := range r.apply(contacts, forces.First) {
		island := r.joint.Constrain(contacts)
		soft := r.soften(island)
		for i := range island {
			switch c := &island[i]; {
			case c.State == formula.Separate: // it may close its gap within the step
				c.allowance = c.Gap / r.w.Duration
			case c.softness > 0:
				c.allowance = -min(c.give, max(0, -c.Gap/r.w.Duration))
				c.load.Push = -c.allowance / c.softness
			}
		}
		r.bear(island, soft)
		for _, c := range island {
			r.support.loads[c.Link] = c.load
		}
	}
}

// SecondHalf applies the other half. The solver starts from the loads of the first.
func (r *Rest) SecondHalf(contacts []world.Contact) {
	r.coasted = r.coasted[:0]
	for i := range int32(r.w.Len()) {
		r.coasted = append(r.coasted, r.w.Velocity(i))
	}
	for _, contacts := range r.apply(contacts, forces.Second) {
		island := r.joint.Constrain(contacts)
		r.soften(island)
		for i := range island {
			c := &island[i]
			c.load = r.support.loads[c.Link]
			c.allowance = -min(c.give, c.softness*c.load.Push)
		}
		r.bear(island, false)
	}
}

// soften lets the contacts of a large pile sink in proportion to their loads, by a fraction of the
// margin, and reports whether it did. No impulse is kept from step to step, and finding them all
// anew takes hundreds of sweeps; this way the depths say what the loads were.
func (r *Rest) soften(island []Constraint) bool {
	if len(island) <= largestHardPile || !r.support.isPiled(island[0].Link) {
		return false
	}
	softness := min(pileSoftness, 20*pileSoftness/math.Sqrt(float64(len(island)))) // a deeper pile bears more
	for i := range island {
		if c := &island[i]; r.w.IsBody(c.Second()) {
			c.softness, c.give = softness, slop(r.w, c.Link)/(2*r.w.Duration)
		}
	}
	return true
}

// apply applies one half of the forces, and returns the islands of the contacts that were at rest
// before it. The others are left to become impacts.
func (r *Rest) apply(contacts []world.Contact, half forces.Half) [][]world.Contact {
	// An overlap stays however fast it closes. Without it, what stands above would fall, be lifted
	// back, and boil for ever.
	contacts = slices.DeleteFunc(contacts, func(c world.Contact) bool {
		return c.State != formula.Overlapping && r.approach(&c) > r.field.Slow()
	})
	r.islands = r.islands[:0]
	for island := range r.finder.Group(r.w, contacts) {
		grounded, piled := r.support.classify(island)
		for i := range island {
			r.support.mark(island[i].Link, grounded, piled)
		}
		if !piled {
			island = slices.DeleteFunc(island, func(c world.Contact) bool {
				return c.State == formula.Separate || c.State != formula.Overlapping && r.approach(&c) > r.support.Threshold(&c)
			})
		}
		if len(island) > 0 {
			r.islands = append(r.islands, island)
		}
	}
	r.field.Apply(r.w, half)
	return r.islands
}

// approach returns a contact's closing speed, less what the last step's solve may have left to it.
func (r *Rest) approach(c *world.Contact) float64 {
	return r.w.Closing(c) - (r.w.Noise(c.Link) + float64(speedSlack*r.field.Change(r.w.Speeds(c.Link))))
}

// bear solves an island of resting contacts after half a step of the forces.
func (r *Rest) bear(island []Constraint, guessed bool) {
	for i := range island {
		c := &island[i]
		c.Closing = r.w.Closing(&c.Contact) - c.allowance
	}
	goal := r.joint.goal(island)
	if r.support.isPiled(island[0].Link) {
		goal.Coarse, goal.Patience, goal.Partial = pileError*r.field.Slow(), 2000, guessed
		goal.Sweeps = min(goal.Sweeps, 500+len(island))
	}
	r.joint.hold(island, goal, false)
}

// AtRest reports whether every movable body is slow, and under gravity whether the second half of
// the forces left it so. At the top of a throw it did not. A nil speed gives each body its default.
func (r *Rest) AtRest(speed *float64) bool {
	gain := r.field.FinalGain()
	for i := range int32(r.w.Len()) {
		b := r.w.Body(i)
		if b.Role() != world.Movable {
			continue
		}
		limit := 1e-4 * b.Radius() / r.w.Duration
		if speed != nil {
			limit = *speed
		}
		if b.Velocity().Len() > limit || math.Abs(b.Spin())*b.Radius() > limit ||
			gain > 0 && r.field.Along(b.Velocity().Sub(r.coasted[i])) > r.field.Pull()*max(gain/100, min(limit, gain/2)) {
			return false
		}
	}
	return true
}
