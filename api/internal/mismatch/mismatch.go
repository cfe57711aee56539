// Package mismatch words the refusal of a value that does not fit its field, so that JSON and CBOR
// refuse alike.
package mismatch

import (
	"fmt"
	"reflect"
	"strings"
)

// Kind is a kind of value, as a message names it.
type Kind string

// The kinds that a request's fields take.
const (
	Number  Kind = "a number"
	String  Kind = "a string"
	Boolean Kind = "a boolean"
	List    Kind = "a list"
	Object  Kind = "an object"
	Bytes   Kind = "a byte string"
)

// KindOf returns the kind of value that fills a Go type.
func KindOf(t reflect.Type) Kind {
	switch t.Kind() {
	case reflect.Pointer:
		return KindOf(t.Elem())
	case reflect.String:
		return String
	case reflect.Bool:
		return Boolean
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return Bytes
		}
		return List
	case reflect.Struct:
		return Object
	default:
		return Number
	}
}

// Key returns the key of a field, or "" if it has none.
func Key(field reflect.StructField) string {
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return key
}

// UnknownKey explains a key that a struct lacks.
func UnknownKey(key string, object reflect.Type) string {
	var known []string
	for _, field := range reflect.VisibleFields(object) {
		if key := Key(field); key != "" {
			known = append(known, key)
		}
	}
	return fmt.Sprintf("unknown key %q; the keys known here are %s", Clip(key), strings.Join(known, ", "))
}

// RepeatedKey explains a key that an object has twice.
func RepeatedKey(key string) string { return fmt.Sprintf("the key %q is repeated", Clip(key)) }

// WrongKind explains a value of the wrong kind at a pointer.
func WrongKind(pointer string, want, got Kind) string {
	if got == String && (want == Number || want == Boolean) {
		return fmt.Sprintf("%s must be %s, not a string; write it without quotes", Name(pointer), want)
	}
	return fmt.Sprintf("%s must be %s, not %s", Name(pointer), want, got)
}

// TooLarge explains a number that no float64 holds.
func TooLarge(pointer string) string {
	return Name(pointer) + " is too large: a number must lie within ±1e50"
}

// Name returns what a message calls the value at a pointer.
func Name(pointer string) string {
	name := Clip(pointer[strings.LastIndexByte(pointer, '/')+1:])
	switch {
	case pointer == "":
		return "the body"
	case strings.Trim(name, "0123456789") == "":
		return "item " + name
	default:
		return name
	}
}

// Clip keeps a huge key or a deep path from being sent back whole.
func Clip(text string) string { return fmt.Sprintf("%.200s", text) }
