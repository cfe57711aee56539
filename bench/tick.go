package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

type tickScene struct {
	name  string
	build func() *world
}

var tickScenes = []tickScene{
	{"gas-1k", func() *world { return gas(32*32, 5).lasting(240) }},
	{"gas-10k", func() *world { return gas(100*100, 5) }},
	{"pile-200", func() *world { return pile(200, 10) }},
	{"pile-1k", func() *world { return pile(1000, 40) }},
	{"fruit", fruit},
	{"crowd-25", func() *world { return crowd(5 * 5) }},
	{"crowd-200", func() *world { return crowd(14 * 14) }},
	{"crowd-1k", func() *world { return crowd(32 * 32) }},
	{"stir", stir},
	{"galton", galton},
	{"map", func() *world { return town(1000, 2000) }},
}

// tick measures what a game does: one call on each tick, with the bodies of the last answer.
func tick() error {
	scenes, err := chosenScenes()
	if err != nil {
		return err
	}
	var callers []engine
	if *formNames != "" {
		carom, err := launch(firstCore, "carom")
		if err != nil {
			return err
		}
		defer carom.kill()
		if callers, err = clients(carom); err != nil {
			return err
		}
	}

	var fromNode [][]string // the second table
	tickTable("In process, against the faster peer's bare step:")
	for _, s := range scenes {
		w := s.build()
		library, peers, called, err := playAll(w, callers)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		rows(compare(s.name, w, library, peers, func(r *run) times { return r.Steps }))
		fromNode = append(fromNode, compare(s.name, w, called, peers, func(r *run) times { return r.Ticks })...)
	}
	if len(callers) > 0 {
		tickTable("From Node, with the steering written and every position read, against the faster peer:")
		rows(fromNode)
	}
	return nil
}

func chosenScenes() ([]tickScene, error) {
	if *sceneNames == "" {
		return tickScenes, nil
	}
	var chosen []tickScene
	for name := range strings.SplitSeq(*sceneNames, ",") {
		i := slices.IndexFunc(tickScenes, func(s tickScene) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no scene %q; docs/performance.md lists them", name)
		}
		chosen = append(chosen, tickScenes[i])
	}
	return chosen, nil
}

// result is a run with the name of its engine.
type result struct {
	name string
	*run
}

// playAll plays a world in Carom's library, in the peers, and through each caller of Carom.
func playAll(w *world, callers []engine) (library, peers, called []result, err error) {
	ours := []engine{{"Carom", inProcess}, {"Carom, scalar", onScalarKernels}}
	engines := slices.Concat(ours, linkedPeers, callers)
	entries := make([]entry, len(engines))
	for i, e := range engines {
		entries[i] = entry{e.play, w}
	}
	runs, err := alternate(entries...)
	if err != nil {
		return nil, nil, nil, err
	}
	results := make([]result, len(engines))
	for i, e := range engines {
		results[i] = result{e.name, runs[i]}
	}
	library, peers, called = results[:len(ours)], results[len(ours):len(ours)+len(linkedPeers)], results[len(ours)+len(linkedPeers):]
	for _, call := range slices.Concat(library, called) {
		if call.finished(w) && library[0].finished(w) && !slices.Equal(call.Centers, library[0].Centers) {
			return nil, nil, nil, fmt.Errorf("%s did not end as the library did", call.name)
		}
	}
	return library, peers, called, nil
}

func tickTable(title string) {
	fmt.Printf("\n%s\n", title)
	table("scene", "engine", "ticks", "mean", "worst", "mean ÷ peer's mean", "worst ÷ peer's mean", "overlap in motion", "at the end")
}

// compare returns a row for each result. One that stopped early is set against as many of the
// peers' ticks, since a scene's cost changes as it goes.
func compare(scene string, w *world, ours, peers []result, measure func(*run) times) [][]string {
	var lines [][]string
	for _, r := range slices.Concat(ours, peers) {
		line, t := []string{scene, r.name, r.progress(w)}, measure(r.run)
		if len(t) == 0 {
			lines = append(lines, append(line, slices.Repeat([]string{absent}, 6)...))
			continue
		}
		faster := math.Inf(1)
		for _, p := range peers {
			faster = min(faster, measure(p.run).meanOfFirst(len(t)))
		}
		atEnd := absent
		if r.finished(w) {
			atEnd = radii(r.Overlaps[len(t)-1])
		}
		mean, worst := t.mean(), slices.Max(t)
		lines = append(lines, append(line, duration(mean), duration(worst), ratio(mean, faster), ratio(worst, faster), radii(slices.Max(r.Overlaps)), atEnd))
	}
	return lines
}
