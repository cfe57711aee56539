package shape

import (
	"math"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// Barrier is one simple part of a figure: a segment, an arc, or a side or corner of the bounds.
type Barrier struct {
	*Figure
	core core

	line   formula.Segment // its ends; for a side, one point of its edge
	facing vec             // a side's normal, or the unit vector out of a segment's front
	arc    *formula.Arc    // nil if it is straight
	image  *image          // nil unless it stands for copies of another
	search uint32          // the number of the last search that found it
}

// core is the geometry of a kind of barrier without its thickness, as it stands at time 0. The kinds hold no
// state, so that the many barriers of a tile map take no allocation.
type core interface {
	locate(b *Barrier, point, velocity vec) Closest
	// entry returns when a moving point first is within reach and approaching, on a path deeper than
	// graze. With sided, an entry from behind a one-way wall or a polygon's edge does not count.
	entry(b *Barrier, point, velocity vec, reach, graze float64, sided bool) (time float64, normal vec, ok bool)
	// turns returns the times before a limit at which a path's distance, within reach, may stop falling or rising.
	turns(b *Barrier, path formula.Path, reach, limit float64) turns
	// box returns the box of all that lies within reach.
	box(b *Barrier, reach float64) broadphase.Box
	// farthest returns no less than the distance from a point to the farthest part.
	farthest(b *Barrier, point vec) float64
}

// Closest is the part of a barrier's core that is nearest to a point.
type Closest struct {
	Normal   vec // from the point toward the core
	Distance float64
	Part     Part
	Behind   bool // the point is on a side from which the barrier does not collide
}

// Part is how a barrier is curved at a closest point.
type Part uint8

// The parts.
const (
	End Part = iota // round, as a body is
	Flat
	Dome   // the convex side of an arc
	Hollow // the concave side
)

func (b *Barrier) locate(point, velocity vec) Closest { return b.core.locate(b, point, velocity) }

func (b *Barrier) entry(point, velocity vec, reach, graze float64, sided bool) (time float64, normal vec, ok bool) {
	return b.core.entry(b, point, velocity, reach, graze, sided)
}

// Extent returns the largest coordinate used to compute a distance from the barrier, which sets its rounding error.
func (b *Barrier) Extent() float64 { return b.line.Extent }

// Locate returns the part of the barrier that is closest to a point at a time. Outside the bounds the distance is negative.
func (b *Barrier) Locate(point, velocity vec, time float64) Closest {
	if b.image != nil {
		b, point = b.image.unwrap(point)
	}
	if !b.Moves() {
		return b.locate(point, velocity)
	}
	pose := b.Pose(time)
	closest := b.locate(pose.Trace(point), pose.turn.Undo(velocity.Sub(b.At(point, time))))
	closest.Normal = pose.turn.Apply(closest.Normal)
	return closest
}

// CurveRadius returns the radius of curvature of the surface, at an End or on a Dome.
func (b *Barrier) CurveRadius(part Part) float64 {
	if part == Dome {
		return b.Radius + b.arc.Radius
	}
	return b.Radius
}

// IsConvex reports whether the barrier stays beyond the tangent at any closest point, as it travels.
func (b *Barrier) IsConvex() bool { return b.arc == nil && b.Spin == 0 }

// Surface returns the velocity of the surface at a point of contact, whose normal is given.
func (b *Barrier) Surface(point, normal vec, time float64) vec {
	if b.speed == 0 {
		return vec{}
	}
	return b.surface(point, normal, time)
}

func (b *Barrier) surface(point, normal vec, time float64) vec {
	if b.image != nil {
		b, point = b.image.unwrap(point)
	}
	velocity := b.At(point, time)
	if b.Belt == 0 {
		return velocity
	}
	pose := b.Pose(time)
	along := b.line.To.Sub(b.line.From)
	tangent := formula.Perp(normal)
	if b.arc != nil {
		along = formula.Perp(pose.Trace(point).Sub(b.arc.Center)).Scale(b.arc.Sense)
	}
	if pose.turn.Apply(along).Dot(tangent) < 0 {
		return velocity.Sub(tangent.Scale(b.Belt))
	}
	return velocity.Add(tangent.Scale(b.Belt))
}

// Flight is the path of a body's centre from one change of its velocity to the next.
type Flight struct {
	formula.Path
	Start, Until float64 // the times at which it begins, and after which it is of no interest
}

// Meeting is the start of an impact.
type Meeting struct {
	After  float64 // the time since the start of the flight
	Normal vec
	State  formula.State // Separate unless the flight began in this contact
	Gap    float64       // at the start of the flight
}

// Meet returns the first impact of a flight. A touching body that closes no faster than noise has none.
// A flight may pass many copies of a barrier, so the caller must choose one with [Barrier.Original].
func (b *Barrier) Meet(f *Flight, fit formula.Fit, noise float64, meter *work.Meter) (m Meeting, ok bool) {
	if b.Spin != 0 {
		return b.meetTurning(f, fit, noise, meter)
	}
	from, velocity := f.From.Sub(b.Velocity.Scale(f.Start)), f.Velocity.Sub(b.Velocity)
	if f.Acceleration == (vec{}) {
		return b.meet(from, velocity, f.Until-f.Start, fit, noise)
	}
	meter.Spend(work.Curve)
	return b.meetCurved(formula.Path{From: from, Velocity: velocity, Acceleration: f.Acceleration}, f.Until-f.Start, fit, noise)
}

// Cast is Meet for a ray or a swept circle, with the barrier standing still. One that starts touching and
// heads inward hits, however shallow its path.
func (b *Barrier) Cast(from, motion vec, fit formula.Fit, noise float64) (m Meeting, ok bool) {
	if b.image != nil {
		b, from = b.image.unwrap(from)
	}
	closest := b.locate(from, motion)
	gap := closest.Distance - fit.Reach
	state := fit.State(gap)
	inContact := state != formula.Separate && b.acts(closest, from, motion, fit)
	if inContact && motion.Dot(closest.Normal) > noise {
		return Meeting{Normal: closest.Normal, State: state, Gap: gap}, true
	}
	fit.Graze = formula.Graze(fit.Tolerance, fit.Reach)
	return b.meet(from, motion, math.Inf(1), fit, noise)
}

// meet is Meet for a straight path, in the frame of a barrier that does not turn. It may miss an impact after a duration.
func (b *Barrier) meet(point, velocity vec, duration float64, fit formula.Fit, noise float64) (m Meeting, ok bool) {
	closest := b.locate(point, velocity)
	m.Normal = closest.Normal
	m.Gap = closest.Distance - fit.Reach
	closing := velocity.Dot(closest.Normal)
	state := fit.State(m.Gap)
	inContact := state != formula.Separate && b.acts(closest, point, velocity, fit)
	pressesIn := inContact && closing > noise
	outOfReach := m.Gap-float64(2*fit.Tolerance) > closing*duration // a straight barrier lies beyond its tangent
	switch {
	case b.isOnCore(&closest, fit):
		return m, false
	case b.arc == nil && (closing <= 0 || outOfReach || state != formula.Separate && !pressesIn):
		return m, false
	case pressesIn && (state == formula.Overlapping || closest.Part == Hollow):
		m.State = state
		return m, true
	}
	graze := fit.Graze
	if inContact && b.arc != nil {
		graze = allowedDepth(&closest, fit)
	}
	after, normal, enters := b.entry(point, velocity, fit.Reach, graze, true)
	if inContact && (b.arc == nil || after == 0) {
		m.State = state
		return m, enters && closing > noise
	}
	m.After = after
	m.Normal = normal
	if enters && (state == formula.Overlapping || b.oneWay) {
		point = point.Add(velocity.Scale(after))
		there := b.locate(point, velocity)
		if state == formula.Overlapping && fit.State(there.Distance-fit.Reach) == formula.Overlapping {
			m.State = formula.Overlapping
			enters = b.acts(there, point, velocity, fit)
		} else {
			enters = !b.nextLetsThrough(there, point, velocity, fit)
		}
	}
	return m, enters
}

// isOnCore reports whether a centre is stuck on the core of a wall, and so on neither side of it.
func (b *Barrier) isOnCore(closest *Closest, fit formula.Fit) bool {
	return closest.Distance == 0 && b.Sort == Wall && fit.Reach > 0
}

// Clip returns the fraction of a position correction that a body may make. Its centre stops well short of
// the barrier's core, and its rim stops at the front of a one-way wall.
func (b *Barrier) Clip(center, velocity, move vec, fit formula.Fit) (part float64) {
	if b.image != nil {
		b, center = b.image.unwrap(center)
	}
	if b.oneWay {
		noise := fit.Graze / 8 // a move that closes by less than this only slides along the wall
		if m, hits := b.meet(center, move, 1, fit, noise); hits && m.After <= 1 {
			return m.After
		}
		return 1
	}
	if b.Sort == Bounds {
		return 1
	}
	closest := b.locate(center, velocity)
	at, _, crosses := b.entry(center, move, b.clearance(center)/2, 0, true)
	if crosses && at <= 1 && (b.arc != nil || move.Dot(closest.Normal) > 0) {
		return at / 2
	}
	return 1
}

// Deflect returns a position correction without the part that would press a body into the front of a one-way
// wall, where it would fall through, or take its centre out of the bounds.
func (b *Barrier) Deflect(center, move vec, fit formula.Fit) vec {
	if b.image != nil {
		b, center = b.image.unwrap(center)
	}
	if b.Sort == Bounds {
		return b.confine(center, move)
	}
	if !b.oneWay {
		return move
	}
	m, hits := b.meet(center, move, 1, fit, 0)
	if !hits || m.After > 1 {
		return move
	}
	return move.Sub(m.Normal.Scale(move.Dot(m.Normal) * (1 - m.After)))
}
