package scene

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/carom/carom/collision"
)

// StepOptions shape a simulation. Start from [NewStepOptions].
type StepOptions struct {
	Duration float64 // of one step; positive
	Steps    int

	Gravity      collision.Vec
	Damping      float64 // the rate at which velocity and spin decay
	Deceleration float64 // the speed, and rim speed, lost in a unit of time

	// An impact no faster than BounceThreshold does not bounce. Nil gives each pair 2·Duration
	// times the part of gravity that presses it together, and 0 if it loses no energy.
	BounceThreshold *float64

	// UntilRest stops the simulation once every movable solid is at rest and will stay so: supported
	// under gravity, not gathering speed, and not being moved out of an overlap.
	UntilRest bool
	// RestSpeed is the speed and rim speed up to which a body is at rest. Nil gives each body one
	// that is too slow to matter, whatever the Duration.
	RestSpeed *float64

	FrameEvery int       // if positive, keep a frame after every so many steps, and after the last
	Events     EventType // the types to list, joined with |
}

// NewStepOptions returns the options of one step without forces that lists every event.
func NewStepOptions(duration float64) StepOptions {
	return StepOptions{Duration: duration, Steps: 1, Events: Impact | Enter | Exit | Sunk}
}

// Outcome is a scene after some steps, and what happened on the way.
type Outcome struct {
	Time    float64
	Steps   int
	Stopped Stop
	Impacts int // listed in Events or not
	Bodies  []Body
	Events  []Event // in time order
	Frames  []Frame
}

// Stop is why a simulation ended.
type Stop uint8

// The reasons.
const (
	Done   Stop = iota // every step was taken
	Rest               // the scene came to rest
	Budget             // one more step would have passed the Limits; the caller can go on
)

// String returns "done", "rest" or "budget".
func (s Stop) String() string {
	switch s {
	case Rest:
		return "rest"
	case Budget:
		return "budget"
	default:
		return "done"
	}
}

// Frame is where the bodies were at the end of a step.
type Frame struct {
	Time      float64
	Positions []float64 // x and y of each body in turn
}

// RangeError means that a body's position, velocity or spin went beyond ±1e50.
type RangeError struct{ Body int }

func (e *RangeError) Error() string {
	return fmt.Sprintf("body %d went out of the range of numbers", e.Body)
}

// Step advances the scene. Bodies move in straight lines from one impact to the next, so nothing
// tunnels, and without forces the motion is exact for any duration. The exception is a pack: a dense
// cluster of over 32 bodies that loses energy or is pressed together. It costs a fixed amount for each
// contact, and may overlap a little. A step depends on nothing but the bodies: n steps in one call
// give the same bits as n calls.
//
// Step fails with a [*RangeError] or the error of ctx, and, if not even one step fits the limits,
// with [ErrWork], [ErrResults] or [ErrFrames].
func (s *Scene) Step(ctx context.Context, opts StepOptions, limits Limits) (Outcome, error) {
	stepper := steppers.Get().(*stepper)
	defer steppers.Put(stepper)
	stepper.reset(s, &opts, limits.stepMeter(ctx, len(s.Bodies)), limits.Results)
	out := Outcome{Bodies: slices.Clone(s.Bodies)}
	for out.Steps < opts.Steps && out.Stopped == Done {
		if opts.UntilRest {
			stepper.rest.Begin()
		}
		err := ErrFrames
		if opts.FrameEvery <= 0 || 2*len(s.Bodies)*(len(out.Frames)+1) <= limits.FrameNumbers {
			err = stepper.step(opts.Steps - out.Steps)
		}
		if err == nil {
			err = out.record(s, &opts, stepper)
		}
		switch {
		case err == nil:
		case out.Steps > 0 && (errors.Is(err, ErrWork) || errors.Is(err, ErrResults) || errors.Is(err, ErrFrames)):
			out.Stopped = Budget
		default:
			return Outcome{}, err
		}
	}
	if opts.FrameEvery > 0 && out.Steps%opts.FrameEvery != 0 {
		out.addFrame()
	}
	return out, nil
}
