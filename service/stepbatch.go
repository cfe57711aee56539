package service

import (
	"context"
	"errors"
	"fmt"

	"github.com/carom/carom/collision/scene"
)

// StepBatchRequest holds many scenes to advance. The limits of a request hold for all of them together,
// and what is shared counts once for each scene, but for obstacles that stand still.
type StepBatchRequest struct {
	// The fields that each scene has unless it gives its own. Walls, polygons and tiles here are checked and
	// indexed once.
	Shared *PartialStepRequest `json:"shared,omitzero" validate:"-"`
	// The scenes. Each field that a scene gives replaces the shared one whole. A list and its table count as
	// one field.
	Scenes []BatchScene `json:"scenes" validate:"-"`
}

// PartialStepRequest holds the fields of a step, none of which is required.
type PartialStepRequest struct {
	Scene
	// The duration of one step. Each scene needs it, from here or from the other place.
	DT *float64 `json:"dt,omitzero" validate:"omitnil,gt=0,lte=1e50"`
	StepSettings
}

// BatchScene is what one scene of a batch has besides the shared fields.
type BatchScene struct {
	PartialStepRequest
	// Changes to single bodies of this scene, applied in order.
	Changes []Change `json:"changes,omitzero"`
}

// StepBatchAnswer holds what became of each scene.
type StepBatchAnswer struct {
	// One result for each scene, in order.
	Results []StepResult `json:"results"`
}

// StepResult is either an answer or a problem.
type StepResult struct {
	// What /v1/scene/step would answer. Each scene has an equal share of the limits, and what is left over goes
	// to the unfinished ones in order. One that is cut short has stopped at "budget".
	Answer *StepAnswer `json:"answer,omitzero"`
	// Why this scene was refused. The others are not affected.
	Problem *SceneProblem `json:"problem,omitzero"`
}

// SceneProblem is the refusal of one scene of a batch, with the fields of a request's problem.
type SceneProblem struct {
	// Always about:blank.
	Type string `json:"type"`
	// The name of the status.
	Title string `json:"title"`
	// The HTTP status that the scene alone would have got, which is 422.
	Status int `json:"status"`
	// What went wrong, and how to fix it.
	Detail string `json:"detail"`
	// The fields at fault, with pointers into the batch.
	Errors []FieldError `json:"errors"`

	pastLimit bool
}

// CutShort reports whether a limit kept any scene from its end.
func (a *StepBatchAnswer) CutShort() bool {
	return anyItem(a.Results, func(r *StepResult) bool {
		return r.Problem != nil && r.Problem.pastLimit || r.Answer != nil && r.Answer.Stopped == StopBudget
	})
}

// StepBatch is [Service.Step] for many scenes.
func (s *Service) StepBatch(ctx context.Context, r *StepBatchRequest) (*StepBatchAnswer, error) {
	return checked(s, r, func(r *StepBatchRequest, answer *StepBatchAnswer) error {
		if r.Scenes == nil {
			return refuse("/scenes", "scenes is required: it has no default")
		}
		b := stepBatch{Service: s, scenes: r.Scenes, results: make([]StepResult, len(r.Scenes))}
		override(&b.shared, r.Shared)
		if err := b.prepareShared(); err != nil {
			return within("/shared", err)
		}
		if err := b.checkTotals(); err != nil {
			return err
		}
		answer.Results = b.results
		return b.run(ctx)
	})
}

type stepBatch struct {
	*Service
	shared          PartialStepRequest
	world           scene.Scene   // of the shared fields
	walls, polygons obstacleFacts // of the shared ones
	scenes          []BatchScene
	results         []StepResult
}

func (b *stepBatch) prepareShared() error {
	if err := b.validate(&b.shared); err != nil {
		return err
	}
	alone := stepping{StepRequest: (*StepRequest)(&b.shared), limits: &b.limits, world: &b.world}
	if err := alone.prepare(); err != nil {
		return err
	}
	err := b.shared.placeObstacles(&b.world, &b.limits)
	b.walls, b.polygons = factsOf(&scene.Scene{Walls: b.world.Walls}), factsOf(&scene.Scene{Polygons: b.world.Polygons})
	return err
}

func (b *stepBatch) run(ctx context.Context) error {
	var (
		jobs   []scene.Job
		runs   []*stepping
		places []int
	)
	size := answerSize{id: b.shared.longestID()}
	for i := range b.scenes {
		run, err := b.prepareScene(&b.scenes[i], &size)
		if err == nil {
			jobs, runs, places = append(jobs, scene.Job{Scene: run.world, Options: run.options}), append(runs, run), append(places, i)
		} else if err := b.refuseScene(i, err); err != nil {
			return err
		}
	}
	inForce := size.fit(&b.limits)
	for k, result := range scene.StepAll(ctx, jobs, inForce, b.cores) {
		if result.Err != nil {
			if err := b.refuseScene(places[k], runs[k].explain(result.Err, inForce)); err != nil {
				return err
			}
			continue
		}
		b.results[places[k]].Answer = new(StepAnswer)
		if err := runs[k].report(&result.Outcome, b.results[places[k]].Answer); err != nil {
			return err
		}
	}
	return nil
}

func (b *stepBatch) prepareScene(own *BatchScene, size *answerSize) (*stepping, error) {
	if err := b.validate(own); err != nil {
		return nil, err
	}
	run := &stepping{StepRequest: own.mergedWith(&b.shared), limits: &b.limits, world: new(scene.Scene)}
	if run.DT == nil {
		return nil, refuse("/dt", "dt is required: give it here or in shared")
	}
	if err := run.applyChanges(own.Changes, &b.limits); err != nil {
		return nil, err
	}
	if err := run.prepare(); err != nil {
		return nil, err
	}
	if err := own.placeObstacles(run.world, &b.limits); err != nil {
		return nil, err
	}
	facts := factsOf(run.world)
	if own.Walls == nil && own.WallTable == nil {
		run.world.Walls, facts = b.world.Walls, facts.and(b.walls)
	}
	if own.Polygons == nil {
		run.world.Polygons, facts = b.world.Polygons, facts.and(b.polygons)
	}
	if own.Tiles == nil {
		run.world.Tiles = b.world.Tiles
	}
	if err := run.resolveIndices(); err != nil {
		return nil, err
	}
	run.sinks = facts.sinks
	size.id = max(size.id, own.longestID(), longestChangedID(own.Changes))
	size.add(run.world, &run.options, facts.moves)
	return run, nil
}

// refuseScene gives a scene its problem. Any error but a refusal is the whole request's.
func (b *stepBatch) refuseScene(i int, err error) error {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	for k := range refusal.Fields {
		place := fmt.Sprint("/scenes/", i)
		if b.scenes[i].inherits(&b.shared, refusal.Fields[k].Pointer) {
			place = "/shared"
		}
		refusal.Fields[k].Pointer = place + refusal.Fields[k].Pointer
	}
	b.results[i].Problem = &SceneProblem{
		Type: "about:blank", Title: "Unprocessable Entity", Status: 422, Detail: refusal.Error(), Errors: refusal.Fields, pastLimit: refusal.Limit != "",
	}
	return nil
}
