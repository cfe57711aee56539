package suites

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// wire compares the cost of HTTP, encoding and validation with that of the plain server.
func wire() error {
	carom, err := process.Launch(process.FirstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.Kill()
	plain, err := process.Launch(process.FirstCore, "plainserver")
	if err != nil {
		return err
	}
	defer plain.Kill()

	pairs := randomPairs(10_000)
	const route = "/v1/resolve/batch"
	list := batchAsList(pairs)
	var ourList, ourTable, theirs bytes.Buffer
	batches, err := measure.Race(30,
		carom.Posting(route, process.JSON, list, &ourList),
		carom.Posting(route, process.CBOR, batchAsTable(pairs), &ourTable),
		plain.Posting(route, process.JSON, list, &theirs),
	)
	if err != nil {
		return err
	}
	if !sameJSON(ourList.Bytes(), theirs.Bytes()) || !sameVelocities(ourTable.Bytes(), theirs.Bytes()) {
		return errors.New("the two servers answer differently")
	}
	single := string(worlds.EncodeJSON(pairs[0]))
	singles, err := measure.Race(8, flooding(carom, single), flooding(plain, single))
	if err != nil {
		return err
	}
	measure.Table("work", "Carom", "the plain server", "speed")
	measure.Row("a batch of 10,000 pairs", measure.Duration(batches[0]), measure.Duration(batches[2]), measure.Ratio(batches[2], batches[0]))
	measure.Row("the same as tables in CBOR, four columns back", measure.Duration(batches[1]), measure.Duration(batches[2]), measure.Ratio(batches[2], batches[1]))
	measure.Row("one pair, 16 connections", measure.Duration(singles[0]), measure.Duration(singles[1]), measure.Ratio(singles[1], singles[0]))
	return nil
}

var requestRate = regexp.MustCompile(`Requests/sec:\s*(\S+)`)

// flooding is the trial of one request among many, which wrk sends for two seconds.
func flooding(s *process.Server, request string) measure.Trial {
	return func() (float64, error) {
		wrk := process.Command(process.SecondCore, "wrk", "--threads=1", "--connections=16", "--duration=2s", "--script=peers/post.lua", s.URL("/v1/resolve"))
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
