//go:build !wasm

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
		if v.SetString(append(words[v.Type()], "sink")[0]); odd() {
			v.SetString(edgeTexts[random.IntN(len(edgeTexts))])
		}
	}
}

// keepsItsRules asks the validator about a struct, and about every item of its lists.
func keepsItsRules(v reflect.Value) bool {
	for _, list := range planOf(v.Type()).lists {
		for _, item := range v.FieldByIndex(list.Index).Seq2() {
			if item.Kind() == reflect.Struct && !keepsItsRules(item) {
				return false
			}
		}
	}
	return library.Struct(v.Addr().Interface()) == nil
}

func TestTheScreenOfEachListAgreesWithTheValidator(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 5))
	for _, request := range []any{Batch[ResolveRequest]{}, Batch[TimeOfImpactRequest]{}, CastRequest{}, QueryRequest{}, StepRequest{}} {
		for _, list := range planOf(reflect.TypeOf(request)).lists {
			verdicts := map[bool]int{}
			for i := 0; i < 2000 && list.passes != nil; i++ {
				item := reflect.New(list.Type.Elem()).Elem()
				fill(item, random, func() bool { return random.IntN(20) == 0 })
				passes := list.passes(item)
				if verdicts[passes]++; passes != keepsItsRules(item) || passes != (len(appendFaults(nil, item, "")) == 0) {
					t.Fatalf("%s: the screen says %v, and the validator finds %v", list.name, passes, appendFaults(nil, item, ""))
				}
			}
			if list.passes != nil && min(verdicts[true], verdicts[false]) < 20 {
				t.Errorf("%s: the verdicts are lopsided: %v", list.name, verdicts)
			}
		}
	}
}
