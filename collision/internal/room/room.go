// Package room limits what a driver may do to the bodies in its way.
//
// A driver is something immovable that moves. Backing is whatever cannot yield to it: obstacles, the bounds,
// immovable bodies, and the taut rigid joints that lead to those. Both can push with any force, so a body between
// them has no right answer. The driver then gives way: it passes over the body, or if it is the anchor of a
// joint, it counts as standing still.
//
// The test is one of geometry alone. It takes the bodies as still and of equal mass, and asks whether they could
// get out of the way at no more than twice the driver's speed.
package room

import (
	"math"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

const (
	// escapeRatio is how many times its own speed a driver may force on a body.
	escapeRatio = 2
	// capRounds is how often the test caps the bodies that are too fast, and looks for another way out.
	capRounds = 4
	// accuracy is the part of the fastest closing by which a way out may miss a row. Joints that are all but
	// straight would give more than that at any speed.
	accuracy = 1e-6
	// A solve gets so many iterations, and so many more for each row: a load crosses about one row in each.
	baseIterations, iterationsPerRow = 40, 4
)

// Test finds out whether some bodies have room. It keeps its memory from one question to the next.
type Test struct {
	w          *world.World
	neighbours *neighbour.Lists
	table      *contact.Table

	rows   []row
	solver impulse.Solver
	fast   []impulse.Contact
	search search
}

// row is a contact or a taut joint, among bodies that stand still.
type row struct {
	world.Contact
	closing float64      // the speed that the bodies must take from it
	drive   float64      // the speed of whatever makes it close
	motion  shape.Motion // of its immovable end
	driver  bool         // that end advances
}

// Reset starts a run.
func (t *Test) Reset(w *world.World, neighbours *neighbour.Lists, table *contact.Table) {
	t.w = w
	t.neighbours = neighbours
	t.table = table
}

// Begin starts a question.
func (t *Test) Begin() { t.rows = t.rows[:0] }

// Add adds a contact or a taut joint that may close at some speed. If that is negative it must part, as in a hop.
func (t *Test) Add(c *world.Contact, allowed float64) {
	r := row{Contact: *c, closing: -allowed, drive: max(0, -allowed)}
	if !c.Mutual {
		var velocity vec
		r.motion, velocity = t.w.Pairs.Driver(c)
		advance := t.w.Pairs.Advance(c)
		r.closing += advance
		if advance > 0 {
			r.driver = true
			r.drive = max(r.drive, velocity.Len())
		}
	}
	t.rows = append(t.rows, r)
}

// HasRoom reports whether the bodies can get out of the way of all that drives them.
func (t *Test) HasRoom() bool {
	var drive, closing float64
	for i := range t.rows {
		if r := &t.rows[i]; r.closing > float64(world.ElasticNoise*r.drive) {
			drive = max(drive, r.drive)
			closing = max(closing, r.closing)
		}
	}
	if drive == 0 || t.isCarried() {
		return true
	}
	t.pose()
	return t.canEscape(closing, drive)
}

// isCarried reports whether all immovables move as one, as the walls of a drum do, and nothing has to hop.
// The bodies can then move with them.
func (t *Test) isCarried() bool {
	var common *shape.Motion
	for i := range t.rows {
		r := &t.rows[i]
		switch {
		case r.closing > t.w.Pairs.Advance(&r.Contact):
			return false
		case r.Mutual:
		case common == nil:
			common = &r.motion
		case !common.Equals(&r.motion):
			return false
		}
	}
	return true
}

var unitMass, immovable = formula.Disc{InverseMass: 1}, formula.Disc{}

func (t *Test) pose() {
	w := t.w
	w.Meter.Spend(work.Pose * len(t.rows))
	t.solver.Reset(w.Len())
	for i := range t.rows {
		r := &t.rows[i]
		c := impulse.Contact{A: r.First(), B: r.Second(), DiscA: &immovable, DiscB: &immovable, Normal: r.Normal, Closing: r.closing}
		if w.IsMovable(c.A) {
			c.DiscA = &unitMass
		}
		if w.IsMovable(c.B) && c.B != c.A {
			c.DiscB = &unitMass
		}
		c.Pulls = w.Joints.IsRod(&r.Contact)
		t.solver.Add(&c)
	}
}

// canEscape reports whether the rows that have been posed can be met with no body too fast for what
// drives them. It is given the fastest of each.
//
// The solver finds the least motion overall, which may move one body fast to spare many. So it gets a cap on
// each body that is too fast, and tries again.
func (t *Test) canEscape(closing, drive float64) bool {
	limit := float64(escapeRatio * drive)
	within := float64(accuracy * closing)
	goal := impulse.Goal{Fine: within, Refine: true, Iterations: baseIterations + iterationsPerRow*len(t.rows)}
	for range capRounds {
		wrong := t.solver.Stop(goal, t.w.Meter)
		if !(wrong <= within) {
			return false
		}
		t.fast = t.fast[:0]
		for i, change := range t.solver.Changes() {
			heading, speed := formula.Polar(change.Velocity)
			if speed > limit+within {
				t.fast = append(t.fast, impulse.Contact{A: i, DiscA: &unitMass, DiscB: &immovable, Normal: heading, Closing: -limit})
			}
		}
		if len(t.fast) == 0 {
			return true
		}
		for i := range t.fast {
			t.solver.Add(&t.fast[i])
		}
	}
	return false
}

// MakeRoom lets drivers give way until the bodies have room, and reports whether any did.
// The fastest go first, so that a slow lift still bears what a press passes over.
func (t *Test) MakeRoom() (gaveWay bool) {
	for !t.HasRoom() && t.w.Meter.Err() == nil {
		var fastest float64
		for i := range t.rows {
			fastest = max(fastest, t.push(i))
		}
		if fastest == 0 {
			break
		}
		for i := range t.rows {
			if escapeRatio*t.push(i) >= fastest {
				t.giveWay(&t.rows[i])
			}
		}
		gaveWay = true
	}
	return gaveWay
}

// PassAll lets every driver pass that pushes against backing, and reports whether there were any.
func (t *Test) PassAll() (passed bool) {
	if t.isCarried() {
		return false
	}
	for i := range t.rows {
		if r := &t.rows[i]; r.driver && r.closing > 0 && r.Joint == 0 {
			t.giveWay(r)
			passed = true
		}
	}
	return passed
}

// push returns the speed at which a row's driver pushed in the last solve, or 0.
func (t *Test) push(i int) float64 {
	if r := &t.rows[i]; r.driver && t.solver.Impulse(i) != 0 {
		return math.Abs(r.closing)
	}
	return 0
}

func (t *Test) giveWay(r *row) {
	r.closing = 0
	r.drive = 0
	r.driver = false
	if r.Joint != 0 {
		t.w.Joints.All[r.Joint-1].HeldBack = true
		r.motion = shape.Motion{}
		return
	}
	t.table.LetPass(r.Link)
	r.closing = -open
}

// open is a speed at which nothing closes.
const open = 1e100
