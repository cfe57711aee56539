package solver

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// A straight flight along a barrier that is hollow or turns would run into it at once. So a body that
// slides on one makes low hops, each of which ends at the next edge or sooner.

// Hop returns the speed at which a body must leave a barrier that bends, which it has just landed on.
func (s *Solver) Hop(c *world.Contact) float64 {
	var now world.Contact
	s.World.Pairs.Measure(&now, c.Link)
	return s.supports.hop(&now, s.World.Velocity(c.First()), min(0, now.Gap))
}

// aimHops sets the targets on the barriers that bend, once the bodies have their forces.
func (s *supports) aimHops(discs []formula.Disc) {
	if !s.World.Shapes.Bends {
		return
	}
	for _, r := range s.holding {
		if s.World.Pairs.Bends(&r.Contact) {
			r.target = -s.hop(&r.Contact, discs[r.body].Velocity, r.Gap)
		}
	}
}

func (s *supports) hop(c *world.Contact, velocity vec, gap float64) float64 {
	w := s.World
	body := c.First()
	if w.Now() >= w.Edge() {
		return 0
	}
	closest := shape.Closest{Normal: c.Normal, Part: c.Part}
	leave, land := w.Barrier(c.Second()).Hop(&closest, w.Body(body).At(w.Now()), velocity, gap, w.Now(), w.Edge()-w.Now())
	s.landings[body] = max(s.landings[body], land)
	return leave
}

// Sliding returns the closing speed up to which a body only slides on along a barrier, and whether it
// is on that surface already: it has only crossed a seam.
func (s *Solver) Sliding(c *world.Contact) (speed float64, onSurface bool) {
	onSurface = s.World.HasCaptured(c.Link) && s.supports.onSurface(c)
	return s.supports.glancing(c, onSurface || s.World.Pairs.Bends(c)), onSurface
}

// glancing returns the closing speed of a hop's landing, or of a glancing approach to a smooth surface.
func (s *supports) glancing(c *world.Contact, smooth bool) (speed float64) {
	w := s.World
	if w.IsBody(c.Second()) {
		return 0
	}
	if w.IsCaptured(c.First()) && w.Shapes.Bends {
		speed = s.landings[c.First()]
	}
	if velocity := w.Velocity(c.First()); smooth { // a body that a turning barrier carries along glances on it too
		speed = max(speed, shape.GlancingAngle*max(velocity.Len(), velocity.Sub(c.Surface).Len()))
	}
	return speed
}

// onSurface reports whether a contact faces as another does that has just borne its body.
func (s *supports) onSurface(c *world.Contact) bool {
	// These are cosines. On a round part the normal turns between two looks at it.
	const flush, roughlyFlush = 1 - 1e-9, 0.99
	w := s.World
	if w.IsBody(c.Second()) {
		return false
	}
	i, _ := slices.BinarySearchFunc(s.rows, c.First(), func(r support, body int32) int { return cmp.Compare(r.body, body) })
	for ; i < len(s.rows) && s.rows[i].body == c.First() && w.Meter.Spend(1); i++ {
		r := &s.rows[i]
		if r.Link == c.Link || w.IsBody(r.Second()) || r.lastLoad.substep < w.Substep()-2 {
			continue
		}
		least := flush
		if c.Part != shape.Flat || r.lastLoad.round || w.Barrier(r.Second()).Spin != 0 {
			least = roughlyFlush
		}
		if r.lastLoad.normal.Dot(c.Normal) > least {
			return true
		}
	}
	return false
}
