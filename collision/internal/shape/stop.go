package shape

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
)

// A figure whose motion ends within the step has a second, fixed form at its last pose, which stands in for it from
// then on. So a stop changes no state, and whoever asks for a barrier as of a time need not know of stops.

// stillShare of its coordinates is the travel that rounding may leave to a figure at its stop. Such a figure must
// not strike what lies on it. It is well under clearanceShare, so that this travel takes no core past a point.
const stillShare = clearanceShare / 4

// StopTime returns when the figure comes to stand still, or +Inf if that is not within the step.
func (f *Figure) StopTime() float64 {
	if f.stopped == nil {
		return math.Inf(1)
	}
	return f.stop
}

// BarrierAsOf returns the barrier with a number, or its fixed form if it has stopped by a time.
func (s *Set) BarrierAsOf(k int32, time float64) *Barrier {
	b := s.Barrier(k)
	if s.Stops && b.stopped != nil && time >= b.stop {
		if b.image != nil {
			return b.image.fixed
		}
		return &b.stopped.barriers[k-b.First]
	}
	return b
}

// addStop gives a moving figure its fixed form, if it stops within the step. Speed bounds that of its motion.
func (s *Set) addStop(f *Figure, speed float64) {
	if f.MoveFor == 0 || f.MoveFor > s.duration {
		return
	}
	if speed*f.MoveFor > stillShare*f.Extent() {
		f.stop = f.MoveFor
	}
	f.stopped = f.fixedAt(f.Pose(f.stop))
	s.Stops = true
}

// fixedAt returns a copy that stands still at a pose. It keeps the figure's extents and bound on speed, so that
// a pair has the same tolerances all through the step.
func (f *Figure) fixedAt(pose Pose) *Figure {
	fixed := new(*f)
	fixed.Motion = Motion{}
	fixed.Ended = true
	fixed.ring = slices.Clone(f.ring)
	for i, point := range f.ring {
		fixed.ring[i] = pose.Carry(point)
	}
	fixed.barriers = slices.Clone(f.barriers)
	for i := range fixed.barriers {
		b := &fixed.barriers[i]
		b.Figure = fixed
		b.line = formula.NewSegment(pose.Carry(b.line.From), pose.Carry(b.line.To))
		b.line.Extent = f.barriers[i].line.Extent
		b.facing = pose.turn.Apply(b.facing)
		if b.arc != nil {
			b.arc = new(b.arc.Moved(pose.Carry, pose.turn))
		}
	}
	return fixed
}

// Rest returns what is left of a flight at a time.
func (f *Flight) Rest(time float64) Flight {
	elapsed := time - f.Start
	path := formula.Path{From: f.At(elapsed), Velocity: f.VelocityAt(elapsed), Acceleration: f.Acceleration}
	return Flight{Path: path, Start: time, Until: f.Until}
}
