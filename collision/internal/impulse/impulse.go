// Package impulse finds the impulses of several contacts that act at once.
//
// It works on changes of velocity, so a motion that all bodies share costs it no digits. Like
// formula.Push it holds each impulse as the speed that it takes from its own contact.
package impulse

import (
	"iter"
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// Contact is one contact of a problem.
type Contact struct {
	A, B                  int32 // name the discs; the name of an immovable one is not read
	DiscA, DiscB          *formula.Disc
	Normal                formula.Vec
	Closing               float64 // the speed to take away; if negative, how much the contact can gain
	Restitution, Friction float64
	Pulls                 bool    // it is a rod, which acts both ways
	Give                  float64 // the part of its load by which it may fall short, if rows contradict each other; not with [Goal.Refine]
}

// Load is what a contact bears: the speed that it takes from the approach, and gives to the slip.
type Load struct{ Normal, Tangent float64 }

// Change is what the contacts do to one disc.
type Change struct {
	Velocity formula.Vec
	Rim      float64 // spin times radius
}

// Apply changes a disc.
func (c Change) Apply(d *formula.Disc) {
	d.Velocity = d.Velocity.Add(c.Velocity)
	if d.Radius > 0 {
		d.Spin += c.Rim / d.Radius
	}
}

// Solver holds one problem, and keeps its memory for the next. Call Reset first.
type Solver struct {
	rows    []row
	loads   []Load
	changes []Change // by slot; slot 0 stands for everything immovable, and stays zero
	discs   []disc   // by slot
	slots   []int32  // by name
	scale   float64  // the largest speed in the problem

	rolling rolling
	momentum
	conjugate
}

type disc struct {
	name               int32
	inverseMass, twist float64
}

// row is a Contact made ready for iterating.
type row struct {
	a, b           int32
	normal         formula.Vec
	closing        float64
	least          float64 // load
	give, gain     float64
	shareA, shareB float64 // of an impulse's effect, by inverse mass
	mass           float64 // the impulse that changes the closing speed by 1

	friction, slip float64
	mostLoad       float64 // that its friction may count on
	twistA, twistB float64 // shares of a tangent impulse that reach the rims
	stiffness      float64 // the tangent impulse that changes the slip by 1
	restitution    float64
	vertical       int // its place among the vertical rows, from 1, or 0
}

// Reset starts a problem among discs whose names are less than count.
func (s *Solver) Reset(count int) {
	if len(s.slots) < count {
		s.slots = make([]int32, count)
	}
	for _, d := range s.discs {
		s.slots[d.name] = 0
	}
	s.rows = s.rows[:0]
	s.loads = s.loads[:0]
	s.scale = 0
	s.rolling.reset()
	s.changes, s.discs = append(s.changes[:0], Change{}), append(s.discs[:0], disc{})
}

// Add adds a contact of which at least one disc is movable.
func (s *Solver) Add(c *Contact) {
	r := row{
		a: s.slot(c.A, c.DiscA), b: s.slot(c.B, c.DiscB), normal: c.Normal, closing: c.Closing, restitution: c.Restitution,
		friction: c.Friction, slip: formula.Slip(c.DiscA, c.DiscB, formula.Perp(c.Normal)), give: c.Give, gain: 1 / (1 + c.Give),
	}
	s.share(&r)
	if c.Pulls {
		r.least = math.Inf(-1)
		s.scale = max(s.scale, -c.Closing)
	}
	s.rows = append(s.rows, r)
	s.loads = append(s.loads, Load{})
	s.scale = max(s.scale, c.Closing)
}

// share works out how a row's discs divide an impulse.
func (s *Solver) share(r *row) {
	a, b := &s.discs[r.a], &s.discs[r.b]
	inverseMass := a.inverseMass + b.inverseMass
	r.mass = 1 / inverseMass
	r.shareA = a.inverseMass / inverseMass
	r.shareB = b.inverseMass / inverseMass
	r.twistA, r.twistB = float64(r.shareA*a.twist), float64(r.shareB*b.twist)
	r.stiffness = 1 / (1 + (r.twistA + r.twistB))
}

func (s *Solver) slot(name int32, d *formula.Disc) int32 {
	if d.InverseMass == 0 {
		return 0
	}
	if s.slots[name] == 0 {
		s.slots[name] = int32(len(s.discs))
		s.discs = append(s.discs, disc{name: name, inverseMass: d.InverseMass, twist: d.Twist()})
		s.changes = append(s.changes, Change{})
	}
	return s.slots[name]
}

// bear applies a load to the discs of a row.
func (r *row) bear(changes []Change, load Load) {
	a, b := &changes[r.a], &changes[r.b]
	kick := r.normal.Scale(load.Normal).Add(formula.Perp(r.normal).Scale(load.Tangent))
	a.Velocity = a.Velocity.Sub(kick.Scale(r.shareA))
	a.Rim -= float64(load.Tangent * r.twistA)
	b.Velocity = b.Velocity.Add(kick.Scale(r.shareB))
	b.Rim -= float64(load.Tangent * r.twistB)
}

// Impulse returns that along the normal of the contact that was added i-th.
func (s *Solver) Impulse(i int) float64 { return float64(s.loads[i].Normal * s.rows[i].mass) }

// Changes yields each movable disc's name and change.
func (s *Solver) Changes() iter.Seq2[int32, Change] {
	return func(yield func(int32, Change) bool) {
		for slot := 1; slot < len(s.discs); slot++ {
			if !yield(s.discs[slot].name, s.changes[slot]) {
				return
			}
		}
	}
}

// Push returns the whole impulse, with its friction, that the contact which was added i-th gives to its second disc.
func (s *Solver) Push(i int) formula.Vec {
	r, load := &s.rows[i], s.loads[i]
	return r.normal.Scale(load.Normal).Add(formula.Perp(r.normal).Scale(load.Tangent)).Scale(r.mass)
}
