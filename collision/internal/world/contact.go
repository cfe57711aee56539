package world

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

// Contact is a pair that touches, or nearly does.
type Contact struct {
	Link
	Normal    vec // from the first end toward the second
	Surface   vec // the velocity of a barrier where they touch
	Gap       float64
	Tolerance float64
	Size      float64 // the least radius among its movable ends
	State     formula.State
	Part      shape.Part // of a barrier; a body is round, as an End is
	FromAfar  bool       // it was more than near when its flights began
}

// SortContacts puts contacts in the order of their links.
func SortContacts(contacts []Contact) {
	slices.SortFunc(contacts, func(c, d Contact) int { return cmp.Compare(c.Link, d.Link) })
}

// Closing returns how fast the two ends of a contact approach.
func (w *World) Closing(c *Contact) float64 {
	return w.Velocity(c.First()).Sub(w.SecondVelocity(c)).Dot(c.Normal)
}

// SecondVelocity returns that of a contact's second end: a body, or the surface of a barrier.
func (w *World) SecondVelocity(c *Contact) vec {
	if w.IsBody(c.Second()) {
		return w.bodies[c.Second()].disc.Velocity
	}
	return c.Surface
}

// Discs returns what an impulse reads of the two ends of a contact.
func (w *World) Discs(c *Contact) (a, b formula.Disc) {
	a, b = w.Disc(c.First()), w.Disc(c.Second())
	b.Velocity = w.SecondVelocity(c)
	return a, b
}

// Bends reports whether a contact is with a barrier that can come in the way of a body moving along it.
func (w *World) Bends(c *Contact) bool {
	return !w.IsBody(c.Second()) && w.Barrier(c.Second()).Bends(c.Part)
}

// MayTouch is false for most pairs that are beyond the margin, and for none that is within it.
func (w *World) MayTouch(l Link) bool {
	if !w.IsBody(l.Second()) {
		return true
	}
	a, b := &w.bodies[l.First()], &w.bodies[l.Second()]
	offset, reach := b.At(w.now).Sub(a.At(w.now)), a.padded+b.padded
	return offset.Dot(offset) <= reach*reach
}

// WithinMargin reports whether a pair is in play, and close enough to be a contact.
func (w *World) WithinMargin(l Link) bool {
	var c Contact
	return w.MayTouch(l) && w.Measure(&c, l)
}

// Measure sets c to a pair's contact as it is now, and reports whether that is within the margin.
func (w *World) Measure(c *Contact, l Link) (within bool) {
	var fit formula.Fit
	var distance float64
	a := &w.bodies[l.First()]
	if center := a.At(w.now); w.IsBody(l.Second()) {
		b := &w.bodies[l.Second()]
		other := b.At(w.now)
		fit, within = w.BodyFit(center, other, a.Radius()+b.Radius()), b.role != Absent
		c.Normal, distance = formula.Normal(other.Sub(center), b.Velocity().Sub(a.Velocity()))
		c.Part, c.Size = shape.End, a.Radius()
		if a.role != Movable || b.role == Movable && b.Radius() < c.Size {
			c.Size = b.Radius()
		}
	} else {
		barrier := w.Barrier(l.Second())
		spot := barrier.Locate(center, a.Velocity(), w.now)
		fit, c.Normal, distance, c.Part, c.Size = w.BarrierFit(center, a.Radius(), barrier), spot.Normal, spot.Distance, spot.Part, a.Radius()
		within = barrier.Acts(&spot, fit.State(distance-fit.Reach))
		c.Surface = barrier.Surface(center.Add(c.Normal.Scale(a.Radius())), c.Normal, w.now)
	}
	c.Link, c.Gap, c.Tolerance, c.FromAfar = l, distance-fit.Reach, fit.Tolerance, false
	c.State = fit.State(c.Gap)
	return within && a.role != Absent && c.Gap <= fit.Tolerance+w.margin(c.Size)
}

// SmallerRadius returns the least radius among the movable ends of a link.
func (w *World) SmallerRadius(l Link) float64 {
	first, second := w.Movables(l)
	return min(w.bodies[first].Radius(), w.bodies[second].Radius())
}

// A step may keep so many contacts in memory, and a few more for each body.
const maxContacts, contactsPerBody = 200_000, 4

// HasRoomForContacts stops the work before contacts take too much memory.
func (w *World) HasRoomForContacts(count int) bool {
	if count > maxContacts+contactsPerBody*len(w.bodies) {
		w.Meter.Stop(work.ErrExhausted)
	}
	return w.Meter.Err() == nil
}

// DropHiddenEnds drops the contacts with ends of walls that lie behind a flat surface which the same
// body touches, up to the deepest state given. An end's slanting normal would be a bump at every seam.
func (w *World) DropHiddenEnds(sorted []Contact, deepest formula.State) []Contact {
	var hidden []Link
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end].First() == sorted[start].First() {
			end++
		}
		for i := start; i < end; i++ {
			if c := &sorted[i]; !w.IsBody(c.Second()) && c.Part == shape.End && c.State <= deepest && w.Meter.Spend(end-start) &&
				slices.ContainsFunc(sorted[start:end], func(front Contact) bool { return front.Part == shape.Flat && w.hides(&front, c) }) {
				hidden = append(hidden, c.Link)
			}
		}
	}
	if len(hidden) == 0 {
		return sorted
	}
	return slices.DeleteFunc(sorted, func(c Contact) bool {
		_, found := slices.BinarySearch(hidden, c.Link)
		return found
	})
}

func (w *World) hides(front, end *Contact) bool {
	b := &w.bodies[end.First()]
	fit := w.BarrierFit(b.center, b.Radius(), w.Barrier(end.Second()))
	return Hides(front.Normal, front.Gap, end.Normal, end.Gap, fit.Reach, fit.Tolerance)
}

// Hides reports whether the end of a wall, which a body would touch at reach, lies behind a flat front.
func Hides(frontNormal vec, frontGap float64, endNormal vec, endGap, reach, tolerance float64) bool {
	return float64((endGap+reach)*endNormal.Dot(frontNormal))-reach >= frontGap-tolerance
}
