// Package measure times trials in turn, and prints figures as Markdown tables.
package measure

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Trial does some work once, and returns the seconds that it took.
type Trial func() (float64, error)

// Timed is the trial of some work, by the clock.
func Timed(work func() error) Trial {
	return func() (float64, error) {
		start := time.Now()
		err := work()
		return time.Since(start).Seconds(), err
	}
}

// patience is the seconds beyond which a trial is not worth repeating.
const patience = 20

// Race runs the trials in turn, so that a slow spell of the machine falls on all alike, and returns
// the best time of each.
func Race(rounds int, trials ...Trial) ([]float64, error) {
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

// Table begins a table.
func Table(columns ...string) {
	fmt.Println()
	Row(columns...)
	fmt.Println("|" + strings.Repeat("---|", len(columns)))
}

// Row prints a row of the table last begun.
func Row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// Rows prints several.
func Rows(lines [][]string) {
	for _, cells := range lines {
		Row(cells...)
	}
}

// Absent is the cell of a figure that could not be taken.
const Absent = "–"

// Duration formats a time to three digits.
func Duration(seconds float64) string {
	switch {
	case seconds < 0.9995e-3:
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	default:
		return fmt.Sprintf("%.3g s", seconds)
	}
}

// Cost formats a time and an amount of memory.
func Cost(seconds, bytes float64) string {
	return fmt.Sprintf("%s, %.3g MiB", Duration(seconds), bytes/Mebibyte)
}

// Ratio formats a ÷ b.
func Ratio(a, b float64) string { return fmt.Sprintf("%.2f×", a/b) }

// Radii formats an overlap.
func Radii(overlap float64) string { return fmt.Sprintf("%.4f", overlap) }

// Percent formats a part of a whole.
func Percent(part float64) string { return fmt.Sprintf("%.2f%%", 100*part) }

// Mebibyte is the unit of memory in tables.
const Mebibyte = 1 << 20
