package limits

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// batchOf is a batch of scenes that are all alike.
func batchOf(shared func() string, scene string, count int) func() string {
	return func() string { return `{"shared":` + shared() + `,"scenes":[` + repeat(scene, count) + `]}` }
}

// withTiles is one step of a ball beside some layers of solid cells.
func withTiles(layers, rows, columns int) func() string {
	return func() string {
		layer := `{"x":5,"size":1,"rows":[` + repeat(`"`+strings.Repeat("#", columns)+`"`, rows) + `]}`
		return bouncing(`"dt":1,"tiles":[` + repeat(layer, layers) + `]`)()
	}
}

func oneStepOf(build func() *worlds.World) func() string {
	return func() string { return string(build().Request(1).Encode()) }
}

var (
	hugeGas      = oneStepOf(func() *worlds.World { return worlds.Gas(100_000, 5) })
	hugeRing     = oneStepOf(func() *worlds.World { return worlds.Ring(100_000) })
	endlessStep  = bouncing(`"dt":1e15,"event_types":[]`)
	endlessPiles = batchOf(func() string { return string(worlds.Pile(200, 10).Request(100_000).Encode()) }, "{}", 500)
)

var batchCases = []stressCase{
	{"100,000 shared bodies × 100,000 scenes", process.StepBatchPath, batchOf(hugeGas, "{}", 100_000)},
	{"100,000 shared walls × 100,000 scenes", process.StepBatchPath, batchOf(hugeRing, "{}", 100_000)},
	{"the same, with two bounds", process.StepBatchPath, batchOf(hugeRing, `{},{"bounds":{"min_x":-30,"min_y":-30,"max_x":30,"max_y":30}}`, 50_000)},
	{"4 million shared cells × 100,000 scenes", process.StepBatchPath, batchOf(withTiles(1, 2000, 2000), "{}", 100_000)},
	{"the same in rows of 40, with two bounds", process.StepBatchPath, batchOf(withTiles(1, 100_000, 40), `{},{"bounds":{"min_x":-30,"min_y":-30,"max_x":30,"max_y":30}}`, 50_000)},
	{"100,000 scenes of one endless step", process.StepBatchPath, batchOf(endlessStep, "{}", 100_000)},
	{"100,000 endless scenes, with events", process.StepBatchPath, batchOf(bouncing(`"dt":1000,"steps":100000`), "{}", 100_000)},
	{"500 piles of 100,000 steps each", process.StepBatchPath, endlessPiles},
	{"20 million empty scenes", process.StepBatchPath, batchOf(endlessStep, "{}", 20_000_000)},
	{"a layer of 60 million cells", process.StepPath, withTiles(1, 6000, 10_000)},
	{"15 layers of 4 million cells", process.StepPath, withTiles(15, 2000, 2000)},
	{"a layer of 20 million empty rows", process.StepPath, withTiles(1, 20_000_000, 0)},
	{"15 scenes of 4 million cells", process.StepBatchPath, func() string { return `{"scenes":[` + repeat(withTiles(1, 2000, 2000)(), 15) + `]}` }},
}

// besideBatch makes a game's calls for as long as a batch that takes every core lasts.
func besideBatch(s *process.Server) (string, error) {
	const (
		fewest  = 10
		longest = 250 * time.Millisecond
	)
	batch, ended := []byte(endlessPiles()), make(chan error, 1)
	go func() {
		status, err := s.Send(process.StepBatchPath, process.JSON, batch, io.Discard)
		if err == nil && status != http.StatusOK {
			err = fmt.Errorf("the batch got status %d", status)
		}
		ended <- err
	}()
	call := s.Posting(process.StepPath, process.JSON, worlds.Scrum().Request(1).Encode(), new(bytes.Buffer))
	ticker := time.NewTicker(time.Second / 60)
	defer ticker.Stop()
	for served, worst := 0, 0.0; ; served++ {
		select {
		case err := <-ended:
			if served < fewest || worst > longest.Seconds() {
				err = errors.Join(err, errors.New("the small requests were starved"))
			}
			return fmt.Sprintf("%d × 200, the slowest in %s", served, measure.Duration(worst)), err
		case <-ticker.C:
			seconds, err := call()
			if err != nil {
				return "", err
			}
			worst = max(worst, seconds)
		}
	}
}
