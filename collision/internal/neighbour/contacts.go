package neighbour

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// Contacts is the narrow phase: it finds the neighbours that touch, or nearly do.
type Contacts struct {
	links  []world.Link
	sorter world.LinkSorter
	found  []world.Contact
}

// Find returns the contacts in order, those with sinks included. They are good until the next call.
// The clock must be at 0.
func (c *Contacts) Find(n *Lists) []world.Contact {
	w := n.w
	c.links, c.found = c.links[:0], c.found[:0]
	for _, l := range n.Close() {
		if i, j := l.Ends(); !w.IsBody(j) || padsMeet(w.Body(i), w.Body(j)) {
			c.links = append(c.links, l)
		}
	}
	for _, l := range slices.Compact(c.sorter.Sort(c.links, w.Len())) {
		if contact, near := w.Measure(l); near && w.HasRoomForContacts(len(c.found)) {
			c.found = append(c.found, contact)
		}
	}
	return w.DropHiddenEnds(c.found, formula.Overlapping)
}

// Solid is Find without the contacts with sinks.
func (c *Contacts) Solid(n *Lists) []world.Contact {
	return slices.DeleteFunc(c.Find(n), func(c world.Contact) bool { return n.w.WithSink(c.Link) })
}

func padsMeet(a, b *world.Body) bool {
	offset, reach := b.Origin().Sub(a.Origin()), a.Padded()+b.Padded()
	return offset.Dot(offset) <= reach*reach
}
