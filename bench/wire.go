package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
)

// wire compares the cost of HTTP, encoding and validation with that of the usual service.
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
	const route = "/v1/resolve/batch"
	list := batchAsList(pairs)
	var ourList, ourTable, theirs bytes.Buffer
	batches, err := race(30,
		carom.posting(route, jsonType, list, &ourList),
		carom.posting(route, cborType, batchAsTable(pairs), &ourTable),
		usual.posting(route, jsonType, list, &theirs),
	)
	if err != nil {
		return err
	}
	if !sameJSON(ourList.Bytes(), theirs.Bytes()) || !sameVelocities(ourTable.Bytes(), theirs.Bytes()) {
		return errors.New("the two services answer differently")
	}
	single := string(encodeJSON(pairs[0]))
	singles, err := race(8, flooding(carom, single), flooding(usual, single))
	if err != nil {
		return err
	}
	table("work", "Carom", "the usual service", "speed")
	row("a batch of 10,000 pairs", duration(batches[0]), duration(batches[2]), ratio(batches[2], batches[0]))
	row("the same as tables in CBOR, four columns back", duration(batches[1]), duration(batches[2]), ratio(batches[2], batches[1]))
	row("one pair, 16 connections", duration(singles[0]), duration(singles[1]), ratio(singles[1], singles[0]))
	return nil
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
