package service

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// rulesOf returns the rules of a field, and those of each item if it is a list.
func rulesOf(field reflect.StructField) (own, ofItems []string) {
	own = strings.Split(field.Tag.Get("validate"), ",")
	if dive := slices.Index(own, "dive"); dive >= 0 {
		return own[:dive], own[dive+1:]
	}
	return own, nil
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// scalarRules are the compiled rules of one number or string, or of the length of a list.
type scalarRules struct {
	least, most       float64
	leastNonZero      float64
	whole             bool
	shortest, longest int
	choices           []string
}

func parseRules(tag []string) *scalarRules {
	r := &scalarRules{least: math.Inf(-1), most: math.Inf(1), leastNonZero: math.Inf(-1), longest: math.MaxInt}
	for _, rule := range tag {
		name, parameter, _ := strings.Cut(rule, "=")
		limit, _ := strconv.ParseFloat(parameter, 64) // only some rules take a number
		switch name {
		case "gt":
			r.least = max(r.least, math.Nextafter(limit, math.Inf(1)))
		case "gte":
			r.least = max(r.least, limit)
		case "lte":
			r.most = limit
		case "zero_or_gte":
			r.leastNonZero = limit
		case "whole":
			r.whole = true
		case "min":
			r.shortest = int(limit)
		case "max":
			r.longest = int(limit)
		case "oneof":
			r.choices = strings.Fields(parameter)
		case "", "required", "omitnil", "omitzero":
		default:
			panic("service: no screen for the rule " + rule)
		}
	}
	return r
}

func (r *scalarRules) number(v reflect.Value) bool { return r.allow(v.Float()) }

func (r *scalarRules) allow(x float64) bool {
	return r.least <= x && x <= r.most && (x >= r.leastNonZero || x == 0) && (!r.whole || x == math.Trunc(x))
}

func (r *scalarRules) text(v reflect.Value) bool {
	s := v.String()
	return (len(s) <= r.longest || utf8.RuneCountInString(s) <= r.longest) && (r.choices == nil || slices.Contains(r.choices, s))
}

func (r *scalarRules) length(v reflect.Value) bool {
	return r.shortest <= v.Len() && v.Len() <= r.longest
}
