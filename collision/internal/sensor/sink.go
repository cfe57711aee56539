package sensor

import (
	"slices"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// Sink takes out of play each body that has a contact with a sink for which caught is true. It returns the
// contacts that are left among solids.
func Sink(w *world.World, log *eventlog.Log, contacts []world.Contact, caught func(*world.Contact) bool) []world.Contact {
	sinks := false
	for i := range contacts {
		c := &contacts[i]
		if c.Mutual || !w.Pairs.WithSink(c.Link) {
			continue
		}
		sinks = true
		if w.Pairs.InPlay(c.Link) && caught(c) { // another sink may have it already
			w.Remove(c.First())
			log.Sunk(c.Link)
		}
	}
	if !sinks {
		return contacts
	}
	return slices.DeleteFunc(contacts, func(c world.Contact) bool { return w.Pairs.WithSink(c.Link) || !w.Pairs.InPlay(c.Link) })
}

// SinkInside takes out of play the bodies whose centres are inside polygons that are sinks.
func SinkInside(w *world.World, log *eventlog.Log) {
	for i := int32(0); int(i) < w.Len() && w.Shapes.Triggers; i++ {
		if !w.IsMovable(i) {
			continue
		}
		isSink := func(f *shape.Figure) bool { return f.Trigger == shape.Sink && f.Meets(w.Filter(i)) }
		if f := w.Shapes.Covering(w.Body(i).Origin(), w.Meter, isSink); f != nil {
			w.Remove(i)
			log.Sunk(world.LinkOf(i, int32(w.Len())+f.First))
		}
	}
}
