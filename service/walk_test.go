//go:build !wasm

package service

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// checkedTypes returns the request of every operation, and the items of its lists at any depth.
func checkedTypes() (types []reflect.Type) {
	for method := range reflect.TypeFor[*Service]().Methods() {
		if last := method.Type.In(method.Type.NumIn() - 1); method.Type.NumOut() == 2 {
			types = append(types, last.Elem())
		}
	}
	for i := 0; i < len(types); i++ {
		for _, list := range planOf(types[i]).lists {
			if item := list.Type.Elem(); item.Kind() == reflect.Struct && !slices.Contains(types, item) {
				types = append(types, item)
			}
		}
	}
	return types
}

func TestTheWalkFindsWhatTheValidatorDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 7))
	for _, object := range checkedTypes() {
		faults := 0
		for i := range 300 {
			v := reflect.New(object).Elem()
			fill(v, random, func() bool { return random.IntN(2+i%20) == 0 })
			got, want := walkStruct(nil, v, ""), ownFaults(v)
			if faults += len(want); !slices.Equal(got, want) {
				t.Fatalf("%v: got %v, want %v", object, got, want)
			}
		}
		if faults == 0 && object != reflect.TypeFor[StepBatchRequest]() { // whose parts are checked one by one
			t.Errorf("%v never had a fault", object)
		}
	}
}

func TestTheWalkListsAsManyFaultsAsTheValidator(t *testing.T) {
	v := reflect.ValueOf(&StepRequest{StepSettings: StepSettings{EventTypes: make([]EventType, 2*maxErrors)}}).Elem()
	if got, want := walkStruct(nil, v, ""), ownFaults(v); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheWalkExplainsACellAsTheValidatorDoes(t *testing.T) {
	for _, item := range []any{Body{}, Wall{}, ResolveRequest{}, TimeOfImpactRequest{}} {
		for _, c := range layoutOf(reflect.TypeOf(item)) {
			edges := map[reflect.Kind]any{reflect.Float64: edgeNumbers, reflect.String: edgeTexts, reflect.Bool: []bool{false, true}}[c.kind]
			for _, value := range reflect.ValueOf(edges).Seq2() {
				if got, want := walkValue(c.key(), value, c.tag), c.fault(value); got != want {
					t.Errorf("%s: got %q, want %q", c.name, got, want)
				}
			}
		}
	}
}
