package world

import "github.com/carom/carom/collision/internal/shape"

// A driver is something immovable that moves, or a figure whose motion has ended. In this file a contact has one end that can be pushed.

// Inward returns the normal of such a contact, turned toward the body that can be pushed.
func (p *Pairs) Inward(c *Contact) vec {
	if p.w.IsMovable(c.First()) {
		return c.Normal.Scale(-1)
	}
	return c.Normal
}

// Immovable returns the end of such a pair that cannot be pushed. A figure goes by its first barrier.
func (p *Pairs) Immovable(l Link) int32 {
	if p.w.IsMovable(l.First()) {
		return p.Named(l).Second()
	}
	return l.First()
}

// Driver returns the motion of a contact's immovable end, and its velocity where they touch. A belt is no part of either.
func (p *Pairs) Driver(c *Contact) (motion shape.Motion, velocity vec) {
	w := p.w
	switch a, b := c.Ends(); {
	case c.Joint != 0:
		velocity = w.Joints.AnchorVelocity(&w.Joints.All[c.Joint-1])
	case !w.IsMovable(a):
		velocity = w.Velocity(a)
	case w.IsBody(b):
		velocity = w.Velocity(b)
	default:
		motion = w.Barrier(b).Motion
		if motion.Spin == 0 {
			return motion, motion.Velocity
		}
		center, _ := w.State(a, w.now)
		_, shift := w.Barrier(b).Original(center)
		motion.Pivot = motion.Pivot.Add(shift)
		return motion, motion.At(center.Add(c.Normal.Scale(w.bodies[a].Radius())), w.now)
	}
	return shape.Motion{Velocity: velocity}, velocity
}

// Advance returns the speed at which a contact's immovable end moves toward the other. Without one it is 0.
func (p *Pairs) Advance(c *Contact) float64 {
	if c.Mutual {
		return 0
	}
	_, velocity := p.Driver(c)
	return velocity.Dot(p.Inward(c))
}

// IsDriven reports whether a pair is a movable body and a driver.
func (p *Pairs) IsDriven(l Link) bool {
	w := p.w
	switch a, b := l.Ends(); {
	case !w.IsBody(b):
		return w.Barrier(b).Drives()
	case !w.IsMovable(a):
		return w.Velocity(a) != vec{}
	default:
		return !w.IsMovable(b) && w.Velocity(b) != vec{}
	}
}
