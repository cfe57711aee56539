package world

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

// These are parts of the depth beyond which a pair overlaps.
const (
	liftShare    = 0.6      // a body is lifted from so deep
	pressedShare = 0.75     // a nudge may press it no deeper into another barrier
	slidingShare = 1.0 / 64 // one that presses it by less only slides along that
)

// Lift puts a body back on the surface of a barrier that it touches. An impact on one that bends is
// found a little deeper than the flight began, and many in a row would add up to an overlap.
func (p *Pairs) Lift(l Link) {
	var c Contact
	if !p.Measure(&c, l) || c.State != formula.Touching {
		return
	}
	b := &p.w.bodies[l.First()]
	fit := p.BarrierFit(b.At(p.w.now), b.Radius(), p.w.Barrier(l.Second()))
	if -c.Gap >= liftShare*fit.Graze {
		p.Nudge(l.First(), l.Second(), c.Normal.Scale(c.Gap))
	}
}

// Nudge corrects a body's place against a thing, unless that would press it into another barrier.
// However short the move, it could carry a point through a thin wall.
func (p *Pairs) Nudge(i, against int32, move vec) {
	w := p.w
	b := &w.bodies[i]
	barred := false
	w.Shapes.Sweep(b.At(w.now), move, b.padded, w.Meter, func(k int32) float64 {
		thing := int32(w.Len()) + k
		if other := w.Barrier(thing); thing != against && other.Stops(w.Filter(i)) && w.Meter.Spend(work.Sweep) {
			barred = barred || p.pressesInto(b, move, other)
		}
		return 1
	})
	if !barred {
		w.Shift(i, move)
	}
}

func (p *Pairs) pressesInto(b *Body, move vec, barrier *shape.Barrier) bool {
	center := b.At(p.w.now)
	closest := barrier.Locate(center, b.Velocity(), p.w.now)
	fit := p.BarrierFit(center, b.Radius(), barrier)
	into := move.Dot(closest.Normal)
	gap := closest.Distance - fit.Reach - into
	return !closest.Behind && into > slidingShare*fit.Graze && gap < -pressedShare*fit.Graze
}
