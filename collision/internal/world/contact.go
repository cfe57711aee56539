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
	Joint     int32      // in a round, one more than the number of the joint that it stands for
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
	a = p.w.Disc(c.First())
	b = p.w.Disc(c.Second())
	b.Velocity = p.SecondVelocity(c)
	return a, b
}

// Bends reports whether a contact is with a barrier that can come in the way of a body moving along it.
func (p *Pairs) Bends(c *Contact) bool {
	return !p.w.IsBody(c.Second()) && p.w.Barrier(c.Second()).Bends(c.Part)
}

// Measure sets c to a pair's contact as it is now, and reports whether that is within the margin.
func (p *Pairs) Measure(c *Contact, l Link) (within bool) {
	c.Link = l
	if p.w.IsCurved(l.First()) || p.w.IsCurved(l.Second()) {
		return p.measureCurved(c)
	} else if p.w.IsBody(l.Second()) {
		return p.measureBodies(c, &p.w.bodies[l.First()], &p.w.bodies[l.Second()])
	}
	return p.measureBarrier(c, &p.w.bodies[l.First()], p.w.Barrier(l.Second()))
}

func (p *Pairs) measureCurved(c *Contact) (within bool) {
	a := p.present(c.First())
	if !p.w.IsBody(c.Second()) {
		return p.measureBarrier(c, &a, p.w.Barrier(c.Second()))
	}
	b := p.present(c.Second())
	return p.measureBodies(c, &a, &b)
}

// present returns a copy of a body whose flight is the tangent of its curve now.
func (p *Pairs) present(i int32) Body {
	b := p.w.bodies[i]
	b.center, b.disc.Velocity = p.w.State(i, p.w.now)
	b.since = p.w.now
	return b
}

func (p *Pairs) measureBodies(c *Contact, a, b *Body) (within bool) {
	w := p.w
	from, to := a.At(w.now), b.At(w.now)
	offset := w.Torus.Nearest(to.Sub(from))
	distance, ordinary := formula.OrdinaryLen(offset)
	c.Normal = (vec{X: offset.X / distance, Y: offset.Y / distance})
	if !ordinary {
		c.Normal, distance = formula.Normal(offset, b.Velocity().Sub(a.Velocity()))
	}
	c.Part = shape.End
	c.Size = size(a, b)
	c.Mutual = a.role == Movable && b.role == Movable

	fit := formula.Fit{Reach: a.Radius() + b.Radius()}
	fit.Tolerance = w.toleranceAt(formula.LargerExtent(from, to), fit.Reach)
	fit.Graze = formula.Graze(fit.Tolerance, fit.Reach)
	return p.judge(c, fit, distance) && a.role != Absent && b.role != Absent
}

func (p *Pairs) measureBarrier(c *Contact, a *Body, b *shape.Barrier) (within bool) {
	now := p.w.now
	center := a.At(now)
	closest := b.Locate(center, a.Velocity(), now)
	fit := p.BarrierFit(center, a.Radius(), b)
	c.Normal = closest.Normal
	c.Part = closest.Part
	c.Size = a.Radius()
	c.Mutual = false
	c.Surface = b.Surface(center.Add(c.Normal.Scale(a.Radius())), c.Normal, now)
	return p.judge(c, fit, closest.Distance) && a.role != Absent && b.Acts(closest, center, a.Velocity(), now, fit)
}

func (p *Pairs) judge(c *Contact, fit formula.Fit, distance float64) (within bool) {
	c.Gap = distance - fit.Reach
	c.Tolerance = fit.Tolerance
	c.State = fit.State(c.Gap)
	return c.Gap <= fit.Tolerance+p.w.Margin(c.Size)
}

// Size returns the radius that a pair's gap is judged by.
func (p *Pairs) Size(l Link) float64 {
	if !p.w.IsBody(l.Second()) {
		return p.w.bodies[l.First()].Radius()
	}
	return size(&p.w.bodies[l.First()], &p.w.bodies[l.Second()])
}

// SmallerRadius returns the least radius of a pair's bodies that is not 0. Unlike Size, it counts an immovable one.
func (p *Pairs) SmallerRadius(l Link) float64 {
	first := p.w.bodies[l.First()].Radius()
	if !p.w.IsBody(l.Second()) {
		return first
	}
	second := p.w.bodies[l.Second()].Radius()
	if first == 0 || second == 0 {
		return max(first, second)
	}
	return min(first, second)
}

// size is the least radius of those two bodies that can be pushed. A point has none to count.
func size(a, b *Body) float64 {
	// Less one, the bits of radii keep their order, and those of 0 come last. That takes no branch.
	first, second := math.Float64bits(a.disc.Radius)<<1-1, math.Float64bits(b.disc.Radius)<<1-1
	if a.role != Movable {
		first = second
	} else if b.role != Movable && a.disc.Radius > 0 {
		second = first
	}
	return math.Float64frombits((min(first, second) + 1) >> 1)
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
			if c := &sorted[i]; c.State <= deepest && p.isHidden(c, sorted[start:end]) {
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

func (p *Pairs) isHidden(c *Contact, others []Contact) bool {
	if p.w.IsBody(c.Second()) || c.Part != shape.End || !p.w.Meter.Spend(len(others)) {
		return false
	}
	return slices.ContainsFunc(others, func(front Contact) bool { return p.Hides(&front, c) })
}

// Hides reports whether a body's contact with the end of a wall is covered by its contact with a smooth
// front: the end lies behind one that is flat, or on one that is curved.
func (p *Pairs) Hides(front, end *Contact) bool {
	if front.Part == shape.End || p.WithSink(front.Link) || p.WithSink(end.Link) {
		return false
	}
	body := &p.w.bodies[end.First()]
	wall := p.w.Barrier(end.Second())
	distance := end.Gap + body.Radius() + wall.Radius
	if front.Part == shape.Flat {
		return float64(distance*end.Normal.Dot(front.Normal))-(body.Radius()+wall.Radius) >= front.Gap-end.Tolerance
	}
	curve := p.w.Barrier(front.Second())
	closest := curve.Locate(body.At(p.w.now).Add(end.Normal.Scale(distance)), vec{}, p.w.now)
	return math.Abs(closest.Distance)+wall.Radius-curve.Radius <= end.Tolerance
}
