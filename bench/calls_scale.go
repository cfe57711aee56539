package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
)

// scaleCalls compares requests with ones that have ten times the scenes or the tiles.
func scaleCalls() error {
	fmt.Println("\nOne request in CBOR, with what a new server allocates for it:")
	table("request", "small", "ten times as many", "time", "memory")
	for _, c := range []struct {
		name, path          string
		least, small, large any
	}{
		{"100 rooms", stepBatchPath, scrums(1), scrums(100), scrums(1000)},
		{"1,000 rooms", stepBatchPath, scrums(1), scrums(1000), scrums(10_000)},
		{"360,000 tiles under ten bodies", stepPath, pillars(10).request(1), pillars(600).request(1), pillars(1897).request(1)},
	} {
		if err := scaleCall(c.name, c.path, c.least, c.small, c.large); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// scrums is a batch for one tick of so many rooms, each with a table of its own.
func scrums(count int) any {
	g := newGame(scrum())
	g.steer()
	first := &g.scene.Bodies[0]
	bodies := packedTable{
		Columns:  []string{"x", "y", "vx", "vy", "spin"},
		Defaults: map[string]any{"radius": first.Radius, "restitution": first.Restitution},
	}
	for _, b := range g.scene.Bodies {
		bodies.Data = append(bodies.Data, pack(b.Center.X, b.Center.Y, b.Velocity.X, b.Velocity.Y, b.Spin)...)
	}
	shared := scrum().request(1)
	shared.Bodies = nil
	return map[string]any{"shared": shared, "scenes": slices.Repeat([]any{map[string]any{"body_table": bodies}}, count)}
}

// scaleCall gives each size a new server, which has nothing to reuse. The least request comes first,
// so that what a server sets up only once is not counted.
func scaleCall(name, path string, least, small, large any) error {
	var (
		trials    []trial
		allocated []float64
		answer    bytes.Buffer
	)
	for _, request := range []any{small, large} {
		s, err := launch(firstCore, "carom")
		if err != nil {
			return err
		}
		defer s.kill()
		if _, err := s.posting(path, cborType, encodeCBOR(least), &answer)(); err != nil {
			return err
		}
		post := s.posting(path, cborType, encodeCBOR(request), &answer)
		size, err := s.allocatedBy(post)
		if err != nil {
			return err
		}
		if bytes.Contains(answer.Bytes(), []byte("problem")) || bytes.Contains(answer.Bytes(), []byte("budget")) {
			return errors.New("not every scene was stepped")
		}
		trials, allocated = append(trials, post), append(allocated, size)
	}
	best, err := race(5**rounds, trials...) // these are short
	if err != nil {
		return err
	}
	row(name, cost(best[0], allocated[0]), cost(best[1], allocated[1]), ratio(best[1], best[0]), ratio(allocated[1], allocated[0]))
	return nil
}

// allocatedBy returns the bytes that the server allocates during a trial, less those of asking it.
func (s *server) allocatedBy(try trial) (float64, error) {
	var totals [4]float64 // the first asking costs more than the others
	for i := range totals {
		var err error
		if i == len(totals)-1 {
			_, err = try()
		}
		if err == nil {
			totals[i], err = s.allocated()
		}
		if err != nil {
			return 0, err
		}
	}
	return (totals[3] - totals[2]) - (totals[2] - totals[1]), nil
}

var allocatedMetric = regexp.MustCompile(`(?m)^go_memstats_alloc_bytes_total (\S+)$`)

// allocated returns the bytes that the server has allocated since it started.
func (s *server) allocated() (float64, error) {
	response, err := uncompressed.Get(s.url("/metrics"))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	metrics, err := io.ReadAll(response.Body)
	match := allocatedMetric.FindSubmatch(metrics)
	if match == nil {
		return 0, errors.Join(err, errors.New("the metrics do not count allocations"))
	}
	return strconv.ParseFloat(string(match[1]), 64)
}
