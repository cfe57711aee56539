package service

import (
	"context"
	"errors"

	"github.com/carom/carom/collision/scene"
)

// StepRequest holds a scene and how to advance it.
type StepRequest struct {
	Scene
	// The length of one step. Without gravity, damping and deceleration the motion is exact for any.
	DT *float64 `json:"dt" validate:"required,gt=0,lte=1e50"`
	// How many steps to take: by default 1, or with until_rest the limit. At most 100,000, unless
	// the server sets another limit.
	Steps *float64 `json:"steps,omitzero" validate:"omitnil,whole,gte=1,lte=1e15"`
	// The acceleration of every movable solid. Absent means none.
	Gravity *VectorInput `json:"gravity,omitzero"`
	// The rate at which velocity and spin decay, as in air.
	Damping float64 `json:"damping,omitzero" validate:"gte=0,lte=1e50" default:"0"`
	// The speed, and rim speed, lost in a unit of time, down to exactly 0, as on cloth or ice.
	Deceleration float64 `json:"deceleration,omitzero" validate:"gte=0,lte=1e50" default:"0"`
	// An impact no faster than this does not bounce. The default for each pair is 2·dt times the
	// part of gravity that presses it together, and 0 for a pair that loses no energy.
	BounceThreshold *float64 `json:"bounce_threshold,omitzero" validate:"omitnil,gte=0,lte=1e50"`
	// Whether to stop once every movable solid is at rest and will stay so: supported under gravity,
	// not gathering speed, and not being moved out of an overlap.
	UntilRest bool `json:"until_rest,omitzero" default:"false"`
	// The speed and rim speed up to which a body is at rest. The default is too slow to matter: a damped
	// body has 1e-4 of its radius left to go, and a decelerating one has stopped.
	RestSpeed *float64 `json:"rest_speed,omitzero" validate:"omitnil,gte=0,lte=1e50"`
	// If above 0, the answer has a frame after every so many steps, and after the last.
	FrameEvery float64 `json:"frame_every,omitzero" validate:"whole,gte=0,lte=1e15" default:"0"`
	// The events to list. Absent means all; an empty list means none, and impacts are still counted.
	EventTypes []EventType `json:"event_types,omitzero" validate:"dive,oneof=impact enter exit sink"`
}

// StepAnswer is the scene after the steps, and what happened on the way.
type StepAnswer struct {
	// The time that has passed.
	Time float64 `json:"time"`
	// The steps that were taken.
	Steps int `json:"steps"`
	// Why no more were taken.
	Stopped Stop `json:"stopped"`
	// The number of impacts, listed or not.
	Impacts int `json:"impacts"`
	// The bodies, ready to be posted for the next step. Empty if they came as a table.
	Bodies []BodyState `json:"bodies"`
	// The bodies, if they came as a table, ready to be posted for the next step. It has the request's
	// defaults and columns, then those of vx, vy and spin that the request lacked, and then inactive
	// if it lacked that and the scene has a sink.
	BodyTable *BodyTable `json:"body_table,omitzero"`
	// What happened, in time order. Ties go by round, then a, with and b.
	Events []Event `json:"events"`
	// The events, if answer_columns asked for them as a table.
	Table *Table `json:"table,omitzero"`
	// The frames that frame_every asked for.
	Frames []Frame `json:"frames"`
}

// Stop is done when every step was taken, rest when until_rest ended the run, and budget when the
// work or the room in the answer ran out. After budget, post the bodies back to go on.
type Stop string

// The reasons, as answers spell them.
const (
	StopDone   Stop = "done"
	StopRest   Stop = "rest"
	StopBudget Stop = "budget"
)

// Frame is where the bodies were at the end of a step.
type Frame struct {
	// The time from the start.
	Time float64 `json:"time"`
	// The x and y of each body in turn.
	Positions []float64 `json:"positions"`
}

// Step advances a scene.
func (s *Service) Step(ctx context.Context, r *StepRequest) (*StepAnswer, error) {
	return checked(s, r, func(r *StepRequest, answer *StepAnswer) error {
		if err := r.BodyTable.checkShared(); err != nil {
			return err
		}
		world, bodies, err := r.physical(&s.limits)
		if err != nil {
			return err
		}
		events, err := newOutput[Event](r.AnswerColumns)
		if err != nil {
			return err
		}
		opts, err := r.options(&s.limits)
		if err != nil {
			return err
		}
		limits, err := r.fitAnswer(&s.limits, &opts, bodies.length)
		if err != nil {
			return err
		}
		outcome, err := world.Step(ctx, opts, limits)
		if err != nil {
			return s.limits.explainStep(err, limits, bodies)
		}
		*answer = StepAnswer{
			Time: outcome.Time, Steps: outcome.Steps, Stopped: Stop(outcome.Stopped.String()), Impacts: outcome.Impacts, Frames: framesOf(outcome.Frames),
		}
		answer.Bodies, answer.BodyTable = r.bodiesAfter(outcome.Bodies)
		answer.Events, answer.Table, err = r.events(events, outcome.Events, &s.limits)
		return err
	})
}

func (r *StepRequest) options(limits *Limits) (scene.StepOptions, error) {
	opts := scene.NewStepOptions(*r.DT)
	if r.Steps != nil && *r.Steps > float64(limits.Steps) {
		return opts, pastLimit("/steps", "max-steps", "steps must be at most %d, not %s; go on in another request", limits.Steps, formatNumber(*r.Steps))
	}
	if r.UntilRest {
		opts.Steps = limits.Steps
	}
	overrideWhole(&opts.Steps, r.Steps)
	if r.Gravity != nil {
		opts.Gravity = r.Gravity.vec()
	}
	opts.Damping, opts.Deceleration, opts.BounceThreshold = r.Damping, r.Deceleration, r.BounceThreshold
	opts.UntilRest, opts.RestSpeed = r.UntilRest, r.RestSpeed
	opts.FrameEvery = int(min(r.FrameEvery, float64(opts.Steps)))
	if r.EventTypes != nil {
		opts.Events = 0
	}
	for _, name := range r.EventTypes {
		opts.Events |= eventTypes[name]
	}
	return opts, nil
}

// fitAnswer lowers the limits on frames and events to what the bytes of one answer can hold. A
// table counts as its list would, so that a run stops at the same step in either form.
func (r *StepRequest) fitAnswer(l *Limits, opts *scene.StepOptions, bodies int) (scene.Limits, error) {
	limits, room, longestID := l.scene(), l.AnswerBytes-stepBytes, 0
	for i := range bodies {
		size := idBytes(r.bodyID(i))
		room, longestID = room-bodyBytes-size, max(longestID, size)
	}
	for i := range r.Walls {
		longestID = max(longestID, idBytes(r.Walls[i].ID))
	}
	if room < 0 {
		return limits, l.AnswerTooLarge()
	}
	if numbers := 2 * bodies; opts.FrameEvery > 0 && numbers > 0 {
		size := frameBytes + numbers*numberBytes
		frames := min(limits.FrameNumbers/numbers, opts.Steps/opts.FrameEvery+1, room/2/size)
		limits.FrameNumbers, room = frames*numbers, room-frames*size
	}
	limits.Results = min(limits.Results, room/(eventBytes+2*longestID))
	return limits, nil
}

// explainStep says what to change when not even one step fits the limits that were in force.
func (l *Limits) explainStep(err error, inForce scene.Limits, bodies *input[Body]) error {
	if beyond, ok := errors.AsType[*scene.RangeError](err); ok {
		return bodies.locate(beyond.Body, outOfRange(""))
	}
	switch {
	case errors.Is(err, scene.ErrFrames):
		return pastLimit("/frame_every", "max-frame-numbers", "not even one frame fits in the answer; leave frame_every out")
	case errors.Is(err, scene.ErrResults) && inForce.Results < l.Results:
		return l.AnswerTooLarge()
	case errors.Is(err, scene.ErrResults):
		return l.explain(err, "/event_types", "one step alone has them, so shorten dt or list fewer event_types")
	default:
		return l.explain(err, "/dt", "one step alone needs it, so shorten dt, or send fewer bodies that overlap")
	}
}

func framesOf(frames []scene.Frame) []Frame {
	listed := make([]Frame, len(frames))
	for i, frame := range frames {
		for k, x := range frame.Positions {
			frame.Positions[k] = plain(x)
		}
		listed[i] = Frame{Time: frame.Time, Positions: frame.Positions}
	}
	return listed
}
