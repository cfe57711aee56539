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

// Cast returns, for each cast, the nearest solid, wall or side of the bounds in its way, with the
// scene standing still. Of two equally near, the first in the order of pairs wins.
//
// A cast that starts overlapping something hits it at once; one that starts touching hits only if
// it heads inward. Cast fails with [ErrWork] or the error of ctx.
func (s *Scene) Cast(ctx context.Context, casts []Cast, limits Limits) ([]Landing, error) {
	meter, barriers := work.NewMeter(ctx, limits.Work), s.barriers()
	solids := s.bodyTree(func(b *Body) bool { return b.Kind == Solid })
	var index shape.Index
	index.Build(barriers, s.paddedBarrier)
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
		index.Sweep(cast.From, cast.Motion, padded, meter, func(i int32) float64 {
			if b := &barriers[i]; b.Blocks(cast.Mask) && meter.Spend(work.Sweep) {
				with, number := s.thing(int32(len(s.Bodies)) + i)
				best.consider(s.castAtBarrier(&probe, b), with, number)
			}
			return best.reach()
		})
		if !meter.Spend(work.Sweep) {
			return nil, meter.Err()
		}
	}
	return landings, nil
}

// consider keeps the better of two landings.
func (l *Landing) consider(other Landing, with With, index int) {
	if other.Hit && (!l.Hit || other.Fraction < l.Fraction || other.Fraction == l.Fraction && with == l.With && index < l.B) {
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

func (s *Scene) castAtBarrier(probe *collision.Body, b *shape.Barrier) Landing {
	if start := s.measure(probe, b); start.State.Colliding() {
		// Along a slanting wall, a heading is inward or not only to within rounding.
		inward := probe.Velocity.Dot(start.Normal) > float64(formula.Rounding*formula.Extent(probe.Velocity))
		return Landing{Hit: inward || start.State == collision.Overlapping, Center: probe.Center, Point: start.PointB, Normal: start.Normal.Scale(-1)}
	}
	time, normal, ok := b.Entry(probe.Center, probe.Velocity, probe.Radius+b.Radius, s.barrierTolerance(probe.Center, probe.Radius, b))
	if !ok || time > 1+formula.Rounding {
		return Landing{}
	}
	time = min(time, 1)
	center := probe.Center.Add(probe.Velocity.Scale(time))
	return Landing{Hit: true, Fraction: time, Center: center, Point: center.Add(normal.Scale(probe.Radius)), Normal: normal.Scale(-1)}
}
