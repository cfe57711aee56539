package impact_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impact"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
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

// rig takes a step that is not divided.
type rig struct {
	impact.Parts
	predictor impact.Predictor
	resolver  impact.Resolver
}

func begin(t *testing.T, s scene) *rig {
	w, heaviest := s.World(t), 1.0
	for _, b := range s.Balls {
		heaviest = max(heaviest, b.Mass)
	}
	parts := solver.Parts{
		World: w, Field: new(forces.Field), Neighbours: new(neighbour.Lists),
		Clusters: new(cluster.Set), Table: new(contact.Table), Room: new(room.Test),
	}
	r := &rig{Parts: impact.Parts{Parts: parts, Events: new(eventlog.Log), Solver: new(solver.Solver), Counts: new(impact.Counts)}}
	w.Meter = work.NewMeter(t.Context(), 20_000_000) // so that an endless run fails, and does not hang
	r.Field.Reset(w, forces.Own{Acceleration: s.Gravity}, nil)
	r.Neighbours.Reset(w)
	r.Events.Reset(w, eventlog.Impact, 10_000)
	r.Clusters.Reset(w, r.Field, nil)
	r.Table.Reset(w, r.Clusters, r.Events)
	r.Room.Reset(w, r.Neighbours, r.Table)
	r.Solver.Reset(parts)
	r.Counts.Reset(w, heaviest)
	r.predictor.Reset(r.Parts)
	r.resolver.Reset(r.Parts)

	r.Field.Begin()
	r.Neighbours.Expect(1, r.Field.Strongest())
	r.Events.Begin()
	contacts := new(neighbour.Contacts).Find(r.Neighbours)
	r.resolver.Begin()
	r.Clusters.Classify(contacts)
	r.Table.Clear()
	r.Table.Fill(contacts)
	r.Field.Launch()
	w.Commit()
	r.predictor.Begin()
	return r
}

// fly resolves the rounds of the step, and describes each by its time and pairs.
func (r *rig) fly(t *testing.T) (rounds []string) {
	t.Helper()
	for w := r.World; !r.World.Substepped(); w.Commit() {
		time, round, _ := r.predictor.Next()
		if err := w.Meter.Err(); err != nil {
			t.Fatalf("after %d rounds: %v", len(rounds), err)
		}
		r.Events.NextRound()
		if time > w.Now() {
			r.Events.EndInstant()
			w.Advance(time)
		}
		if len(round) == 0 {
			break
		}
		text := fmt.Appendf(nil, "%.6g:", time)
		for _, c := range round {
			text = fmt.Appendf(text, " %d-%d", c.First(), c.Second())
		}
		rounds = append(rounds, string(text))
		r.resolver.Resolve(round)
		r.predictor.Replan()
	}
	r.Events.EndInstant()
	return rounds
}

func TestRoundsComeInOrderAndLeaveTheVelocitiesOfMechanics(t *testing.T) {
	cue, root3 := at(0, 0).Moving(10, 0), math.Sqrt(3)
	for name, c := range map[string]struct {
		balls  balls
		walls  walls
		rounds []string
		want   []vec
	}{
		"head on":           {balls{cue, at(7, 0).Weighing(3)}, nil, []string{"0.5: 0-1"}, []vec{xy(-5, 0), xy(5, 0)}},
		"at an angle":       {balls{cue, at(6.6, 1.2)}, nil, []string{"0.5: 0-1"}, []vec{xy(3.6, -4.8), xy(6.4, 4.8)}},
		"a graze":           {balls{cue, at(5, 2)}, nil, nil, []vec{xy(10, 0), {}}},
		"after the step":    {balls{cue, at(12.1, 0)}, nil, nil, []vec{xy(10, 0), {}}},
		"from far away":     {balls{at(0, 0).Moving(1e4, 0), at(5002, 0)}, nil, []string{"0.5: 0-1"}, []vec{{}, xy(1e4, 0)}},
		"a cradle":          {balls{cue, at(7, 0), at(9, 0), at(11, 0)}, nil, []string{"0.5: 0-1", "0.5: 1-2", "0.5: 2-3"}, []vec{{}, {}, {}, xy(10, 0)}},
		"two at once":       {balls{cue, at(5+root3, 1), at(5+root3, -1)}, nil, []string{"0.5: 0-1 0-2"}, []vec{xy(-2, 0), xy(6, 2*root3), xy(6, -2*root3)}},
		"a void prediction": {balls{cue, at(3.6, 1.2), at(9, -1)}, nil, []string{"0.2: 0-1"}, []vec{xy(3.6, -4.8), xy(6.4, 4.8), {}}},
		"between walls":     {balls{cue}, walls{worldtest.Upright(-4), worldtest.Upright(2)}, []string{"0.1: 0-2", "0.5: 0-1", "0.9: 0-2"}, []vec{xy(-10, 0)}},
		"a bumper":          {balls{cue, at(7, 0).As(world.Immovable).With(world.Traits{Kick: 15})}, nil, []string{"0.5: 0-1"}, []vec{xy(-15, 0), {}}},
		"a brick breaks": {
			balls{cue, at(4, 0).With(world.Traits{Fragile: true}), at(9, 0)}, nil, []string{"0.2: 0-1"}, []vec{{}, {}, {}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, scene{Balls: c.balls, Walls: c.walls, Material: worldtest.Elastic})
			if got := r.fly(t); !slices.Equal(got, c.rounds) {
				t.Errorf("got rounds %q, want %q", got, c.rounds)
			}
			for i, want := range c.want {
				nearVec(t, fmt.Sprint("velocity ", i), r.World.Velocity(int32(i)), want, 1e-9)
			}
		})
	}
}

// Galperin's billiard: a long run that has an end must not be taken for a collapse.
func TestAHeavyBallAndAWallCountTheDigitsOfPi(t *testing.T) {
	for mass, want := range map[float64]int{1: 3, 1e2: 31, 1e4: 314, 1e6: 3141} {
		s := scene{Balls: balls{at(2, 0), at(5, 0).Moving(-1, 0).Weighing(mass)}, Walls: walls{worldtest.Upright(0)}, Material: worldtest.Elastic, Duration: 100}
		if got := len(begin(t, s).fly(t)); got != want {
			t.Errorf("mass %v: got %d impacts, want %d", mass, got, want)
		}
		// Without room they all come at one instant, and only their count tells them from an endless run.
		s.Balls[0].Center, s.Balls[1].Center = xy(1, 0), xy(3, 0)
		if got := len(begin(t, s).fly(t)); got != want {
			t.Errorf("mass %v without room: got %d impacts, want %d", mass, got, want)
		}
	}
}

func TestACollapseLeavesAllThatTouchesMovingTogether(t *testing.T) {
	row := balls{at(0, 0).Moving(6, 0), at(3, 0), at(5, 0).Weighing(2), at(7, 0), at(9, 0)}
	for name, c := range map[string]struct {
		scene
		want vec
	}{
		"a dead row":     {scene{Balls: row}, xy(1, 0)},
		"nearly dead":    {scene{Balls: row, Material: shape.Material{Restitution: 0.02}}, xy(1, 0)},
		"against a wall": {scene{Balls: row, Walls: walls{worldtest.Upright(10)}}, vec{}},
		"an exact fit": {
			scene{Balls: balls{at(0, 0).Moving(5, 3)}, Walls: walls{worldtest.Upright(-1), worldtest.Upright(1)}, Material: worldtest.Elastic}, xy(0, 3),
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, c.scene)
			r.fly(t)
			if r.World.Substepped() {
				t.Error("it was left to the springs")
			}
			for i := range int32(len(c.Balls)) {
				nearVec(t, fmt.Sprint("velocity ", i), r.World.Velocity(i), c.want, 1e-7)
			}
		})
	}
}

func TestABallThatIsCrushedIsNotShotOut(t *testing.T) {
	paddle := at(5, 0).Moving(-4, 0).As(world.Immovable)
	r := begin(t, scene{Balls: balls{at(2, 0), paddle}, Walls: walls{worldtest.Upright(0)}, Material: worldtest.Elastic})
	if rounds := len(r.fly(t)); rounds > 100 {
		t.Errorf("it took %d rounds to see the squeeze", rounds)
	}
	nearVec(t, "centre", r.World.Body(0).At(1), xy(1, 0), 1e-6)
	nearVec(t, "velocity", r.World.Velocity(0), vec{}, 1e-9)
}

func TestALandingNeedsSubstepsAndABounceDoesNot(t *testing.T) {
	for restitution, want := range map[float64]bool{0: true, 0.5: false} {
		r := begin(t, scene{
			Balls: balls{at(0, 1.5).Moving(0, -10)}, Walls: worldtest.Floor(0),
			Gravity: xy(0, -10), Duration: 0.1, Material: shape.Material{Restitution: restitution},
		})
		r.fly(t)
		if r.World.Substepped() != want {
			t.Errorf("restitution %v: got %v, want %v", restitution, !want, want)
		}
	}
}

func TestABounceUnderGravityReflectsTheTrueVelocity(t *testing.T) {
	// It lands at 0.2, when it falls at 12.
	r := begin(t, scene{Balls: balls{at(0, 3.2).Moving(0, -10)}, Walls: worldtest.Floor(0), Gravity: xy(0, -10), Material: worldtest.Elastic})
	r.fly(t)
	r.World.Rewind()
	nearVec(t, "velocity", r.World.Velocity(0), xy(0, 12-10*0.8), 1e-12)
	if got := r.Events.Sorted(); len(got) != 1 || math.Abs(got[0].Impulse-2*12) > 1e-12 {
		t.Errorf("got %+v, want one impulse of 24", got)
	}
}
