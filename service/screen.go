package service

import (
	"reflect"
	"slices"
	"sync"
)

// screen reports whether an item of a list keeps every rule in its tags. It is compiled from those tags,
// because the validator takes longer over a long list than decoding it does.
type screen func(reflect.Value) bool

// plan is the lists of a struct.
type plan struct{ lists []listField }

type listField struct {
	reflect.StructField
	name   string
	passes screen // nil unless its items are structs that are checked with the request
}

var plans sync.Map // of *plan, by reflect.Type

func planOf(object reflect.Type) *plan {
	if known, ok := plans.Load(object); ok {
		return known.(*plan)
	}
	p := new(plan)
	for _, field := range reflect.VisibleFields(object) {
		if field.Type.Kind() != reflect.Slice {
			continue
		}
		list := listField{StructField: field, name: jsonName(field)}
		if field.Type.Elem().Kind() == reflect.Struct && field.Tag.Get("validate") != "-" {
			list.passes = screenStruct(field.Type.Elem())
		}
		p.lists = append(p.lists, list)
	}
	plans.Store(object, p)
	return p
}

func compile(t reflect.Type, tag, ofItems []string) screen {
	optional := !slices.Contains(tag, "required")
	switch t.Kind() {
	case reflect.Struct:
		return screenStruct(t)
	case reflect.Pointer:
		passes := compile(t.Elem(), tag, ofItems)
		return func(v reflect.Value) bool {
			if v.IsNil() {
				return optional
			}
			return passes(v.Elem())
		}
	case reflect.Slice:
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
	var nilPasses []bool // most fields are absent, and those need no call
	for field := range t.Fields() {
		tag, ofItems := rulesOf(field)
		passes := compile(field.Type, tag, ofItems)
		fields, nilPasses = append(fields, passes), append(nilPasses, field.Type.Kind() == reflect.Pointer && passes(reflect.Zero(field.Type)))
	}
	return func(v reflect.Value) bool {
		for i, passes := range fields {
			if field := v.Field(i); (!nilPasses[i] || !field.IsNil()) && !passes(field) {
				return false
			}
		}
		return true
	}
}
