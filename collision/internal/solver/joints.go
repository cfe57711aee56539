package solver

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// joints gives a row to each joint that acts, and two to a spring of no length. The elastic ones have the first blocks.
type joints struct {
	Parts
	blocks  []jointBlock
	elastic int         // how many blocks those have
	rows    []jointRows // by joint
	count   int         // of rows
	layout  layout
	batch   []int32 // the joint of each row

	springs    []elasticJoint
	zeroLength []zeroLengthSpring
	anchors    []anchor
}

// jointRows has the slots of a joint's rows. One that does not act has none.
type jointRows struct {
	slots [len(axes)]int32
	count int32
}

func (r *jointRows) all() []int32 { return r.slots[:r.count] }

// anchor is an end that cannot be pushed. It has a place of its own among the bodies.
type anchor struct {
	*world.Joint
	place int32
}

func (s *joints) begin(bodies *bodies) {
	s.blocks, s.springs, s.anchors = s.blocks[:0], s.springs[:0], s.anchors[:0]
	s.zeroLength = s.zeroLength[:0]
	s.elastic, s.count = 0, 0
	s.rows = world.Cleared(s.rows, len(s.World.Joints.All))
	if len(s.World.Joints.Live) > 0 {
		s.add(bodies, false)
		s.elastic = len(s.blocks)
		s.add(bodies, true)
	}
}

// add gives new blocks to the joints that are rigid, or to those that are not.
func (s *joints) add(bodies *bodies, rigid bool) {
	all := &s.World.Joints
	s.layout.reset(s.World.Len())
	s.batch = s.batch[:0]
	for _, n := range all.Live {
		if j := &all.All[n]; j.Rigid == rigid && all.Acts(j) {
			for range rowsFor(j) {
				s.layout.add(all.Movables(j))
				s.batch = append(s.batch, n)
			}
		}
	}
	first := int32(lanes * len(s.blocks))
	for i, slot := range s.layout.deal(s.grow) {
		n := s.batch[i]
		j, rows := &all.All[n], &s.rows[n]
		rows.slots[rows.count] = first + slot
		rows.count++
		s.place(j, first+slot, bodies)
		if !rigid && rows.count == rowsFor(j) {
			s.addSpring(j, rows)
		}
	}
	s.count += len(s.batch)
}

func rowsFor(j *world.Joint) int32 {
	if j.HasNoLength() {
		return int32(len(axes))
	}
	return 1
}

func (s *joints) addSpring(j *world.Joint, rows *jointRows) {
	if j.HasNoLength() {
		s.zeroLength = append(s.zeroLength, newZeroLengthSpring(j, rows.slots))
	} else {
		s.springs = append(s.springs, elasticJoint{Joint: j, slot: rows.slots[0]})
	}
}

func (s *joints) grow(blocks int) {
	s.blocks = slices.Grow(s.blocks, blocks)[:len(s.blocks)+blocks]
	clear(s.blocks[len(s.blocks)-blocks:])
	for l := range lanes {
		s.blocks[len(s.blocks)-1].vacate(l, s.World.Len())
	}
}

// vacate gives a lane to the body that stays zero, which comes after so many.
func (b *jointBlock) vacate(l, bodies int) {
	b.a[l], b.b[l] = int32(bodies), int32(bodies)
	b.impulse[l], b.offset[l], b.yield[l] = 0, 0, 0
}

func (s *joints) place(j *world.Joint, slot int32, bodies *bodies) {
	b, l := at(s.blocks, slot)
	w := s.World
	b.a[l], b.b[l] = j.A, j.B
	b.shareA[l] = w.Body(j.A).InverseMass() * j.Mass
	if w.Joints.IsAnchored(j) {
		center, _ := w.Joints.Far(j)
		b.b[l] = bodies.addAnchor(center)
		s.anchors = append(s.anchors, anchor{j, b.b[l]})
	} else {
		b.shareB[l] = w.Body(j.B).InverseMass() * j.Mass
	}
	b.slackAbove[l] = never
	b.slackBelow[l] = 0 // as for a rod, which has no slack
	if j.Rigid {
		b.yield[l] = 1
		b.setRange(l, j, s.unexplained(j))
	} else {
		b.max[l] = never
	}
}

// unexplained returns the stretch that a rigid joint begins with, and that neither its load explains nor mending
// could undo. That must give no speed, so the joint is held as it is.
func (s *joints) unexplained(j *world.Joint) float64 {
	length := j.Length(j.Distance)
	stretch := j.Distance - length
	if j.Tension != 0 {
		return stretch - j.Tension
	}
	allowed := s.Clusters.AllowedStretch(j, length)
	if cluster.IsFar(stretch, allowed) {
		return stretch
	}
	return stretch - within(stretch, allowed)
}

// setRange gives a lane a rigid joint's range, moved by a length.
func (b *jointBlock) setRange(l int, j *world.Joint, shift float64) {
	b.max[l] = j.Max + shift
	if j.Min > 0 {
		b.min[l] = j.Min + shift
	}
	switch {
	case b.min[l] == b.max[l]:
	case b.min[l] > 0:
		b.slackAbove[l], b.slackBelow[l] = b.min[l], b.max[l]
		b.leastRadius[l] = b.min[l]
	default: // a rope never pushes
		b.slackAbove[l] = -never
		b.slackBelow[l] = b.max[l]
		b.leastRadius[l] = b.max[l]
	}
}

// dropAbsent ends the joints that have lost an end.
func (s *joints) dropAbsent() {
	w := s.World
	w.Meter.Spend(work.Scan * len(s.rows))
	for n := range s.rows {
		if rows := &s.rows[n]; rows.count > 0 && !w.Joints.Acts(&w.Joints.All[n]) {
			s.report(n)
			for _, slot := range rows.all() {
				b, l := at(s.blocks, slot)
				b.vacate(l, w.Len())
			}
			rows.count = 0
		}
	}
	s.zeroLength = slices.DeleteFunc(s.zeroLength, func(z zeroLengthSpring) bool { return !w.Joints.Acts(z.Joint) })
	s.springs = slices.DeleteFunc(s.springs, func(e elasticJoint) bool { return !w.Joints.Acts(e.Joint) })
}

// appendTowed appends the bodies that a moving anchor draws along, and returns the speed of the fastest anchor.
func (s *joints) appendTowed(bodies []int32) (_ []int32, fastest float64) {
	all := &s.World.Joints
	for _, a := range s.anchors {
		if speed := all.AnchorVelocity(a.Joint).Len(); speed > 0 && a.Rigid && all.Acts(a.Joint) {
			bodies = append(bodies, a.A)
			fastest = max(fastest, speed)
		}
	}
	return bodies, fastest
}

// isTorn reports whether a contact stands for a joint that a load has stretched by far more than the substeps were
// chosen for. A chain that whips can always straighten a little more, but takes any force to do so.
func (s *joints) isTorn(c world.Contact) bool {
	if c.Joint == 0 || s.rows[c.Joint-1].count == 0 {
		return false
	}
	j := &s.World.Joints.All[c.Joint-1]
	b, l := at(s.blocks, s.rows[c.Joint-1].slots[0])
	return math.Abs(b.stretch[l]) > s.Clusters.TornStretch(j, j.Length(b.distance[l]))
}

// prepare measures each joint at an edge.
func (s *joints) prepare(bodies *bodies) {
	w := s.World
	w.Meter.Spend(work.Joint * s.count)
	for _, a := range s.anchors {
		velocity := &bodies.discs[a.place].Velocity
		if !a.HeldBack || *velocity != (vec{}) { // it stays where it was held back
			bodies.centers[a.place], _ = w.Joints.Far(a.Joint)
			*velocity = w.Joints.AnchorVelocity(a.Joint)
		}
	}
	for i := 0; i < len(s.blocks) && w.Torus.Wraps(); i++ {
		bodies.addImages(&s.blocks[i].ends)
	}
	kernel.prepareJoints(s.blocks, bodies.centers, max(w.Span(), world.Briefest)/2, perSpan(w))
	for i := range s.springs {
		s.springs[i].prepare(w, s.blocks, bodies.discs)
	}
	for i := range s.zeroLength {
		s.zeroLength[i].prepare(w, s.blocks, bodies)
	}
	bodies.dropImages()
}

// loadByStretch gives each rigid joint the impulse of its stretch.
func (s *joints) loadByStretch(stiffness float64) {
	for i := s.elastic; i < len(s.blocks); i++ {
		b := &s.blocks[i]
		for l := range lanes {
			b.impulse[l] = b.stretch[l] * stiffness * b.yield[l]
		}
	}
}

func (s *joints) warmStart(discs []formula.Disc, factor float64) {
	counted := 1.0
	if s.World.Substep() == 1 { // the impulses are only a guess so far
		counted = 0
	}
	for i := range s.zeroLength {
		s.zeroLength[i].sumImpulse(s.blocks, counted)
	}
	kernel.warmStartJoints(s.blocks, discs, factor, counted)
}

func (s *joints) iterate(discs []formula.Disc, soft softness, when timing) {
	if s.count == 0 {
		return
	}
	if when != onArrival { // only a rigid one has speed to take back
		kernel.iterateJoints(s.blocks[:s.elastic], discs, rigid, when)
	}
	kernel.iterateJoints(s.blocks[s.elastic:], discs, soft, when)
}

func (s *joints) end() {
	for n := range s.rows {
		if s.rows[n].count > 0 {
			s.report(n)
		}
	}
}

// report adds to a joint the impulse that it has had from the solver.
func (s *joints) report(n int) {
	j := &s.World.Joints.All[n]
	if j.HasNoLength() { // those of the earlier edges are added already
		j.Impulse += float64(impulseSize(s.blocks, s.rows[n].slots) * j.Mass)
		return
	}
	b, l := at(s.blocks, s.rows[n].slots[0])
	j.Impulse += float64((b.total[l] + b.impulse[l]) * j.Mass)
}

const (
	// A step is taken again if a blow has stretched a rigid joint by over overstretchShare of its length.
	overstretchShare = 0.05
	// It then gets enough substeps for the joint to turn by refinedAngle in each, in radians.
	refinedAngle = 0.1
)

// Coarseness returns how many times its substeps a step should have had, if a blow has stretched a
// rigid joint too far. Otherwise it returns 0.
func (s *Solver) Coarseness() float64 {
	var worst float64
	for i := s.joints.elastic; i < len(s.joints.blocks); i++ {
		b := &s.joints.blocks[i]
		for l := range lanes {
			if b.max[l] > 0 && b.longest[l] > worst*b.max[l] {
				worst = b.longest[l] / b.max[l]
			}
		}
	}
	if worst <= overstretchShare {
		return 0
	}
	return math.Sqrt(worst*(2+worst)) / refinedAngle // had it all come from one flight along the tangent
}

// JointAcceleration returns the one that its joints give to a thing in the present substep.
func (s *Solver) JointAcceleration(thing int32) (acceleration vec) {
	w := s.World
	rate := perSpan(w)
	if w.Substep() == 1 { // the first edge stands for half of one
		rate *= 2
	}
	for _, n := range w.Joints.Of(thing) {
		for _, slot := range s.joints.rows[n].all() {
			if !w.Meter.Spend(work.Scan) {
				return acceleration
			}
			b, l := at(s.joints.blocks, slot)
			share := b.shareA[l]
			if b.a[l] != thing {
				share = -b.shareB[l]
			}
			normal := vec{X: b.normalX[l], Y: b.normalY[l]}
			acceleration = acceleration.Add(normal.Scale(b.impulse[l] * share * rate))
		}
	}
	return acceleration
}
