package scene

import (
	"fmt"
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// InputError means that a field of a scene, of its options or of a cast has a value with no meaning.
type InputError struct {
	Field string // as in Bodies[2].Mass
	Want  string
	Got   any
}

func (e *InputError) Error() string {
	return fmt.Sprintf("scene: %s must be %s, not %v", e.Field, e.Want, e.Got)
}

// checker validates fields, and keeps the first fault that it finds.
type checker struct{ fault *InputError }

func (c *checker) fail(field, want string, got any) {
	if c.fault == nil {
		c.fault = &InputError{field, want, got}
	}
}

// The checks of numbers are small enough to be inlined, since every field of every body has one.

func (c *checker) finite(field string, x float64) {
	if x*0 != 0 { // the product is NaN for NaN and the infinities
		c.failNumber(field, "finite", x)
	}
}

func (c *checker) point(field string, v vec) {
	if v.X*0 != v.Y*0 {
		c.failPoint(field, v)
	}
}

func (c *checker) size(field string, x float64) {
	if !(x >= 0 && x <= math.MaxFloat64) {
		c.failNumber(field, "finite and at least 0", x)
	}
}

//go:noinline
func (c *checker) failNumber(field, want string, x float64) { c.fail(field, want, x) }

//go:noinline
func (c *checker) failPoint(field string, v vec) { c.fail(field, "finite", formula.Extent(v)) }

func (c *checker) optional(field string, x *float64) {
	if x != nil {
		c.size(field, *x)
	}
}

func (c *checker) positive(field string, x float64) {
	if !(x > 0 && x <= math.MaxFloat64) {
		c.fail(field, "finite and greater than 0", x)
	}
}

func (c *checker) index(field string, i, count int) {
	if i < 0 || i >= count {
		c.fail(field, fmt.Sprint("an index from 0 to below ", count), i)
	}
}

func (c *checker) material(restitution, friction float64) {
	if !(restitution >= 0 && restitution <= 1) {
		c.fail("Restitution", "from 0 to 1", restitution)
	}
	c.size("Friction", friction)
}

// each checks the items of a list, up to the first that has a fault.
func each[Item any](c *checker, list string, items []Item, check func(*Item, *checker)) {
	for i := 0; i < len(items) && c.fault == nil; i++ {
		check(&items[i], c)
		if c.fault != nil {
			c.fault.Field = fmt.Sprintf("%s[%d].%s", list, i, c.fault.Field)
		}
	}
}

func (s *Scene) check(c *checker) {
	s.checkBodies(c)
	s.checkObstacles(c)
}

func (s *Scene) checkBodies(c *checker) {
	c.optional("Tolerance", s.Tolerance)
	each(c, "Bodies", s.Bodies, func(b *Body, c *checker) {
		b.check(c)
		if b.Follows != (Leader{}) && !b.Inactive {
			s.checkLeader(b, c)
		}
	})
	each(c, "Zones", s.Zones, (*Zone).check)
	each(c, "Joints", s.Joints, func(j *Joint, c *checker) { j.check(c, s.Bodies) })
	if s.Bounds.wraps() {
		s.checkWrappedBodies(c)
	}
}

func (s *Scene) checkLeader(b *Body, c *checker) {
	leader, _ := b.Follows.Index()
	c.index("Follows", leader, len(s.Bodies))
	if c.fault == nil && (b.Kind == Solid || s.Bodies[leader].Kind != Solid) {
		c.fail("Follows", "a solid, for a sensor or a sink", leader)
	}
}

func (s *Scene) checkObstacles(c *checker) {
	each(c, "Walls", s.Walls, (*Wall).check)
	each(c, "Polygons", s.Polygons, (*Polygon).check)
	cells := 0
	each(c, "Tiles", s.Tiles, func(t *Tiles, c *checker) {
		c.point("Origin", t.Origin)
		c.positive("Size", t.Size)
		c.material(t.Restitution, t.Friction)
		cells += t.Cells()
		if cells > mostCells {
			c.fail("Rows", fmt.Sprint("at most ", mostCells, " cells in all layers"), cells)
		}
	})
	if b := s.Bounds; b != nil && c.fault == nil {
		c.point("Min", b.Min)
		c.size("Max.X − Min.X", b.Max.X-b.Min.X)
		c.size("Max.Y − Min.Y", b.Max.Y-b.Min.Y)
		c.size("CornerRadius", b.CornerRadius)
		c.material(b.Restitution, b.Friction)
		if c.fault != nil {
			c.fault.Field = "Bounds." + c.fault.Field
		}
	}
	if s.Bounds.wraps() && c.fault == nil {
		s.checkWrappedObstacles(c)
	}
}

func (b *Body) check(c *checker) {
	c.point("Center", b.Center)
	c.size("Radius", b.Radius)
	c.point("Velocity", b.Velocity)
	c.finite("Spin", b.Spin)
	if b.movable() {
		c.positive("Mass", b.Mass)
	}
	c.material(b.Restitution, b.Friction)
	if !(b.Inertia >= 0 && b.Inertia <= 1) {
		c.fail("Inertia", "from 0 to 1", b.Inertia)
	}
	c.finite("Angle", b.Angle)
	c.point("Roll", b.Roll)
	c.point("Acceleration", b.Acceleration)
	c.size("Damping", b.Damping)
	c.size("Deceleration", b.Deceleration)
	c.size("MaxSpeed", min(b.MaxSpeed, math.MaxFloat64))
	c.size("KickSpeed", b.KickSpeed)
}

func (w *Wall) check(c *checker) {
	c.point("From", w.From)
	c.point("To", w.To)
	c.size("Radius", w.Radius)
	c.finite("Bulge", w.Bulge)
	c.material(w.Restitution, w.Friction)
	c.surfaceAndMotion(&w.Surface, &w.Motion)
}

func (p *Polygon) check(c *checker) {
	for _, point := range p.Points {
		c.point("Points", point)
	}
	c.size("Radius", p.Radius)
	c.material(p.Restitution, p.Friction)
	c.surfaceAndMotion(&p.Surface, &p.Motion)
}

func (c *checker) surfaceAndMotion(s *Surface, m *Motion) {
	if *s == (Surface{}) && *m == (Motion{}) {
		return
	}
	c.size("KickSpeed", s.KickSpeed)
	c.finite("BeltSpeed", s.BeltSpeed)
	c.point("Velocity", m.Velocity)
	c.finite("Spin", m.Spin)
	if m.Pivot != nil {
		c.point("Pivot", *m.Pivot)
	}
	if m.MoveFor != nil {
		c.finite("MoveFor", *m.MoveFor)
	}
}

func (z *Zone) check(c *checker) {
	c.point("Center", z.Center)
	c.size("Radius", min(z.Radius, math.MaxFloat64))
	c.point("Acceleration", z.Acceleration)
	c.finite("Pull", z.Pull)
	c.optional("Damping", z.Damping)
	c.optional("Deceleration", z.Deceleration)
}

func (o *StepOptions) check(c *checker, bodies int) {
	c.positive("Duration", o.Duration)
	if o.Steps < AutoSteps {
		c.fail("Steps", "at least 0, or AutoSteps", o.Steps)
	}
	c.point("Gravity", o.Gravity)
	c.size("Damping", o.Damping)
	c.size("Deceleration", o.Deceleration)
	c.size("Skid", o.Skid)
	c.size("Attraction", o.Attraction)
	c.optional("BounceThreshold", o.BounceThreshold)
	c.optional("RestSpeed", o.RestSpeed)
	c.size("SeparationSpeed", min(o.SeparationSpeed, math.MaxFloat64))
	if o.Survey != nil {
		each(c, "Survey.Queries", o.Survey.Queries, func(q *Query, c *checker) { q.check(c, bodies) })
		each(c, "Survey.Casts", o.Survey.Casts, (*Cast).check)
	}
	if o.FrameBodies != nil {
		for _, i := range *o.FrameBodies {
			c.index("each of FrameBodies", i, bodies)
		}
	}
}

// checkAttracting checks the mass of an immovable body, which only attraction uses.
func (b *Body) checkAttracting(c *checker) {
	if b.fixed() && !b.Inactive {
		c.positive("Mass", b.Mass)
	}
}

func (k *Cast) check(c *checker) {
	c.point("From", k.From)
	c.point("Motion", k.Motion)
	c.size("Radius", k.Radius)
}

func (q *Query) check(c *checker, bodies int) {
	c.point("Center", q.Center)
	if q.Body != -1 {
		c.index("Body", q.Body, bodies)
	}
	c.size("Radius", min(q.Radius, math.MaxFloat64))
	c.point("Direction", q.Direction)
	c.size("HalfAngle", q.HalfAngle)
	if q.HalfAngle > 0 && q.Direction == (vec{}) {
		c.fail("Direction", "given for a cone", q.Direction)
	}
}
