package overlap_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/overlap"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/world"
	"github.com/carom/carom/collision/internal/worldtest"
)

type (
	vec   = formula.Vec
	balls = []worldtest.Ball
	walls = []worldtest.Wall
	scene = worldtest.Scene
)

var at, xy, nearVec = worldtest.At, worldtest.XY, worldtest.NearVec

var atOnce = math.Inf(1)

// separate undoes a scene's overlaps at a speed. With stay, a body inside a polygon is left there.
func separate(t *testing.T, s scene, speed float64, stay bool) (w *world.World, moved bool) {
	w = s.World(t)
	field, lists, clusters, separator := new(forces.Field), new(neighbour.Lists), new(cluster.Set), new(overlap.Separator)
	field.Reset(w, forces.Own{Acceleration: s.Gravity}, nil)
	lists.Reset(w)
	clusters.Reset(w, field, nil)
	events, test := new(eventlog.Log), new(room.Test)
	events.Reset(w, 0, 0)
	table := new(contact.Table)
	table.Reset(w, clusters, events)
	test.Reset(w, lists, table)
	separator.Reset(overlap.Parts{World: w, Neighbours: lists, Clusters: clusters, Table: table, Room: test}, speed)
	field.Begin()
	lists.Expect(1, field.Strongest())
	separator.Evict(func(*world.Contact) bool { return stay })
	contacts := new(neighbour.Contacts).Find(lists)
	clusters.Classify(contacts)
	separator.Separate(contacts)
	return w, len(w.Redirected()) > 0
}

func TestOverlapsAreUndoneByTheLeastMove(t *testing.T) {
	floor, box := worldtest.Floor(0), worldtest.Box
	for name, c := range map[string]struct {
		scene
		speed float64
		want  []vec
	}{
		"equal balls":           {scene{Balls: balls{at(0, 0).Moving(1, 2), at(1, 0)}}, atOnce, []vec{xy(-0.5, 0), xy(1.5, 0)}},
		"by inverse mass":       {scene{Balls: balls{at(0, 0).Weighing(3), at(1, 0)}}, atOnce, []vec{xy(-0.25, 0), xy(1.75, 0)}},
		"an immovable":          {scene{Balls: balls{at(0, 0).As(world.Immovable), at(0.6, 0.8)}}, atOnce, []vec{{}, xy(1.2, 1.6)}},
		"a neighbour is pushed": {scene{Balls: balls{at(0, 0), at(1.7, 0), at(3.7, 0)}}, atOnce, []vec{xy(-0.2, 0), xy(1.8, 0), xy(3.8, 0)}},
		"but never pulled":      {scene{Balls: balls{at(0, 0), at(1.9, 0), at(3.99, 0)}}, atOnce, []vec{xy(-0.05, 0), xy(1.95, 0), xy(3.99, 0)}},
		"a stack on a floor":    {scene{Balls: balls{at(0, 0.8), at(0, 2.5)}, Walls: floor}, atOnce, []vec{xy(0, 1), xy(0, 3)}},
		"a corner":              {scene{Balls: balls{at(0.5, 0.7)}, Walls: append(floor, worldtest.Upright(0))}, atOnce, []vec{xy(1, 1)}},
		"at a limited speed":    {scene{Balls: balls{at(0, 0), at(1, 0)}, Duration: 0.5}, 0.4, []vec{xy(-0.1, 0), xy(1.1, 0)}},
		"out of a polygon":      {scene{Balls: balls{at(9, 5)}, Polygons: [][]vec{box(0, 0, 10, 10)}}, atOnce, []vec{xy(11, 5)}},
		"slowly out of one":     {scene{Balls: balls{at(7, 5)}, Polygons: [][]vec{box(0, 0, 10, 10)}}, 0.5, []vec{xy(7.5, 5)}},
		"not into the next":     {scene{Balls: balls{at(9, 7)}, Polygons: [][]vec{box(0, 0, 10, 10), box(10, 0, 20, 10)}}, atOnce, []vec{xy(9, 11)}},
		"nor through a wall": {
			scene{Balls: balls{at(9, 7)}, Walls: walls{worldtest.Upright(10.5)}, Polygons: [][]vec{box(0, 0, 10, 10)}}, atOnce, []vec{xy(9, 11)},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, _ := separate(t, c.scene, c.speed, false)
			for i, want := range c.want {
				nearVec(t, "centre", w.Body(int32(i)).Origin(), want, 1e-8)
				nearVec(t, "velocity", w.Velocity(int32(i)), c.Balls[i].Velocity, 0)
			}
		})
	}
}

func TestABodyThatIsToStayIsNotEvicted(t *testing.T) {
	w, _ := separate(t, scene{Balls: balls{at(7, 5)}, Polygons: [][]vec{worldtest.Box(0, 0, 10, 10)}}, atOnce, true)
	nearVec(t, "centre", w.Body(0).Origin(), xy(7, 5), 0)
}

func TestADepthThatHoldsALoadIsLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		gravity, depth float64
		want           bool
	}{"touching": {0, 0, false}, "loaded": {10, 1e-4, false}, "weightless": {0, 1e-4, true}, "too deep for its load": {10, 0.5, true}} {
		s := scene{Balls: balls{at(0, 1), at(0, 3-c.depth)}, Walls: worldtest.Floor(0), Gravity: xy(0, -c.gravity), Duration: 1.0 / 60}
		if w, moved := separate(t, s, atOnce, false); moved != c.want || (w.Body(1).Origin() != s.Balls[1].Center) != c.want {
			t.Errorf("%s: got %v and a centre of %v, want %v", name, moved, w.Body(1).Origin(), c.want)
		}
	}
}

func TestAWallHasTheLastWordOverAnImmovableBall(t *testing.T) {
	// To clear the press, the ball would have to go right through the floor.
	press := worldtest.Ball{Center: xy(0, 3), Radius: 5, Fixed: true}
	for _, height := range []float64{0.5, 1, 1.5} {
		w, _ := separate(t, scene{Balls: balls{at(0, height), press}, Walls: worldtest.Floor(0)}, atOnce, false)
		nearVec(t, "centre", w.Body(0).Origin(), xy(0, 1), 1e-8)
	}
}

func TestAHeapComesApartAboutItsCentreOfMass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []float64{0, 1, 4} {
		var s scene
		var before, after vec
		for range 12 {
			b := at(spread*random.Float64(), spread*random.Float64()).Weighing(1 + random.Float64())
			s.Balls, before = append(s.Balls, b), before.Add(b.Center.Scale(b.Mass))
		}
		w, _ := separate(t, s, atOnce, false)
		for i, b := range w.Bodies() {
			after = after.Add(b.Origin().Scale(s.Balls[i].Mass))
			for j, other := range w.Bodies()[:i] {
				if distance := b.Origin().Sub(other.Origin()).Len(); !(distance > 2-1e-3) || b.Origin().Len() > 10 {
					t.Errorf("spread %v: %d is at %v, and %v from %d", spread, i, b.Origin(), distance, j)
				}
			}
		}
		nearVec(t, "the moment of mass", after, before, 1e-9)
	}
}
