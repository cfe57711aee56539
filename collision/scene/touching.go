package scene

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
)

// contact is a pair that touches, or nearly does, as the stepper works on it.
type contact struct {
	link
	normal vec
	gap    float64
	sort   outlook // lands while the gap is beyond the tolerance
	flat   bool    // it is with the side of a wall or of the bounds
	far    bool    // it was more than near at the start of its stretches
	silent bool    // it only continues, so it is no event
	island int32

	closing        float64 // the speed to take from it
	allowance      float64 // the speed at which it may go on closing
	restitution    float64
	softness, give float64 // see soften
	load           solver.Load
}

// closingSpeed returns how fast the two ends of a contact approach now.
func (s *stepper) closingSpeed(c *contact) float64 {
	a, b := c.ends()
	return formula.Closing(s.disc(a), s.disc(b), c.normal)
}

// contactNow returns a pair's contact as it is now, and whether it is near.
func (s *stepper) contactNow(l link) (c contact, near bool) {
	s.meter.Spend(measureCost)
	a, b := l.ends()
	m := &s.movers[a]
	if m.role == absent || s.isBody(b) && s.movers[b].role == absent {
		return c, false
	}
	var fit fit
	var distance float64
	if center := m.at(s.now); s.isBody(b) {
		n := &s.movers[b]
		fit = s.bodyFit(center, n.at(s.now), m.Radius+n.Radius)
		c.normal, distance = formula.Normal(n.at(s.now).Sub(center), n.Velocity.Sub(m.Velocity))
	} else {
		fit = s.barrierFit(center, m.Radius, s.barrier(b))
		c.normal, distance, c.flat = s.barrier(b).locate(center, m.Velocity)
	}
	c.link, c.gap = l, distance-fit.reach
	c.sort = fit.outlook(c.gap)
	first, second := s.movables(l)
	return c, c.sort != lands || c.gap <= s.nearGap(min(s.movers[first].Radius, s.movers[second].Radius))
}

func (s *stepper) withSink(l link) bool {
	_, b := l.ends()
	return s.isBody(b) && s.movers[b].role == sink
}

// touching returns all near contacts, sinks included. It may be called only between stretches.
func (s *stepper) touching() []contact {
	s.links = s.links[:0]
	for _, l := range s.closeLinks() {
		if a, b := l.ends(); !s.isBody(b) {
			s.links = append(s.links, l)
		} else if offset, reach := s.movers[b].center.Sub(s.movers[a].center), s.movers[a].girth+s.movers[b].girth; offset.Dot(offset) <= reach*reach {
			s.links = append(s.links, l)
		}
	}
	slices.Sort(s.links)
	s.contacts = s.contacts[:0]
	for _, l := range slices.Compact(s.links) {
		if c, near := s.contactNow(l); near && s.hasRoomForContacts() {
			s.contacts = append(s.contacts, c)
		}
	}
	return s.dropHiddenEnds(s.contacts, digs)
}

// hasRoomForContacts stops the work before contacts take too much memory.
func (s *stepper) hasRoomForContacts() bool {
	if len(s.contacts) > maxContacts+contactsPerBody*len(s.movers) {
		s.meter.Stop(ErrWork)
	}
	return s.meter.Err() == nil
}

func sortContacts(contacts []contact) {
	slices.SortFunc(contacts, func(c, d contact) int { return cmp.Compare(c.link, d.link) })
}

// dropHiddenEnds drops the contacts with ends of walls that lie behind a flat surface which the same
// body touches, up to the deepest sort given. An end's slanting normal would be a bump at every seam.
func (s *stepper) dropHiddenEnds(sorted []contact, deepest outlook) []contact {
	if len(s.Walls) == 0 {
		return sorted
	}
	var hidden []link
	for start, end := 0, 0; start < len(sorted); start = end {
		for end < len(sorted) && sorted[end].link>>32 == sorted[start].link>>32 {
			end++
		}
		for _, c := range sorted[start:end] {
			if _, b := c.ends(); !s.isBody(b) && !c.flat && c.sort <= deepest && s.meter.Spend(end-start) &&
				slices.ContainsFunc(sorted[start:end], func(front contact) bool { return front.flat && s.hides(&front, &c) }) {
				hidden = append(hidden, c.link)
			}
		}
	}
	return slices.DeleteFunc(sorted, func(c contact) bool {
		_, found := slices.BinarySearch(hidden, c.link)
		return found
	})
}

func (s *stepper) hides(front, end *contact) bool {
	a, b := end.ends()
	m, wall := &s.movers[a], s.barrier(b)
	fit := s.barrierFit(m.center, m.Radius, wall)
	return float64((end.gap+fit.reach)*end.normal.Dot(front.normal))-fit.reach >= front.gap-fit.tolerance
}
