package world

import (
	"cmp"
	"math"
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
	Size      float64 // the radius that its gap is judged by
	State     formula.State
	Part      shape.Part // of a barrier; a body is round, as an End is
	Mutual    bool       // both ends can be pushed
	Made      bool       // it counts as in contact already, and so has no event
}

// SortContacts puts contacts in the order of their links.
func SortContacts(contacts []Contact) {
	slices.SortFunc(contacts, func(c, d Contact) int { return cmp.Compare(c.Link, d.Link) })
}

// Closing returns how fast the two ends of a contact approach.
func (p *Pairs) Closing(c *Contact) float64 {
	return p.w.Velocity(c.First()).Sub(p.SecondVelocity(c)).Dot(c.Normal)
}

// SecondVelocity returns that of a contact's second end: a body, or the surface of a barrier.
func (p *Pairs) SecondVelocity(c *Contact) vec {
	if p.w.IsBody(c.Second()) {
		return p.w.bodies[c.Second()].disc.Velocity
	}
	return c.Surface
}

// Discs returns what an impulse reads of the two ends of a contact.
func (p *Pairs) Discs(c *Contact) (a, b formula.Disc) {
	a, b = p.w.Disc(c.First()), p.w.Disc(c.Second())
	b.Velocity = p.SecondVelocity(c)
	return a, b
}

// Bends reports whether a contact is with a barrier that can come in the way of a body moving along it.
func (p *Pairs) Bends(c *Contact) bool {
	return !p.w.IsBody(c.Second()) && p.w.Barrier(c.Second()).Bends(c.Part)
}

// Measure sets c to a pair's contact as it is now, and reports whether that is within the margin.
func (p *Pairs) Measure(c *Contact, l Link) (within bool) {
	w, a := p.w, &p.w.bodies[l.First()]
	var fit formula.Fit
	var distance float64
	if center := a.At(w.now); w.IsBody(l.Second()) {
		b := &w.bodies[l.Second()]
		other := b.At(w.now)
		fit, within = p.BodyFit(center, other, a.Radius()+b.Radius()), b.role != Absent
		c.Normal, distance = formula.Normal(other.Sub(center), b.Velocity().Sub(a.Velocity()))
		c.Part, c.Size, c.Mutual = shape.End, size(a, b), a.role == Movable && b.role == Movable
	} else {
		barrier := w.Barrier(l.Second())
		closest := barrier.Locate(center, a.Velocity(), w.now)
		fit, c.Normal, distance, c.Part, c.Size = p.BarrierFit(center, a.Radius(), barrier), closest.Normal, closest.Distance, closest.Part, a.Radius()
		within, c.Mutual = barrier.Acts(&closest, fit), false
		c.Surface = barrier.Surface(center.Add(c.Normal.Scale(a.Radius())), c.Normal, w.now)
	}
	c.Link, c.Gap, c.Tolerance = l, distance-fit.Reach, fit.Tolerance
	c.State = fit.State(c.Gap)
	return within && a.role != Absent && c.Gap <= fit.Tolerance+w.Margin(c.Size)
}

// Size returns the radius that a pair's gap is judged by.
func (p *Pairs) Size(l Link) float64 {
	if !p.w.IsBody(l.Second()) {
		return p.w.bodies[l.First()].Radius()
	}
	return size(&p.w.bodies[l.First()], &p.w.bodies[l.Second()])
}

// size is the least radius of those two bodies that can be pushed. A point has none to count.
func size(a, b *Body) float64 {
	if a.role != Movable || a.Radius() == 0 || b.role == Movable && b.Radius() > 0 && b.Radius() < a.Radius() {
		return b.Radius()
	}
	return a.Radius()
}

// A step may keep so many contacts in memory, and a few more for each body.
const maxContacts, contactsPerBody = 200_000, 4

// HasRoomForContacts stops the work before contacts take too much memory.
func (p *Pairs) HasRoomForContacts(count int) bool {
	if count > maxContacts+contactsPerBody*len(p.w.bodies) {
		p.w.Meter.Stop(work.ErrExhausted)
	}
	return p.w.Meter.Err() == nil
}

// DropHiddenEnds drops the contacts with ends of walls that are hidden by a surface which the same
// body touches, up to the deepest state given. An end's slanting normal would be a bump at every seam.
func (p *Pairs) DropHiddenEnds(sorted []Contact, deepest formula.State) []Contact {
	var hidden []Link
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end].First() == sorted[start].First() {
			end++
		}
		for i := start; i < end; i++ {
			if c := &sorted[i]; !p.w.IsBody(c.Second()) && c.Part == shape.End && c.State <= deepest && p.w.Meter.Spend(end-start) &&
				slices.ContainsFunc(sorted[start:end], func(front Contact) bool { return p.Hides(&front, c) }) {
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

// Hides reports whether a body's contact with the end of a wall is covered by its contact with a smooth
// front: the end lies behind one that is flat, or on one that is curved.
func (p *Pairs) Hides(front, end *Contact) bool {
	if front.Part == shape.End {
		return false
	}
	body, wall := &p.w.bodies[end.First()], p.w.Barrier(end.Second())
	distance := end.Gap + body.Radius() + wall.Radius
	if front.Part == shape.Flat {
		return float64(distance*end.Normal.Dot(front.Normal))-(body.Radius()+wall.Radius) >= front.Gap-end.Tolerance
	}
	curve := p.w.Barrier(front.Second())
	closest := curve.Locate(body.At(p.w.now).Add(end.Normal.Scale(distance)), vec{}, p.w.now)
	return math.Abs(closest.Distance)+wall.Radius-curve.Radius <= end.Tolerance
}
