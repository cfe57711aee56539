package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

const (
	// stretchShare of their length is how far a cluster's rigid joints may stretch on the whole.
	stretchShare = 0.003
	// tornShare of its length is more than a joint stretches beyond its estimate, unless a driver forces it.
	tornShare = 0.01
	// farShare of its length is more stretch than any load explains.
	farShare = 0.1
	// swingAngle is how far a joint that is a spring may swing in a substep.
	swingAngle = 0.15
)

// jointSums are over the joints of a cluster.
type jointSums struct {
	length, inverseMass float64 // of the rigid ones
	anchors             float64 // how many there are
	arm                 float64 // the farthest that the cluster's middle is from an anchor
	anchorSpeed         float64 // the fastest that it moves from one
	force               float64 // on its bodies
	energy              float64 // twice that of their motion about the middle
	tension             float64 // about the most that a joint has
}

func (s *Set) sumJoints() {
	w := s.w
	s.jointSums = s.jointSums[:0]
	if len(w.Joints.Live) == 0 {
		return
	}
	w.Joints.MeasureAll()
	s.jointSums = world.Cleared(s.jointSums, len(s.all))
	s.jointed = world.Cleared(s.jointed, w.Len())
	for _, n := range w.Joints.Live {
		if j := &w.Joints.All[n]; w.Joints.Acts(j) {
			s.sumJoint(j)
		}
	}
	for _, i := range s.members {
		b := w.Body(i)
		r := &s.jointSums[s.index[i]]
		if s.jointed[i] || r.anchors > 0 { // what rests on a bridge loads it too
			velocity := b.Velocity().Sub(s.Of(i).velocity)
			r.force += s.field.OnMovable(i).Magnitude / b.InverseMass()
			r.energy += velocity.Dot(velocity) / b.InverseMass()
		}
	}
}

func (s *Set) sumJoint(j *world.Joint) {
	joints := &s.w.Joints
	k := s.Of(j.A)
	r := &s.jointSums[s.index[j.A]]
	k.Jointed = true
	length := j.Length(j.Distance)
	if !j.Rigid {
		r.force += float64(j.Stiffness * math.Abs(j.Distance-length))
	} else if inverseMass := 1 / j.Mass; length > 0 {
		r.length += length
		r.inverseMass += inverseMass
	}
	if j.HasNoLength() {
		k.squeeze += s.squeezeOf(j)
	}
	s.jointed[j.A] = true
	if !joints.IsAnchored(j) {
		s.jointed[j.B] = true
		return
	}
	far, disc := joints.Far(j)
	r.anchors++
	r.arm = max(r.arm, k.middle.Sub(far).Len())
	r.anchorSpeed = max(r.anchorSpeed, k.velocity.Sub(disc.Velocity).Len())
	pulls, pushes := j.Taut(j.Distance)
	k.Grounded = k.Grounded || (pulls || pushes) && s.field.Strongest() > 0
	k.Carried = k.Carried || disc.Velocity != vec{}
}

// squeezeOf returns how hard a spring of no length draws its cluster together: its pull times its arm.
func (s *Set) squeezeOf(j *world.Joint) float64 {
	far, _ := s.w.Joints.Far(j)
	center := s.w.Body(j.A).Origin()
	arm := far.Sub(center)
	if s.w.Joints.IsAnchored(j) {
		arm = s.Of(j.A).middle.Sub(center)
	}
	return float64(j.Stiffness * far.Sub(center).Dot(arm))
}

// jointStiffness returns the squared frequency at which no joints stretch too far, or swing too fast to follow.
func (s *Set) jointStiffness() (stiffness float64) {
	for i := range s.jointSums {
		k, r := &s.all[i], &s.jointSums[i]
		if r.length == 0 {
			continue
		}
		// By the virial theorem, tensions times lengths balance forces times arms and twice the energy.
		arm := min(r.length, vec{X: math.Sqrt(k.inertia / k.mass), Y: r.arm}.Len())
		towing := float64(k.mass * r.anchorSpeed * r.anchorSpeed)
		mean := (float64(r.force*arm) + r.energy + towing) / r.length
		atAnchor := r.force / max(1, r.anchors)
		r.tension = mean + atAnchor
		stiffness = max(stiffness, mean*r.inverseMass/(stretchShare*r.length))
	}
	for _, n := range s.w.Joints.Live {
		if j := &s.w.Joints.All[n]; !j.Rigid {
			frequency := min(j.Frequency/swingAngle, max(j.Frequency, world.StiffestSwing/s.w.Duration)) * SpringAngle
			stiffness = max(stiffness, frequency*frequency)
		}
	}
	return stiffness
}

// Refine makes a step that is to be taken again have so many times the substeps. With 0 it has the usual ones.
func (s *Set) Refine(factor float64) { s.fewest = factor * s.swings }

// AllowedStretch returns how far beyond a length its load can explain that a rigid joint is. More than
// that must give no speed.
func (s *Set) AllowedStretch(j *world.Joint, length float64) float64 {
	k := s.Of(j.A)
	own := chainFactor * s.jointSums[s.index[j.A]].tension * s.compliance / j.Mass
	return formula.Smaller(own+k.restingDepth+k.movingDepth, farShare*length)
}

// TornStretch returns a stretch that is well beyond the one that the substeps were chosen for.
func (s *Set) TornStretch(j *world.Joint, length float64) float64 {
	return float64(tornShare*length) + float64(s.AllowedStretch(j, length)/chainFactor)
}

// AllowedImbalance returns by how much the joints of a body's cluster may pull its bodies one way more than the other,
// as mass times stretch on the softest springs. It is twice the cluster's load, and half of what would stop its motion within a step.
func (s *Set) AllowedImbalance(body int32) float64 {
	k := s.Of(body)
	r := &s.jointSums[s.index[body]]
	momentum := math.Sqrt(r.energy*k.mass) + float64(k.mass*r.anchorSpeed)
	period := s.w.Duration / (leastSubsteps * SpringAngle)
	return (float64(2*r.force) + float64(momentum/s.w.Duration/2)) * period * period
}

// IsFar reports whether a stretch or a depth is too much for the springs.
func IsFar(stretch, allowed float64) bool { return math.Abs(stretch) > farFactor*allowed }
