package contact

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// A step remembers nothing of the last, so it must tell from places and velocities which pairs are in contact.
// The solver opens small gaps between them, and each would otherwise close with an event.

const (
	// liftShare of a radius is the gap that a spring opens as it unloads.
	liftShare = 2e-4
	// chordShare of a radius is the widest gap that a straight flight along a curve may explain.
	chordShare = 1e-2
)

func (t *Table) startsInContact(c *world.Contact) bool {
	if t.w.HasTraits() && t.breaks(c) {
		return false
	}
	return c.State != formula.Separate || t.isCrowded(c) || t.touches(c)
}

// breaks reports whether a fragile body starts a step by running into what it touches, and does not just lie on it.
func (t *Table) breaks(c *world.Contact) bool {
	w := t.w
	return (w.Fragile(c.First()) || w.Fragile(c.Second())) && w.Pairs.Closing(c) > t.clusters.RestingSpeed(c)
}

// touches reports whether a pair has no gap but what a substep can open.
func (t *Table) touches(c *world.Contact) bool {
	w := t.w
	if c.State != formula.Separate {
		return true
	}
	bends := w.Pairs.Bends(c)
	if c.Part == shape.Flat && !bends {
		return false
	}
	span := w.Duration / t.clusters.Swings()
	way := w.Velocity(c.First()).Sub(w.Pairs.SecondVelocity(c)).Scale(span)
	if c.Mutual && c.Gap+math.Abs(way.Dot(c.Normal)) <= liftShare*c.Size && !w.Pairs.IsSensitive(c.Link) {
		return true
	}
	along := math.Abs(way.Dot(formula.Perp(c.Normal)))
	if bends {
		along += float64(c.Surface.Len() * span)
	}
	return c.Gap <= min(along*along/c.Size, chordShare*c.Size)
}

// crowd counts each body's neighbours within the margin, at the start of a step or at its end.
//
// A pressed crowd shakes on its springs. In one, a pair is in contact across the whole margin if each of its bodies
// has two such neighbours, and across a spring's lift if one has.
type crowd struct {
	neighbours []int32 // by body
	pressed    bool    // some bodies overlap
}

func (c *crowd) count(w *world.World, pairs []Pair) {
	neighbours := world.Cleared(c.neighbours, w.Len())
	pressed := false
	for i := range pairs {
		p := &pairs[i]
		if a, b := p.Ends(); int(b) < len(neighbours) && p.Gap <= world.MarginShare*p.Size {
			neighbours[a]++
			neighbours[b]++
			pressed = pressed || p.Gap < -world.NearShare*p.Size
		}
	}
	c.neighbours = neighbours
	c.pressed = pressed
}

// isCrowded reports whether a pair started the step in a pressed crowd. One elsewhere in the scene does not count.
func (t *Table) isCrowded(c *world.Contact) bool {
	if !t.crowd.pressed {
		return false
	}
	body := t.w.Pairs.Movable(c.Link)
	return t.clusters.Of(body).Overlaps && t.joinsCrowd(c)
}

// joinsCrowd reports whether a crowd holds a pair in contact. It never holds one whose every touch matters.
func (t *Table) joinsCrowd(c *world.Contact) bool {
	a, b := t.w.Pairs.Movables(c.Link)
	fewer := min(t.crowd.neighbours[a], t.crowd.neighbours[b])
	more := max(t.crowd.neighbours[a], t.crowd.neighbours[b])
	surrounded := fewer >= 2 || more >= 2 && c.Gap <= liftShare*c.Size
	return surrounded && !t.clusters.IsLossless(c.Link) && !t.w.Pairs.IsSensitive(c.Link)
}
