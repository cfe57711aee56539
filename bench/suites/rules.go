package suites

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/players"
	"github.com/carom/carom/bench/worlds"
	"github.com/carom/carom/collision/scene"
)

// rules measures what a game's rules ask of the library.
func rules() error {
	measure.Table("work", "first", "second", "first ÷ second", "target")
	return errors.Join(watchedAgainstSilent(), nearestAgainstFlatbush())
}

const playerCategory = 2

func watchedAgainstSilent() error {
	const side = 32
	w := worlds.Crowd(side * side)
	w.Bodies[side*side/2+side/2].Category = playerCategory // in the thick of it
	runs, err := players.Alternate(Settings.Rounds, Settings.TimeCap, players.Entry{Play: watchingPlayer, World: w}, players.Entry{Play: players.InProcess, World: w})
	switch {
	case err != nil:
		return err
	case !runs[0].Finished(w) || !runs[1].Finished(w):
		return fmt.Errorf("the crowds did %s, and %s", runs[0].Progress(w), runs[1].Progress(w))
	case !slices.Equal(runs[0].Centers, runs[1].Centers):
		return errors.New("begin and end changed how the crowd moves")
	}
	watched, silent := runs[0].Steps.Mean(), runs[1].Steps.Mean()
	measure.Row("a tick of crowd-1k: with begin and end for one player, and with no events", measure.Duration(watched), measure.Duration(silent), measure.Ratio(watched, silent), "1.10×")
	return nil
}

// watchingPlayer is [players.InProcess] with begin and end for one category. It fails unless they add up to touching.
func watchingPlayer(w *worlds.World, timeCap time.Duration) (*players.Run, error) {
	g, counts := players.NewGame(w), map[scene.EventType]int{}
	g.Options.Events, g.Options.EventMask = scene.Begin|scene.End, new(uint32(playerCategory))
	r := g.Play(w, timeCap, func() {
		for _, e := range g.Events {
			counts[e.Type]++
		}
	})
	if begun, ended := counts[scene.Begin], counts[scene.End]; r.Finished(w) && (begun == 0 || begun-ended != len(g.Scene.Touching)) {
		return nil, fmt.Errorf("%d contacts began and %d ended, and %d are touching", begun, ended, len(g.Scene.Touching))
	}
	return r, nil
}

// nearestAgainstFlatbush counts the indexing on both sides.
func nearestAgainstFlatbush() error {
	const bodies, repeats = 10_000, 30 // Node takes several to compile
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s, random := newSearch(layouts[0], bodies), rand.New(rand.NewPCG(8, 8))
	queries, discs := make([]scene.Query, 1000), slices.Clone(s.Bodies)
	for i := range queries {
		x, y := side(bodies)*random.Float64(), side(bodies)*random.Float64()
		queries[i], discs = scene.NewQuery(x, y, math.Inf(1)), append(discs, scene.NewBody(x, y, 0))
		queries[i].Limit = 1
	}
	var found [][]scene.Find
	once := measure.Timed(func() (err error) {
		found, err = s.Query(context.Background(), queries, scene.NewLimits())
		return err
	})
	ours := func() (float64, error) {
		best, err := measure.Race(repeats, once)
		if err != nil {
			return 0, err
		}
		return best[0], nil
	}
	flatbush := &players.Peer{Name: "Flatbush", Command: []string{"node", "peers/flatbush-nearest.js"}}
	best, err := measure.Race(Settings.Rounds, ours, flatbush.Trial(discs, repeats, bodies))
	if err != nil {
		return err
	}
	// Distances are compared, since a point within two bodies is as near to one as to the other.
	if !slices.EqualFunc(found, flatbush.Results, func(f []scene.Find, distance float64) bool { return math.Abs(f[0].Distance-distance) < 1e-9 }) {
		return errors.New("the nearest bodies differ from those of Flatbush")
	}
	measure.Row("1,000 nearest-body queries among 10,000: Carom, and Flatbush", measure.Duration(best[0]), measure.Duration(best[1]), measure.Ratio(best[0], best[1]), "1.00×")
	return nil
}
