package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// leastSlope is the cosine below which a force counts as along a contact. Rounding must not make a wall a floor.
const leastSlope = 1e-6

// Press returns the acceleration that presses a pair together: none for two in free fall.
func (s *Set) Press(c *world.Contact) float64 {
	if !s.field.Acts() {
		return 0
	}
	a, b := c.Ends()
	first, second := s.field.On(a), s.field.On(b)
	secondGrounded := s.w.IsBody(b) && s.Of(b).Grounded
	return press(first, second, c.Normal, s.Of(a).Grounded, secondGrounded) + s.drag(c, first.Damping, second.Damping)
}

// Press returns the most that the forces press two of a cluster's bodies together.
func (k *Cluster) Press() float64 { return k.press }

// drag returns the acceleration with which the more damped end of a contact holds back the other, which pushes it.
func (s *Set) drag(c *world.Contact, first, second float64) float64 {
	pusher := s.w.Velocity(c.First())
	if first > second {
		pusher = s.w.Pairs.SecondVelocity(c)
	}
	if along := pusher.Dot(c.Normal); math.Abs(along) > leastSlope*formula.Extent(pusher) {
		return max(0, float64((second-first)*along))
	}
	return 0
}

// press is Press for the laws of two things. One that is grounded does not give way to the other.
func press(first, second *forces.Law, normal vec, firstGrounded, secondGrounded bool) float64 {
	forward, backward := first.Acceleration.Dot(normal), -second.Acceleration.Dot(normal)
	most := forward + backward
	if secondGrounded {
		most = max(most, forward)
	}
	if firstGrounded {
		most = max(most, backward)
	}
	if most <= leastSlope*formula.Larger(first.Magnitude, second.Magnitude) {
		return 0
	}
	return most
}
