package suites

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/players"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// scaleCalls compares requests with ones that have ten times the scenes or the tiles.
func scaleCalls() error {
	fmt.Println("\nOne request in CBOR, with what a new server allocates for it:")
	measure.Table("request", "small", "ten times as many", "time", "memory")
	for _, c := range []struct {
		name, path          string
		least, small, large any
	}{
		{"100 rooms", process.StepBatchPath, scrums(1), scrums(100), scrums(1000)},
		{"1,000 rooms", process.StepBatchPath, scrums(1), scrums(1000), scrums(10_000)},
		{"360,000 tiles under ten bodies", process.StepPath, worlds.Pillars(10).Request(1), worlds.Pillars(600).Request(1), worlds.Pillars(1897).Request(1)},
	} {
		if err := scaleCall(c.name, c.path, c.least, c.small, c.large); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// scrums is a batch for one tick of so many rooms, each with a table of its own.
func scrums(count int) any {
	g := players.NewGame(worlds.Scrum())
	g.Steer()
	first := &g.Scene.Bodies[0]
	bodies := worlds.PackedTable{
		Columns:  []string{"x", "y", "vx", "vy", "spin"},
		Defaults: map[string]any{"radius": first.Radius, "restitution": first.Restitution},
	}
	for _, b := range g.Scene.Bodies {
		bodies.Data = append(bodies.Data, worlds.Pack(b.Center.X, b.Center.Y, b.Velocity.X, b.Velocity.Y, b.Spin)...)
	}
	shared := worlds.Scrum().Request(1)
	shared.Bodies = nil
	return map[string]any{"shared": shared, "scenes": slices.Repeat([]any{map[string]any{"body_table": bodies}}, count)}
}

// scaleCall gives each size a new server, which has nothing to reuse. The least request comes first,
// so that what a server sets up only once is not counted.
func scaleCall(name, path string, least, small, large any) error {
	var (
		trials    []measure.Trial
		allocated []float64
		answer    bytes.Buffer
	)
	for _, request := range []any{small, large} {
		s, err := process.Launch(process.FirstCore, "carom")
		if err != nil {
			return err
		}
		defer s.Kill()
		if _, err := s.Posting(path, process.CBOR, worlds.EncodeCBOR(least), &answer)(); err != nil {
			return err
		}
		post := s.Posting(path, process.CBOR, worlds.EncodeCBOR(request), &answer)
		size, err := s.AllocatedBy(post)
		if err != nil {
			return err
		}
		if bytes.Contains(answer.Bytes(), []byte("problem")) || bytes.Contains(answer.Bytes(), []byte("budget")) {
			return errors.New("not every scene was stepped")
		}
		trials, allocated = append(trials, post), append(allocated, size)
	}
	best, err := measure.Race(5*Settings.Rounds, trials...) // these are short
	if err != nil {
		return err
	}
	measure.Row(name, measure.Cost(best[0], allocated[0]), measure.Cost(best[1], allocated[1]), measure.Ratio(best[1], best[0]), measure.Ratio(allocated[1], allocated[0]))
	return nil
}
