package solver

import (
	"slices"

	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// pairs watches the neighbours that have no spring, and gives them one once they are within the margin.
// Which pairs are neighbours differs from call to call, so only that test decides.
type pairs struct {
	Parts
	watched  []world.Link
	near     []world.Link // those that were found within the margin at the last edge
	contacts []world.Contact
	longest  int // at which watched has too many former neighbours
}

func (p *pairs) begin(springs *springs, supports *supports) {
	p.watched, p.near = p.watched[:0], p.near[:0]
	p.Neighbours.Prepare()
	p.sort(p.Neighbours.All(), springs, supports)
	p.longest = 2*len(p.watched) + 64
}

// sort gives each link to the supports or the watch, unless it has a spring.
func (p *pairs) sort(links []world.Link, springs *springs, supports *supports) {
	w := p.World
	w.Meter.Spend(work.Compare * len(links))
	for _, l := range links {
		if a, b := w.Pairs.Movables(l); a == b && !w.Pairs.WithSink(l) {
			supports.add(l, a)
		} else if _, found := springs.find(l); !found {
			p.watched = append(p.watched, l)
		}
	}
}

// update takes in the new neighbours, and makes the new springs.
func (p *pairs) update(springs *springs, supports *supports) {
	fresh, complete := p.Neighbours.TakeFresh()
	if complete && len(p.watched) < p.longest {
		p.sort(fresh, springs, supports)
	} else {
		p.watched = p.watched[:0]
		p.sort(p.Neighbours.Current(), springs, supports)
		p.longest = 2*len(p.watched) + 64
	}
	w := p.World
	if w.Now() == w.Duration { // the events at the end need every pair
		p.scan(nil)
	}
	slices.Sort(p.near)
	p.contacts = p.contacts[:0]
	for _, l := range slices.Compact(p.near) {
		var c world.Contact
		if _, found := springs.find(l); !found && w.Meter.Spend(work.Measure) && w.Pairs.InPlay(l) {
			w.Pairs.Measure(&c, l)
			p.contacts = append(p.contacts, c)
		}
	}
	if p.near = p.near[:0]; len(p.contacts) > 0 {
		springs.add(p.contacts, func(c *world.Contact) bool { return p.Log.Lasts(c.Link) })
	}
}

// scan notes the pairs that are within the margin, and appends to suspects any that may meet in the substep.
func (p *pairs) scan(suspects *[]world.Link) {
	w, kept := p.World, p.watched[:0]
	w.Meter.Spend(work.Glance * len(p.watched))
	for _, l := range p.watched {
		a, b := w.Body(l.First()), w.Body(l.Second())
		offset, reach := b.At(w.Now()).Sub(a.At(w.Now())), a.Padded()+b.Padded()
		if neighbour.MayMeet(offset, b.Velocity().Sub(a.Velocity()), reach, w.Span()) {
			if suspects != nil {
				*suspects = append(*suspects, l)
			}
			if offset.Dot(offset) <= reach*reach && p.isNear(l) {
				p.near = append(p.near, l)
				continue
			}
		}
		kept = append(kept, l)
	}
	p.watched = kept
}

func (p *pairs) isNear(l world.Link) bool {
	var c world.Contact
	return !p.World.Pairs.WithSink(l) && !p.World.Pairs.IsSensitive(l) && p.World.Pairs.Measure(&c, l)
}
