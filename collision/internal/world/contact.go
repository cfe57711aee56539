package world

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// Contact is a pair that touches, or nearly does.
type Contact struct {
	Link
	Normal   vec // from the first end toward the second
	Gap      float64
	State    formula.State
	Flat     bool // it is with a flat part of a barrier
	FromAfar bool // it was more than near when its flights began
}

// SortContacts puts contacts in the order of their links.
func SortContacts(contacts []Contact) {
	slices.SortFunc(contacts, func(c, d Contact) int { return cmp.Compare(c.Link, d.Link) })
}

// Closing returns how fast the two ends of a contact approach.
func (w *World) Closing(c *Contact) float64 {
	return w.Velocity(c.First()).Sub(w.Velocity(c.Second())).Dot(c.Normal)
}

// Measure returns a pair's contact as it is now, and whether it is near.
func (w *World) Measure(l Link) (c Contact, near bool) {
	w.Meter.Spend(work.Measure)
	if !w.InPlay(l) {
		return c, false
	}
	var fit formula.Fit
	var distance float64
	a, b := &w.bodies[l.First()], l.Second()
	if center := a.At(w.now); w.IsBody(b) {
		other := &w.bodies[b]
		fit = w.BodyFit(center, other.At(w.now), a.Radius()+other.Radius())
		c.Normal, distance = formula.Normal(other.At(w.now).Sub(center), other.Velocity().Sub(a.Velocity()))
	} else {
		fit = w.BarrierFit(center, a.Radius(), w.Barrier(b))
		c.Normal, distance, c.Flat = w.Barrier(b).Locate(center, a.Velocity())
	}
	c.Link, c.Gap = l, distance-fit.Reach
	c.State = fit.State(c.Gap)
	return c, c.State != formula.Separate || c.Gap <= w.NearGap(w.SmallerRadius(l))
}

// SmallerRadius returns the least radius among the movable ends of a link.
func (w *World) SmallerRadius(l Link) float64 {
	first, second := w.Movables(l)
	return min(w.bodies[first].Radius(), w.bodies[second].Radius())
}

// A step may keep so many contacts in memory, and a few more for each body.
const maxContacts, contactsPerBody = 200_000, 3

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
			if c := &sorted[i]; !w.IsBody(c.Second()) && !c.Flat && c.State <= deepest && w.Meter.Spend(end-start) &&
				slices.ContainsFunc(sorted[start:end], func(front Contact) bool { return front.Flat && w.hides(&front, c) }) {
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
	return float64((end.Gap+fit.Reach)*end.Normal.Dot(front.Normal))-fit.Reach >= front.Gap-fit.Tolerance
}
