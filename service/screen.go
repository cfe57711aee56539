package service

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// screen reports whether a value keeps every rule in its tags. It is compiled from those tags, and
// is some ten times faster than the validator, which is left to explain what does not pass.
type screen func(reflect.Value) bool

// plan is what validation needs to know of a struct.
type plan struct {
	passes screen
	lists  []reflect.StructField
}

var plans sync.Map // of *plan, by reflect.Type

func planOf(object reflect.Type) *plan {
	if known, ok := plans.Load(object); ok {
		return known.(*plan)
	}
	lists := slices.DeleteFunc(reflect.VisibleFields(object), func(f reflect.StructField) bool { return f.Type.Kind() != reflect.Slice })
	p := &plan{passes: screenStruct(object), lists: lists}
	plans.Store(object, p)
	return p
}

func compile(t reflect.Type, tag []string) screen {
	if slices.Contains(tag, "-") {
		return func(reflect.Value) bool { return true }
	}
	optional := !slices.Contains(tag, "required")
	switch t.Kind() {
	case reflect.Struct:
		return screenStruct(t)
	case reflect.Pointer:
		passes := compile(t.Elem(), tag)
		return func(v reflect.Value) bool {
			if v.IsNil() {
				return optional
			}
			return passes(v.Elem())
		}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 { // a table's data, which is checked by column
			return func(v reflect.Value) bool { return optional || !v.IsNil() }
		}
		return screenList(t, tag, optional)
	case reflect.Float64:
		return parseRules(tag).number
	case reflect.String:
		return parseRules(tag).text
	default:
		return func(reflect.Value) bool { return true }
	}
}

// screenList applies the rules before dive to the list, and those after it to each item.
func screenList(t reflect.Type, tag []string, optional bool) screen {
	var ofItems []string
	if dive := slices.Index(tag, "dive"); dive >= 0 {
		tag, ofItems = tag[:dive], tag[dive+1:]
	}
	own, passes := parseRules(tag), compile(t.Elem(), ofItems)
	return func(v reflect.Value) bool {
		for i := range v.Len() {
			if !passes(v.Index(i)) {
				return false
			}
		}
		return (optional || !v.IsNil()) && own.shortest <= v.Len() && v.Len() <= own.longest
	}
}

func screenStruct(t reflect.Type) screen {
	var fields []screen
	var nilPasses []bool      // most fields are absent, and those need no call
	var alternatives [][2]int // a list, and the table that may stand in for it
	for field := range t.Fields() {
		tag := field.Tag.Get("validate")
		if name, ok := strings.CutPrefix(tag, "required_without="); ok {
			table, _ := t.FieldByName(name)
			alternatives, tag = append(alternatives, [2]int{field.Index[0], table.Index[0]}), ""
		}
		passes := compile(field.Type, strings.Split(tag, ","))
		fields, nilPasses = append(fields, passes), append(nilPasses, field.Type.Kind() == reflect.Pointer && passes(reflect.Zero(field.Type)))
	}
	return func(v reflect.Value) bool {
		for _, either := range alternatives {
			if v.Field(either[0]).IsNil() && v.Field(either[1]).IsNil() {
				return false
			}
		}
		for i, passes := range fields {
			if field := v.Field(i); (!nilPasses[i] || !field.IsNil()) && !passes(field) {
				return false
			}
		}
		return true
	}
}

// scalarRules are the rules of one number or string, or of the length of a list.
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
		case "", "required", "omitnil":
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
	return utf8.RuneCountInString(s) <= r.longest && (r.choices == nil || slices.Contains(r.choices, s))
}
