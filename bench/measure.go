package main

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// trial does some work once, and returns the seconds that it took.
type trial func() (float64, error)

func timed(work func() error) trial {
	return func() (float64, error) {
		start := time.Now()
		err := work()
		return time.Since(start).Seconds(), err
	}
}

// patience is the seconds beyond which a trial is not worth repeating.
const patience = 20

// race runs the trials in turn, so that a slow spell of the machine falls on all alike, and returns
// the best time of each.
func race(rounds int, trials ...trial) ([]float64, error) {
	best := make([]float64, len(trials))
	for i := range best {
		best[i] = math.Inf(1)
	}
	for range rounds {
		for i, try := range trials {
			if best[i] > patience && !math.IsInf(best[i], 1) {
				continue
			}
			seconds, err := try()
			if err != nil {
				return nil, err
			}
			best[i] = min(best[i], seconds)
		}
	}
	return best, nil
}

func table(columns ...string) {
	fmt.Println()
	row(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func rows(lines [][]string) {
	for _, cells := range lines {
		row(cells...)
	}
}

// absent is the cell of a figure that could not be taken.
const absent = "–"

func duration(seconds float64) string {
	switch {
	case seconds < 0.9995e-3:
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	default:
		return fmt.Sprintf("%.3g s", seconds)
	}
}

func cost(seconds, bytes float64) string {
	return fmt.Sprintf("%s, %.3g MiB", duration(seconds), bytes/mebibyte)
}

func ratio(a, b float64) string { return fmt.Sprintf("%.2f×", a/b) }

func radii(overlap float64) string { return fmt.Sprintf("%.4f", overlap) }

// percent formats a part of a whole.
func percent(part float64) string { return fmt.Sprintf("%.2f%%", 100*part) }
