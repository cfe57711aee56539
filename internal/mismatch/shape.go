package mismatch

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Shape is what may stand at one path of a request, such as /polygons/*/points. No two paths share one.
type Shape struct {
	Kind   Kind
	Fields Fields // of an object
	Item   *Shape // of a list

	goType  reflect.Type
	hasList bool // it is a list, or has one at some depth
}

// Field is a field of a request's struct.
type Field struct {
	Key   string // as the spec spells it
	Shape *Shape

	folded   string
	required bool
}

// Fields are those of a struct, the embedded ones included.
type Fields []Field

var shapes sync.Map // of *Shape, by reflect.Type

// ShapeOf returns the shape of a type, or of what it points to. The type must not contain itself.
func ShapeOf(t reflect.Type) *Shape {
	known, ok := shapes.Load(t)
	if !ok {
		known, _ = shapes.LoadOrStore(t, newShape(t))
	}
	return known.(*Shape)
}

func newShape(t reflect.Type) *Shape {
	switch t.Kind() {
	case reflect.Pointer:
		return newShape(t.Elem())
	case reflect.Struct:
		fields := fieldsOf(t)
		return &Shape{Kind: Object, Fields: fields, goType: t, hasList: slices.ContainsFunc(fields, func(f Field) bool { return f.Shape.hasList })}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return &Shape{Kind: Bytes}
		}
		return &Shape{Kind: List, Item: newShape(t.Elem()), hasList: true}
	case reflect.String:
		return &Shape{Kind: String}
	case reflect.Bool:
		return &Shape{Kind: Boolean}
	default:
		return &Shape{Kind: Number}
	}
}

func fieldsOf(object reflect.Type) Fields {
	var all Fields
	for _, f := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); key != "" && key != "-" {
			all = append(all, Field{
				Key: key, Shape: newShape(f.Type),
				folded: dropSeparators.Replace(key), required: strings.HasPrefix(f.Tag.Get("validate"), "required"),
			})
		}
	}
	return all
}

var dropSeparators = strings.NewReplacer("_", "", "-", "")

// Find returns the field of a key, or nil. Case, underscores and dashes count only toward exact.
func (all Fields) Find(key []byte) (field *Field, exact bool) {
	for i := range all {
		if all[i].Key == string(key) {
			return &all[i], true
		}
	}
	folded := dropSeparators.Replace(string(key))
	for i := range all {
		if strings.EqualFold(all[i].folded, folded) {
			return &all[i], false
		}
	}
	return nil, false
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
