package lasting

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Constraint is a contact, and what a solve is to do about it.
type Constraint struct {
	world.Contact
	Closing     float64 // the speed to take from it
	Restitution float64

	allowance      float64 // the speed at which it may go on closing
	softness, give float64 // see soften
	load           solver.Load
}

// Joint solves the contacts of an island together, and changes the velocities of its bodies.
type Joint struct {
	w        *world.World
	field    *forces.Field
	support  *Support
	squeezes *Squeezes
	solver   solver.Solver
	island   []Constraint
	normals  []vec
}

const (
	// wedgeRatio is how many times faster than itself an immovable may drive a body along a wall.
	wedgeRatio = 2
	// speedSlack is the part of a speed by which a solve may miss.
	speedSlack = 1e-6
)

// Reset starts a run.
func (j *Joint) Reset(w *world.World, field *forces.Field, support *Support, squeezes *Squeezes) {
	j.w, j.field, j.support, j.squeezes = w, field, support, squeezes
}

// Constrain returns a blank constraint for each contact. They are good until the next call.
func (j *Joint) Constrain(island []world.Contact) []Constraint {
	j.island = j.island[:0]
	for i := range island {
		j.island = append(j.island, Constraint{Contact: island[i]})
	}
	return j.island
}

// Impulse returns the normal impulse that the last solve gave to a constraint.
func (j *Joint) Impulse(i int) float64 {
	_, impulse := j.solver.Load(i)
	return impulse
}

// Bounce resolves simultaneous impacts, unless an immovable crushes the island.
func (j *Joint) Bounce(island []Constraint) (resolved bool) {
	j.pose(island)
	if wrong := j.solver.Bounce(j.goal(island), j.w.Meter); j.crushes(island, wrong) {
		return false
	}
	j.apply()
	return true
}

// hold stops the approach of an island's contacts. Whatever the solver achieves, nothing
// approaches a barrier afterwards, and no contact is an impact.
func (j *Joint) hold(island []Constraint, goal solver.Goal, dissipate bool) {
	j.pose(island)
	if wrong := j.solver.Stop(goal, j.w.Meter); j.crushes(island, wrong) {
		j.squeezes.yield(island)
		j.pose(island)
		j.solver.Stop(goal, j.w.Meter)
	}
	if dissipate {
		j.solver.Dissipate()
	}
	j.apply()
	j.slideAlongBarriers(island)

	var left float64
	for i := range island {
		c := &island[i]
		c.load, _ = j.solver.Load(i)
		left = max(left, j.w.Closing(&c.Contact)-max(0, c.allowance))
	}
	for i := range j.solver.Changes() {
		j.support.allowCreep(i, 2*left)
	}
}

func (j *Joint) pose(island []Constraint) {
	j.w.Meter.Spend(work.Pose * len(island))
	j.solver.Reset(j.w.Len())
	for i := range island {
		c := &island[i]
		a, b := c.Ends()
		discA, discB := j.w.Disc(a), j.w.Disc(b)
		j.solver.Add(&solver.Contact{
			A: a, B: b, DiscA: &discA, DiscB: &discB, Normal: c.Normal, Closing: c.Closing, Restitution: c.Restitution,
			Friction: j.w.Material(c.Link).Friction, Guess: c.load, Softness: c.softness, Give: c.give,
		})
	}
}

// apply gives the bodies the velocities and spins that the solver found.
func (j *Joint) apply() {
	for i, change := range j.solver.Changes() {
		b := j.w.Body(i)
		spin := b.Spin()
		if b.Radius() > 0 {
			spin += change.Rim / b.Radius()
		}
		j.w.SetVelocity(i, formula.WithoutResidue(b.Velocity().Add(change.Velocity), b.Velocity()), spin)
	}
}

// crushes reports whether the solver, whose answer may be wrong by some speed, found no way to get
// an island out of the path of its immovables, or only that of shooting a body out of a wedge.
func (j *Joint) crushes(island []Constraint, wrong float64) bool {
	var driven, bounce float64
	for i := range island {
		c := &island[i]
		if bounce = max(bounce, c.Restitution); advance(j.w, &c.Contact) > 0 {
			driven = max(driven, pace(j.w, &c.Contact))
		}
	}
	if driven == 0 {
		return false
	}
	var before, after float64
	for i, change := range j.solver.Changes() {
		b := j.w.Body(i)
		before, after = max(before, b.Velocity().Len(), math.Abs(b.Spin()*b.Radius())), max(after, b.Velocity().Add(change.Velocity).Len())
	}
	fastest := max(wedgeRatio*driven, before) + float64(3*bounce*before) + j.field.Slow()
	return after > fastest*(1+speedSlack) || wrong > max(driven/100, speedSlack*before, j.field.Slow()/100)
}

// slideAlongBarriers takes from each body the velocity that leads into the barriers it touches. The
// contacts of one body with barriers are next to each other.
func (j *Joint) slideAlongBarriers(island []Constraint) {
	j.normals = j.normals[:0]
	for i := range island {
		a, b := island[i].Ends()
		if !j.w.IsBody(b) && island[i].State != formula.Separate {
			j.normals = append(j.normals, island[i].Normal)
		}
		if len(j.normals) > 0 && (i+1 == len(island) || island[i+1].First() != a) {
			j.w.Meter.Spend(len(j.normals) * len(j.normals))
			j.w.SetVelocity(a, slide(j.w.Velocity(a), j.normals), j.w.Body(a).Spin())
			j.normals = j.normals[:0]
		}
	}
}

// slide returns the velocity nearest to v that has no part along any of the normals.
func slide(v vec, normals []vec) vec {
	allowed := func(v vec) bool {
		return !slices.ContainsFunc(normals, func(n vec) bool { return v.Dot(n) > float64(world.BarrierNoise*formula.Extent(v)) })
	}
	if allowed(v) {
		return v
	}
	for _, n := range normals {
		tangent := formula.Perp(n)
		if along := tangent.Scale(v.Dot(tangent)); v.Dot(n) > 0 && allowed(along) {
			return along
		}
	}
	return vec{}
}

// goal asks for an exact answer, except where that is dear.
func (j *Joint) goal(island []Constraint) solver.Goal {
	var closing, creep float64
	noise := math.Inf(1)
	for i := range island {
		first, _ := j.w.Movables(island[i].Link)
		closing, noise = max(closing, island[i].Closing), min(noise, j.w.Noise(island[i].Link))
		if f := &j.support.bodies[first]; f.piled {
			creep = max(creep, f.creep)
		}
	}
	goal := solver.Goal{Fine: noise / 64, Coarse: max(noise/2, 1e-9*closing), Patience: 2000, Sweeps: sweepLimit(len(island))}
	if creep > 0 {
		goal.Coarse, goal.Patience = creep/8, 200
	}
	return goal
}

// sweepLimit lets a load cross a chain of so many contacts many times, unless they are very many.
func sweepLimit(contacts int) int {
	return min(2000+50*contacts, max(500, 30_000_000/max(1, contacts)))
}

// Mutes reports whether a solve has allowed a pair of bodies to close at a speed.
func (j *Joint) Mutes(l world.Link, closing float64) bool {
	return j.squeezes.Crushed(l) || closing <= j.support.Creep(l)
}
