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

// validate checks a pointer to a request against its tags.
func validate(request any) error {
	if found := faults(request, ""); len(found) > 0 {
		return &Error{Fields: found[:min(len(found), maxErrors)]}
	}
	return nil
}

// faults lists the broken rules of the struct that value points to, which lies at pointer.
func faults(value any, pointer string) []FieldError {
	broken, _ := errors.AsType[validator.ValidationErrors](rules.Struct(value))
	found := make([]FieldError, len(broken))
	for i, fault := range broken {
		path := strings.TrimPrefix(fault.Namespace(), reflect.TypeOf(value).Elem().Name())
		found[i] = FieldError{Pointer: pointer + toPointer.Replace(path), Detail: fault.Field() + " " + explain(fault)}
	}
	return found
}

var toPointer = strings.NewReplacer("."+embedded, "", ".", "/", "[", "/", "]", "")

func explain(fault validator.FieldError) string {
	got, limit := fault.Value(), fault.Param()
	if number, ok := got.(float64); ok {
		got = formatNumber(number)
	}
	switch fault.Tag() {
	case "required":
		return "is required: it has no default"
	case "gt":
		if fault.Field() == "mass" {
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
	case "max":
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
