package mismatch

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Field is a field of a request's struct.
type Field struct {
	Key   string // as the spec spells it
	Index []int  // as for [reflect.Value.FieldByIndex]

	folded   string
	goType   reflect.Type
	required bool
}

// Fields are those of a struct, the embedded ones included.
type Fields []Field

var fieldsByType sync.Map

// FieldsOf returns the fields of a struct that have a key.
func FieldsOf(object reflect.Type) Fields {
	if known, ok := fieldsByType.Load(object); ok {
		return known.(Fields)
	}
	var all Fields
	for _, f := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" {
			all = append(all, Field{
				Key: key, Index: f.Index,
				folded: dropSeparators.Replace(key), goType: f.Type, required: strings.HasPrefix(f.Tag.Get("validate"), "required"),
			})
		}
	}
	fieldsByType.Store(object, all)
	return all
}

var dropSeparators = strings.NewReplacer("_", "", "-", "")

// Find returns the place of a key, or -1. Case, underscores and dashes do not count.
func (all Fields) Find(key []byte) int {
	for i := range all {
		if all[i].Key == string(key) {
			return i
		}
	}
	folded := dropSeparators.Replace(string(key))
	return slices.IndexFunc(all, func(f Field) bool { return strings.EqualFold(f.folded, folded) })
}

func (all Fields) keys() []string {
	keys := make([]string, len(all))
	for i, f := range all {
		keys[i] = f.Key
	}
	return keys
}

// outline shows the least that an object needs, or its first key if it needs none.
func (all Fields) outline() string {
	needed := slices.DeleteFunc(slices.Clone(all), func(f Field) bool { return !f.required })
	if len(needed) == 0 {
		needed = all[:1]
	}
	return `{"` + strings.Join(needed.keys(), `": …, "`) + `": …}`
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
