// Package lasting handles the contacts that outlast an instant: overlaps, rest, jams and squeezes.
package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Support records what each body stands on in the current step. It only reads the world.
type Support struct {
	w         *world.World
	field     *forces.Field
	threshold *float64
	bodies    []footing
	loads     map[world.Link]solver.Load // the contacts that bore the first half of the forces
}

type footing struct {
	creep    float64 // a closing speed that the solver left to it, and that is no impact
	grounded bool    // it stands on something immovable, perhaps through other bodies
	piled    bool    // gravity presses round surfaces together where it stands
}

// leastSlope is the cosine below which gravity counts as not pressing on a contact.
const leastSlope = 1e-6

// Reset starts a run. A nil bounce threshold gives each pair its default.
func (s *Support) Reset(w *world.World, field *forces.Field, threshold *float64) {
	s.w, s.field, s.threshold, s.loads = w, field, threshold, map[world.Link]solver.Load{}
}

// Begin starts a step.
func (s *Support) Begin() {
	s.bodies = world.Cleared(s.bodies, s.w.Len())
	clear(s.loads)
}

// Creep returns the closing speed up to which a pair has no impact.
func (s *Support) Creep(l world.Link) float64 {
	a, b := s.w.Movables(l)
	return min(s.bodies[a].creep, s.bodies[b].creep)
}

// Rests reports whether a pair bore the first half of the forces.
func (s *Support) Rests(l world.Link) bool {
	_, rests := s.loads[l]
	return rests
}

// Threshold returns the closing speed up to which a contact does not bounce.
func (s *Support) Threshold(c *world.Contact) float64 {
	var threshold float64
	if s.threshold != nil {
		threshold = *s.threshold
	} else if s.field.Pull() > 0 {
		threshold = 2 * s.w.Duration * s.pressure(c)
	}
	if first, second := s.w.Movables(c.Link); s.bodies[first].piled && s.bodies[second].piled {
		return max(threshold, s.field.Slow()) // a pile presses sideways too
	}
	return threshold
}

// pressure returns the part of gravity that presses a pair together: none unless the lower is held up.
func (s *Support) pressure(c *world.Contact) float64 {
	upper, lower := c.Ends()
	down := s.field.Along(c.Normal)
	if down < 0 {
		upper, lower = lower, upper
	}
	if !s.w.IsMovable(upper) || s.w.IsMovable(lower) && !s.bodies[lower].grounded {
		return 0
	}
	return math.Abs(down)
}

// Land notes a pair that has stopped bouncing.
func (s *Support) Land(c *world.Contact) {
	if s.pressure(c) > 0 {
		s.mark(c.Link, true, s.w.IsBody(c.Second()))
	}
}

// classify reports whether an island stands on something immovable, and whether it is a pile: one in
// which gravity presses on round surfaces. Straight flights cannot follow those exactly.
func (s *Support) classify(island []world.Contact) (grounded, piled bool) {
	if s.field.Pull() == 0 {
		return false, false
	}
	for i := range island {
		c := &island[i]
		a, b := c.Ends()
		down := s.field.Along(c.Normal) / s.field.Pull()
		grounded = grounded || down > leastSlope && !s.w.IsMovable(b) || down < -leastSlope && !s.w.IsMovable(a)
		piled = piled || !c.Flat && math.Abs(down) > leastSlope
	}
	return grounded, grounded && piled
}

// mark tells the bodies of a pair what they stand in.
func (s *Support) mark(l world.Link, grounded, piled bool) {
	first, second := s.w.Movables(l)
	for _, i := range [2]int32{first, second} {
		f := &s.bodies[i]
		f.grounded, f.piled = f.grounded || grounded, f.piled || piled
		if piled {
			s.allowCreep(i, s.w.PileMargin(s.w.Body(i).Radius())/(2*s.w.Duration))
		}
	}
}

func (s *Support) allowCreep(i int32, speed float64) {
	s.bodies[i].creep = max(s.bodies[i].creep, speed)
}

func (s *Support) isPiled(l world.Link) bool {
	first, _ := s.w.Movables(l)
	return s.bodies[first].piled
}
