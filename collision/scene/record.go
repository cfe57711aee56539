package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/world"
)

// maxMagnitude is the range of numbers within which no product overflows.
const maxMagnitude = 1e50

// record adds a whole step to the outcome, or fails and leaves it as it was.
func (o *Outcome) record(scene *Scene, opts *StepOptions, s *stepper) error {
	bodies := s.world.Bodies()
	for i := range bodies {
		if !inRange(&bodies[i]) {
			return &RangeError{Body: i}
		}
	}
	for i := range bodies {
		from, to := &bodies[i], &o.Bodies[i]
		to.Center, to.Velocity, to.Spin, to.Inactive = from.Origin(), from.Velocity(), from.Spin(), from.Role() == world.Absent
	}
	start := o.Time
	o.Steps++
	o.Time = float64(float64(o.Steps) * opts.Duration)
	o.Impacts += s.log.Impacts()
	entries := s.log.Sorted()
	o.Events = slices.Grow(o.Events, len(entries))
	for _, e := range entries {
		o.Events = append(o.Events, Event{
			Type: EventType(e.Kind), Time: min(start+e.Time, o.Time), Pair: scene.pair(e.Link), Normal: e.Normal, Point: e.Point, Impulse: e.Impulse,
		})
	}
	if opts.FrameEvery > 0 && o.Steps%opts.FrameEvery == 0 {
		o.addFrame()
	}
	if opts.UntilRest && s.rest.Reached() {
		o.Stopped = Rest
	}
	return nil
}

// inRange is false for NaN too.
func inRange(b *world.Body) bool {
	center, velocity := b.Origin(), b.Velocity()
	return math.Abs(center.X) <= maxMagnitude && math.Abs(center.Y) <= maxMagnitude &&
		math.Abs(velocity.X) <= maxMagnitude && math.Abs(velocity.Y) <= maxMagnitude && math.Abs(b.Spin()) <= maxMagnitude
}

func (o *Outcome) addFrame() {
	positions := make([]float64, 0, 2*len(o.Bodies))
	for i := range o.Bodies {
		positions = append(positions, o.Bodies[i].Center.X, o.Bodies[i].Center.Y)
	}
	o.Frames = append(o.Frames, Frame{Time: o.Time, Positions: positions})
}
