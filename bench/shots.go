package main

import (
	"errors"
	"fmt"
	"math/bits"
)

const (
	// steppedRelease is the last release that needed short steps for a shot.
	steppedRelease = "e564870"
	// wholeShot is the dt in which any shot ends.
	wholeShot = 30
)

// contender plays the first of a table's shots.
type contender struct {
	name  string
	shoot shooter
	shots int
	skids bool // so it plays another game than the rest
}

// shots measures a search of pool shots: one batch of long steps, against short steps.
func shots() error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()
	old, err := launchCommit(firstCore, steppedRelease)
	switch {
	case errors.Is(err, errNoCommit):
		fmt.Printf("\nThe rows of %s are skipped: %v.\n", steppedRelease, err)
	case err != nil:
		return err
	default:
		defer old.kill()
	}
	fmt.Println("\nEach server has one core, and is called in JSON. The peers play only the first shots, and only their bare steps are timed.")
	fmt.Println("A row is compared with the first row's mean of all shots, and with what that potted in the same shots.")
	table("table", "engine", "shots", "time", "a shot", "÷ the batch's", "balls potted a shot", "shots that pot the same")
	for _, c := range []struct {
		name   string
		pool   *pool
		sample int
	}{{"mid-game", midGame(2000), 40}, {"breaks", breaks(100), 10}} {
		all := len(c.pool.Shots)
		field := []contender{
			{"Carom, one batch at dt 30", inOneBatch(carom, wholeShot, 0), all, false},
			{"the same, with skid, follow and draw", inOneBatch(carom, wholeShot, slippingDrag), all, true},
		}
		if old != nil {
			field = append(field, contender{steppedRelease + ", single calls at dt 0.01", inSingleCalls(old, 0.01), all, false})
		}
		field = append(field,
			contender{"Box2D at 120 Hz", inPeer("box2d", 1.0/120), c.sample, false},
			contender{"Rapier at 120 Hz", inPeer("rapier", 1.0/120), c.sample, false},
		)
		if err := shootOut(c.name, c.pool, field); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// shootOut prints a row for each contender, against the first.
func shootOut(name string, p *pool, field []contender) error {
	trials, potted := make([]trial, len(field)), make([][]ballSet, len(field))
	for i, c := range field {
		trials[i] = func() (seconds float64, err error) {
			if seconds, potted[i], err = c.shoot(&pool{Balls: p.Balls, Shots: p.Shots[:c.shots]}); err != nil {
				return 0, fmt.Errorf("%s: %w", c.name, err)
			}
			return seconds / float64(c.shots), nil
		}
	}
	best, err := race(*rounds, trials...)
	if err != nil {
		return err
	}
	for i, c := range field {
		var balls, alike float64
		for shot, set := range potted[i] {
			if balls += float64(bits.OnesCount32(uint32(set))); set == potted[0][shot] {
				alike++
			}
		}
		count := float64(c.shots)
		agreement := percent(alike / count)
		if c.skids {
			agreement = absent
		}
		row(name, c.name, fmt.Sprint(c.shots), duration(best[i]*count), duration(best[i]), ratio(best[i], best[0]), fmt.Sprintf("%.2f", balls/count), agreement)
	}
	return nil
}
