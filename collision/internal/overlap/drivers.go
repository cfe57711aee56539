package overlap

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/world"
)

// An overlap with a driver is undone only if there is room for all of it. Otherwise the driver is passing over the
// body, and each step would throw that against its backing anew.

func (s *Separator) overlapsDriver(c *world.Contact) bool {
	return !c.Mutual && c.State == formula.Overlapping && s.w.Pairs.IsDriven(c.Link)
}

func (s *Separator) hold(l world.Link) {
	if s.held == nil {
		s.held = map[world.Link]bool{}
	}
	s.held[s.w.Pairs.Named(l)] = true
}

// findHeld finds the overlaps for which the contacts show that there is no room. If other deep ones are left, it
// notes where the bodies are, since moving them may yet run into backing.
func (s *Separator) findHeld(contacts []world.Contact) {
	s.tried = s.tried[:0]
	for i := range contacts {
		c := &contacts[i]
		if s.overlapsDriver(c) && s.Room.Holds(c) {
			s.hold(c.Link)
		} else if s.isStuck(c) {
			s.tried = append(s.tried, c.Link)
		}
	}
	s.centers = s.centers[:0]
	for i := int32(0); len(s.tried) > 0 && int(i) < s.w.Len(); i++ {
		s.centers = append(s.centers, s.w.Body(i).Origin())
	}
}

// isStuck reports whether a body is deep in a driver that is not known to be passing.
func (s *Separator) isStuck(c *world.Contact) bool {
	return s.overlapsDriver(c) && s.priority(c) != held && room.IsDeep(s.excess(c), c.Size)
}

// takeBack holds the overlaps with each driver that a separation has failed to clear, and puts the bodies back
// for another. It reports whether there were any.
func (s *Separator) takeBack(contacts []world.Contact) (failed bool) {
	w := s.w
	for i := range contacts {
		c := &contacts[i]
		if !s.isStuck(c) || !w.Meter.Spend(len(s.tried)) {
			continue
		}
		for _, l := range s.tried {
			if w.Pairs.Immovable(l) == w.Pairs.Immovable(c.Link) {
				s.Table.LetPass(l)
				failed = true
			}
		}
	}
	for i := int32(0); failed && int(i) < w.Len(); i++ {
		if w.Body(i).Origin() != s.centers[i] {
			w.Place(i, s.centers[i])
		}
	}
	return failed
}

// passLeft lets the drivers pass that separation has left deep in their bodies.
func (s *Separator) passLeft(contacts []world.Contact) {
	for i := range contacts {
		if c := &contacts[i]; s.isStuck(c) {
			s.Table.LetPass(c.Link)
		}
	}
}
