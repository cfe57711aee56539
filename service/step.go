package service

import (
	"context"
	"errors"
	"fmt"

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
	// The force fields, such as wind, sand and planets. There may be at most 100,000, unless the server
	// sets another limit.
	Zones []Zone `json:"zones,omitzero"`
	// The run ends after the first step with an event of a listed type in which either member's category
	// is in this mask of 32 bits. It cannot be given with an empty event_types.
	StopMask *float64 `json:"stop_mask,omitzero" validate:"omitnil,whole,gte=0,lte=4294967295"`
	// If true, the answer also has the contacts at the end.
	WithContacts bool `json:"with_contacts,omitzero" default:"false"`
	// The overlaps that a step starts with are undone no faster than this, as the pair's relative speed.
	// By default they are undone at once.
	SeparationSpeed *float64 `json:"separation_speed,omitzero" validate:"omitnil,gt=0,lte=1e50"`
	// Frames hold the bodies with these indices, in this order. Absent means all.
	FrameBodies []float64 `json:"frame_bodies,omitzero" validate:"dive,whole,gte=0,lte=1e15"`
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
	// if it lacked that and the scene has a sink or a fragile body.
	BodyTable *BodyTable `json:"body_table,omitzero"`
	// What happened, in time order. Ties go by round, then a, with and b.
	Events []Event `json:"events"`
	// The events, if answer_columns asked for them as a table.
	Table *Table `json:"table,omitzero"`
	// The frames that frame_every asked for.
	Frames []Frame `json:"frames"`
	// All the walls where they ended, ready to be posted for the next step. It is present if any wall or
	// polygon moves.
	Walls []Wall `json:"walls,omitzero"`
	// All the polygons where they ended, ready to be posted for the next step. It is present if any wall
	// or polygon moves.
	Polygons []Polygon `json:"polygons,omitzero"`
	// The contacts at the end, if with_contacts asked for them. They are those that /v1/scene/contacts
	// would give, and also the pairs that rest on each other across a pile's margin, as touching.
	Contacts []SceneContact `json:"contacts,omitzero"`
}

// Stop is done when every step was taken, rest when until_rest ended the run, event when stop_mask
// did, and budget when the work or the room in the answer ran out. After budget, post the bodies back
// to go on, with the walls and polygons if the answer has them.
type Stop string

// The reasons, as answers spell them.
const (
	StopDone   Stop = "done"
	StopRest   Stop = "rest"
	StopBudget Stop = "budget"
	StopEvent  Stop = "event"
)

// Step advances a scene.
func (s *Service) Step(ctx context.Context, r *StepRequest) (*StepAnswer, error) {
	return checked(s, r, func(r *StepRequest, answer *StepAnswer) error {
		if err := r.BodyTable.checkShared(); err != nil {
			return err
		}
		world := borrowScene()
		defer returnScene(world)
		bodies, err := r.physical(world, &s.limits)
		if err != nil {
			return err
		}
		if world.Zones, err = r.zones(); err != nil {
			return err
		}
		events, err := newOutput[Event](r.AnswerColumns)
		if err != nil {
			return err
		}
		opts, err := r.options(&s.limits, bodies.length)
		if err != nil {
			return err
		}
		limits, err := r.fitAnswer(&s.limits, &opts, bodies, world)
		if err != nil {
			return err
		}
		outcome, err := world.Step(ctx, opts, limits)
		if err != nil {
			return s.limits.explainStep(err, limits, bodies, r.WithContacts)
		}
		*answer = StepAnswer{
			Time: outcome.Time, Steps: outcome.Steps, Stopped: Stop(outcome.Stopped.String()), Impacts: outcome.Impacts, Frames: framesOf(outcome.Frames),
		}
		answer.Bodies, answer.BodyTable = r.bodiesAfter(outcome.Bodies)
		answer.Walls, answer.Polygons = r.obstaclesAfter(&outcome)
		if r.WithContacts {
			answer.Contacts = make([]SceneContact, len(outcome.Contacts))
			for i := range answer.Contacts {
				answer.Contacts[i] = r.contact(&outcome.Contacts[i])
			}
		}
		answer.Events, answer.Table, err = r.events(events, outcome.Events, &s.limits)
		return err
	})
}

func (r *StepRequest) options(limits *Limits, bodies int) (scene.StepOptions, error) {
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
	if r.StopMask != nil && opts.Events == 0 {
		return opts, refuse("/stop_mask", "stop_mask waits for an event of a listed type, but event_types is empty; list a type, or leave one of the two out")
	}
	overrideWhole(&opts.StopMask, r.StopMask)
	override(&opts.SeparationSpeed, r.SeparationSpeed)
	opts.WithContacts = r.WithContacts
	var err error
	opts.FrameBodies, err = r.frameBodies(bodies)
	return opts, err
}

// explainStep says what to change when not even one step fits the limits that were in force.
func (l *Limits) explainStep(err error, inForce scene.Limits, bodies *input[Body], withContacts bool) error {
	if beyond, ok := errors.AsType[*scene.RangeError](err); ok {
		return explainRange(beyond, bodies)
	}
	switch {
	case errors.Is(err, scene.ErrFrames):
		return pastLimit("/frame_every", "max-frame-numbers", "not even one frame fits in the answer; leave frame_every out")
	case errors.Is(err, scene.ErrResults) && inForce.Results < l.Results:
		return l.AnswerTooLarge()
	case errors.Is(err, scene.ErrResults) && withContacts:
		return l.explain(err, "/with_contacts", "they are the contacts or one step's events, so leave with_contacts out, or shorten dt")
	case errors.Is(err, scene.ErrResults):
		return l.explain(err, "/event_types", "one step alone has them, so shorten dt or list fewer event_types")
	default:
		return l.explain(err, "/dt", "one step alone needs it, so shorten dt, or send fewer bodies that overlap")
	}
}

func explainRange(beyond *scene.RangeError, bodies *input[Body]) error {
	if beyond.With == scene.WithBody {
		return bodies.locate(beyond.Body, outOfRange(""))
	}
	return refuse(fmt.Sprintf("/%vs/%d", beyond.With, beyond.Body), "the %v would end beyond ±1e50; use larger units or a shorter time", beyond.With)
}
