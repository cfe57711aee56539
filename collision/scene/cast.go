package scene

import (
	"context"
	"math"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

// Cast is a ray, or a circle swept along a line. Start from [NewCast].
type Cast struct {
	From, Motion collision.Vec // it ends at From + Motion
	Radius       float64
	Mask         uint32 // the categories that it can hit; it can always hit the bounds
	Ignore       int    // the index of a body to pass through, or −1
}

// NewCast returns a ray from (x, y) to (x + dx, y + dy) that can hit anything solid.
func NewCast(x, y, dx, dy float64) Cast {
	return Cast{From: vec{X: x, Y: y}, Motion: vec{X: dx, Y: dy}, Mask: math.MaxUint32, Ignore: -1}
}

// Landing is where a cast stopped. All else is zero unless Hit.
type Landing struct {
	Hit      bool
	With     With
	B        int           // the index of what was hit
	Fraction float64       // of the motion, from 0 to 1
	Center   collision.Vec // of the cast
	Point    collision.Vec // on the target's surface
	Normal   collision.Vec // out of that surface
}

// Cast returns, for each cast, the nearest solid, wall, polygon or part of the bounds in its way, with the
// scene standing still. Of two equally near, the first in the order of pairs wins.
//
// A cast that starts overlapping something, or inside a polygon, hits it at once; one that starts touching hits only if
// it heads inward. Cast fails with an [*InputError], [ErrWork] or the error of ctx.
func (s *Scene) Cast(ctx context.Context, casts []Cast, limits Limits) ([]Landing, error) {
	var c checker
	s.check(&c)
	if each(&c, "casts", casts, (*Cast).check); c.fault != nil {
		return nil, c.fault
	}
	meter := work.NewMeter(ctx, limits.Work)
	solids := s.bodyTree(func(b *Body) bool { return b.Kind == Solid })
	var shapes shape.Set
	s.addFigures(&shapes, 0)
	shapes.Build(len(casts), s.paddedWithin)
	landings := make([]Landing, len(casts))
	for n, cast := range casts {
		probe := collision.Body{Center: cast.From, Velocity: cast.Motion, Radius: cast.Radius}
		padded, best := s.padded(cast.From, cast.Radius), &landings[n]
		solids.Sweep(cast.From, cast.Motion, padded, meter, func(i int32) float64 {
			if b := &s.Bodies[i]; int(i) != cast.Ignore && b.Category&cast.Mask != 0 && meter.Spend(work.Sweep) {
				best.consider(s.castAtBody(&probe, b.Body), WithBody, int(i))
			}
			return best.reach()
		})
		blocks := func(f *shape.Figure) bool { return f.Blocks(cast.Mask) }
		if f := s.burying(&probe, &shapes, meter, blocks); f != nil {
			with, index := nameOf(f)
			best.consider(s.landAtOnce(&probe, f, &shapes, meter), with, index)
		}
		shapes.Sweep(cast.From, cast.Motion, padded, meter, func(i int32) float64 {
			if b := shapes.Barrier(i); blocks(b.Figure) && meter.Spend(work.Sweep) {
				with, index := nameOf(b.Figure)
				best.consider(s.castAtBarrier(&probe, b, &shapes, meter), with, index)
			}
			return best.reach()
		})
		if shapes.ForgetFaces(); !meter.Spend(work.Sweep) {
			return nil, meter.Err()
		}
	}
	return landings, nil
}

// consider keeps the better of two landings.
func (l *Landing) consider(other Landing, with With, index int) {
	if other.Hit && (!l.Hit || other.Fraction < l.Fraction || other.Fraction == l.Fraction && (with < l.With || with == l.With && index < l.B)) {
		*l = other
		l.With, l.B = with, index
	}
}

// reach returns the part of the motion in which a better landing may lie.
func (l *Landing) reach() float64 {
	if l.Hit {
		return l.Fraction
	}
	return 1
}

// burying returns a polygon that a probe starts inside, or nil. A ray that starts on an edge only
// touches, unless another polygon abuts there.
func (s *Scene) burying(probe *collision.Body, shapes *shape.Set, meter *work.Meter, blocks func(*shape.Figure) bool) *shape.Figure {
	f := shapes.Enclosing(probe.Center, meter, blocks)
	if f == nil {
		return nil
	}
	part := shapes.Around(f, probe.Center, probe.Radius, meter)
	if part == nil || !meter.Spend(work.Distance*part.Size()) {
		return nil
	}
	b, closest, state := s.locate(probe, part)
	beyond := probe.Center.Sub(closest.Normal.Scale(2 * s.padded(vec{X: b.Extent()}, -closest.Distance)))
	if state != collision.Overlapping && shapes.Enclosing(beyond, meter, func(g *shape.Figure) bool { return g != f && blocks(g) }) == nil {
		return nil
	}
	return f
}

func (s *Scene) landAtOnce(probe *collision.Body, f *shape.Figure, shapes *shape.Set, meter *work.Meter) Landing {
	part := shapes.Around(f, probe.Center, s.padded(probe.Center, probe.Radius), meter)
	if part == nil {
		return Landing{}
	}
	start := s.measure(probe, part, meter)
	return Landing{Hit: true, Center: probe.Center, Point: start.PointB, Normal: start.Normal.Scale(-1)}
}

func (s *Scene) castAtBody(probe *collision.Body, target collision.Body) Landing {
	target.Velocity = vec{}
	tolerance := s.bodyTolerance(probe, &target)
	sweep := collision.TimeOfImpact(*probe, target, collision.SweepOptions{Tolerance: tolerance, Duration: 1})
	landing := Landing{Hit: sweep.Hit, Fraction: sweep.Impact.Time, Center: sweep.Impact.A.Center, Normal: sweep.Impact.Normal.Scale(-1)}
	if sweep.State == collision.Overlapping {
		landing = Landing{Hit: true, Center: probe.Center, Normal: collision.Measure(*probe, target, tolerance).Normal.Scale(-1)}
	}
	landing.Point = target.Center.Add(landing.Normal.Scale(target.Radius))
	return landing
}

func (s *Scene) castAtBarrier(probe *collision.Body, b *shape.Barrier, shapes *shape.Set, meter *work.Meter) Landing {
	fit, closest := s.barrierFit(probe, b), b.Locate(probe.Center, probe.Velocity, 0)
	if state := fit.State(closest.Distance - fit.Reach); state == formula.Overlapping && b.Acts(closest, probe.Center, probe.Velocity, 0, fit) {
		return s.landAtOnce(probe, b.Figure, shapes, meter)
	}
	// Along a slanting wall, a heading is inward or not only to within rounding.
	m, ok := b.Cast(probe.Center, probe.Velocity, fit, float64(formula.Rounding*formula.Extent(probe.Velocity)))
	if !ok || m.After > 1+formula.Rounding {
		return Landing{}
	}
	fraction, reach := min(m.After, 1), probe.Radius
	if m.State != formula.Separate {
		reach += m.Gap
	}
	center := probe.Center.Add(probe.Velocity.Scale(fraction))
	return Landing{Hit: true, Fraction: fraction, Center: center, Point: center.Add(m.Normal.Scale(reach)), Normal: m.Normal.Scale(-1)}
}
