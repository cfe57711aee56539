package solver

import (
	"slices"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// watch sorts the pairs of the captured bodies into springs and supports, and keeps an eye on the rest.
// Two captured bodies get a spring once they are within the margin. Only that test may decide, since which
// pairs are neighbours differs from call to call.
type watch struct {
	Parts
	bodies   *bodies
	springs  *springs
	supports *supports

	inner []innerPair  // of two captured bodies
	outer []world.Link // of a captured body and a free one, or a sink
	near  []world.Link // the inner ones that were found within the margin at the last edge
	rows  []contact.Row
}

// innerPair is two bodies, with distances beyond which they surely do not touch, and are not within the margin.
type innerPair struct {
	world.Link
	touching, near float64
}

func (p *watch) begin() {
	p.inner, p.outer, p.near = p.inner[:0], p.outer[:0], p.near[:0]
	p.Neighbours.TakeFresh(0)
	if len(p.World.Captured()) > 0 {
		p.sortNeighbours()
	}
}

// sortNeighbours takes in all the pairs at the start of a step.
func (p *watch) sortNeighbours() {
	near, far := p.Neighbours.Split()
	p.World.Meter.Spend(work.Scan*len(near) + work.Compare*len(far))
	p.rows = p.rows[:0]
	row, end := p.Table.Filled()
	for _, l := range near { // the table's rows are among these, in the same order
		isContact := row < end && p.Table.At(row).Link == l
		if isContact && p.springs.takes(p.Table.At(row)) {
			p.rows = append(p.rows, row)
		} else {
			p.add(l)
		}
		if isContact {
			row++
		}
	}
	for _, l := range far {
		p.add(l)
	}
	p.springs.add(p.rows)
}

// add gives a pair without a spring to the supports, or watches it.
func (p *watch) add(l world.Link) {
	w := p.World
	first, second := w.Pairs.Movables(l)
	captured, alsoCaptured := w.IsCaptured(first), w.IsCaptured(second)
	switch {
	case !captured && !alsoCaptured:
	case captured != alsoCaptured || first == second && w.Pairs.WithSink(l):
		p.outer = append(p.outer, l)
	case first == second:
		p.supports.add(l, first)
	default:
		// A body's padding is its margin and more than its tolerance, which grows a little as it travels.
		const slack = 1 + 0x1p-20
		a, b := w.Body(first), w.Body(second)
		touching := float64(slack * (a.Padded() + b.Padded() - w.Margin(a.Radius()) - w.Margin(b.Radius())))
		p.inner = append(p.inner, innerPair{l, touching, touching + w.Margin(w.Pairs.Size(l))})
	}
}

// takeFresh takes in the pairs that have become neighbours.
func (p *watch) takeFresh() {
	links, complete := p.Neighbours.TakeFresh(len(p.inner) + len(p.outer))
	if !complete {
		p.inner, p.outer = p.inner[:0], p.outer[:0]
		links = p.Neighbours.Current()
	}
	p.World.Meter.Spend(work.Compare * len(links))
	for _, l := range links {
		if p.Table.Spring(l) == contact.NoSpring {
			p.add(l)
		}
	}
}

// update takes in the new neighbours and bodies, and makes the new springs.
func (p *watch) update() {
	w := p.World
	p.takeFresh()
	p.join(p.bodies.joined)
	if w.Now() == w.Duration { // the events at the end need every pair
		p.appendSuspects(nil)
	}
	if len(p.near) == 0 {
		return
	}
	slices.Sort(p.near)
	p.rows = p.rows[:0]
	for _, l := range slices.Compact(p.near) {
		if p.Table.Spring(l) != contact.NoSpring || !w.Meter.Spend(work.Measure) || !w.Pairs.InPlay(l) {
			continue
		}
		if row := p.Table.Measure(l); p.springs.takes(p.Table.At(row)) {
			p.rows = append(p.rows, row)
		}
	}
	p.near = p.near[:0]
	p.springs.add(p.rows)
}

// join takes in the neighbours of the bodies that have just been captured.
func (p *watch) join(joined []int32) {
	if len(joined) == 0 {
		return
	}
	w := p.World
	w.Meter.Spend(work.Scan * len(p.outer))
	p.outer = slices.DeleteFunc(p.outer, func(l world.Link) bool { return w.IsCaptured(l.First()) && w.IsCaptured(l.Second()) })
	for _, i := range joined {
		w.Meter.Spend(work.Measure * len(p.Neighbours.Of(i)))
		for _, thing := range p.Neighbours.Of(i) {
			if l := p.Neighbours.Link(i, thing); w.IsCaptured(thing) && p.isNear(l) {
				p.near = append(p.near, l)
			} else {
				p.add(l)
			}
		}
	}
}

// captureNear captures the free bodies that end the step in a cluster with captured ones. Their flights are over,
// but the next step may count them as in contact, and so this one must report their landing.
func (p *watch) captureNear() {
	w := p.World
	capture := func(l world.Link) {
		free, other := l.Ends()
		if w.IsCaptured(free) {
			free, other = other, free
		}
		if !w.IsMovable(free) || w.IsCaptured(free) || !w.IsMovable(other) || !w.IsCaptured(other) {
			return
		}
		if w.Meter.Spend(work.Measure) && p.isNear(l) {
			p.Field.Capture(free)
		}
	}
	p.takeFresh()
	for _, l := range p.outer {
		capture(l)
	}
	for k := p.bodies.known; k < len(w.Captured()); k++ { // the list grows
		i := w.Captured()[k]
		for _, thing := range p.Neighbours.Of(i) {
			capture(p.Neighbours.Link(i, thing))
		}
	}
}

// appendSuspects appends the pairs that may meet in the substep, and notes those that are within the margin.
func (p *watch) appendSuspects(suspects []world.Link) []world.Link {
	w := p.World
	w.Meter.Spend(work.Glance * (len(p.inner) + 2*len(p.outer)))
	centers, discs := p.bodies.centers, p.bodies.discs
	span := w.Span()
	for i := range slices.Backward(p.inner) {
		pair := &p.inner[i]
		a, b := pair.Ends()
		offset := centers[b].Sub(centers[a])
		velocity := discs[b].Velocity.Sub(discs[a].Velocity)
		if w.Torus.Wraps() {
			offset = neighbour.Foremost(&w.Torus, offset, velocity, pair.near, span)
		}
		if !neighbour.MayMeet(offset, velocity, pair.near, span) {
			continue
		}
		if neighbour.MayMeet(offset, velocity, pair.touching, span) {
			suspects = append(suspects, pair.Link)
		}
		if offset.Dot(offset) <= pair.near*pair.near && p.isNear(pair.Link) {
			p.near = append(p.near, pair.Link)
			last := len(p.inner) - 1
			*pair = p.inner[last]
			p.inner = p.inner[:last]
		}
	}
	for _, l := range p.outer {
		if p.Neighbours.MayMeetBy(l, w.Edge()) {
			suspects = append(suspects, l)
		}
	}
	return suspects
}

func (p *watch) isNear(l world.Link) bool {
	var c world.Contact
	pairs := &p.World.Pairs
	return !pairs.WithSink(l) && !pairs.IsSensitive(l) && pairs.Measure(&c, l)
}
