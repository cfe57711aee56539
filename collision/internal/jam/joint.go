package jam

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Constraint is a contact, and what a solve is to do about it.
type Constraint struct {
	world.Contact
	Closing     float64 // the speed to take from it
	Restitution float64
	Lag         vec     // by how much the true velocity of its first end, seen from the second, exceeds that of the flights
	allowance   float64 // the speed at which it may go on closing
}

// Joint solves the contacts of an island together, and changes the velocities of its bodies.
type Joint struct {
	w        *world.World
	field    *forces.Field
	squeezes *Squeezes
	solver   solver.Solver
	island   []Constraint
	normals  []vec
	welded   []int32
}

const (
	// wedgeRatio is how many times faster than itself an immovable may drive a body along a wall.
	wedgeRatio = 2

	// packSweeps is the most for a solve in a pack, whose springs take what is left.
	packSweeps = 32
	// pileSweeps is the most under an acceleration, and pileError the part of the slow speed that they may leave.
	pileSweeps, pileError = 100, 2e-3

	// These are parts of the speeds in a solve.
	accuracy   = 1e-9 // which is sought
	speedSlack = 1e-6 // by which a limit may be missed
	stalled    = 1e-2 // by which a solve is wrong if it has failed
)

// Reset starts a run.
func (j *Joint) Reset(w *world.World, field *forces.Field, squeezes *Squeezes) {
	j.w, j.field, j.squeezes = w, field, squeezes
}

// Constrain returns a blank constraint for each contact. They are good until the next call.
func (j *Joint) Constrain(island []world.Contact) []Constraint {
	j.island = world.Cleared(j.island, len(island))
	for i := range island {
		j.island[i].Contact = island[i]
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
	if goal, _ := j.goal(island); j.crushes(island, j.solver.Bounce(goal, j.w.Meter)) {
		return false
	}
	j.apply(0)
	return true
}

// hold stops the approach of an island's contacts. Whatever the solver achieves, nothing approaches
// a barrier afterwards. If this is the last try, nothing else does either.
func (j *Joint) hold(island []Constraint, packed, lastTry bool) {
	goal, closing := j.goal(island)
	if packed {
		goal.Sweeps = packSweeps
	} else if slow := j.slow(); slow > 0 { // the substeps take what is left
		goal.Coarse, goal.Sweeps = max(goal.Coarse, pileError*min(slow, closing)), min(goal.Sweeps, pileSweeps)
	}
	j.pose(island)
	wrong := j.solver.Stop(goal, j.w.Meter)
	if j.crushes(island, wrong) {
		j.squeezes.yield(island)
		j.pose(island)
		wrong = j.solver.Stop(goal, j.w.Meter)
	}
	j.solver.Dissipate()
	var residue float64
	if slices.ContainsFunc(island, func(c Constraint) bool { return !j.w.IsMovable(c.First()) || !j.w.IsMovable(c.Second()) }) {
		residue = speedSlack * closing // against something immovable, so no momentum is lost with it
	}
	j.apply(residue)
	j.slideAlongBarriers(island)
	if (lastTry || wrong > max(stalled*closing, goal.Coarse)) && slices.ContainsFunc(island, func(c Constraint) bool { return j.closes(&c) }) {
		j.weld(island)
	}
}

// slow returns the highest default bounce threshold.
func (j *Joint) slow() float64 { return float64(2 * j.field.Strongest() * j.w.Duration) }

// closes reports whether a contact would be an impact again.
func (j *Joint) closes(c *Constraint) bool {
	return j.w.Closing(&c.Contact) > float64(2*c.allowance)+j.w.Noise(c.Link)
}

func (j *Joint) pose(island []Constraint) {
	j.w.Meter.Spend(work.Pose * len(island))
	j.solver.Reset(j.w.Len())
	for i := range island {
		c := &island[i]
		a, b := c.Ends()
		discA, discB := j.w.Discs(&c.Contact)
		discA.Velocity = discA.Velocity.Add(c.Lag)
		j.solver.Add(&solver.Contact{
			A: a, B: b, DiscA: &discA, DiscB: &discB, Normal: c.Normal, Closing: c.Closing, Restitution: c.Restitution,
			Friction: j.w.Material(c.Link).Friction,
		})
	}
}

// apply gives the bodies the velocities and spins that the solver found. A speed under residue becomes 0.
func (j *Joint) apply(residue float64) {
	for i, change := range j.solver.Changes() {
		d := j.w.Disc(i)
		change.Apply(&d)
		if d.Velocity = formula.WithoutResidue(d.Velocity, j.w.Velocity(i)); formula.Extent(d.Velocity) < residue {
			d.Velocity = vec{}
		}
		j.w.SetVelocity(i, d.Velocity, d.Spin)
	}
}

// crushes reports whether the solver, whose answer may be wrong by some speed, found no way to get
// an island out of the path of its immovables, or only that of shooting a body out of a wedge.
func (j *Joint) crushes(island []Constraint, wrong float64) bool {
	var driven, bounce, allowed float64
	for i := range island {
		c := &island[i]
		if bounce, allowed = max(bounce, c.Restitution), max(allowed, c.allowance); advance(j.w, &c.Contact) > 0 {
			driven = max(driven, pace(j.w, &c.Contact))
		}
	}
	if driven == 0 {
		return false
	}
	if _, shared := carrier(j.w, island); shared {
		return false
	}
	var before, after float64
	for i, change := range j.solver.Changes() {
		b := j.w.Body(i)
		before, after = max(before, b.Velocity().Len(), math.Abs(b.Spin()*b.Radius())), max(after, b.Velocity().Add(change.Velocity).Len())
	}
	slow := j.slow()
	fastest := max(wedgeRatio*driven, before) + float64(3*bounce*before) + slow
	return after > fastest*(1+speedSlack) || wrong > max(stalled*max(driven, slow), speedSlack*before, allowed)
}

// goal asks for an exact answer, except where that is dear or contacts may go on closing. It also
// returns the highest speed to take away.
func (j *Joint) goal(island []Constraint) (goal solver.Goal, closing float64) {
	noise, allowed := math.Inf(1), math.Inf(1)
	for i := range island {
		c := &island[i]
		if closing, noise = max(closing, c.Closing), min(noise, j.w.Noise(c.Link)); j.w.IsBody(c.Second()) {
			allowed = min(allowed, c.allowance)
		}
	}
	// A load can cross a chain of the island's length many times, unless the island is huge.
	sweeps := min(2000+50*len(island), max(500, 30_000_000/len(island)))
	goal = solver.Goal{Fine: noise / 64, Coarse: max(noise/2, accuracy*closing), Patience: 500, Sweeps: sweeps}
	if allowed > 0 && !math.IsInf(allowed, 1) {
		goal.Coarse, goal.Patience = max(goal.Coarse, allowed/4), 0
	}
	return goal, closing
}
