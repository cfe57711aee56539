package service_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/carom/carom/service"
)

var physics = service.New(service.DefaultLimits())

func decoded[Request any](t testing.TB, text string) *Request {
	t.Helper()
	request := new(Request)
	if err := json.Unmarshal([]byte(text), request); err != nil {
		t.Fatal(err)
	}
	return request
}

func step(t *testing.T, s *service.Service, request string) *service.StepAnswer {
	t.Helper()
	answer, err := s.Step(t.Context(), decoded[service.StepRequest](t, request))
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func refusal(t *testing.T, err error) *service.Error {
	t.Helper()
	refusal, ok := errors.AsType[*service.Error](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	return refusal
}

const (
	ball = `{"x":0,"y":0,"radius":1}`
	// rally has a ball strike a side once in every unit of time.
	rally = `"bodies":[{"x":2,"y":2,"radius":1,"vx":2}],"bounds":{"min_x":0,"min_y":0,"max_x":4,"max_y":4}`
)

func TestAnElasticPairKeepsMomentumAndEnergy(t *testing.T) {
	answer, err := physics.Resolve(t.Context(), decoded[service.ResolveRequest](t, `{"a":{"x":0,"y":0,"radius":1,"vx":4},"b":{"x":2,"y":0,"radius":1,"mass":3}}`))
	if err != nil || answer.Impulse != 6 || answer.A.VX != -2 || answer.B.VX != 2 || answer.A.Mass != nil || *answer.B.Mass != 3 {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestARefusalListsOptionsBeforeItems(t *testing.T) {
	_, err := physics.Step(t.Context(), decoded[service.StepRequest](t, `{
		"bodies":[`+ball+`,{"x":0,"radius":1,"mass":0}],"polygons":[{"points":[{"x":0,"y":0},{"x":1,"y":0},{"x":1}]}],
		"dt":-1,"event_types":["impact","bump"],"gravity":{"x":1e51,"y":0}}`))
	var pointers []string
	for _, f := range refusal(t, err).Fields {
		pointers = append(pointers, f.Pointer)
	}
	want := []string{"/dt", "/gravity/x", "/event_types/1", "/bodies/1/y", "/bodies/1/mass", "/polygons/0/points/2/y"}
	if !reflect.DeepEqual(pointers, want) {
		t.Errorf("got %q, want %q", pointers, want)
	}
}

func TestEachRuleIsExplained(t *testing.T) {
	for field, want := range map[string]string{
		`"radius":-1`:     "radius must be at least 0, not -1",
		`"radius":1e-60`:  "radius must be 0 or at least 1e-50, not 1e-60",
		`"radius":null`:   "radius is required",
		`"restitution":2`: "restitution must be at most 1, not 2",
		`"mask":1.5`:      "mask must be a whole number, not 1.5",
		`"mass":0`:        `set "immovable": true`,
		`"kind":"ghost"`:  `kind must be one of solid, sensor, sink, not "ghost"`,
	} {
		body := `{"x":0,"y":0,"radius":1,` + field + `}`
		_, alone := physics.Detect(t.Context(), decoded[service.PairRequest](t, `{"a":`+body+`,"b":`+ball+`}`))
		_, listed := physics.Contacts(t.Context(), decoded[service.Scene](t, `{"bodies":[`+body+`]}`))
		for _, err := range []error{alone, listed} {
			if got := refusal(t, err).Fields[0].Detail; !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", field, got, want)
			}
		}
	}
}

func TestEmptyListsOfColumnsAndFrameBodiesAreAbsent(t *testing.T) {
	const run = `{` + rally + `,"dt":1,"steps":3,"frame_every":1`
	if got, want := step(t, physics, run+`,"answer_columns":[],"frame_bodies":[]}`), step(t, physics, run+`}`); !reflect.DeepEqual(got, want) || len(got.Events) != 3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestALimitOnBytesCutsARunShortWithinIt(t *testing.T) {
	limits := service.DefaultLimits()
	limits.AnswerBytes = 20_000
	for _, options := range []string{`"frame_every":0`, `"frame_every":1`, `"frame_every":1,"event_types":[]`, `"with_contacts":true`} {
		answer := step(t, service.New(limits), `{`+rally+`,"dt":1,"steps":1000,`+options+`}`)
		text, err := json.Marshal(answer)
		if err != nil || answer.Stopped != service.StopBudget || len(text) > limits.AnswerBytes || len(text) < limits.AnswerBytes/20 {
			t.Errorf("%s: stopped by %s with %d bytes, %v", options, answer.Stopped, len(text), err)
		}
	}
}

func TestEveryListIsHeldToTheLimitOnItems(t *testing.T) {
	limits := service.DefaultLimits()
	limits.Items = 5
	six := func(item string) string { return "[" + strings.Repeat(item+",", 5) + item + "]" }
	const triangle = `{"points":[{"x":0,"y":0},{"x":1,"y":0},{"x":0,"y":1}]}`
	for pointer, fields := range map[string]string{
		"/bodies":          `"bodies":` + six(ball),
		"/zones":           `"bodies":[],"zones":` + six("{}"),
		"/polygons":        `"bodies":[],"polygons":[` + triangle + `,` + triangle + `]`,
		"/body_table/data": `"body_table":{"columns":["x"],"data":"` + strings.Repeat("A", 64) + `"}`,
	} {
		_, err := service.New(limits).Step(t.Context(), decoded[service.StepRequest](t, `{"dt":1,`+fields+`}`))
		if got := refusal(t, err); got.Limit != "max-items" || got.Fields[0].Pointer != pointer {
			t.Errorf("%s: got %v", pointer, err)
		}
	}
}

func BenchmarkOnePair(b *testing.B) {
	request := decoded[service.ResolveRequest](b, `{"a":{"x":0,"y":0,"radius":1,"vx":4,"mass":1},"b":{"x":2,"y":0,"radius":1,"mass":3}}`)
	for b.Loop() {
		if _, err := physics.Resolve(b.Context(), request); err != nil {
			b.Fatal(err)
		}
	}
}
