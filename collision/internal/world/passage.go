package world

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
)

// A contact is a tangent, and knows nothing of how a round surface curves away from it. So the tangents on either
// side of a passage make a wedge, even if the body fits through. They must not be solved together as they are.

// OnlyGrazes reports whether a body's contact with something immovable is one side of a passage that the body fits
// through, and another contact is the nearer side. The first is then left to an exact impact, if it has one at all.
func (p *Pairs) OnlyGrazes(c, other *Contact) bool {
	if c.Mutual || other.Mutual || c.Part == shape.Hollow || other.Part == shape.Hollow {
		return false
	}
	bothFlat := c.Part == shape.Flat && other.Part == shape.Flat
	opposed := p.Inward(c).Dot(p.Inward(other)) < 0
	if bothFlat || !opposed || !isFarther(c, other) {
		return false
	}
	room, axis := p.throat(c, other)
	_, velocity := p.Driver(c)
	_, otherVelocity := p.Driver(other)
	relative := velocity.Sub(otherVelocity)
	narrows := relative.Dot(axis) > ElasticNoise*formula.Extent(relative)
	return room >= -min(c.Tolerance, other.Tolerance) && !narrows
}

// Across returns the direction across the passage between two contacts.
func (p *Pairs) Across(c, other *Contact) vec {
	_, axis := p.throat(c, other)
	return axis
}

// Align turns a contact that all but faces along the direction across a passage to do so exactly, and reports whether
// it was such a one. Its body is then in the throat, and both sides can be solved together.
func (c *Contact) Align(across vec) bool {
	cosine := c.Normal.Dot(across)
	if c.Mutual || math.Abs(cosine) < 1-NearShare {
		return false
	}
	c.Normal = across.Scale(math.Copysign(1, cosine))
	return true
}

// isFarther orders the sides of a passage by their gaps. Of two that touch, a round one is the farther.
func isFarther(c, other *Contact) bool {
	if (c.State == formula.Separate || other.State == formula.Separate) && c.Gap != other.Gap {
		return c.Gap > other.Gap
	}
	if c.Part == shape.Flat || other.Part == shape.Flat {
		return other.Part == shape.Flat
	}
	return c.Link > other.Link
}

// throat returns by how much the narrowest place between two surfaces is wider than the body, and the direction
// across it, from the first. At most one of them is flat.
func (p *Pairs) throat(first, other *Contact) (room float64, axis vec) {
	if first.Part == shape.Flat {
		room, axis = p.throat(other, first)
		return room, axis.Scale(-1)
	}
	reach := p.curveRadius(first)
	center := p.Inward(first).Scale(-(reach + first.Gap)) // as the body sees it
	if other.Part == shape.Flat {
		axis = p.Inward(other).Scale(-1)
		return other.Gap - center.Dot(axis) - reach, axis
	}
	otherReach := p.curveRadius(other)
	axis, distance := formula.Polar(p.Inward(other).Scale(-(otherReach + other.Gap)).Sub(center))
	return distance - reach - otherReach, axis
}

// curveRadius returns that of the path of a body's centre around a convex surface.
func (p *Pairs) curveRadius(c *Contact) float64 {
	w := p.w
	radius := w.bodies[c.First()].Radius()
	if w.IsBody(c.Second()) {
		return radius + w.bodies[c.Second()].Radius()
	}
	return radius + w.Barrier(c.Second()).CurveRadius(c.Part)
}

// DropGrazed drops from the contacts of one body those that it only grazes.
func (p *Pairs) DropGrazed(contacts []Contact) []Contact {
	p.grazed = Cleared(p.grazed, len(contacts))
	for i := range contacts {
		if contacts[i].Mutual || !p.w.Meter.Spend(len(contacts)) {
			continue
		}
		for j := 0; j < len(contacts) && !p.grazed[i]; j++ {
			p.grazed[i] = p.OnlyGrazes(&contacts[i], &contacts[j])
		}
	}
	kept := contacts[:0]
	for i := range contacts {
		if !p.grazed[i] {
			kept = append(kept, contacts[i])
		}
	}
	return kept
}
