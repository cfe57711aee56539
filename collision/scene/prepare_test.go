package scene_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// A fault in the last item of a list shows which jobs had the whole list checked.
func TestCheckingAJobCountsAsWork(t *testing.T) {
	t.Parallel()
	const items, jobs, limit = 1000, 2000, 1_000_000
	nan := math.NaN()
	for name, fill := range map[string]func(*scene.Scene, *scene.StepOptions){
		"walls": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Walls = append(make([]scene.Wall, items), scene.Wall{Radius: nan})
		},
		"polygons": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Polygons = append(make([]scene.Polygon, items), scene.Polygon{Radius: nan})
		},
		"points": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Polygons = []scene.Polygon{{Points: append(make([]vec, items), xy(nan, nan))}}
		},
		"rows": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Tiles = []scene.Tiles{scene.NewTiles(1, make([]string, items)...), {}}
		},
		"bodies": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Bodies = append(slices.Repeat(s.Bodies, items), scene.NewBody(0, 0, nan))
		},
		"zones": func(s *scene.Scene, _ *scene.StepOptions) {
			s.Zones = append(make([]scene.Zone, items), scene.Zone{Pull: nan})
		},
		"casts": func(_ *scene.Scene, o *scene.StepOptions) {
			o.Survey = &scene.Survey{Casts: append(make([]scene.Cast, items), scene.Cast{Radius: nan})}
		},
	} {
		job := endless()
		limits := scene.NewLimits()
		checked := 0
		fill(job.Scene, &job.Options)
		limits.Work = limit
		for _, got := range scene.StepAll(t.Context(), slices.Repeat([]scene.Job{job}, jobs), limits, nil) {
			if _, ok := errors.AsType[*scene.InputError](got.Err); ok {
				checked++
			} else if !errors.Is(got.Err, scene.ErrWork) {
				t.Fatalf("%s: got %v", name, got.Err)
			}
		}
		if checked == 0 || checked*items > limit {
			t.Errorf("%s: %d jobs were checked", name, checked)
		}
	}
}

func TestJobsWithObstaclesOfTheirOwnGetWhatIsLeftInOrder(t *testing.T) {
	t.Parallel()
	usual := besideWalls(1000)
	limits := scene.NewLimits()
	limits.Work = 4_000_000
	other := scene.Job{Scene: new(*usual.Scene), Options: usual.Options}
	other.Scene.Bounds = scene.NewBounds(0, 0, 4, 5)
	results := scene.StepAll(t.Context(), slices.Repeat([]scene.Job{usual, other}, 100), limits, nil)
	cut := slices.IndexFunc(results, func(r scene.Result) bool { return r.Err != nil })
	for i, got := range results {
		if refused := i >= cut && i%2 == 1; cut < 2 || refused != errors.Is(got.Err, scene.ErrWork) || !refused && got.Impacts != 1 {
			t.Fatalf("job %d has %d impacts and %v, and the first refusal is of job %d", i, got.Impacts, got.Err, cut)
		}
	}
}
