package service

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-playground/validator/v10"
)

// Values on and beside every boundary in the tags.
var (
	edgeNumbers = []float64{
		0, math.Copysign(0, -1), 5e-324, -5e-324, 1e-50, math.Nextafter(1e-50, 0), 0.5, 1, math.Nextafter(1, 2), -1, 2, 1e15, 1e15 + 1,
		4294967295, 4294967296, 1e50, math.Nextafter(1e50, 1e51), -1e50, math.Nextafter(-1e50, -1e51), math.Inf(1), math.NaN(),
	}
	edgeTexts = []string{"", "solid", "Solid", "sensor", "sink", "impact", "exit", "solid sensor", strings.Repeat("é", 128), strings.Repeat("e", 129)}
)

// fill makes a valid value, but for the few places where odd says otherwise.
func fill(v reflect.Value, random *rand.Rand, odd func() bool) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, random, odd)
		}
	case reflect.Pointer:
		if !odd() {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), random, odd)
		}
	case reflect.Slice:
		length := random.IntN(3)
		if v.Type().Elem() == reflect.TypeFor[VectorInput]() && !odd() {
			length += 3 // a polygon's least
		}
		if !odd() {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
			for i := range length {
				fill(v.Index(i), random, odd)
			}
		}
	case reflect.Float64:
		if v.SetFloat(1); odd() {
			v.SetFloat(edgeNumbers[random.IntN(len(edgeNumbers))])
		}
	case reflect.String:
		if v.SetString("sink"); odd() {
			v.SetString(edgeTexts[random.IntN(len(edgeTexts))])
		}
	}
}

func newValidator(t *testing.T) *validator.Validate {
	t.Helper()
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		if field.Anonymous {
			return "~" // JSON has no such level
		}
		return jsonName(field)
	})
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
		t.Fatal(err)
	}
	return v
}

// invalid returns the pointers at which the validator finds a fault.
func invalid(library *validator.Validate, v reflect.Value, pointer string) []string {
	var found []string
	broken, _ := errors.AsType[validator.ValidationErrors](library.Struct(v.Addr().Interface()))
	for _, fault := range broken {
		path := strings.TrimPrefix(fault.Namespace(), v.Type().Name())
		found = append(found, pointer+strings.NewReplacer(".~", "", ".", "/", "[", "/", "]", "").Replace(path))
	}
	for _, field := range reflect.VisibleFields(v.Type()) {
		if field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct {
			for i, item := range v.FieldByIndex(field.Index).Seq2() {
				found = append(found, invalid(library, item, fmt.Sprintf("%s/%s/%d", pointer, jsonName(field), i.Int()))...)
			}
		}
	}
	return found
}

func TestWhatOnlyTheScreenRejectsIsNotRun(t *testing.T) {
	// With no rule on a number, NaN breaks none, and yet the screen rejects it.
	type request struct{ X float64 }
	_, err := checked(New(DefaultLimits()), &request{X: math.NaN()}, func(*request, *struct{}) error {
		t.Error("the operation ran")
		return nil
	})
	if err == nil {
		t.Error("the request was accepted")
	}
}

func TestTheChecksAgreeWithTheValidatorLibrary(t *testing.T) {
	library, random := newValidator(t), rand.New(rand.NewPCG(4, 5))
	for _, request := range []any{PairRequest{}, Batch[ResolveRequest]{}, TimeOfImpactRequest{}, PointerRequest{}, CastRequest{}, StepRequest{}} {
		verdicts := map[bool]int{}
		for range 4000 {
			v := reflect.New(reflect.TypeOf(request)).Elem()
			fill(v, random, func() bool { return random.IntN(60) == 0 })
			var got []string
			for _, fault := range appendFaults(nil, v, "") {
				got = append(got, fault.Pointer)
			}
			passes, want := planOf(v.Type()).passes(v), invalid(library, v, "")
			slices.Sort(got)
			slices.Sort(want)
			if passes != (len(want) == 0) || !slices.Equal(got, want) {
				t.Fatalf("%T: the screen says %v, with faults at %q; the validator finds them at %q", request, passes, got, want)
			}
			verdicts[passes]++
		}
		if min(verdicts[true], verdicts[false]) < 400 {
			t.Errorf("%T: the verdicts are lopsided: %v", request, verdicts)
		}
	}
}
