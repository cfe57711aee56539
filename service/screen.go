package service

import (
	"reflect"
	"slices"
	"sync"
)

// screen reports whether a value keeps every rule in its tags. It is compiled from those tags for
// speed, and leaves it to appendFaults to explain what does not pass.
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

func compile(t reflect.Type, tag, ofItems []string) screen {
	if slices.Contains(tag, "-") {
		return func(reflect.Value) bool { return true }
	}
	optional := !slices.Contains(tag, "required")
	switch t.Kind() {
	case reflect.Struct:
		return planOf(t).passes
	case reflect.Pointer:
		passes := compile(t.Elem(), tag, ofItems)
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
		return screenList(parseRules(tag), compile(t.Elem(), ofItems, nil), optional)
	case reflect.Float64:
		return parseRules(tag).number
	case reflect.String:
		return parseRules(tag).text
	default:
		return func(reflect.Value) bool { return true }
	}
}

func screenList(own *scalarRules, passes screen, optional bool) screen {
	return func(v reflect.Value) bool {
		for i := range v.Len() {
			if !passes(v.Index(i)) {
				return false
			}
		}
		return (optional || !v.IsNil()) && own.length(v)
	}
}

func screenStruct(t reflect.Type) screen {
	var fields []screen
	var nilPasses []bool      // most fields are absent, and those need no call
	var alternatives [][2]int // a list, and the table that may stand in for it
	for field := range t.Fields() {
		tag, ofItems := rulesOf(field)
		if name, ok := standIn(field); ok {
			table, _ := t.FieldByName(name)
			alternatives, tag = append(alternatives, [2]int{field.Index[0], table.Index[0]}), nil
		}
		passes := compile(field.Type, tag, ofItems)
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
