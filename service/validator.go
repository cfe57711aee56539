//go:build !wasm

package service

import (
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"
)

// embedded is the validator's name for an embedded struct, which JSON has no level for.
const embedded = "~"

var library = newValidator()

func newValidator() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		if field.Anonymous {
			return embedded
		}
		return jsonName(field)
	})
	whole := func(f validator.FieldLevel) bool { return f.Field().Float() == math.Trunc(f.Field().Float()) }
	zeroOrAtLeast := func(f validator.FieldLevel) bool {
		least, err := strconv.ParseFloat(f.Param(), 64)
		return err == nil && (f.Field().Float() == 0 || f.Field().Float() >= least)
	}
	if err := errors.Join(v.RegisterValidation("whole", whole), v.RegisterValidation("zero_or_gte", zeroOrAtLeast)); err != nil {
		panic(err) // the names are constants
	}
	return v
}

var namespaceToPointer = strings.NewReplacer("."+embedded, "", ".", "/", "[", "/", "]", "")

// ownFaults lists the first broken rules of a struct, but for those of the structs in its lists.
func ownFaults(object reflect.Value) (found []FieldError) {
	broken, _ := errors.AsType[validator.ValidationErrors](library.Struct(object.Addr().Interface()))
	for _, fault := range broken[:min(len(broken), maxErrors)] {
		path := namespaceToPointer.Replace(strings.TrimPrefix(fault.Namespace(), object.Type().Name()))
		found = append(found, FieldError{Pointer: path, Detail: explain(fault.Field(), fault)})
	}
	return found
}

// fault explains the first rule of a tag that a value breaks. It is empty if none is broken.
func fault(name string, value reflect.Value, tag string) string {
	if broken, ok := errors.AsType[validator.ValidationErrors](library.Var(value.Addr().Interface(), tag)); ok {
		return explain(name, broken[0])
	}
	return ""
}

func explain(name string, fault validator.FieldError) string {
	return name + " " + demand(name, reflect.Indirect(reflect.ValueOf(fault.Value())), fault.Tag(), fault.Param())
}
