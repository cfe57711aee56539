package main

import (
	"fmt"
	"math"

	"github.com/go-openapi/spec"
)

// maxMagnitude bounds every number, so the document's description says it once.
const maxMagnitude = 1e50

var comparisons = map[string]string{"gt": "more than", "gte": "at least", "lte": "at most"}

// bound states a limit on a number: to machines if they all can read it, and otherwise in words.
func bound(schema *spec.Schema, comparison string, limit float64) {
	switch {
	case math.Abs(limit) == maxMagnitude:
	case !fitsDecimal(limit):
		schema.Description += fmt.Sprintf(" It must be %s %g.", comparisons[comparison], limit)
	case comparison == "lte":
		schema.WithMaximum(limit, false)
	default:
		schema.WithMinimum(limit, comparison == "gt")
	}
}

// fitsDecimal reports whether .NET's decimal can hold x. NSwag reads bounds as that type.
func fitsDecimal(x float64) bool {
	return x == 0 || 1e-28 <= math.Abs(x) && math.Abs(x) <= 1e28
}
