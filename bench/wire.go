package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// wire compares the cost of HTTP, JSON and validation with that of the usual service.
func wire() error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()
	usual, err := launch(firstCore, "usual")
	if err != nil {
		return err
	}
	defer usual.kill()

	pairs := randomPairs(10_000)
	batch := []byte(`{"pairs":[` + strings.Join(pairs, ",") + `]}`)
	var ours, theirs bytes.Buffer
	batches, err := race(30, carom.posting("/v1/resolve/batch", batch, &ours), usual.posting("/v1/resolve/batch", batch, &theirs))
	if err != nil {
		return err
	}
	if !sameJSON(ours.Bytes(), theirs.Bytes()) {
		return errors.New("the two services answer differently")
	}
	singles, err := race(8, flooding(carom, pairs[0]), flooding(usual, pairs[0]))
	if err != nil {
		return err
	}
	table("work", "Carom", "the usual service", "speed")
	row("a batch of 10,000 pairs", duration(batches[0]), duration(batches[1]), ratio(batches[1], batches[0]))
	row("one pair, 16 connections", duration(singles[0]), duration(singles[1]), ratio(singles[1], singles[0]))
	return nil
}

// randomPairs returns requests whose numbers have every digit, as those of a simulation do.
func randomPairs(count int) []string {
	random := rand.New(rand.NewPCG(1, 1))
	body := func() string {
		return fmt.Sprintf(`{"x":%v,"y":%v,"radius":%v,"vx":%v,"vy":%v,"mass":%v}`,
			3*random.Float64(), 3*random.Float64(), 0.5+random.Float64(), random.NormFloat64(), random.NormFloat64(), 1+random.Float64())
	}
	pairs := make([]string, count)
	for i := range pairs {
		pairs[i] = `{"a":` + body() + `,"b":` + body() + `}`
	}
	return pairs
}

func sameJSON(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

var requestRate = regexp.MustCompile(`Requests/sec:\s*(\S+)`)

// flooding is the trial of one request among many, which wrk sends for two seconds.
func flooding(s *server, request string) trial {
	return func() (float64, error) {
		wrk := command(secondCore, "wrk", "--threads=1", "--connections=16", "--duration=2s", "--script=peers/post.lua", s.url("/v1/resolve"))
		wrk.Env = append(os.Environ(), "BODY="+request)
		report, err := wrk.Output()
		if err != nil {
			return 0, err
		}
		match := requestRate.FindSubmatch(report)
		if match == nil || bytes.Contains(report, []byte("Non-2xx")) || bytes.Contains(report, []byte("errors")) {
			return 0, fmt.Errorf("requests failed: %s", report)
		}
		rate, err := strconv.ParseFloat(string(match[1]), 64)
		return 1 / rate, err
	}
}
