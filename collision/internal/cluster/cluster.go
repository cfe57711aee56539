// Package cluster sums up the groups of bodies that start a step in contact: what presses them
// together, and so how stiff their springs must be and which of their impacts bounce. It only reads
// the world.
package cluster

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Cluster is some movable bodies, each within the margin of the next or joined to it. The zero Cluster is that of a
// body without contacts.
type Cluster struct {
	Bodies      int32
	Grounded    bool // its forces press it on something immovable, or it hangs from that
	Carried     bool // it touches an immovable surface that moves
	Overlaps    bool // some spring of it is compressed
	Jointed     bool
	Lasting     bool    // it has a joint or a contact that bears a load, and so starts the step captured
	Pushed      bool    // it starts with a pair that touches and approaches; known only if it is not lasting
	Convergence float64 // the speed at which it closes in on its middle, as a steered crowd does

	press     float64 // the most that the forces press two of its bodies together
	lateral   float64 // the most that its supports, or the errors of a substep, can accelerate a body along them
	threshold float64 // if it is lasting, the closing speed up to which its pairs that lose energy do not bounce
	drive     float64 // the speed at which something immovable ploughs into it

	spent       bool    // its budget of impacts is used up
	loss        float64 // of its impacts in this step
	closingLoss float64 // what its pairs that approach would lose in an impact each

	sums
	load
}

// Set holds the clusters of a step.
type Set struct {
	w           *world.World
	field       *forces.Field
	given       *float64 // the bounce threshold
	anyLossless bool     // some pair's material may be

	all     []Cluster // the first is zero
	index   []int32   // by body
	members []int32
	sets    island.Sets

	jointSums []jointSums // by cluster; empty without joints
	jointed   []bool      // by body

	swings     float64
	compliance float64 // of the springs: one over their squared frequency
	span       float64 // of a substep
	fewest     float64 // swings, in a step that is taken again
	lasting    bool
	spent      int
}

// Reset starts a run. A nil bounce threshold gives each pair its default.
func (s *Set) Reset(w *world.World, field *forces.Field, threshold *float64) {
	s.w = w
	s.field = field
	s.given = threshold
	s.members = s.members[:0]
	s.anyLossless = w.Rules != shape.Rules{} || slices.ContainsFunc(w.Bodies(), func(b world.Body) bool {
		return b.Role() == world.Movable && b.Material() == shape.Material{Restitution: 1}
	})
	s.index = world.Cleared(s.index, w.Len())
}

// Of returns a body's cluster.
func (s *Set) Of(body int32) *Cluster { return &s.all[s.index[body]] }

// ofPair returns the cluster of a contact that the step started with. An immovable body has the zero one.
func (s *Set) ofPair(l world.Link) *Cluster {
	if index := s.index[l.First()]; index != 0 {
		return &s.all[index]
	}
	return s.Of(l.Second())
}

// Shared returns the cluster of two bodies, or nil unless they are in the same.
func (s *Set) Shared(a, b int32) *Cluster {
	if index := s.index[a]; index != 0 && index == s.index[b] {
		return &s.all[index]
	}
	return nil
}

// Index returns the number of a body's cluster, which is less than Len.
func (s *Set) Index(body int32) int32 { return s.index[body] }

// Len returns the number of clusters, with the zero one.
func (s *Set) Len() int { return len(s.all) }

// Lasting reports whether any cluster is.
func (s *Set) Lasting() bool { return s.lasting }

// Classify starts a step from its contacts.
func (s *Set) Classify(contacts []world.Contact) {
	s.w.Meter.Spend(work.Classify * len(contacts))
	s.group(contacts)
	s.sumBodies()
	s.sumJoints()
	for i := range contacts {
		if c := &contacts[i]; !c.Mutual {
			s.sumSupport(c)
		}
	}
	s.sumPairs(contacts)
	s.tune()
	s.spendOnCrowds()
	s.findLasting(contacts)
}

// Members returns the bodies that are in clusters.
func (s *Set) Members() []int32 { return s.members }

// group gives each body that has a contact or a joint the number of its cluster.
func (s *Set) group(contacts []world.Contact) {
	for _, i := range s.members {
		s.index[i] = 0
	}
	s.members = s.members[:0]
	s.all = append(s.all[:0], Cluster{})
	if len(contacts)+len(s.w.Joints.Live) == 0 {
		return
	}
	s.join(contacts)
	s.members = slices.Grow(s.members, s.w.Len())
	for i := range int32(s.w.Len()) {
		if s.index[i] != unnumbered {
			continue
		}
		if root := s.sets.Root(i); root == i { // it is the lowest of its set
			s.open(i)
		} else {
			s.index[i] = s.index[root]
		}
		s.members = append(s.members, i)
	}
}

// unnumbered is the index of a member until its cluster is known.
const unnumbered = -1

func (s *Set) join(contacts []world.Contact) {
	s.sets.Reset(s.w.Len())
	index := s.index
	for i := range contacts {
		a, b := contacts[i].Ends()
		if !contacts[i].Mutual {
			a, b = s.w.Pairs.Movables(contacts[i].Link)
		}
		index[a], index[b] = unnumbered, unnumbered
		s.sets.Join(a, b)
	}
	joints := &s.w.Joints
	for _, n := range joints.Live {
		if j := &joints.All[n]; joints.Acts(j) {
			a, b := joints.Movables(j)
			index[a], index[b] = unnumbered, unnumbered
			s.sets.Join(a, b)
		}
	}
}

// open gives a body a cluster of its own.
func (s *Set) open(body int32) {
	b := s.w.Body(body)
	s.index[body] = int32(len(s.all))
	s.all = append(s.all, Cluster{})
	k := s.Of(body)
	k.middle = b.Origin()
	k.velocity = b.Velocity()
	k.lightest = math.Inf(1)
	k.smallest = math.Inf(1)
}
