package neighbour

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// All returns every pair of neighbours, and some former ones. The clock must be at 0.
func (n *Lists) All() []world.Link {
	for _, i := range n.w.Redirected() {
		if !n.stale && n.all[i].excludes(n.w.Body(i).Origin()) && hasShell(n.w.Body(i)) { // it was shifted
			n.renew(i, 0)
		}
	}
	if n.stale {
		n.rebuild()
	}
	return n.links
}

// split returns in order the links that may be within the margin, and keeps the others. The clock must be at 0.
func (n *Lists) split() []world.Link {
	links, bodies := n.All(), n.w.Bodies()
	n.w.Meter.Spend(work.Scan * len(links))
	near, far, count := world.Resized(n.close, len(links)), world.Resized(n.far, len(links)), 0
	for k, l := range links {
		keep := 1
		if i, j := l.Ends(); int(j) < len(bodies) {
			a, b := &bodies[i], &bodies[j]
			if offset, reach := b.Origin().Sub(a.Origin()), a.Padded()+b.Padded(); offset.Dot(offset) > reach*reach {
				keep = 0
			}
		}
		near[count], far[k-count] = l, l
		count += keep
	}
	n.close, n.far, n.near = near, far[:len(links)-count], slices.Compact(n.sorter.Sort(near[:count], len(bodies)))
	return n.near
}

// Split returns all the links as the last search for contacts found them: in order those that it
// measured, and the others.
func (n *Lists) Split() (near, far []world.Link) { return n.near, n.far }

// Close returns the links that touch, or may meet within the step. The clock must be at 0.
func (n *Lists) Close() []world.Link {
	if n.w.Meter.Spend(work.Scan * len(n.All())); n.w.HasCurves() {
		return n.links
	}
	bodies, duration := n.w.Bodies(), n.w.Duration
	kept, count := slices.Grow(n.close[:0], len(n.links))[:len(n.links)], 0
	for _, l := range n.links {
		keep := 1 // without a branch on the outcome, which no CPU could guess
		if i, j := l.Ends(); int(j) < len(bodies) {
			a, b := &bodies[i], &bodies[j]
			if !MayMeet(b.Origin().Sub(a.Origin()), b.Velocity().Sub(a.Velocity()), a.Padded()+b.Padded(), duration) {
				keep = 0
			}
		}
		kept[count] = l
		count += keep
	}
	n.close = kept[:count]
	return n.close
}

// CloseTo returns the neighbours that a body which has just been redirected may meet in its flight.
func (n *Lists) CloseTo(i int32) []int32 {
	bodies, a, neighbours, now := n.w.Bodies(), n.w.Body(i), n.Of(i), n.w.Now()
	if n.w.Meter.Spend(work.Glance * len(neighbours)); n.w.HasCurves() {
		return neighbours
	}
	n.nearby = slices.Grow(n.nearby[:0], len(neighbours))
	kept, count := n.nearby[:len(neighbours)], 0
	for _, thing := range neighbours {
		keep := 1 // without a branch on the outcome, the CPU can fetch all the neighbours at once
		if int(thing) < len(bodies) {
			b := &bodies[thing]
			offset, velocity, reach := b.At(now).Sub(a.Origin()), b.Velocity().Sub(a.Velocity()), a.Padded()+b.Padded()
			if !MayMeet(offset, velocity, reach, n.w.Edge()-now) {
				keep = 0
			}
			if passesBy(offset, velocity, reach) {
				keep = 0
			}
		}
		kept[count] = thing
		count += keep
	}
	return kept[:count]
}

// MayMeet is false for most pairs that stay apart for a duration. The squared distance is a
// parabola in time, and so lies above its tangent.
func MayMeet(offset, velocity vec, reach, duration float64) bool {
	along := offset.Dot(velocity)
	return offset.Dot(offset)+float64(duration*(along-math.Abs(along))) <= reach*reach
}

// passesBy is true only for pairs whose paths never come within reach.
func passesBy(offset, velocity vec, reach float64) bool {
	miss := offset.Dot(formula.Perp(velocity))
	return miss*miss > (velocity.Dot(velocity)+formula.Underflow)*(reach*reach)
}

// Current returns every pair of neighbours, at any time. They are good until the next call, or Close.
func (n *Lists) Current() []world.Link {
	n.close = n.close[:0]
	for i := range int32(n.w.Len()) {
		for _, thing := range n.Of(i) {
			if thing > i {
				n.close = append(n.close, n.Link(i, thing))
			}
		}
	}
	return n.close
}
