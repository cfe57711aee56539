package solver

import (
	"math/bits"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// joints holds a row for each joint. A rigid one is the same stiff spring as a contact, so the next step can
// tell its load from its stretch. One with a stiffness of its own is followed by the midpoint rule, which
// keeps its energy.
type joints struct {
	Parts
	rigid   []rigidJoint
	elastic []elasticJoint
	rows    []*jointRow // by joint; nil if it does not act

	taken  []uint64 // by body: a bit for each colour that it has
	keys   []world.Link
	sorter world.LinkSorter
}

type jointRow struct {
	a, b           int32
	normal         vec
	shareA, shareB float64
	impulse        float64 // that pulls, held as a speed
	bend           float64 // what the square of a speed across it adds to its length's mean rate, in a substep
	distance, mass float64
	anchor         vec // where its second end began the step
	number         int32
	joint          *world.Joint
}

type rigidJoint struct {
	jointRow
	stretch     float64 // beyond its range
	most, least float64 // the speeds at which it may lengthen
	excess      float64 // the stretch that it began with and no load explains
}

// elasticJoint has the impulse offset + keep·(impulse + the rate of its length).
type elasticJoint struct {
	jointRow
	keep, offset float64
}

// flight says for which one a joint's length is to hold. The ends of one that turns fly along a chord, so
// they close as they leave an edge, and part as they arrive.
type flight float64

const arriving, instant, leaving flight = -1, 0, 1

func (s *joints) count() int { return len(s.rigid) + len(s.elastic) }

func (s *joints) begin() {
	w := s.World
	s.rigid, s.elastic = s.rigid[:0], s.elastic[:0]
	for _, key := range s.colour() {
		n := key.Second()
		j := &w.Joints.All[n]
		anchor, far := w.Joints.Far(j)
		mass := 1 / w.Joints.InverseMass(j)
		row := jointRow{a: j.A, b: j.B, shareA: float64(w.Body(j.A).InverseMass() * mass), shareB: float64(far.InverseMass * mass), mass: mass, anchor: anchor, number: n, joint: j}
		if j.B == world.NoBody {
			row.b = int32(w.Len())
		}
		if j.Rigid {
			s.rigid = append(s.rigid, s.newRigid(&row))
		} else {
			s.elastic = append(s.elastic, elasticJoint{jointRow: row})
		}
	}
	s.index()
}

// colour returns each joint that acts as the link of a colour and its number, in order. Those of one colour
// share no body, so that a CPU can work on several at once.
func (s *joints) colour() []world.Link {
	all := &s.World.Joints
	if s.keys = s.keys[:0]; len(all.Live) == 0 {
		return nil
	}
	s.taken = world.Cleared(s.taken, s.World.Len())
	for _, n := range all.Live {
		if j := &all.All[n]; all.Acts(j) {
			ends := all.Movables(j)
			a, b := ends[0], ends[len(ends)-1]
			colour := bits.TrailingZeros64(^(s.taken[a] | s.taken[b]))
			s.taken[a], s.taken[b] = s.taken[a]|1<<colour, s.taken[b]|1<<colour
			s.keys = append(s.keys, world.LinkOf(int32(colour), n))
		}
	}
	return s.sorter.Sort(s.keys, colours+1)
}

// newRigid holds a joint that could not be mended as it is. An anchor whose body is held back counts as
// standing still: hauling it against a wall would do work without limit.
func (s *joints) newRigid(row *jointRow) rigidJoint {
	j, r := row.joint, rigidJoint{jointRow: *row}
	_, distance := s.World.Joints.Measure(j)
	length := j.Length(distance)
	r.excess = distance - length
	if s.Clusters.IsHeldBack(j, distance) {
		r.b = int32(s.World.Len())
	} else if allowed := s.Clusters.AllowedStretch(j, length); !cluster.IsFar(r.excess, allowed) {
		r.excess -= within(r.excess, allowed)
	}
	return r
}

func (s *joints) dropAbsent() {
	s.rigid = slices.DeleteFunc(s.rigid, func(r rigidJoint) bool { return !s.World.Joints.Acts(r.joint) })
	s.elastic = slices.DeleteFunc(s.elastic, func(r elasticJoint) bool { return !s.World.Joints.Acts(r.joint) })
	s.index()
}

func (s *joints) index() {
	s.rows = world.Cleared(s.rows, len(s.World.Joints.All))
	for r := range s.all {
		s.rows[r.number] = r
	}
}

func (s *joints) all(yield func(*jointRow) bool) {
	for i := range s.rigid {
		if !yield(&s.rigid[i].jointRow) {
			return
		}
	}
	for i := range s.elastic {
		if !yield(&s.elastic[i].jointRow) {
			return
		}
	}
}

func (s *joints) measure(r *jointRow, bodies *bodies) {
	far := bodies.centers[r.b]
	if r.shareB == 0 && !s.World.IsMovable(r.b) {
		far = r.anchor.Add(bodies.discs[r.b].Velocity.Scale(s.World.Now()))
	}
	offset := far.Sub(bodies.centers[r.a])
	distance, ordinary := formula.OrdinaryLen(offset)
	if r.normal, r.distance = offset.Scale(1/distance), distance; !ordinary {
		r.normal, r.distance = formula.Normal(offset, vec{})
	}
}

// prepare measures each joint at an edge.
func (s *joints) prepare(bodies *bodies) {
	w := s.World
	w.Meter.Spend(work.Joint * s.count())
	span, perSpan := w.Span(), perSpan(w)
	for i := range s.rigid {
		r := &s.rigid[i]
		s.measure(&r.jointRow, bodies)
		j, distance := r.joint, r.distance-r.excess
		if r.stretch, r.bend = distance-j.Length(distance), span/(2*formula.Larger(r.distance, j.Min)); j.Min == j.Max {
			continue
		}
		r.most, r.least = min(never, max(0, j.Max-distance)*perSpan), -min(never, positive(distance-j.Min)*perSpan)
		if j.Min == 0 {
			r.least, r.bend = -never, span/(2*formula.Larger(r.distance, j.Max))
		}
	}
	for i := range s.elastic {
		s.prepareElastic(&s.elastic[i], bodies)
	}
}

// prepareElastic sums the halves on either side of the edge. Each has the force at the middle of its flight.
func (s *joints) prepareElastic(r *elasticJoint, bodies *bodies) {
	w, j, before := s.World, r.joint, r.distance
	s.measure(&r.jointRow, bodies)
	half := w.Span() / 2
	var force, slope float64 // the impulse is (force + slope·rate)·half
	if middle := (before + r.distance) / 2; w.Now() > 0 && (j.Min == j.Max || middle != j.Length(middle)) {
		if force = float64(j.Stiffness * (middle - j.Length(middle))); j.DampingRate*w.Span() <= 1 {
			force += float64(j.Damping * (r.distance - before) * perSpan(w))
		} else { // it would overshoot
			slope = j.Damping
		}
	}
	r.bend = 0
	if middle := r.distance + float64(half*bodies.discs[r.b].Velocity.Sub(bodies.discs[r.a].Velocity).Dot(r.normal)); w.Now() < w.Duration && (j.Min == j.Max || middle != j.Length(middle)) {
		force, slope = force+float64(j.Stiffness*(r.distance-j.Length(middle))), slope+float64(j.Stiffness*half)+j.Damping
		r.bend = half / max(r.distance, formula.Underflow)
	}
	effect := float64(half * w.Joints.InverseMass(j))
	yield := 1 / (1 + float64(slope*effect))
	r.keep, r.offset = slope*effect*yield, force*effect*yield
}

// rate returns how fast a joint lengthens, given the velocity of its second end as the first sees it.
func (r *jointRow) rate(velocity vec, over flight) float64 {
	const widest = 1.0 / 16 // of a bend's square: a turn by half a radian
	across := velocity.Dot(formula.Perp(r.normal))
	if swerve := float64(across * across * r.bend); swerve*r.bend < widest {
		return velocity.Dot(r.normal) + float64(float64(over)*swerve)
	}
	return velocity.Dot(r.normal) + float64(float64(over)*widest/r.bend)
}

// pull gives a joint's bodies equal and opposite impulses.
func (r *jointRow) pull(discs []formula.Disc, impulse float64) {
	a, b, change := &discs[r.a].Velocity, &discs[r.b].Velocity, r.normal.Scale(impulse)
	a.X, a.Y = a.X+float64(change.X*r.shareA), a.Y+float64(change.Y*r.shareA)
	b.X, b.Y = b.X-float64(change.X*r.shareB), b.Y-float64(change.Y*r.shareB)
}

func (s *joints) loadByStretch(stiffness float64) {
	for i := range s.rigid {
		s.rigid[i].impulse = float64(s.rigid[i].stretch * stiffness)
	}
}

func (s *joints) warmStart(discs []formula.Disc, factor float64) {
	for r := range s.all {
		r.impulse = float64(r.impulse * factor)
		r.pull(discs, r.impulse)
	}
}

func (s *joints) iterate(discs []formula.Disc, soft softness, over flight) {
	for i := 0; i < len(s.elastic) && over != arriving; i++ {
		r := &s.elastic[i]
		impulse := r.offset + float64(r.keep*(r.impulse+r.rate(discs[r.b].Velocity.Sub(discs[r.a].Velocity), over)))
		r.pull(discs, impulse-r.impulse)
		r.impulse = impulse
	}
	for i := range s.rigid {
		r := &s.rigid[i]
		rate := r.rate(discs[r.b].Velocity.Sub(discs[r.a].Velocity), over)
		impulse := float64(soft.gain*(rate+float64(r.stretch*soft.biasRate))) + float64(soft.keep*r.impulse)
		if r.most != r.least { // which a rod's are not
			impulse = positive(impulse-float64(soft.gain*r.most)) - positive(float64(soft.gain*r.least)-impulse)
		}
		r.pull(discs, impulse-r.impulse)
		r.impulse = impulse
	}
}

// tally adds the impulses of an edge to those of the step.
func (s *joints) tally() {
	for r := range s.all {
		r.joint.Impulse += float64(r.impulse * r.mass)
	}
}

// JointPull returns the acceleration that its joints give to a thing in the present substep.
func (s *Solver) JointPull(thing int32) (acceleration vec) {
	rate := perSpan(s.w)
	if s.w.Substep() == 1 { // the first edge stands for half of one
		rate *= 2
	}
	for _, n := range s.w.Joints.Of(thing) {
		if r := s.joints.rows[n]; r == nil || !s.w.Meter.Spend(work.Scan) {
			continue
		} else if r.a == thing {
			acceleration = acceleration.Add(r.normal.Scale(r.impulse * r.shareA * rate))
		} else {
			acceleration = acceleration.Sub(r.normal.Scale(r.impulse * r.shareB * rate))
		}
	}
	return acceleration
}
