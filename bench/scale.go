package main

import (
	"fmt"
	"runtime"
)

// scale compares scenes with ones that have ten times the bodies, zones, boxes or walls, in process.
func scale() error {
	table("scene", "ticks", "small", "ten times as many", "time", "memory")
	for _, c := range []struct {
		name         string
		small, large *world
	}{
		{"crowd of 1,000", crowd(1000), crowd(10_000)},
		{"pile of 1,000, ten times as wide", pile(1000, 40), pile(10_000, 400)},
		{"pile of 1,000, of the same shape", pile(1000, 40), pile(10_000, 126)},
		{"1,000 zones over a gas of 1,000", gusts(1000), gusts(10_000)},
		{"2,000 boxes among 1,000 units", town(1000, 2000), town(1000, 20_000)},
	} {
		if err := scaleRow(c.name, c.small, c.large); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return scaleCasts()
}

// scaleRow compares two worlds over the ticks that both have done.
func scaleRow(name string, small, large *world) error {
	runs, err := alternate(entry{inProcess, small}, entry{inProcess, large})
	if err != nil {
		return err
	}
	shorter := runs[1]
	if len(runs[0].Ticks) < len(shorter.Ticks) {
		shorter = runs[0]
	}
	ticks := len(shorter.Ticks)
	if ticks == 0 {
		row(name, shorter.progress(large), absent, absent, absent, absent)
		return nil
	}
	smallBytes, err := lastTickBytes(small.lasting(ticks))
	if err != nil {
		return err
	}
	largeBytes, err := lastTickBytes(large.lasting(ticks))
	if err != nil {
		return err
	}
	smallMean, largeMean := runs[0].Steps.meanOfFirst(ticks), runs[1].Steps.meanOfFirst(ticks)
	row(name, shorter.progress(large), cost(smallMean, smallBytes), cost(largeMean, largeBytes), ratio(largeMean, smallMean), ratio(largeBytes, smallBytes))
	return nil
}

// lastTickBytes plays a world, and returns what its last step allocates with nothing to reuse.
func lastTickBytes(w *world) (float64, error) {
	g := newGame(w)
	for range w.Ticks - 1 {
		g.steer()
		if err := g.step(); err != nil {
			return 0, err
		}
	}
	g.steer()
	runtime.GC()
	runtime.GC() // a sync.Pool outlives one collection
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := g.step()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc), err
}
