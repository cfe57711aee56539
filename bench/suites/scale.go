package suites

import (
	"fmt"
	"runtime"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/players"
	"github.com/carom/carom/bench/worlds"
)

// scale compares scenes with ones that have ten times the bodies, zones, boxes or walls, in process.
func scale() error {
	measure.Table("scene", "ticks", "small", "ten times as many", "time", "memory")
	for _, c := range []struct {
		name         string
		small, large *worlds.World
	}{
		{"crowd of 1,000", worlds.Crowd(1000), worlds.Crowd(10_000)},
		{"pile of 1,000, ten times as wide", worlds.Pile(1000, 40), worlds.Pile(10_000, 400)},
		{"pile of 1,000, of the same shape", worlds.Pile(1000, 40), worlds.Pile(10_000, 126)},
		{"1,000 zones over a gas of 1,000", worlds.Gusts(1000), worlds.Gusts(10_000)},
		{"2,000 boxes among 1,000 units", worlds.Town(1000, 2000), worlds.Town(1000, 20_000)},
	} {
		if err := scaleRow(c.name, c.small, c.large); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return scaleCasts()
}

// scaleRow compares two worlds over the ticks that both have done.
func scaleRow(name string, small, large *worlds.World) error {
	runs, err := players.Alternate(Settings.Rounds, Settings.TimeCap, players.Entry{Play: players.InProcess, World: small}, players.Entry{Play: players.InProcess, World: large})
	if err != nil {
		return err
	}
	shorter := runs[1]
	if len(runs[0].Ticks) < len(shorter.Ticks) {
		shorter = runs[0]
	}
	ticks := len(shorter.Ticks)
	if ticks == 0 {
		measure.Row(name, shorter.Progress(large), measure.Absent, measure.Absent, measure.Absent, measure.Absent)
		return nil
	}
	smallBytes, err := lastTickBytes(small.Lasting(ticks))
	if err != nil {
		return err
	}
	largeBytes, err := lastTickBytes(large.Lasting(ticks))
	if err != nil {
		return err
	}
	smallMean, largeMean := runs[0].Steps.MeanOfFirst(ticks), runs[1].Steps.MeanOfFirst(ticks)
	measure.Row(name, shorter.Progress(large), measure.Cost(smallMean, smallBytes), measure.Cost(largeMean, largeBytes), measure.Ratio(largeMean, smallMean), measure.Ratio(largeBytes, smallBytes))
	return nil
}

// lastTickBytes plays a world, and returns what its last step allocates with nothing to reuse.
func lastTickBytes(w *worlds.World) (float64, error) {
	g := players.NewGame(w)
	for range w.Ticks - 1 {
		g.Steer()
		if err := g.Step(); err != nil {
			return 0, err
		}
	}
	g.Steer()
	runtime.GC()
	runtime.GC() // a sync.Pool outlives one collection
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := g.Step()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc), err
}
