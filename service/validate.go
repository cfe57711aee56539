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

// embedded names an embedded struct in the validator's paths, since JSON has no such level.
const embedded = "~"

var rules = newValidator()

func newValidator() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(jsonName)
	err := errors.Join(
		v.RegisterValidation("whole", func(f validator.FieldLevel) bool {
			return f.Field().Float() == math.Trunc(f.Field().Float())
		}),
		v.RegisterValidation("zero_or_gte", func(f validator.FieldLevel) bool {
			least, err := strconv.ParseFloat(f.Param(), 64)
			return err == nil && (f.Field().Float() == 0 || f.Field().Float() >= least)
		}),
	)
	if err != nil {
		panic(err) // only an empty name or a nil function fails
	}
	return v
}

func jsonName(field reflect.StructField) string {
	if field.Anonymous {
		return embedded
	}
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

// validate checks a pointer to a request against its tags and the limit on lists.
func (s *Service) validate(request any) error {
	value := reflect.ValueOf(request).Elem()
	plan := planOf(value.Type())
	for _, list := range plan.lists {
		if value.FieldByIndex(list.Index).Len() > s.limits.Items {
			return s.limits.ListTooLong("/" + jsonName(list))
		}
	}
	if plan.passes(value) {
		return nil
	}
	found := faults(value, "")
	if len(found) == 0 { // a fault of ours, but the request may be one that the physics cannot take
		return fmt.Errorf("service: the screen rejects a %s in which the validator finds no fault", value.Type())
	}
	return &Error{Fields: found[:min(len(found), maxErrors)]}
}

// faults lists the broken rules of a struct that lies at pointer. It goes through lists of objects
// itself, because the validator cannot stop after the first few faults.
func faults(value reflect.Value, pointer string) []FieldError {
	broken, _ := errors.AsType[validator.ValidationErrors](rules.Struct(value.Addr().Interface()))
	found := make([]FieldError, min(len(broken), maxErrors))
	for i, fault := range broken[:len(found)] {
		path := strings.TrimPrefix(fault.Namespace(), value.Type().Name())
		found[i] = FieldError{Pointer: pointer + toPointer.Replace(path), Detail: explain(fault.Field(), fault)}
	}
	for _, list := range planOf(value.Type()).lists {
		if list.Type.Elem().Kind() != reflect.Struct {
			continue
		}
		passes := planOf(list.Type.Elem()).passes
		for i, item := range value.FieldByIndex(list.Index).Seq2() {
			if len(found) < maxErrors && !passes(item) {
				found = append(found, faults(item, fmt.Sprintf("%s/%s/%d", pointer, jsonName(list), i.Int()))...)
			}
		}
	}
	return found
}

var toPointer = strings.NewReplacer("."+embedded, "", ".", "/", "[", "/", "]", "")

// explain says how the field of that name breaks a rule.
func explain(name string, fault validator.FieldError) string { return name + " " + demand(name, fault) }

func demand(name string, fault validator.FieldError) string {
	got, limit := fault.Value(), fault.Param()
	if number, ok := got.(float64); ok {
		got = formatNumber(number)
	}
	switch fault.Tag() {
	case "required":
		return "is required: it has no default"
	case "required_without":
		return "is required, unless a table is given in its place"
	case "gt":
		if name == "mass" {
			return fmt.Sprintf(`must be greater than 0, not %v; for infinite mass, set "immovable": true`, got)
		}
		return fmt.Sprintf("must be greater than %s, not %v", limit, got)
	case "gte":
		return fmt.Sprintf("must be at least %s, not %v", limit, got)
	case "lte":
		return fmt.Sprintf("must be at most %s, not %v", limit, got)
	case "zero_or_gte":
		return fmt.Sprintf("must be 0 or at least %s, not %v", limit, got)
	case "whole":
		return fmt.Sprintf("must be a whole number, not %v", got)
	case "min":
		return fmt.Sprintf("must have at least %s items, not %d", limit, reflect.ValueOf(got).Len())
	case "max":
		if fault.Kind() == reflect.Slice {
			return fmt.Sprintf("must have at most %s items, not %d", limit, reflect.ValueOf(got).Len())
		}
		return fmt.Sprintf("must have at most %s characters", limit)
	case "oneof":
		return fmt.Sprintf("must be one of %s, not %.40q", strings.ReplaceAll(limit, " ", ", "), got)
	default:
		return "breaks the rule " + fault.Tag()
	}
}

// formatNumber keeps a count or a bit mask out of the exponent form that %v would give it.
func formatNumber(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
