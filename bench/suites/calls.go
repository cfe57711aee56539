package suites

import (
	"fmt"
	"slices"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/players"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// calls measures what makes a call cheap: batches of scenes, tiles, and walls in a table.
func calls() error {
	carom, err := process.Launch(process.FirstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.Kill()

	tickTable("From Node, with the steering written and every position read, against the faster peer:")
	for _, part := range []func(*process.Server) error{roomsAgainstPeers, tilesAgainstPeers, callsAgainstCalls} {
		if err := part(carom); err != nil {
			return err
		}
	}
	return scaleCalls()
}

func roomsAgainstPeers(carom *process.Server) error {
	w := worlds.Scrum().InRooms(100)
	return againstPeers("rooms", w, w, players.Engine{Name: "Carom, a batch of tables in CBOR", Play: players.InNode(process.SecondCore, "cbor-batch", carom.URL(process.StepBatchPath))})
}

// tilesAgainstPeers leaves the peers their boxes, which cost them less than cells would.
func tilesAgainstPeers(carom *process.Server) error {
	const cell = 0.5
	boxes := worlds.Town(1000, 2000).Snapped(cell)
	return againstPeers("map as tiles", boxes.Tiled(cell), boxes,
		players.Engine{Name: players.Forms["cbor-table"], Play: players.InNode(process.SecondCore, "cbor-table", carom.URL(process.StepPath))},
		players.Engine{Name: players.Forms["load"], Play: players.InNode(nil, "load", "")},
	)
}

// againstPeers prints the rows of a world that Carom's callers and the peers each get in their own form.
func againstPeers(name string, ours, theirs *worlds.World, callers ...players.Engine) error {
	var entries []players.Entry
	for _, e := range callers {
		entries = append(entries, players.Entry{Play: e.Play, World: ours})
	}
	for _, e := range players.LinkedPeers {
		entries = append(entries, players.Entry{Play: e.Play, World: theirs})
	}
	runs, err := players.Alternate(Settings.Rounds, Settings.TimeCap, entries...)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	library, err := players.InProcess(ours, Settings.TimeCap)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	results := make([]result, len(runs))
	for i, e := range slices.Concat(callers, players.LinkedPeers) {
		results[i] = result{e.Name, runs[i]}
	}
	called, peers := results[:len(callers)], results[len(callers):]
	for _, call := range called {
		if call.Finished(ours) && library.Finished(ours) && !slices.Equal(call.Centers, slices.Repeat(library.Centers, ours.Copies())) {
			return fmt.Errorf("%s: %s did not end as the library did", name, call.name)
		}
	}
	measure.Rows(compare(name, ours, called, peers, func(r *players.Run) players.Times { return r.Ticks }))
	return nil
}

// callsAgainstCalls compares Carom with itself.
func callsAgainstCalls(onOneCore *process.Server) error {
	onTwoCores, err := process.Launch(process.BothCores, "carom")
	if err != nil {
		return err
	}
	defer onTwoCores.Kill()
	batch := func(s *process.Server) players.Player {
		return players.InNode(process.SecondCore, "cbor-batch", s.URL(process.StepBatchPath))
	}
	bodies := players.InNode(process.SecondCore, "cbor-table", onOneCore.URL(process.StepPath))
	walls := players.InNode(process.SecondCore, "cbor-wall-table", onOneCore.URL(process.StepPath))
	piles := worlds.Pile(200, 10).InRooms(8).Lasting(3)
	piles.Stride = 200

	fmt.Println("\nFrom Node, the mean call of one kind against that of another:")
	measure.Table("work", "first", "second", "first ÷ second")
	for _, c := range []struct {
		name          string
		first, second players.Entry
	}{
		{"200 steps of 8 piles of 200: on one core, and on two", players.Entry{Play: batch(onOneCore), World: piles}, players.Entry{Play: batch(onTwoCores), World: piles}},
		{"ten bodies: on 100 × 100 tiles, and on 10 × 10", players.Entry{Play: bodies, World: worlds.Pillars(100)}, players.Entry{Play: bodies, World: worlds.Pillars(10)}},
		{"one ball: among 500 walls in a table, and among 5", players.Entry{Play: walls, World: worlds.Ring(500)}, players.Entry{Play: walls, World: worlds.Ring(5)}},
	} {
		runs, err := players.Alternate(Settings.Rounds, Settings.TimeCap, c.first, c.second)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		for i, w := range []*worlds.World{c.first.World, c.second.World} {
			if !runs[i].Finished(w) {
				return fmt.Errorf("%s: a run did %s", c.name, runs[i].Progress(w))
			}
		}
		first, second := runs[0].Ticks.Mean(), runs[1].Ticks.Mean()
		measure.Row(c.name, measure.Duration(first), measure.Duration(second), measure.Ratio(first, second))
	}
	return nil
}
