package overlap

import (
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Evict moves the bodies whose centres are inside polygons or tiles out of them, unless those are passing over them.
// It asks stays about each such contact first, and leaves the body alone if that says so.
func (s *Separator) Evict(stays func(*world.Contact) bool) {
	w := s.w
	for i := int32(0); int(i) < w.Len() && w.Shapes.HasPolygons(); i++ {
		for passed := true; passed && w.IsMovable(i); {
			passed = s.evict(i, stays)
		}
	}
}

// evict takes a body out of the first figure that holds it. It reports whether that passes over the body instead.
func (s *Separator) evict(i int32, stays func(*world.Contact) bool) (passed bool) {
	w := s.w
	b := s.w.Body(i)
	filter := s.w.Filter(i)
	linkTo := func(f *shape.Figure) world.Link { return world.LinkOf(i, int32(w.Len())+f.First) }
	inside := w.Shapes.Covering(b.Origin(), w.Meter, func(f *shape.Figure) bool {
		passes := f.Drives() && s.Table.Passes(linkTo(f))
		return f.Stops(filter) && !passes
	})
	if inside == nil {
		return false
	}
	shift := w.Shapes.NearestCopy(inside, b.Origin(), 0, 0, w.Meter)
	center := b.Origin().Sub(shift)
	part := w.Shapes.Around(inside, center, b.Radius(), w.Meter)
	if part == nil {
		return false
	}
	_, closest := part.Nearest(center, b.Velocity())
	link := world.LinkOf(i, int32(w.Len())+w.Shapes.CopyOf(inside.First, shift, w.Meter))
	c := world.Contact{Link: link, Normal: closest.Normal, Gap: closest.Distance - b.Radius() - inside.Radius, Size: b.Radius()}
	if stays(&c) {
		return false
	}
	move, free := w.Shapes.WayOut(inside, b.Origin(), b.Radius(), filter, w.Meter)
	if inside.Drives() && (!free || s.Room.Holds(&c) || s.isBarred(i, move)) {
		s.Table.LetPass(c.Link)
		return true
	}
	if free {
		w.Shift(i, move.Scale(min(1, s.pace/move.Len())))
	}
	return false
}

// isBarred reports whether a body's move runs into something immovable, or ends deep in another body.
func (s *Separator) isBarred(i int32, move vec) bool {
	w := s.w
	w.Meter.Spend(work.Scan * w.Len())
	s.slider.begin(w)
	if s.slider.slide(i, move) != move {
		return true
	}
	b := w.Body(i)
	end := b.Origin().Add(move)
	for j := range int32(w.Len()) {
		if j == i || !w.IsMovable(j) || !w.Admits(i, j) {
			continue
		}
		other := w.Body(j)
		depth := b.Radius() + other.Radius() - w.Torus.Nearest(other.Origin().Sub(end)).Len()
		if room.IsDeep(depth, b.Radius()) {
			return true
		}
	}
	return false
}
