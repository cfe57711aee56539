package service

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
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

// valid asks the validator alone.
func valid(v reflect.Value) bool {
	ok := rules.Struct(v.Addr().Interface()) == nil
	for _, field := range reflect.VisibleFields(v.Type()) {
		if field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct {
			for _, item := range v.FieldByIndex(field.Index).Seq2() {
				ok = ok && valid(item)
			}
		}
	}
	return ok
}

func TestWhatOnlyTheScreenRejectsIsNotRun(t *testing.T) {
	// With no rule on a number, the validator passes NaN and the screen does not.
	type request struct{ X float64 }
	_, err := checked(New(DefaultLimits()), &request{X: math.NaN()}, func(*request, *struct{}) error {
		t.Error("the operation ran")
		return nil
	})
	if err == nil {
		t.Error("the request was accepted")
	}
}

func TestTheScreenAgreesWithTheValidator(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for _, request := range []any{PairRequest{}, Batch[ResolveRequest]{}, TimeOfImpactRequest{}, PointerRequest{}, CastRequest{}, StepRequest{}} {
		verdicts := map[bool]int{}
		for range 4000 {
			v := reflect.New(reflect.TypeOf(request)).Elem()
			fill(v, random, func() bool { return random.IntN(60) == 0 })
			got, want := planOf(v.Type()).passes(v), valid(v)
			if explained := len(faults(v, "")) > 0; got != want || explained == want {
				t.Fatalf("%T: the screen says %v, the validator %v; faults: %v", request, got, want, faults(v, ""))
			}
			verdicts[got]++
		}
		if min(verdicts[true], verdicts[false]) < 400 {
			t.Errorf("%T: the verdicts are lopsided: %v", request, verdicts)
		}
	}
}
