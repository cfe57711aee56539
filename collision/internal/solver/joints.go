package solver

import (
	"math"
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
	for _, n := range w.Joints.Live {
		j := &w.Joints.All[n]
		if !w.Joints.Acts(j) {
			continue
		}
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

// newRigid holds a joint that could not be mended as it is. Its anchor counts as standing still, since one that
// hauls a body against a wall would do work without limit.
func (s *joints) newRigid(row *jointRow) rigidJoint {
	j, r := row.joint, rigidJoint{jointRow: *row}
	_, distance := s.World.Joints.Measure(j)
	stretch := distance - j.Length(distance)
	if allowed := s.Clusters.AllowedStretch(j, j.Length(distance)); !cluster.IsFar(stretch, allowed) {
		r.excess = stretch - within(stretch, allowed)
	} else if r.excess = stretch; r.shareB == 0 && math.Abs(stretch) > formula.Tolerance(s.World.Body(j.A).Origin(), r.anchor, distance) {
		r.b = int32(s.World.Len())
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
	if middle := r.distance + float64(half*r.rate(bodies.discs, instant)); w.Now() < w.Duration && (j.Min == j.Max || middle != j.Length(middle)) {
		force, slope = force+float64(j.Stiffness*(r.distance-j.Length(middle))), slope+float64(j.Stiffness*half)+j.Damping
		r.bend = half / max(r.distance, formula.Underflow)
	}
	effect := float64(half * w.Joints.InverseMass(j))
	yield := 1 / (1 + float64(slope*effect))
	r.keep, r.offset = slope*effect*yield, force*effect*yield
}

// rate returns how fast a joint lengthens.
func (r *jointRow) rate(discs []formula.Disc, over flight) float64 {
	velocity := discs[r.b].Velocity.Sub(discs[r.a].Velocity)
	across := math.Abs(velocity.Dot(formula.Perp(r.normal)))
	return velocity.Dot(r.normal) + float64(float64(over)*across*formula.Smaller(across*r.bend, 0.5))
}

// pull gives a joint's bodies equal and opposite impulses.
func (r *jointRow) pull(discs []formula.Disc, impulse float64) {
	a, b, change := &discs[r.a], &discs[r.b], r.normal.Scale(impulse)
	a.Velocity = a.Velocity.Add(change.Scale(r.shareA))
	b.Velocity = b.Velocity.Sub(change.Scale(r.shareB))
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
		impulse := r.offset + float64(r.keep*(r.impulse+r.rate(discs, over)))
		r.pull(discs, impulse-r.impulse)
		r.impulse = impulse
	}
	for i := range s.rigid {
		r := &s.rigid[i]
		free := float64(soft.gain*(r.rate(discs, over)+float64(r.stretch*soft.biasRate))) + float64(soft.keep*r.impulse)
		impulse := positive(free-float64(soft.gain*r.most)) - positive(float64(soft.gain*r.least)-free)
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
