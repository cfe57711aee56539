package service

import (
	"errors"
	"fmt"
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

// validate checks a pointer to a request against the limit on lists and against its tags.
func (s *Service) validate(request any) error {
	object := reflect.ValueOf(request).Elem()
	for _, list := range planOf(object.Type()).lists {
		if err := s.limits.count(object.FieldByIndex(list.Index).Len(), "/", list.name); err != nil {
			return err
		}
	}
	if found := appendFaults(nil, object, ""); len(found) > 0 {
		return &Error{Fields: found[:min(len(found), maxErrors)]}
	}
	return nil
}

var namespaceToPointer = strings.NewReplacer("."+embedded, "", ".", "/", "[", "/", "]", "")

// appendFaults lists the broken rules of a struct that lies at pointer. The validator sees an item of a
// list only if that fails its screen. Items come last, so that thousands cannot crowd out a bad option.
func appendFaults(found []FieldError, object reflect.Value, pointer string) []FieldError {
	broken, _ := errors.AsType[validator.ValidationErrors](library.Struct(object.Addr().Interface()))
	for _, fault := range broken[:min(len(broken), maxErrors)] {
		path := namespaceToPointer.Replace(strings.TrimPrefix(fault.Namespace(), object.Type().Name()))
		found = append(found, FieldError{Pointer: pointer + path, Detail: explain(fault.Field(), fault)})
	}
	for _, list := range planOf(object.Type()).lists {
		items := object.FieldByIndex(list.Index)
		for i := 0; list.passes != nil && i < items.Len() && len(found) < maxErrors; i++ {
			if !list.passes(items.Index(i)) {
				found = appendFaults(found, items.Index(i), fmt.Sprintf("%s/%s/%d", pointer, list.name, i))
			}
		}
	}
	return found
}

// fault explains the first rule of a tag that a value breaks. It is empty if none is broken.
func fault(name string, value any, tag string) string {
	if broken, ok := errors.AsType[validator.ValidationErrors](library.Var(value, tag)); ok {
		return explain(name, broken[0])
	}
	return ""
}

func explain(name string, fault validator.FieldError) string {
	return name + " " + demand(name, reflect.Indirect(reflect.ValueOf(fault.Value())), fault.Tag(), fault.Param())
}

// demand says what a broken rule asks of a value.
func demand(name string, value reflect.Value, rule, limit string) string {
	var got string
	switch value.Kind() {
	case reflect.Float64:
		got = formatNumber(value.Float())
	case reflect.Slice:
		got = strconv.Itoa(value.Len())
	}
	switch rule {
	case "required":
		return "is required: it has no default"
	case "required_without":
		return "is required, unless a table is given in its place"
	case "gt":
		if name == "mass" {
			return fmt.Sprintf(`must be greater than 0, not %s; for infinite mass, set "immovable": true`, got)
		}
		return fmt.Sprintf("must be greater than %s, not %s", limit, got)
	case "gte":
		return fmt.Sprintf("must be at least %s, not %s", limit, got)
	case "lte":
		return fmt.Sprintf("must be at most %s, not %s", limit, got)
	case "zero_or_gte":
		return fmt.Sprintf("must be 0 or at least %s, not %s", limit, got)
	case "whole":
		return "must be a whole number, not " + got
	case "min":
		return fmt.Sprintf("must have at least %s items, not %s", limit, got)
	case "max":
		if value.Kind() == reflect.Slice {
			return fmt.Sprintf("must have at most %s items, not %s", limit, got)
		}
		return fmt.Sprintf("must have at most %s characters", limit)
	case "oneof":
		return fmt.Sprintf("must be one of %s, not %.40q", strings.ReplaceAll(limit, " ", ", "), value.String())
	default:
		return "breaks the rule " + rule
	}
}

// formatNumber keeps a count or a bit mask out of the exponent form that %v would give it.
func formatNumber[Number ~float64](number Number) string {
	x := float64(number)
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
