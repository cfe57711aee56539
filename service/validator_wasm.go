package service

import "reflect"

// The validator would nearly double the WebAssembly module, so there the walk stands in for it.

func ownFaults(object reflect.Value) []FieldError { return walkStruct(nil, object, "") }

func fault(name string, value reflect.Value, tag string) string { return walkValue(name, value, tag) }
