package overlap

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Mender moves the ends of the rigid joints that are far from their lengths, and leaves their velocities alone.
//
// Joints that are too short to be met pull against each other, or against something immovable. Once those pulls
// are in balance the joints are left under tension. Moving them would only undo in each step the sag of the last.
type Mender struct {
	w        *world.World
	clusters *cluster.Set
	slider   slider

	joints   []rigidJoint
	bodies   []mending
	balances []balance // by cluster
}

type rigidJoint struct {
	*world.Joint
	allowed float64 // the stretch that holds its load
	share   float64 // one over the most joints that either end has
	tows    bool    // its anchor moves, and so gives way to whatever holds the cluster back
}

// pullAt returns how much of a joint's error, at a distance, one iteration takes away. A joint that tows pulls only
// so hard against backing.
func (j *rigidJoint) pullAt(distance float64, backed bool) float64 {
	length := j.Length(distance)
	excess := distance - length - max(-j.allowed, min(j.allowed, distance-length))
	if most := float64(tensionShare * length); backed && j.tows {
		excess = max(-most, min(most, excess))
	}
	return float64(excess * j.share)
}

// mending is what is to become of a body.
type mending struct {
	move, next vec
	joints     int
	blocked    bool // something immovable is in the way of its move
}

// balance is how the joints of a cluster lie.
type balance struct {
	far        bool    // some joint is far from its length
	tension    float64 // the sum of their pulls
	loaded     float64 // the part of their stretch that would act as tension
	unbalanced float64 // the sum of what that would pull the bodies with, as mass times stretch
}

const (
	// A step makes about so many visits to joints to mend them, in no more than mostMendings iterations. The next goes on.
	mendingVisits, mostMendings = 20_000, 400
	// tensionShare of its length is the most of a joint's stretch that acts. More would shake its bodies
	// from side to side faster than the substeps can follow.
	tensionShare = 0.01
)

// Reset starts a run.
func (m *Mender) Reset(w *world.World, clusters *cluster.Set) { m.w, m.clusters = w, clusters }

// Mend mends the joints at the start of a step, and reports whether it had to move any.
func (m *Mender) Mend() (moved bool) {
	m.findFar()
	if len(m.joints) == 0 {
		return false
	}
	m.slider.begin(m.w)
	m.findShares()
	m.keepUnbalanced()
	if len(m.joints) == 0 {
		return false
	}
	m.move()
	m.keepUnbalanced()
	return true
}

// findFar lists the rigid joints of the clusters in which one is far from its length.
func (m *Mender) findFar() {
	joints := &m.w.Joints
	m.joints = m.joints[:0]
	if len(joints.Live) == 0 {
		return
	}
	m.balances = world.Cleared(m.balances, m.clusters.Len())
	for _, n := range joints.Live {
		if j := &joints.All[n]; j.Rigid && joints.Acts(j) && m.isFar(j) {
			m.balanceOf(j.A).far = true
		}
	}
	for _, n := range joints.Live {
		if j := &joints.All[n]; m.balanceOf(j.A).far && j.Rigid && joints.Acts(j) {
			tows := joints.IsAnchored(j) && joints.AnchorVelocity(j) != vec{}
			m.joints = append(m.joints, rigidJoint{Joint: j, allowed: m.clusters.AllowedStretch(j, j.Length(j.Distance)), tows: tows})
		}
	}
}

func (m *Mender) isFar(j *world.Joint) bool {
	length := j.Length(j.Distance)
	stretch := math.Abs(j.Distance - length)
	if !cluster.IsFar(stretch, m.clusters.AllowedStretch(j, length)) {
		return false
	}
	far, _ := m.w.Joints.Far(j)
	return stretch > formula.Tolerance(m.w.Body(j.A).Origin(), far, length)
}

// findShares keeps the joints of one body from moving it too far together.
func (m *Mender) findShares() {
	joints := &m.w.Joints
	m.bodies = world.Cleared(m.bodies, m.w.Len())
	for _, j := range m.joints {
		for _, i := range joints.Ends(j.Joint) {
			m.bodies[i].joints++
		}
	}
	for k := range m.joints {
		a, b := joints.Movables(m.joints[k].Joint)
		m.joints[k].share = 1 / float64(max(m.bodies[a].joints, m.bodies[b].joints))
	}
}

func (m *Mender) balanceOf(body int32) *balance { return &m.balances[m.clusters.Index(body)] }

// keepUnbalanced puts under tension the joints of the clusters that are in balance, and keeps only the others.
func (m *Mender) keepUnbalanced() {
	w, joints := m.w, &m.w.Joints
	w.Meter.Spend(2 * work.Joint * len(m.joints))
	for i := range m.balances {
		m.balances[i] = balance{loaded: 1}
	}
	clear(m.bodies)
	for _, j := range m.joints {
		normal, distance := joints.Measure(j.Joint)
		length := j.Length(distance)
		stretch := j.pullAt(distance, true)
		b := m.balanceOf(j.A)
		b.tension += float64(stretch * j.Mass)
		if stretch > 0 {
			b.loaded = min(b.loaded, tensionShare*length/stretch)
		}
		m.pull(j, normal.Scale(stretch*j.Mass))
	}
	for i := range int32(w.Len()) {
		if pull := m.bodies[i].next; pull != (vec{}) {
			b := m.balanceOf(i)
			b.unbalanced += m.slider.slide(i, pull.Scale(b.loaded)).Len() / w.Body(i).InverseMass()
		}
	}
	m.joints = slices.DeleteFunc(m.joints, func(j rigidJoint) bool {
		b := m.balanceOf(j.A)
		balanced := b.tension > 0 && b.unbalanced < m.clusters.AllowedImbalance(j.A) // what is compressed would buckle
		if balanced {
			_, distance := joints.Measure(j.Joint)
			j.Tension = j.pullAt(distance, true) * b.loaded
		}
		return balanced
	})
}

// pull moves the ends of a joint toward each other, by a mass times a distance.
func (m *Mender) pull(j rigidJoint, by vec) {
	a := &m.bodies[j.A]
	a.next = a.next.Add(by.Scale(m.w.Body(j.A).InverseMass()))
	if !m.w.Joints.IsAnchored(j.Joint) {
		b := &m.bodies[j.B]
		b.next = b.next.Sub(by.Scale(m.w.Body(j.B).InverseMass()))
	}
}

// move is Jacobi's method, so joints that cannot all be met share the error. It first takes no notice of backing,
// which finds at once what can be mended in the open.
func (m *Mender) move() {
	w := m.w
	clear(m.bodies)
	m.solve(false)
	if m.stop() || m.anchorsPart() {
		for i := range m.bodies {
			m.bodies[i].move, m.bodies[i].next = vec{}, vec{}
		}
		m.solve(true)
		m.stop()
	}
	for i := range int32(w.Len()) {
		if move := m.bodies[i].move; move != (vec{}) {
			w.Shift(i, move)
		}
	}
}

// anchorsPart reports whether some cluster has anchors that move differently.
func (m *Mender) anchorsPart() bool {
	joints := &m.w.Joints
	velocities := map[int32]vec{} // by cluster
	for _, j := range m.joints {
		if !joints.IsAnchored(j.Joint) {
			continue
		}
		k := m.clusters.Index(j.A)
		velocity := joints.AnchorVelocity(j.Joint)
		if other, found := velocities[k]; found && other != velocity {
			return true
		}
		velocities[k] = velocity
	}
	return false
}

// stop cuts the moves short at what is immovable, and reports whether it had to.
func (m *Mender) stop() (blocked bool) {
	for i := range m.bodies {
		b := &m.bodies[i]
		if b.move == (vec{}) {
			continue
		}
		b.next = m.slider.slide(int32(i), b.move)
		b.blocked = b.next != b.move
		b.move = b.next
		blocked = blocked || b.blocked
	}
	return blocked
}

func (m *Mender) solve(backed bool) {
	for range min(mostMendings, 1+mendingVisits/len(m.joints)) {
		if !m.w.Meter.Spend(work.Joint * len(m.joints)) {
			return
		}
		m.iterate(backed)
	}
}

func (m *Mender) iterate(backed bool) {
	joints := &m.w.Joints
	for _, j := range m.joints {
		far, _ := joints.Far(j.Joint)
		a := &m.bodies[j.A]
		b := &mending{}
		if !joints.IsAnchored(j.Joint) {
			b = &m.bodies[j.B]
		}
		normal, distance := formula.Normal(far.Add(b.move).Sub(m.w.Body(j.A).Origin().Add(a.move)), vec{})
		m.pull(j, normal.Scale(j.pullAt(distance, backed)*j.Mass))
	}
	for _, j := range m.joints {
		for _, i := range joints.Ends(j.Joint) {
			b := &m.bodies[i]
			if b.blocked && b.next != b.move {
				b.next = m.slider.slide(i, b.next)
			}
			b.move = b.next
		}
	}
}
