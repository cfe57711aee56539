package room_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
	"github.com/carom/carom/collision/internal/worldtest"
)

type (
	balls = []worldtest.Ball
	walls = []worldtest.Wall
)

var at, xy = worldtest.At, worldtest.XY

// crushes returns how many drivers pass, in a scene whose first ball is in their way.
func crushes(t *testing.T, s worldtest.Scene) int {
	w, lists, events, test := s.World(t), new(neighbour.Lists), new(eventlog.Log), new(room.Test)
	lists.Reset(w)
	lists.Expect(1, 0)
	lists.All()
	events.Reset(w, eventlog.Crush, 10)
	table := new(contact.Table)
	table.Reset(w, nil, events)
	test.Reset(w, lists, table)
	contacts, _ := test.Gather([]int32{0}, room.Scope{Bodies: w.Len(), Gap: world.NearShare})
	test.Begin()
	for i := range contacts {
		test.Add(&contacts[i], 0)
	}
	test.MakeRoom()
	return len(events.Sorted())
}

// pressing returns a paddle that comes straight down on a ball at (0, 1), at an angle from its top.
func pressing(degrees float64) worldtest.Ball {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return at(-2*sin, 1+2*cos).Moving(0, -1).As(world.Immovable)
}

func TestADriverPassesOnlyWhereThereIsNoRoom(t *testing.T) {
	floor, lift := worldtest.Floor(0), worldtest.Floor(0)
	lift[0].Motion = shape.Motion{Velocity: xy(0, -1)}
	// A ball that pushes twenty others through a kink would take the least motion by shooting out sideways.
	kinked := balls{at(0, 1), at(-2, 1).Moving(1, 0).As(world.Immovable), at(2*math.Cos(0.1), 1+2*math.Sin(0.1))}
	for i := range 20 {
		kinked = append(kinked, at(4*math.Cos(0.1)+2*float64(i), 1))
	}
	for name, c := range map[string]struct {
		balls
		walls
		want int
	}{
		"in the open":             {balls{at(0, 1), pressing(0)}, nil, 0},
		"on a floor":              {balls{at(0, 1), pressing(0)}, floor, 1},
		"on a floor that goes on": {balls{at(0, 1), pressing(0)}, lift, 0},
		"through another ball":    {balls{at(0, 3), at(0, 5).Moving(0, -1).As(world.Immovable), at(0, 1)}, floor, 1},
		"squeezed out at 2.1":     {balls{at(0, 1), pressing(25.5)}, floor, 1},
		"squeezed out at 1.9":     {balls{at(0, 1), pressing(27.8)}, floor, 0},
		"a row that can slide":    {kinked, floor, 0},
	} {
		if got := crushes(t, worldtest.Scene{Balls: c.balls, Walls: c.walls}); got != c.want {
			t.Errorf("%s: %d pass, want %d", name, got, c.want)
		}
	}
}
