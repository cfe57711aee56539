package suites

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/collision/scene"
)

// scaleCasts compares the same rays among long slanting walls and among ten times as many.
func scaleCasts() error {
	best, err := measure.Race(Settings.Rounds, castingAmongSlants(500), castingAmongSlants(5000))
	if err != nil {
		return err
	}
	measure.Table("work", "500 walls", "5,000", "time")
	measure.Row("10,000 casts among long slanting walls", measure.Duration(best[0]), measure.Duration(best[1]), measure.Ratio(best[1], best[0]))
	return nil
}

// castingAmongSlants is the trial of one call, among parallel diagonals whose boxes all overlap.
func castingAmongSlants(walls int) measure.Trial {
	const width, reach = 1000, 100
	var s scene.Scene
	for i := range walls {
		x := width * float64(i) / float64(walls)
		s.Walls = append(s.Walls, scene.NewWall(x, 0, x+width, width))
	}
	random, casts := rand.New(rand.NewPCG(7, 7)), make([]scene.Cast, 10_000)
	for i := range casts {
		y := width * random.Float64()
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		casts[i] = scene.NewCast(y+width*random.Float64(), y, reach*cos, reach*sin)
	}
	return measure.Timed(func() error {
		_, err := s.Cast(context.Background(), casts, scene.NewLimits())
		return err
	})
}
