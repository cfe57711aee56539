package scene_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// jobs returns scenes of which most share their obstacles.
func (s source) jobs() (jobs []scene.Job) {
	shared, opts := s.gameWorld()
	if s.oneIn(2) {
		shared, opts = s.withForces()
		shared.Tiles = []scene.Tiles{s.layer()}
	}
	for range 2 + s.IntN(8) {
		job := scene.Job{Scene: with(new(*shared), func(c **scene.Scene) { (*c).Bodies = slices.Clone(shared.Bodies) }), Options: opts}
		job.Scene.Bodies[0].Velocity = s.offset(9)
		if s.oneIn(4) {
			job.Scene, job.Options = s.gameWorld()
		}
		job.Options.Steps = 1 + s.IntN(8)
		job.Options.WithContacts = s.oneIn(3)
		jobs = append(jobs, job)
	}
	return jobs
}

// idle is so many cores to lend.
type idle struct{ free, lent atomic.Int64 }

func (c *idle) TryAcquire(count int64) bool {
	if c.free.Add(-count) < 0 {
		c.free.Add(count)
		return false
	}
	c.lent.Add(count)
	return true
}

func (c *idle) Release(count int64) { c.free.Add(count) }

func TestABatchEqualsItsSingleCallsOnAnyNumberOfCores(t *testing.T) {
	// Not parallel: it sets GOMAXPROCS.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var cut int
	eachSeed(t, 25, func(t *testing.T, random source) {
		jobs := random.jobs()
		limits := scene.NewLimits()
		limits.Work = pick(random, limits.Work, 1e6, 3e5)
		limits.Results = pick(random, limits.Results, 150)
		limits.FrameNumbers = pick(random, limits.FrameNumbers, 300)
		results := scene.StepAll(t.Context(), jobs, limits, new(idle))
		if several := scene.StepAll(t.Context(), jobs, limits, nil); !reflect.DeepEqual(several, results) {
			t.Fatal("the results differ with the number of cores")
		}
		events := 0
		for i, got := range results {
			if got.Err != nil {
				if !errors.Is(got.Err, scene.ErrWork) && !errors.Is(got.Err, scene.ErrResults) && !errors.Is(got.Err, scene.ErrFrames) || limits == scene.NewLimits() {
					t.Fatal(got.Err)
				}
				continue
			}
			opts := jobs[i].Options
			events += len(got.Events)
			if got.Stopped == scene.Budget {
				opts.Steps = got.Steps
				got.Stopped = scene.Done
				cut++
			}
			if want := run(t, jobs[i].Scene, opts); fmt.Sprint(got.Bodies, got.Events, got.Frames, got.Contacts, got.Impacts, got.Stopped) !=
				fmt.Sprint(want.Bodies, want.Events, want.Frames, want.Contacts, want.Impacts, want.Stopped) {
				t.Fatalf("job %d: got %+v, want %+v", i, got.Outcome, want)
			}
		}
		atMost(t, "events", float64(events), float64(limits.Results))
	})
	if cut == 0 {
		t.Error("no job was cut short")
	}
}

func endless() scene.Job {
	return scene.Job{Scene: boxed(among(moving(2, 2, 1, 2, 0)), 0, 0, 4, 4), Options: steps(math.MaxInt, 1)}
}

func TestEachJobHasItsShareAndTheFirstUnfinishedOneTheRest(t *testing.T) {
	t.Parallel()
	brief := endless()
	limits := scene.NewLimits()
	brief.Options.Steps = 10
	limits.Results = 300
	// Each step has one event, so a share is 100 steps, and the brief job leaves 90.
	for i, got := range scene.StepAll(t.Context(), []scene.Job{endless(), endless(), brief}, limits, nil) {
		near(t, fmt.Sprint("steps of job ", i), float64(got.Steps), []float64{190, 100, 10}[i], 0)
	}
}

func TestAJobWithAFaultLeavesTheOthersAlone(t *testing.T) {
	t.Parallel()
	good := endless()
	bad := endless()
	good.Options.Steps = 3
	bad.Scene.Bodies[0].Mass = 0
	results := scene.StepAll(t.Context(), []scene.Job{bad, good}, scene.NewLimits(), nil)
	if _, ok := errors.AsType[*scene.InputError](results[0].Err); !ok || results[1].Err != nil || results[1].Impacts != 3 {
		t.Errorf("got %+v", results)
	}
}

// besideWalls is one step of the endless job, with many walls that its ball never reaches.
func besideWalls(count int) scene.Job {
	job := endless()
	job.Options.Steps = 1
	for i := range count {
		walled(job.Scene, [4]float64{float64(9 + i), 0, float64(9 + i), 1})
	}
	return job
}

func TestSharedObstaclesAreNoWorkForEachJob(t *testing.T) {
	t.Parallel()
	job := besideWalls(10_000)
	limits := scene.NewLimits()
	limits.Work = 1_000_000
	for _, got := range scene.StepAll(t.Context(), slices.Repeat([]scene.Job{job}, 100), limits, nil) {
		if got.Err != nil || got.Impacts != 1 {
			t.Fatalf("got %d impacts, %v", got.Impacts, got.Err)
		}
	}
}

func TestABatchBorrowsIdleCoresAndGivesThemBack(t *testing.T) {
	// Not parallel: it sets GOMAXPROCS.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	job := endless()
	cores := new(idle)
	job.Options.Steps = 100
	cores.free.Store(2)
	scene.StepAll(t.Context(), slices.Repeat([]scene.Job{job}, 20), scene.NewLimits(), cores)
	if cores.lent.Load() == 0 || cores.free.Load() != 2 {
		t.Errorf("%d loans were made, and %d cores are free", cores.lent.Load(), cores.free.Load())
	}
}

func TestAnEventMaskKeepsOnlyWhatConcernsItsCategories(t *testing.T) {
	t.Parallel()
	player := with(moving(0, 9, 1, 1, 0), func(b *body) { b.Category = 2 })
	s := madeOf(0, 0, among(moving(0, 0, 1, 4, 0), scene.NewBody(4, 0, 1), player, scene.NewBody(4, 9, 1)))
	out := run(t, s, with(steps(9, 0.75), func(o *scene.StepOptions) {
		o.EventMask = new(uint32(2))
		o.StopMask = 1
		o.WithContacts = true
	}))
	want := scene.Pair{A: 2, B: 3}
	if out.Impacts != 2 || out.Steps != 3 || len(out.Events) != 1 || out.Events[0].Pair != want || len(out.Contacts) != 1 || out.Contacts[0].Pair != want {
		t.Errorf("got %+v", out)
	}
}

func TestScenesThatShareWallsKeepTheirOwnTolerances(t *testing.T) {
	t.Parallel()
	var walls []scene.Wall
	for i := range 30 {
		walls = append(walls, scene.NewWall(10*float64(i), 0, 10*float64(i)+5, 0))
	}
	opts := with(steps(1, tick), func(o *scene.StepOptions) { o.Events, o.WithContacts = scene.Impact|scene.Begin, true })
	tolerances := []float64{0, 0, 5, 0, 5}
	var jobs []scene.Job
	for _, tolerance := range tolerances {
		s := &scene.Scene{Bodies: []body{moving(2, 5, 1, 0, -1)}, Walls: walls, Tolerance: &tolerance}
		jobs = append(jobs, scene.Job{Scene: s, Options: opts})
	}
	for i, result := range scene.StepAll(t.Context(), jobs, scene.NewLimits(), nil) {
		want := tolerances[i] / 5 // the gap is 4
		near(t, "impacts", float64(result.Impacts), want, 0)
		near(t, "pairs that touch", float64(len(result.Touching)), want, 0)
		near(t, "contacts", float64(len(result.Contacts)), want, 0)
	}
}
