package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// findPacks groups all contacts, and counts those that would cost much to follow.
func (s *Support) findPacks(contacts []world.Contact) {
	w := s.w
	for i := range contacts {
		first, second := w.Movables(contacts[i].Link)
		if !s.bodies[first].involved {
			s.single(first)
		}
		if !s.bodies[second].involved {
			s.single(second)
		}
		s.sets.Join(first, second)
	}
	if len(s.involved) <= LargestExact {
		return
	}
	for _, i := range s.involved {
		s.bodies[i].root = s.sets.Root(i)
		t, b := s.cluster(i), w.Body(i)
		if t.bodies == 0 {
			t.origin = b.Origin()
		}
		law := s.field.On(i)
		t.bodies, t.radii, t.heaviest = t.bodies+1, t.radii+b.Radius(), min(t.heaviest, b.InverseMass())
		t.centers, t.pull, t.pulls = t.centers.Add(b.Origin().Sub(t.origin)), t.pull.Add(law.Acceleration), t.pulls+law.Pull
	}
	for _, i := range s.involved {
		if t := s.cluster(i); t.bodies > LargestExact && t.pulls > 0 {
			height := -s.field.On(i).Acceleration.Dot(w.Body(i).Origin().Sub(t.origin).Sub(t.centers.Scale(1 / float64(t.bodies))))
			t.heights, t.lowest = t.heights+height, min(t.lowest, height)
			if s.bodies[i].root == i {
				t.grounded = converges(t.pull, t.pulls)
			}
		}
	}
	for i := range contacts {
		c := &contacts[i]
		first, second := w.Movables(c.Link)
		if t := s.cluster(first); t.bodies > LargestExact && (first == second && !t.grounded || !t.isPack()) && s.IsNear(c) {
			s.countLoad(t, c, first == second)
		}
	}
	for _, i := range s.involved {
		t, f := s.cluster(i), &s.bodies[i]
		if f.packed = t.isPack(); f.packed {
			s.largest = max(s.largest, int(t.bodies))
		}
		if f.packed && t.grounded {
			f.grounded, f.piled, f.heaviest = true, true, t.heaviest
			if count := float64(t.bodies); f.root == i && t.radii > 0 {
				radius := t.radii / count
				s.pressure = max(s.pressure, 2*(t.heights/count-t.lowest)/(radius*radius))
			}
		}
	}
}

// cluster is tally without the search, once a body's root has been noted.
func (s *Support) cluster(body int32) *tally { return &s.tallies[s.bodies[body].root] }

// converges reports whether accelerations, given their sum and that of their strengths, mostly cancel.
// Their bodies then stand on one another, as around a planet.
func converges(sum vec, strengths float64) bool { return 2*sum.Len() < strengths }

func (t *tally) isPack() bool {
	loads := t.losses
	if t.grounded {
		loads += t.rests
	}
	return t.bodies > LargestExact && bodiesPerLoad*loads >= t.bodies
}

// countLoad adds a contact to the tally of its cluster. Anchored says that one end is immovable.
func (s *Support) countLoad(t *tally, c *world.Contact, anchored bool) {
	overlaps, closing, slow := c.State == formula.Overlapping, s.w.Closing(c), s.slow(c.Link)
	elastic := s.Elastic(c.Link)
	if elastic {
		slow *= residue
	}
	rests := (overlaps || math.Abs(closing) <= slow) && s.isPressed(c)
	switch {
	case anchored:
		t.grounded = t.grounded || rests
	case !elastic && (overlaps || closing > s.w.Noise(c.Link)):
		t.losses++
	case rests:
		t.rests++
	}
}
