package scene

import (
	"context"
	"errors"
	"slices"

	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

// run is a scene on its way through some steps. One that a limit has cut short can go on.
type run struct {
	recorder
	used         Limits // by its last advance
	figuresStale bool   // the stepper's figures are not where the scene has them
}

func newRun(s *Scene, opts *StepOptions) *run { return &run{recorder: recorder{opts: opts, scene: *s}} }

// check readies a run, unless it has a fault. Its obstacles may have been checked before.
func (r *run) check(obstaclesChecked bool) error {
	var c checker
	if r.scene.checkBodies(&c); !obstaclesChecked {
		r.scene.checkObstacles(&c)
	}
	if r.opts.check(&c, len(r.scene.Bodies)); c.fault != nil {
		return c.fault
	}
	r.begin()
	return nil
}

// advance takes as many of the steps that are left as fit the limits, and returns the outcome so far.
// The limit on work is for this call, and the others are for the whole run. If placed, the stepper has
// the scene's figures already.
func (r *run) advance(ctx context.Context, s *stepper, placed bool, limits Limits) (Outcome, error) {
	weight := workWeight(len(r.Bodies))
	meter := work.NewMeter(ctx, int64(float64(min(limits.Work, 1<<62))/weight))
	err := r.takeSteps(s, placed, meter, limits)
	r.used = Limits{Work: int64(float64(meter.Spent()) * weight), Results: len(r.Events), FrameNumbers: len(r.Frames) * r.frameNumbers()}
	out := r.Outcome
	if err != nil && (r.Steps == 0 || !isPastLimit(err)) {
		return Outcome{}, err
	} else if err != nil {
		out.Stopped = Budget
	}
	if r.opts.FrameEvery > 0 && r.Steps%r.opts.FrameEvery != 0 {
		out.Frames = append(slices.Clip(out.Frames), r.frame())
		r.used.FrameNumbers += r.frameNumbers()
	}
	if err := r.survey(ctx, &out, &s.world.Shapes, limits); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

func isPastLimit(err error) bool {
	return errors.Is(err, ErrWork) || errors.Is(err, ErrResults) || errors.Is(err, ErrFrames)
}

func (r *run) takeSteps(s *stepper, placed bool, meter *work.Meter, limits Limits) error {
	place := func() bool {
		if meter.Spend(r.scene.buildingWork()) {
			s.placeFigures(&r.scene, r.opts.Duration, len(r.Bodies))
		}
		return meter.Err() == nil
	}
	if r.figuresStale = !placed; !placed && !place() {
		return meter.Err()
	}
	r.figuresStale = s.world.Shapes.Moves
	s.reset(&r.scene, r.opts, meter, limits.Results-len(r.Events))
	for first, total := r.Steps, r.opts.steps(); r.Steps < total && r.Stopped == Done; {
		if r.opts.FrameEvery > 0 && r.frameNumbers()*(len(r.Frames)+1) > limits.FrameNumbers {
			return ErrFrames
		}
		if r.Steps > first && s.world.Shapes.Moves && !place() {
			return meter.Err()
		}
		if r.opts.UntilRest {
			s.rest.Begin()
		}
		if err := s.step(&r.scene, total-r.Steps); err != nil {
			return err
		}
		if err := r.record(s); err != nil {
			return err
		}
	}
	return nil
}

// survey adds to an outcome what was asked about its final state. That has a limit on work of its own.
func (r *run) survey(ctx context.Context, out *Outcome, shapes *shape.Set, limits Limits) (err error) {
	if !r.opts.WithContacts {
		return nil
	}
	meter := work.NewMeter(ctx, limits.Work)
	defer func() { r.used.Work += meter.Spent() }()
	if r.figuresStale {
		if !meter.Spend(r.scene.buildingWork()) {
			return meter.Err()
		}
		shapes = new(shape.Set)
		r.scene.addFigures(shapes, 0)
	}
	out.Contacts, err = r.scene.contacts(shapes, meter, limits.Results, r.opts.EventMask, r.resting)
	r.used.Results = max(r.used.Results, len(out.Contacts))
	return err
}
