package scene_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func story(events []scene.Event) string {
	var lines []string
	for _, e := range events {
		lines = append(lines, fmt.Sprintf("%.9g %v %d %v %d", e.Time, e.Type, e.A, e.With, e.B))
	}
	return strings.Join(lines, ", ")
}

func TestSensorsAndSinks(t *testing.T) {
	t.Parallel()
	zone := ofKind(scene.Sensor, scene.NewBody(5, 0, 1))
	pocket := ofKind(scene.Sink, scene.NewBody(5, 0, 1))
	for name, c := range map[string]struct {
		scene *scene.Scene
		want  string
	}{
		"through":         {among(zone, moving(0, 0, 1, 1, 0)), "3 enter 1 body 0, 7 exit 1 body 0"},
		"starting inside": {among(zone, moving(5, 0, 0, 1, 0)), "1 exit 1 body 0"},
		"masked":          {among(zone, with(moving(0, 0, 1, 1, 0), func(b *body) { b.Mask = 2 })), ""},
		"bouncing inside": {walled(among(moving(0, 0, 0.5, 1, 0), zone), [4]float64{5, -3, 5, 3}), "3.5 enter 0 body 1, 4.5 impact 0 wall 0, 5.5 exit 0 body 1"},
		"pushed in":       {among(zone, scene.NewBody(2.5, 0, 1), paddle(scene.NewBody(1.5, 0, 1))), "0 enter 1 body 0"},
		"a moving sensor": {
			walled(among(ofKind(scene.Sensor, moving(0, 0, 1, 1, 0)), zone, paddle(scene.NewBody(3, 0, 0))), [4]float64{8.5, -3, 8.5, 3}),
			"2 enter 2 body 0, 3 enter 0 body 1, 4 exit 2 body 0, 7 exit 0 body 1, 7.5 enter 0 wall 0, 9.5 exit 0 wall 0",
		},
		"over a thick wall": {
			&scene.Scene{Bodies: []body{ofKind(scene.Sensor, moving(0, 0, 1, 1, 0))}, Walls: []scene.Wall{with(scene.NewWall(5, -3, 5, 3), func(w *scene.Wall) { w.Radius = 2 })}},
			"2 enter 0 wall 0, 8 exit 0 wall 0",
		},
		"just outside a sink":  {among(pocket, scene.NewBody(3-1e-7, 0, 1)), ""},
		"into a sink":          {among(pocket, moving(0, 0, 1, 2, 0), moving(-4, 0, 1, 2, 0)), "1.5 sink 1 body 0, 3.5 sink 2 body 0"},
		"starting in a sink":   {among(pocket, moving(5.5, 0, 1, 9, 0), pocket), "0 sink 1 body 0"},
		"a paddle is not sunk": {among(pocket, paddle(moving(0, 0, 1, 1, 0))), "3 enter 1 body 0, 7 exit 1 body 0"},
		"a sink comes by":      {among(ofKind(scene.Sink, moving(0, 0, 1, 1, 0)), scene.NewBody(9, 0, 0)), "8 sink 1 body 0"},
	} {
		for _, count := range []int{1, 10, 37} {
			if got := story(run(t, c.scene, steps(count, 10/float64(count))).Events); got != c.want {
				t.Errorf("%s in %d steps: got %q, want %q", name, count, got, c.want)
			}
		}
	}
}

func TestASunkBodyStopsWhereItTouched(t *testing.T) {
	t.Parallel()
	ball := with(moving(0, 0, 1, 4, 0), func(b *body) { b.Spin = 1 })
	got := run(t, among(ball, ofKind(scene.Sink, scene.NewBody(5, 0, 1))), steps(3, 1)).Bodies[0]
	if want := with(scene.NewBody(3, 0, 1), func(b *body) { b.Inactive = true }); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestSensorsCrossFigures(t *testing.T) {
	t.Parallel()
	wall := func(change func(*scene.Wall)) *scene.Scene {
		return &scene.Scene{Walls: []scene.Wall{with(scene.NewWall(-5, 0, 5, 0), change)}}
	}
	bowl := wall(func(w *scene.Wall) { w.Bulge = 1 })
	blade := math.Asin(0.25)
	notched := cluttered(among(), outlineOf(0, 0, 9, 0, 9, 6, 6, 6, 6, 2, 3, 2, 3, 6, 0, 6))
	for name, c := range map[string]struct {
		*scene.Scene
		sensor body
		times  []float64 // of entering and leaving in turn
	}{
		"arc":         {bowl, moving(0, 0, 1, 0, -1), []float64{4, 6}},
		"arc twice":   {bowl, moving(-6, -3, 0.5, 1, 0), []float64{6 - math.Sqrt(21.25), 6 - math.Sqrt(11.25), 6 + math.Sqrt(11.25), 6 + math.Sqrt(21.25)}},
		"point, arc":  {bowl, moving(-6, -3, 0, 1, 0), []float64{2, 2, 10, 10}},
		"polygon":     {notched, moving(-1, 1, 0.5, 1, 0), []float64{0.5, 10.5}},
		"notch":       {notched, moving(-1, 4, 0.5, 1, 0), []float64{0.5, 4.5, 6.5, 10.5}},
		"point":       {notched, moving(-1, 4, 0, 1, 0), []float64{1, 4, 7, 10}},
		"moving wall": {wall(func(w *scene.Wall) { w.Velocity = xy(0, 1) }), scene.NewBody(0, 4, 1), []float64{3, 5}},
		"mill":        {wall(func(w *scene.Wall) { w.Spin = 0.5 }), scene.NewBody(0, 4, 1), []float64{math.Pi - 2*blade, math.Pi + 2*blade, 3*math.Pi - 2*blade, 3*math.Pi + 2*blade}},
	} {
		t.Run(name, func(t *testing.T) {
			c.Bodies = []body{ofKind(scene.Sensor, c.sensor)}
			for _, count := range []int{1, 2, 7, 12, 100} {
				events := run(t, c.Scene, steps(count, 12/float64(count))).Events
				if len(events) != len(c.times) {
					t.Fatalf("in %d steps: %+v", count, events)
				}
				for i, e := range events {
					near(t, "time", e.Time, c.times[i], 1e-4)
					if e.Type != []scene.EventType{scene.Enter, scene.Exit}[i%2] {
						t.Fatalf("in %d steps: %+v", count, events)
					}
				}
			}
		})
	}
}

func TestABodyThatIsMovedOutOfAnOverlapIntoASinkIsTakenAtOnce(t *testing.T) {
	t.Parallel()
	for name, sink := range map[string]scene.Polygon{"its centre": slab(1, -2, 4, 2), "its rim": slab(2, -0.3, 4, -0.05)} {
		s := among(moving(0, 0, 0.1, 0, 60), paddle(scene.NewBody(-1, 0, 3)))
		sink.Kind = scene.Sink
		s.Polygons = []scene.Polygon{sink}
		if out := run(t, s, steps(1, tick)); !out.Bodies[0].Inactive {
			t.Errorf("with %s in the sink, it is still in play at %v", name, out.Bodies[0].Center)
		}
	}
}
