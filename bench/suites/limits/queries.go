package limits

import (
	"github.com/carom/carom/bench/process"
)

// asking is the heap with 100,000 of one query.
func asking(query string) func() string {
	return func() string { return heap("", `,"queries":[`+repeat(query, 100_000)+`]`)() }
}

var queryCases = []stressCase{
	{"20 million queries", process.QueryPath, func() string { return `{"queries":[` + repeat("{}", 20_000_000) + `]}` }},
	{"100,000 queries that each find the whole heap", process.QueryPath, asking(`{"x":0,"y":0,"radius":1}`)},
	{"the same, with a mask that rejects every body", process.QueryPath, asking(`{"x":0,"y":0,"radius":1,"mask":0}`)},
	{"the same, for the nearest", process.QueryPath, asking(`{"x":9,"y":0,"limit":1}`)},
	{"the same, with each body hidden by the others", process.QueryPath, asking(`{"x":9,"y":0,"radius":9,"sight_mask":1}`)},
	{"100,000 casts that pierce the heap", "/v1/scene/cast", func() string {
		return heap("", `,"casts":[`+repeat(`{"x":-9,"y":0,"dx":20,"dy":0,"limit":100000}`, 100_000)+`]`)()
	}},
}
