package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// auditor ends a step, for each island of the rows that bore a load. It takes back the energy that
// springs and unfinished sweeps have added, and stops a pile whose motion is only their error.
type auditor struct {
	*roster
	*clock
	sets    island.Sets
	ledgers []ledger // by the root member
	gripped []bool   // by member: friction reaches its spin
}

// ledger sums up an island.
type ledger struct {
	mass, gain, energy float64
	momentum, force    vec
	forces             float64 // the sum of their strengths
	anchored, driven   bool    // it touched something immovable; that was in motion
	hopped, lossy      bool    // it slid along a bend; something other than a hop may have taken energy
	rows               int32
	restless           bool
	drift              float64 // the speed as a whole that it may owe to its solver
}

func (a *auditor) ledger(member int32) *ledger { return &a.ledgers[a.sets.Root(member)] }

func (a *auditor) audit() {
	a.group()
	for i := range int32(len(a.members)) {
		if m, account := &a.members[i], &a.accounts[i]; account.movable {
			l, mass := a.ledger(i), 1/a.w.Body(account.body).InverseMass()
			l.mass, l.momentum = l.mass+mass, l.momentum.Add(m.Velocity.Scale(mass))
			l.gain, l.energy = l.gain+float64(mass*account.gain), l.energy+float64(mass*m.energy(vec{}))
			l.force, l.forces = l.force.Add(account.law.Acceleration.Scale(mass)), l.forces+float64(mass*account.law.Pull)
			l.lossy = l.lossy || account.law.Pull > 0 || account.law.Drags()
			l.restless, l.drift = l.restless || !a.isStill(i), max(l.drift, pileDrift*2*a.w.Duration*account.law.Pull)
		}
	}
	for i := range int32(len(a.members)) {
		m, account := &a.members[i], &a.accounts[i]
		switch l := a.ledger(i); {
		case !account.movable || l.rows == 0 || l.driven:
		case l.standsStill():
			if a.gripped[i] {
				m.Spin = 0
				a.w.SetAngle(account.body, account.angle)
			}
			a.w.SetVelocity(account.body, vec{}, m.Spin)
			a.w.Place(account.body, account.start)
		case l.gain > 0 || l.owesToHops():
			common, kept := l.cooling()
			a.w.SetVelocity(account.body, common.Add(m.Velocity.Sub(common).Scale(kept)), m.Spin*kept)
			if way := m.center.Sub(account.start); kept == 0 && a.support.Packed(account.body) && a.support.Piled(account.body) &&
				formula.Extent(way) < world.MarginShare*m.Radius {
				a.w.Place(account.body, account.start.Add(way.Scale(rebound)))
			}
		}
	}
}

func (a *auditor) group() {
	a.sets.Grow(len(a.members))
	a.ledgers, a.gripped = world.Cleared(a.ledgers, len(a.members)), world.Cleared(a.gripped, len(a.members))
	for i := range int32(len(a.members)) {
		a.sets.Add(i)
	}
	for i := range a.bodies.all {
		if r := &a.bodies.all[i]; r.bore() && r.shareA > 0 && r.shareB > 0 {
			a.sets.Join(r.a.slot, r.b.slot)
		}
	}
	for _, list := range a.lists() {
		for i := range list.all {
			if r, hopped := &list.all[i], list.pairs[i].hopped; r.bore() || hopped {
				l, movables := a.ledger(r.movable()), r.shareA > 0 && r.shareB > 0
				l.rows, l.anchored, l.driven = l.rows+1, l.anchored || !movables, l.driven || r.driven
				l.hopped, l.lossy = l.hopped || hopped, l.lossy || movables || r.friction > 0
				if r.friction > 0 {
					a.gripped[r.a.slot], a.gripped[r.b.slot] = true, true
				}
			}
		}
	}
}

// stillSpeed returns the speed that a member may owe to the error of its solver.
func (a *auditor) stillSpeed(member int32) float64 {
	account := &a.accounts[member]
	switch slow := 2 * a.w.Duration * account.law.Pull; {
	case a.support.Packed(account.body):
		return packStill * slow * leastSubsteps / float64(a.substeps)
	case a.ledger(member).rows > 1:
		return exactStill * slow
	default:
		return aloneStill * slow
	}
}

// isStill reports whether a member's speed, and its way in the step, are within that error.
func (a *auditor) isStill(i int32) bool {
	m, limit := &a.members[i], a.stillSpeed(i)
	return formula.Extent(m.Velocity) < quiver*limit && formula.Extent(m.center.Sub(a.accounts[i].start)) <= limit*a.w.Duration &&
		(!a.gripped[i] || math.Abs(m.Spin*m.Radius) < quiver*limit)
}

// isHeld reports whether something bears the forces on an island.
func (l *ledger) isHeld() bool { return l.anchored || l.rows > 0 && converges(l.force, l.forces) }

func (l *ledger) standsStill() bool {
	return l.isHeld() && !l.driven && !l.restless && formula.Extent(l.momentum) <= l.drift*l.mass
}

// owesToHops reports whether an island has lost only what its hops along a bend left over.
func (l *ledger) owesToHops() bool {
	return l.hopped && !l.lossy && -l.gain < shape.HopAngle*shape.HopAngle*l.energy
}

// cooling returns how to take an island's gain back: the velocity that it keeps as a whole, which
// holds the momentum of a free one, and the part that is kept of all other motion.
func (l *ledger) cooling() (common vec, kept float64) {
	energy := l.energy
	if !l.anchored {
		common = l.momentum.Scale(1 / l.mass)
		energy -= float64(common.Dot(l.momentum) / 2)
	}
	if energy <= l.gain {
		return common, 0
	}
	return common, math.Sqrt(1 - l.gain/energy)
}
