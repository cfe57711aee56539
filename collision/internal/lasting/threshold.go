package lasting

import (
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// Threshold returns the closing speed up to which a contact does not bounce.
func (s *Support) Threshold(c *world.Contact) float64 {
	var threshold float64
	if s.threshold != nil {
		threshold = *s.threshold
	}
	if s.field.Strongest() == 0 || s.Elastic(c.Link) {
		return threshold
	}
	if first, second := s.w.Movables(c.Link); s.bodies[first].piled && s.bodies[second].piled {
		return max(threshold, s.slow(c.Link)) // a pile presses sideways too
	}
	if s.threshold != nil {
		return threshold
	}
	return 2 * s.w.Duration * s.press(c)
}

// Elastic reports whether a pair loses no energy, to each other or to drag.
func (s *Support) Elastic(l world.Link) bool {
	material := s.w.Material(l)
	return material.Restitution == 1 && material.Friction == 0 && (s.threshold == nil || *s.threshold == 0) &&
		!s.field.On(l.First()).Drags() && !s.field.On(l.Second()).Drags()
}

// press returns the acceleration that presses a pair together: none for two in free fall.
func (s *Support) press(c *world.Contact) float64 {
	a, b := c.Ends()
	forward, backward := s.field.On(a).Acceleration.Dot(c.Normal), -s.field.On(b).Acceleration.Dot(c.Normal)
	press := max(0, forward+backward)
	if s.w.IsBody(b) && s.bodies[b].grounded {
		press = max(press, forward)
	}
	if s.bodies[a].grounded {
		press = max(press, backward)
	}
	return press
}

// land notes a pair that has stopped bouncing.
func (s *Support) land(c *world.Contact) {
	first, second := s.w.Movables(c.Link)
	if s.press(c) > 0 && (first == second || s.bodies[first].grounded || s.bodies[second].grounded) {
		for _, i := range [2]int32{first, second} {
			f := s.involve(i)
			f.grounded, f.piled = true, f.piled || s.w.IsBody(c.Second())
		}
	}
}

// slow returns the default bounce threshold that a pair would have on level ground.
func (s *Support) slow(l world.Link) float64 {
	return float64(2 * s.w.Duration * max(s.field.On(l.First()).Pull, s.field.On(l.Second()).Pull))
}

// drag returns roughly the most that drag can do to a pair's closing speed in one step.
func (s *Support) drag(l world.Link) float64 {
	speeds := s.w.Speeds(l)
	return float64(2 * (s.field.On(l.First()).Drag(speeds) + s.field.On(l.Second()).Drag(speeds)))
}

// noise returns the closing speed that rounding in the last step may have left to a resting pair. On a
// barrier that bends, it is that of a glancing approach.
func (s *Support) noise(c *world.Contact) float64 {
	noise := s.w.Noise(c.Link) + float64(forceNoise*(s.slow(c.Link)+s.drag(c.Link)))
	if s.w.Bends(c) {
		return noise + float64(shape.GlancingAngle*s.w.Speeds(c.Link))
	}
	return noise
}
