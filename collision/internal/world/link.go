package world

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
)

// Link is a pair of things in one word, whose order is the order in which pairs are listed. Its
// first end is a body.
type Link uint64

// LinkOf returns the link of two things in the order given.
func LinkOf(a, b int32) Link { return Link(a)<<32 | Link(b) }

// Ends returns the two things.
func (l Link) Ends() (a, b int32) { return int32(l >> 32), int32(uint32(l)) }

// First returns the first end.
func (l Link) First() int32 { return int32(l >> 32) }

// Second returns the second end.
func (l Link) Second() int32 { return int32(uint32(l)) }

// Movables returns the ends of a link that can be pushed. If only one can, it comes twice.
func (p *Pairs) Movables(l Link) (a, b int32) {
	a, b = l.Ends()
	if !p.w.IsMovable(b) {
		return a, a
	} else if !p.w.IsMovable(a) {
		return b, b
	}
	return a, b
}

// Movable returns the first end of a link that can be pushed.
func (p *Pairs) Movable(l Link) int32 {
	a, _ := p.Movables(l)
	return a
}

// Material returns the restitution and friction of a pair.
func (p *Pairs) Material(l Link) shape.Material {
	a, b := l.Ends()
	if p.w.IsBody(b) {
		return p.w.Rules.Combine(p.w.bodies[b].material, p.w.bodies[a].material)
	}
	return p.w.Rules.Combine(p.w.Barrier(b).Material, p.w.bodies[a].material)
}

// Speeds returns roughly the sum of a pair's speeds, as a scale for what is negligible.
func (p *Pairs) Speeds(l Link) float64 {
	if !p.w.IsBody(l.Second()) {
		return formula.Extent(p.w.Velocity(l.First())) + p.w.Barrier(l.Second()).Speed()
	}
	return formula.Extent(p.w.Velocity(l.First())) + formula.Extent(p.w.Velocity(l.Second()))
}

// WithSink reports whether a pair is a body and a sink.
func (p *Pairs) WithSink(l Link) bool {
	if p.w.IsBody(l.Second()) {
		return p.w.bodies[l.Second()].role == Sink
	}
	return p.w.Shapes.Triggers && p.w.Barrier(l.Second()).Trigger == shape.Sink
}

// Named returns the link that stands for all of a body's with the barriers of one figure.
func (p *Pairs) Named(l Link) Link {
	if p.w.IsBody(l.Second()) {
		return l
	}
	return LinkOf(l.First(), int32(p.w.Len())+p.w.Barrier(l.Second()).First)
}

// InPlay reports whether neither end of a link is absent.
func (p *Pairs) InPlay(l Link) bool {
	a, b := l.Ends()
	return p.w.bodies[a].role != Absent && (!p.w.IsBody(b) || p.w.bodies[b].role != Absent)
}

// LinkSorter sorts many links in linear time, and keeps its memory.
type LinkSorter struct {
	ends   []int32
	sorted []Link
}

// Sort returns a sorted copy of links among so many bodies, which is good until the next call. It
// deals them out by their first body, which leaves only short runs to sort.
func (s *LinkSorter) Sort(links []Link, bodies int) []Link {
	s.sorted = append(s.sorted[:0], links...)
	if 8*len(links) < bodies {
		slices.Sort(s.sorted)
		return s.sorted
	}
	s.ends = Cleared(s.ends, bodies+1)
	for _, l := range links {
		s.ends[l.First()+1]++
	}
	for a := range bodies {
		s.ends[a+1] += s.ends[a]
	}
	for _, l := range links {
		s.sorted[s.ends[l.First()]] = l
		s.ends[l.First()]++
	}
	var start int32
	for _, end := range s.ends {
		sortRun(s.sorted[start:end])
		start = end
	}
	return s.sorted
}

// sortRun does not branch on the links of a short run, whose order no CPU could guess.
func sortRun(run []Link) {
	const short = 6
	if len(run) > short {
		slices.Sort(run)
		return
	}
	for i := 1; i < len(run); i++ {
		for j := i; j > 0; j-- {
			run[j-1], run[j] = min(run[j-1], run[j]), max(run[j-1], run[j])
		}
	}
}
