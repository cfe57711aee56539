package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/carom/carom/collision"
)

// player plays a world tick by tick in one engine. It begins no tick once they have taken timeCap
// in all.
type player func(w *world, timeCap time.Duration) (*run, error)

// run is what a player saw.
type run struct {
	Steps      times     // of the step alone
	Ticks      times     // with the steering before it, and reading every position after it
	Overlaps   []float64 // after each tick
	Stretch    float64   // of the joints' whole length, at the worst
	Centers    []collision.Vec
	Velocities []collision.Vec
	Failure    string // the engine's error, if one ended the run
}

// times holds the seconds of each tick.
type times []float64

func (t times) total() float64 {
	sum := 0.0
	for _, seconds := range t {
		sum += seconds
	}
	return sum
}

func (t times) mean() float64 { return t.total() / float64(len(t)) }

// meanOfFirst is the mean of up to n ticks, to compare with a run that stopped after those.
func (t times) meanOfFirst(n int) float64 { return t[:min(n, len(t))].mean() }

func (t times) keepLeast(other times) {
	for i := range min(len(t), len(other)) {
		t[i] = min(t[i], other[i])
	}
}

func (r *run) finished(w *world) bool { return len(r.Ticks) == w.Ticks }

// progress says how many ticks were done, and why if not all.
func (r *run) progress(w *world) string {
	switch {
	case r.finished(w):
		return fmt.Sprint(w.Ticks)
	case r.Failure != "":
		return fmt.Sprintf("%d of %d: %s", len(r.Ticks), w.Ticks, r.Failure)
	default:
		return fmt.Sprintf("%d of %d: time cap", len(r.Ticks), w.Ticks)
	}
}

// entry is a player and the world that it is to play.
type entry struct {
	play  player
	world *world
}

// alternate plays the entries in turn, so that a slow spell of the machine falls on all alike. Every
// engine is deterministic, so each tick keeps its least time of all rounds. A run that stops early
// is not repeated.
func alternate(entries ...entry) ([]*run, error) {
	runs := make([]*run, len(entries))
	for range *rounds {
		for i, e := range entries {
			first := runs[i]
			if first != nil && !first.finished(e.world) {
				continue
			}
			r, err := e.play(e.world, *timeCap)
			switch {
			case err != nil:
				return nil, err
			case first == nil:
				runs[i] = r
			case r.finished(e.world) && !slices.Equal(r.Centers, first.Centers):
				return nil, fmt.Errorf("two runs of entry %d ended differently", i)
			default:
				first.Steps.keepLeast(r.Steps)
				first.Ticks.keepLeast(r.Ticks)
			}
		}
	}
	return runs, nil
}
