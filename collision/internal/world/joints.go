package world

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// Joint holds the distance between two centres, or a centre and a point, within a range.
type Joint struct {
	A, B               int32 // if only one can be pushed, it is A. B is NoBody for a point
	Point              vec
	Min, Max           float64
	Stiffness, Damping float64 // a stiffness of 0 is rigid
	ends               [2]int32

	// Of the present step.
	Mass        float64 // the impulse that changes the rate of its length by 1
	Distance    float64 // between its ends at the start
	Rigid       bool    // so it is, or too stiff to follow
	Frequency   float64 // no less than that of any swing that a spring takes part in
	DampingRate float64 // likewise
	Impulse     float64 // with which it has pulled
	Tension     float64 // if it is too short to be met, the stretch that acts as its load
	HeldBack    bool    // its anchor counts as still, because backing holds its body
}

// NoBody is the end of a joint that is a fixed point.
const NoBody = -1

// StiffestSwing is the most radians that a spring is followed through in a step.
const StiffestSwing = 512

// Length returns the distance in its range that is nearest to another.
func (j *Joint) Length(distance float64) float64 {
	return formula.Larger(j.Min, formula.Smaller(distance, j.Max))
}

// HasNoLength reports whether a joint is a spring that draws its ends onto each other. It is never rigid.
func (j *Joint) HasNoLength() bool { return j.Max == 0 }

// soften slows a spring that would swing a mass too fast to follow in a step. It keeps the damping ratio, up to the
// critical one. Beyond that it keeps the rate at which the spring creeps home.
func (j *Joint) soften(mass, duration float64) {
	swing := math.Sqrt(j.Stiffness) / math.Sqrt(mass) * duration
	if swing <= StiffestSwing {
		return
	}
	slowing := StiffestSwing / swing
	critical := 2 * mass * StiffestSwing / duration
	sameRatio := j.Damping * slowing
	sameCreep := sameRatio * slowing
	j.Stiffness = j.Stiffness * slowing * slowing
	j.Damping = max(min(sameRatio, critical), sameCreep)
}

// Joints holds those of a world. A scene without them pays nothing.
type Joints struct {
	w    *World
	All  []Joint
	Live []int32 // those that could act at the start of the step

	ends     []int32 // by body: where its part of attached ends
	attached []int32
	sums     []struct{ stiffness, damping float64 } // by body
}

// Add adds a joint at the start of a run, once the bodies are set.
func (s *Joints) Add(j Joint) {
	if j.B != NoBody && !s.w.IsMovable(j.A) {
		j.A, j.B = j.B, j.A
	}
	j.Point = s.w.Torus.Wrap(j.Point)
	j.ends = [2]int32{j.A, j.B}
	if j.HasNoLength() {
		j.soften(s.reducedMass(&j), s.w.Duration)
	}
	s.All = append(s.All, j)
}

func (s *Joints) reducedMass(j *Joint) float64 {
	_, far := s.Far(j)
	return 1 / (s.w.bodies[j.A].InverseMass() + far.InverseMass)
}

// Acts reports whether a joint has both ends in play, and one that can be pushed.
func (s *Joints) Acts(j *Joint) bool {
	return s.w.IsMovable(j.A) && (j.B == NoBody || s.w.bodies[j.B].role != Absent)
}

// IsAnchored reports whether a joint's second end cannot be pushed.
func (s *Joints) IsAnchored(j *Joint) bool { return j.B == NoBody || s.w.bodies[j.B].role != Movable }

// Begin starts a step.
func (s *Joints) Begin() {
	s.Live, s.ends = s.Live[:0], s.ends[:0]
	if len(s.All) == 0 {
		return
	}
	s.w.Meter.Spend(work.Pose * len(s.All))
	s.sums = Cleared(s.sums, s.w.Len())
	for k := range s.All {
		j := &s.All[k]
		j.Impulse = 0
		j.Tension = 0
		j.Rigid = true
		j.HeldBack = false
		if !s.Acts(j) {
			continue
		}
		s.Live = append(s.Live, int32(k))
		j.Mass = s.reducedMass(j)
		if j.HasNoLength() || j.Stiffness > 0 && math.Sqrt(j.Stiffness/j.Mass)*s.w.Duration <= StiffestSwing {
			j.Rigid = false
			for _, i := range s.Ends(j) {
				s.sums[i].stiffness += j.Stiffness
				s.sums[i].damping += j.Damping
			}
		}
	}
	for _, k := range s.Live {
		if j := &s.All[k]; !j.Rigid {
			var square, rate float64
			for _, i := range s.Ends(j) {
				inverseMass := s.w.bodies[i].InverseMass()
				square += float64(s.sums[i].stiffness * inverseMass)
				rate += float64(s.sums[i].damping * inverseMass)
			}
			j.Frequency = math.Sqrt(square)
			j.DampingRate = rate
		}
	}
}

// MeasureAll sets each joint's Distance. It must be called again whenever bodies are moved at the start of a step.
func (s *Joints) MeasureAll() {
	for _, n := range s.Live {
		j := &s.All[n]
		far, _ := s.Far(j)
		j.Distance = far.Sub(s.w.bodies[j.A].center).Len()
	}
}

// Movables returns the ends of a joint that can be pushed. If only one can, it comes twice.
func (s *Joints) Movables(j *Joint) (a, b int32) {
	if s.IsAnchored(j) {
		return j.A, j.A
	}
	return j.A, j.B
}

// Ends is Movables with each body once.
func (s *Joints) Ends(j *Joint) []int32 {
	if s.IsAnchored(j) {
		return j.ends[:1]
	}
	return j.ends[:]
}

// Of returns the live joints of a body that can be pushed.
func (s *Joints) Of(body int32) []int32 {
	if len(s.Live) == 0 || !s.w.IsMovable(body) {
		return nil
	} else if len(s.ends) == 0 {
		s.deal()
	}
	return s.attached[s.ends[body]:s.ends[body+1]]
}

func (s *Joints) deal() {
	s.ends = Cleared(s.ends, s.w.Len()+2)
	s.attached = Resized(s.attached, 2*len(s.Live))
	for _, k := range s.Live {
		s.ends[s.All[k].A+2]++
		if b := s.All[k].B; b != NoBody {
			s.ends[b+2]++
		}
	}
	for i := range s.w.Len() {
		s.ends[i+2] += s.ends[i+1]
	}
	for _, k := range s.Live {
		for _, i := range s.All[k].ends {
			if i != NoBody {
				s.attached[s.ends[i+1]] = k
				s.ends[i+1]++
			}
		}
	}
}

// Far returns the centre, now, and the disc of a joint's second end. It is the copy nearest to the first.
func (s *Joints) Far(j *Joint) (vec, *formula.Disc) {
	center, disc := j.Point, &fixedPoint
	if j.B != NoBody {
		center, disc = s.w.bodies[j.B].At(s.w.now), &s.w.bodies[j.B].disc
	}
	if s.w.Torus.Wraps() {
		center = s.w.Torus.Beside(center, s.w.bodies[j.A].At(s.w.now))
	}
	return center, disc
}

var fixedPoint formula.Disc

// Measure returns the direction from a joint's first end to its second, and their distance now.
func (s *Joints) Measure(j *Joint) (normal vec, distance float64) {
	far, _ := s.Far(j)
	return formula.Normal(far.Sub(s.w.bodies[j.A].At(s.w.now)), vec{})
}

// tautShare of its length is the slack with which a joint still counts as taut.
const tautShare = 1e-4

// Taut reports whether a joint with a distance is at the top of its range, and whether at the bottom.
func (j *Joint) Taut(distance float64) (pulls, pushes bool) {
	if j.Min == j.Max {
		return true, true
	}
	pulls = distance >= j.Max*(1-tautShare)
	pushes = j.Min > 0 && distance <= j.Min*(1+tautShare)
	return pulls, pushes
}

// AnchorVelocity returns that with which an anchored joint is drawn along.
func (s *Joints) AnchorVelocity(j *Joint) vec {
	if j.HeldBack {
		return vec{}
	}
	_, anchor := s.Far(j)
	return anchor.Velocity
}

// AsContact returns the contact that stands for a joint, if that is rigid and taut. Its normal is the way in
// which it can be loaded, and for a rod from an anchor, the way in which that moves.
func (s *Joints) AsContact(n int32) (c Contact, taut bool) {
	j := &s.All[n]
	if !j.Rigid || !s.Acts(j) {
		return c, false
	}
	normal, distance := s.Measure(j)
	pulls, pushes := j.Taut(distance)
	c = Contact{Link: LinkOf(s.Movables(j)), Normal: normal, Mutual: !s.IsAnchored(j), Joint: n + 1}
	anchorPushes := pushes && !c.Mutual && s.AnchorVelocity(j).Dot(normal) < 0
	if pulls && !anchorPushes {
		c.Normal = normal.Scale(-1)
	}
	return c, pulls || pushes
}

// IsRod reports whether a contact stands for a joint that acts both ways.
func (s *Joints) IsRod(c *Contact) bool {
	return c.Joint != 0 && s.All[c.Joint-1].Min == s.All[c.Joint-1].Max
}
