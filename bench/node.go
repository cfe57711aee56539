package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/carom/carom/collision"
)

// engine is a player with the name that tables give it.
type engine struct {
	name string
	play player
}

// linkedPeers have every core, since Node compiles and collects in the background.
var linkedPeers = []engine{
	{"Box2D", inNode(nil, "box2d", "")},
	{"Rapier", inNode(nil, "rapier", "")},
}

// forms names each way in which a game in Node can call Carom, by its key in peers/driver.js.
var forms = map[string]string{
	"cbor-table": "Carom, a table in CBOR",
	"json-list":  "Carom, a list in JSON",
	"connect":    "Carom, the package's connect",
	"load":       "Carom, the package's load",
}

// clients returns a caller for each form that -forms names.
func clients(carom *server) ([]engine, error) {
	var chosen []engine
	if *formNames == "" {
		return nil, nil
	}
	for key := range strings.SplitSeq(*formNames, ",") {
		name, ok := forms[key]
		if !ok {
			return nil, fmt.Errorf("there is no form %q; -help lists them", key)
		}
		cores := secondCore
		if key == "load" { // it is linked in, as the peers are
			cores = nil
		}
		chosen = append(chosen, engine{name, inNode(cores, key, carom.url(stepPath))})
	}
	return chosen, nil
}

// inNode returns the player for one of the engines of peers/driver.js.
func inNode(prefix []string, key, url string) player {
	return func(w *world, timeCap time.Duration) (*run, error) {
		output, err := runScript(prefix, "peers/driver.js", map[string]any{
			"engine": key, "url": url, "scene": w.request(max(1, w.Stride)), "rooms": w.copies(),
			"ticks": w.Ticks, "steering": w.Steering, "cap": timeCap.Seconds(),
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		return decodeRun(w, output)
	}
}

// runScript gives a script its job in JSON, and returns what it prints.
func runScript(prefix []string, script string, job any) ([]byte, error) {
	cmd := command(prefix, "node", script)
	var complaints bytes.Buffer // shown only on failure: Rapier warns about itself on every start
	cmd.Stdin, cmd.Stderr = bytes.NewReader(encodeJSON(job)), &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, &complaints)
	}
	return output, nil
}

// decodeRun reads what the driver printed, and measures the overlap in each of its frames.
func decodeRun(w *world, output []byte) (*run, error) {
	var result struct {
		Steps, Ticks times
		Failure      string
		Velocities   []float64
		Frames       []byte // for each tick, x and y of each body
	}
	if err := json.Unmarshal(output, &result); err != nil {
		return nil, err
	}
	r := &run{Steps: result.Steps, Ticks: result.Ticks, Failure: result.Failure, Centers: make([]collision.Vec, w.copies()*len(w.Bodies))}
	for v := range slices.Chunk(result.Velocities, 2) {
		r.Velocities = append(r.Velocities, collision.Vec{X: v[0], Y: v[1]})
	}
	frames, gauge := bytes.NewReader(result.Frames), newGauge(w)
	for range r.Ticks {
		if err := binary.Read(frames, binary.NativeEndian, r.Centers); err != nil {
			return nil, err
		}
		deepest := 0.0
		for room := range slices.Chunk(r.Centers, len(w.Bodies)) {
			deepest = max(deepest, gauge.overlap(room))
		}
		r.Overlaps = append(r.Overlaps, deepest)
		r.Stretch = max(r.Stretch, w.stretch(r.Centers))
	}
	return r, nil
}
