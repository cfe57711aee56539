package service

import (
	"context"

	"github.com/carom/carom/collision"
)

// ContactAnswer is the geometry of two circles, whether or not they collide.
type ContactAnswer struct {
	DetectAnswer
	// The distance between the centres.
	Distance float64 `json:"distance"`
	// The distance between the centres minus both radii. It is negative if the circles overlap.
	Gap float64 `json:"gap"`
	Manifold
	// The point on A's rim that faces B: A's centre plus normal·radius.
	PointA Vector `json:"point_a"`
	// The point on B's rim that faces A: B's centre minus normal·radius.
	PointB Vector `json:"point_b"`
	Containment
}

// Manifold is where and how deeply two things meet.
type Manifold struct {
	// The unit vector from A toward B. Where the centres coincide it is the direction of A's
	// velocity relative to B, or (1, 0) if that is zero.
	Normal Vector `json:"normal"`
	// The penetration depth, which is 0 if the two do not overlap.
	Depth float64 `json:"depth"`
	// The minimum translation vector, normal·depth. To undo the overlap, move B by it, or A by its
	// negative. It clears the whole of a concave polygon or a layer of tiles.
	MTV Vector `json:"mtv"`
	// The contact point, midway between the two surfaces along the normal.
	Point Vector `json:"point"`
}

// Containment says whether one thing holds the other.
type Containment struct {
	// Whether A lies wholly inside B, rim included.
	AInB bool `json:"a_in_b"`
	// Whether B lies wholly inside A, rim included.
	BInA bool `json:"b_in_a"`
}

// Contact measures two circles.
func (s *Service) Contact(_ context.Context, r *PairRequest) (*ContactAnswer, error) {
	return checked(s, r, contact)
}

func contact(r *PairRequest, answer *ContactAnswer) error {
	c := collision.Measure(r.physical())
	*answer = ContactAnswer{
		DetectAnswer: detectionOf(c.State),
		Distance:     c.Distance,
		Gap:          plain(c.Gap),
		Manifold:     manifoldOf(&c),
		PointA:       vectorOf(c.PointA),
		PointB:       vectorOf(c.PointB),
		Containment:  Containment{AInB: c.AInB, BInA: c.BInA},
	}
	return nil
}

func manifoldOf(c *collision.Contact) Manifold {
	return Manifold{Normal: vectorOf(c.Normal), Depth: plain(c.Depth), MTV: vectorOf(c.MTV), Point: vectorOf(c.Point)}
}
