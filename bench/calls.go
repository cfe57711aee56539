package main

import (
	"fmt"
	"slices"
)

const (
	stepPath      = "/v1/scene/step"
	stepBatchPath = "/v1/scene/step/batch"
)

// calls measures what makes a call cheap: batches of scenes, tiles, and walls in a table.
func calls() error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()

	tickTable("From Node, with the steering written and every position read, against the faster peer:")
	for _, measure := range []func(*server) error{roomsAgainstPeers, tilesAgainstPeers, callsAgainstCalls} {
		if err := measure(carom); err != nil {
			return err
		}
	}
	return scaleCalls()
}

func roomsAgainstPeers(carom *server) error {
	w := scrum().inRooms(100)
	return againstPeers("rooms", w, w, engine{"Carom, a batch of tables in CBOR", inNode(secondCore, "cbor-batch", carom.url(stepBatchPath))})
}

// tilesAgainstPeers leaves the peers their boxes, which cost them less than cells would.
func tilesAgainstPeers(carom *server) error {
	const cell = 0.5
	boxes := town(1000, 2000).snapped(cell)
	return againstPeers("map as tiles", boxes.tiled(cell), boxes,
		engine{forms["cbor-table"], inNode(secondCore, "cbor-table", carom.url(stepPath))},
		engine{forms["load"], inNode(nil, "load", "")},
	)
}

// againstPeers prints the rows of a world that Carom's callers and the peers each get in their own form.
func againstPeers(name string, ours, theirs *world, callers ...engine) error {
	var entries []entry
	for _, e := range callers {
		entries = append(entries, entry{e.play, ours})
	}
	for _, e := range linkedPeers {
		entries = append(entries, entry{e.play, theirs})
	}
	runs, err := alternate(entries...)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	library, err := inProcess(ours, *timeCap)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	results := make([]result, len(runs))
	for i, e := range slices.Concat(callers, linkedPeers) {
		results[i] = result{e.name, runs[i]}
	}
	called, peers := results[:len(callers)], results[len(callers):]
	for _, call := range called {
		if call.finished(ours) && library.finished(ours) && !slices.Equal(call.Centers, slices.Repeat(library.Centers, ours.copies())) {
			return fmt.Errorf("%s: %s did not end as the library did", name, call.name)
		}
	}
	rows(compare(name, ours, called, peers, func(r *run) times { return r.Ticks }))
	return nil
}

// callsAgainstCalls compares Carom with itself.
func callsAgainstCalls(onOneCore *server) error {
	onTwoCores, err := launch(bothCores, "carom")
	if err != nil {
		return err
	}
	defer onTwoCores.kill()
	batch := func(s *server) player { return inNode(secondCore, "cbor-batch", s.url(stepBatchPath)) }
	bodies := inNode(secondCore, "cbor-table", onOneCore.url(stepPath))
	walls := inNode(secondCore, "cbor-wall-table", onOneCore.url(stepPath))
	piles := pile(200, 10).inRooms(8).lasting(3)
	piles.Stride = 200

	fmt.Println("\nFrom Node, the mean call of one kind against that of another:")
	table("work", "first", "second", "first ÷ second")
	for _, c := range []struct {
		name          string
		first, second entry
	}{
		{"200 steps of 8 piles of 200: on one core, and on two", entry{batch(onOneCore), piles}, entry{batch(onTwoCores), piles}},
		{"ten bodies: on 100 × 100 tiles, and on 10 × 10", entry{bodies, pillars(100)}, entry{bodies, pillars(10)}},
		{"one ball: among 500 walls in a table, and among 5", entry{walls, ring(500)}, entry{walls, ring(5)}},
	} {
		runs, err := alternate(c.first, c.second)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		for i, w := range []*world{c.first.world, c.second.world} {
			if !runs[i].finished(w) {
				return fmt.Errorf("%s: a run did %s", c.name, runs[i].progress(w))
			}
		}
		first, second := runs[0].Ticks.mean(), runs[1].Ticks.mean()
		row(c.name, duration(first), duration(second), ratio(first, second))
	}
	return nil
}
