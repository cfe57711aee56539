package room

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Scope is how far a search for contacts goes from its first bodies.
type Scope struct {
	Bodies  int     // the most to reach through contacts
	Joints  int     // the most to follow
	Passing bool    // it takes the drivers that are passing, too
	Pressed float64 // if positive, the depth beyond a resting one that a spring must have to count
	Gap     float64 // the widest of a contact, as a part of its radius; no more than the world's margin
}

// restingShare of its radius is the depth that a spring may have in a pile at rest.
const restingShare = 0.005

func (s *Scope) takes(c *world.Contact) bool {
	if c.Mutual && s.Pressed > 0 {
		return -c.Gap > s.Pressed+float64(restingShare*c.Size)
	}
	return c.Gap <= c.Tolerance+float64(s.Gap*c.Size)
}

// search is the memory of Gather.
type search struct {
	reached    []int32 // bodies
	places     []int32 // by body: its place in reached, if it is there
	neighbours []int32
	contacts   []world.Contact
	joints     []world.Contact
}

func (s *search) begin(w *world.World) {
	s.reached, s.contacts, s.joints = s.reached[:0], s.contacts[:0], s.joints[:0]
	s.places = world.Resized(s.places, w.Len())
}

func (s *search) has(body int32) bool {
	place := int(s.places[body])
	return place < len(s.reached) && s.reached[place] == body
}

func (s *search) reach(w *world.World, thing int32) {
	if w.IsMovable(thing) && !s.has(thing) {
		s.places[thing] = int32(len(s.reached))
		s.reached = append(s.reached, thing)
	}
}

// Gather returns in order the contacts, and then the taut rigid joints, that a load can reach from some bodies.
// Both are good until the next call.
func (t *Test) Gather(bodies []int32, scope Scope) (contacts, joints []world.Contact) {
	w, s := t.w, &t.search
	s.begin(w)
	for _, i := range bodies {
		s.reach(w, i)
	}
	for at := 0; at < len(s.reached) && w.Pairs.HasRoomForContacts(len(s.contacts)); at++ {
		t.gatherContacts(at, scope)
		t.gatherJoints(at, scope)
	}
	world.SortContacts(s.contacts)
	return w.Pairs.DropHiddenEnds(s.contacts, formula.Touching), s.joints
}

// isDone reports whether a thing is a body that came before a place in the search.
func (s *search) isDone(w *world.World, thing int32, at int) bool {
	return w.IsMovable(thing) && s.has(thing) && int(s.places[thing]) < at
}

func (t *Test) gatherContacts(at int, scope Scope) {
	w, s := t.w, &t.search
	body := s.reached[at]
	s.neighbours = append(s.neighbours[:0], t.neighbours.Of(body)...)
	slices.Sort(s.neighbours) // their order differs from call to call
	w.Meter.Spend(work.Measure * len(s.neighbours))
	first := len(s.contacts)
	for _, thing := range s.neighbours {
		l := t.neighbours.Link(body, thing)
		outOfScope := w.IsMovable(thing) && !s.has(thing) && len(s.reached) >= scope.Bodies
		if outOfScope || s.isDone(w, thing, at) {
			continue
		}
		if w.Pairs.WithSink(l) || !scope.Passing && t.table.Passes(l) {
			continue
		}
		var c world.Contact
		if w.Pairs.Measure(&c, l) && scope.takes(&c) {
			s.contacts = append(s.contacts, c)
			s.reach(w, thing)
		}
	}
	s.contacts = s.contacts[:first+len(w.Pairs.DropGrazed(s.contacts[first:]))]
}

func (t *Test) gatherJoints(at int, scope Scope) {
	w, s := t.w, &t.search
	body := s.reached[at]
	for _, n := range w.Joints.Of(body) {
		if len(s.joints) >= scope.Joints || !w.Meter.Spend(work.Measure) {
			return
		}
		c, taut := w.Joints.AsContact(n)
		other := c.First() + c.Second() - body
		if taut && !s.isDone(w, other, at) {
			s.joints = append(s.joints, c)
			s.reach(w, other)
		}
	}
}
