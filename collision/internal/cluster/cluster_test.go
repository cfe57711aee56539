package cluster_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
	"github.com/carom/carom/collision/internal/worldtest"
)

type (
	balls = []worldtest.Ball
	scene = worldtest.Scene
)

var at, xy, near = worldtest.At, worldtest.XY, worldtest.Near

var down = xy(0, -10)

func classify(t *testing.T, s scene, threshold *float64) (*cluster.Set, *world.World, []world.Contact) {
	w, field, lists, set := s.World(t), new(forces.Field), new(neighbour.Lists), new(cluster.Set)
	field.Reset(w, forces.Own{Acceleration: s.Gravity}, nil)
	lists.Reset(w)
	set.Reset(w, field, threshold)
	field.Begin()
	field.Divide()
	lists.Expect(1, field.Strongest())
	contacts := new(neighbour.Contacts).Find(lists)
	set.Classify(contacts)
	return set, w, contacts
}

func TestClustersJoinAcrossTheMarginButNotThroughImmovables(t *testing.T) {
	set, w, _ := classify(t, scene{Balls: balls{
		at(0, 0), at(2, 0), at(4.05, 0), at(6.05, 0).As(world.Immovable), at(8.05, 0), at(10.05, 0), at(12.5, 0),
	}}, nil)
	for i, want := range []int32{3, 3, 3, 0, 2, 2, 0} {
		if got := set.Of(int32(i)).Bodies; got != want {
			t.Errorf("body %d: got a cluster of %d, want %d", i, got, want)
		}
	}
	if set.Index(0) != set.Index(2) || set.Index(2) == set.Index(4) || set.Len() != 3 {
		t.Errorf("got clusters %d, %d and %d of %d", set.Index(0), set.Index(2), set.Index(4), set.Len())
	}
	set.Classify(nil)
	for i := range int32(w.Len()) {
		if got := set.Index(i); got != 0 {
			t.Errorf("body %d is still in cluster %d in a step without contacts", i, got)
		}
	}
}

func TestAClusterKnowsWhatActsOnIt(t *testing.T) {
	type flags struct{ grounded, carried, pushed, lasting bool }
	stack, floor := balls{at(0, 3), at(0, 1)}, worldtest.Floor(0)
	for name, c := range map[string]struct {
		scene
		want  flags
		press float64 // on the first contact
	}{
		"a stack":        {scene{Balls: stack, Walls: floor, Gravity: down}, flags{grounded: true, lasting: true}, 10},
		"on a slope":     {scene{Balls: stack, Walls: floor, Gravity: xy(6, -8)}, flags{grounded: true, lasting: true}, 8},
		"on a belt":      {scene{Balls: stack, Walls: worldtest.Floor(1), Gravity: down}, flags{grounded: true, carried: true, lasting: true}, 10},
		"in free fall":   {scene{Balls: stack, Gravity: down}, flags{}, 0},
		"on a ceiling":   {scene{Balls: stack, Walls: floor, Gravity: xy(0, 10)}, flags{}, 0},
		"about to land":  {scene{Balls: balls{at(0, 1.05).Moving(0, -1)}, Walls: floor, Gravity: down}, flags{grounded: true}, 10},
		"struck":         {scene{Balls: balls{at(0, 0).Moving(1, 0), at(2, 0)}}, flags{pushed: true}, 0},
		"drifting apart": {scene{Balls: balls{at(0, 0).Moving(-1, 0), at(2, 0)}}, flags{}, 0},
	} {
		set, _, contacts := classify(t, c.scene, nil)
		k := set.Of(0)
		if got := (flags{k.Grounded, k.Carried, k.Pushed, set.Lasting()}); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
		near(t, name, set.Press(&contacts[0]), c.press, 1e-12)
	}
}

func TestWhichBounceIsTooSlow(t *testing.T) {
	// Under a gravity of 10 a fall through h ends at a speed of √(20 h), and a bounce at v lasts v/5.
	given := 0.7
	for name, c := range map[string]struct {
		restitution, duration float64
		threshold             *float64
		captured              bool // in the least number of substeps, which is 7
		want                  float64
	}{
		"one that lasts four short steps":         {0.5, 0.01, nil, false, 0.2},
		"a fall through a fiftieth of a radius":   {0.5, 0.1, nil, false, math.Sqrt(20.0 / 50)},
		"an elastic hop of 1e-4 radii":            {1, 0.1, nil, false, math.Sqrt(20 * 1e-4)},
		"an elastic one that lasts four substeps": {1, 0.07, nil, true, 0.2},
		"given":                          {0.5, 0.1, &given, false, 0.7},
		"given too low for the substeps": {0.5, 0.35, &given, true, 1},
	} {
		s := scene{
			Balls: balls{at(0, 1).Moving(0, 5)}, Walls: worldtest.Floor(0), Gravity: down,
			Duration: c.duration, Material: shape.Material{Restitution: c.restitution},
		}
		set, w, contacts := classify(t, s, c.threshold)
		if c.captured {
			w.Capture(0)
		}
		near(t, name, set.Threshold(&contacts[0]), c.want, 1e-12)
	}
}

func TestOnlyAMeshOfContactsConverges(t *testing.T) {
	// Each ball heads for the middle at a speed of 3, while all drift together.
	ring := func(count int, speed float64) (all balls) {
		for i := range count {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			radius := 1 / math.Sin(math.Pi/float64(count))
			all = append(all, at(radius*cos, radius*sin).Moving(7-speed*cos, -speed*sin))
		}
		return all
	}
	for name, c := range map[string]struct {
		balls balls
		want  float64
	}{"a ring closing": {ring(6, 3), 3}, "a ring opening": {ring(6, -3), 0}, "a pair": {ring(2, 3), 0}} {
		set, _, contacts := classify(t, scene{Balls: c.balls}, nil)
		near(t, name, set.Of(0).Convergence, c.want, 1e-12)
		if got, want := set.Spent(contacts[0].Link), c.want > 0; got != want {
			t.Errorf("%s: left to the springs: got %v, want %v", name, got, want)
		}
	}
}

func TestSpringsAreStiffEnoughForAColumnAndExplainItsDepth(t *testing.T) {
	for _, count := range []int{2, 10, 40} {
		s := scene{Walls: worldtest.Floor(0), Gravity: down, Duration: 0.1}
		for i := range count {
			s.Balls = append(s.Balls, at(0, float64(1+2*i)))
		}
		set, _, contacts := classify(t, s, nil)
		// Hooke's law for the lowest pair, whose reduced mass is a half.
		frequency := set.Swings() * cluster.SpringAngle / s.Duration
		depth := 10 * float64(count-1) / (frequency * frequency / 2)
		if allowed := set.AllowedDepth(&contacts[0]); depth > 0.002 || allowed < depth || allowed > 0.05 {
			t.Errorf("%d balls sink by %v, and are allowed %v", count, depth, allowed)
		}
	}
}

func TestOnlyImpactsThatLoseEnergyUseUpABudget(t *testing.T) {
	for restitution, want := range map[float64]bool{0.5: true, 1: false} {
		set, _, contacts := classify(t, scene{Balls: balls{at(0, 0), at(2, 0)}, Material: shape.Material{Restitution: restitution}}, nil)
		pair := contacts[0].Link
		for i := range 1000 {
			set.Spend(pair)
			if i < 10 && set.Spent(pair) {
				t.Fatalf("restitution %v: spent after only %d impacts", restitution, i+1)
			}
		}
		if got := set.Spent(pair); got != want || set.SpentCount() > 1 {
			t.Errorf("restitution %v: got %v and a count of %d, want %v", restitution, got, set.SpentCount(), want)
		}
	}
}

func TestAClusterBoundsTheRatioOfItsMasses(t *testing.T) {
	set, _, _ := classify(t, scene{Balls: balls{
		at(0, 0).Weighing(4 * cluster.MassRatio), at(2, 0), at(4, 0).Weighing(8), at(6, 0).As(world.Immovable), at(20, 0),
	}}, nil)
	for i, want := range []float64{0.25 / cluster.MassRatio, 0.25, 0.125, 0, 1} {
		near(t, fmt.Sprint("inverse mass ", i), set.InverseMass(int32(i)), want, 1e-15)
	}
}

func TestTheSubstepsAreBounded(t *testing.T) {
	apart := make(balls, 10_000)
	for i := range apart {
		apart[i] = at(float64(3*i), 9)
	}
	for name, c := range map[string]struct {
		scene
		most float64
	}{
		"under a heavy load":       {scene{Balls: balls{at(0, 1), at(0, 3).Weighing(1e6)}, Duration: 0.02}, 512},
		"in a long step":           {scene{Balls: balls{at(0, 1), at(0, 3)}, Duration: 1e6}, 8192},
		"among many that are free": {scene{Balls: apart, Duration: 0.02}, 7},
	} {
		c.Walls, c.Gravity = worldtest.Floor(0), down
		set, _, _ := classify(t, c.scene, nil)
		near(t, name, set.Swings(), c.most, 0)
	}
}

func TestRoundingDoesNotPressABallOnAnUprightWall(t *testing.T) {
	sin, cos := math.Sincos(-math.Pi / 2)
	set, _, contacts := classify(t, scene{Balls: balls{at(0, 0)}, Walls: []worldtest.Wall{worldtest.Upright(1)}, Gravity: xy(10*cos, 10*sin)}, nil)
	near(t, "press", set.Press(&contacts[0]), 0, 0)
}

func TestNoLoadExplainsAJointThatIsFarTooLong(t *testing.T) {
	s := scene{Balls: balls{at(0, 0), at(0, -3).Weighing(1e9)}, Gravity: down, Duration: 1e3}
	w := s.World(t)
	w.Joints.Add(world.Joint{A: 0, B: world.NoBody, Point: xy(0, 3), Min: 3, Max: 3})
	w.Joints.Add(world.Joint{A: 0, B: 1, Min: 3, Max: 3})
	w.Joints.Begin()
	field, set := new(forces.Field), new(cluster.Set)
	field.Reset(w, forces.Own{Acceleration: down}, nil)
	field.Begin()
	set.Reset(w, field, nil)
	set.Classify(nil)
	if allowed := set.AllowedStretch(&w.Joints.All[0], 3); !cluster.IsFar(3, allowed) {
		t.Errorf("a stretch of %v is allowed, so a joint of twice its length would not be mended", allowed)
	}
}
