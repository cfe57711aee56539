package api_test

import (
	"encoding/binary"
	"encoding/json"
	"maps"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/carom/carom/api"
	"github.com/carom/carom/service"
)

var fuzzed = configured(func(c *api.Config) { c.Limits.Work = 2_000_000 })

// checkSound fails unless there is an answer or a refusal. A NaN outside a table would be a 500.
func checkSound(t *testing.T, w *httptest.ResponseRecorder) {
	t.Helper()
	if w.Header().Get("Content-Type") == cborType {
		fromCBOR(t, w.Body.Bytes())
	} else if !slices.Contains([]int{http.StatusOK, http.StatusBadRequest, http.StatusUnprocessableEntity}, w.Code) || !json.Valid(w.Body.Bytes()) {
		t.Fatalf("%d: %s", w.Code, w.Body)
	}
}

// fuzzedPath picks a route, and half of the time has it skip unknown keys.
func fuzzedPath(routes []string, choice uint8) string {
	route := routes[int(choice)%len(routes)]
	if int(choice)/len(routes)%2 == 1 {
		route += "?ignore_unknown=true"
	}
	return route
}

// The effects are among the seeds because they have every field.
func FuzzBodies(f *testing.F) {
	routes, requests := exampleRequests(f)
	for _, e := range effects {
		f.Add(uint8(slices.Index(routes, e.path)), e.request)
	}
	for i, request := range requests {
		f.Add(uint8(i), request)
	}
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		checkSound(t, send(fuzzed, newPost(fuzzedPath(routes, route), body)))
	})
}

func FuzzCBORBodies(f *testing.F) {
	routes, requests := exampleRequests(f)
	for i, request := range requests {
		f.Add(uint8(i), toCBOR(f, parse(f, request)))
	}
	for _, e := range effects {
		f.Add(uint8(slices.Index(routes, e.path)), toCBOR(f, parse(f, e.request)))
	}
	f.Add(uint8(slices.Index(routes, "/v1/scene/step")), toCBOR(f, tickOf(packed(0, 0, 2, 3, 0, -1))))
	f.Fuzz(func(t *testing.T, route uint8, body []byte) {
		checkSound(t, postCBOR(fuzzed, fuzzedPath(routes, route), body))
	})
}

// FuzzBatches puts a scene between two that replace nothing. Whatever it holds, they answer as the shared
// fields do alone, unless a limit cuts them short.
func FuzzBatches(f *testing.F) {
	for _, e := range effects {
		if e.path == "/v1/scene/step" {
			f.Add(e.request, `{"changes":[{"body":0,"vx":2,"mass":3,"kind":"sensor"}],"event_mask":1}`)
			f.Add(e.request, `{"changes":[{"body":0,"group":2,"inertia":1}],"event_types":["begin","end"],"queries":[{"body":0,"limit":1}]}`)
			f.Add(e.request, `{"changes":[{"body":0,"roll_x":-2}],"skid":2,"joints":[{"a":0,"x":1,"y":1,"max_length":1}]}`)
			f.Add(lone(`"vx":1`, `"dt":3,"tiles":[{"x":2,"y":-1,"size":1,"rows":["#.#"," #"]}]`), e.request)
		}
	}
	f.Fuzz(func(t *testing.T, shared, scene string) {
		if !json.Valid([]byte(shared)) || !json.Valid([]byte(scene)) {
			t.Skip("a part could change the shape of the batch")
		}
		w := send(fuzzed, newPost("/v1/scene/step/batch", `{"shared":`+shared+`,"scenes":[{},`+scene+`,{}]}`))
		if checkSound(t, w); w.Code != http.StatusOK {
			return
		}
		var batch struct {
			Results []struct{ Answer, Problem json.RawMessage }
		}
		if err := json.Unmarshal(w.Body.Bytes(), &batch); err != nil || len(batch.Results) != 3 {
			t.Fatalf("%v in %s", err, w.Body)
		}
		for i, result := range batch.Results {
			if (result.Answer == nil) == (result.Problem == nil) {
				t.Fatalf("result %d needs either an answer or a problem: %s", i, w.Body)
			}
			if i == 1 || result.Answer == nil || strings.Contains(string(result.Answer), `"stopped":"budget"`) {
				continue
			}
			if alone := strings.TrimSpace(send(fuzzed, newPost("/v1/scene/step", shared)).Body.String()); string(result.Answer) != alone {
				t.Fatalf("result %d is %s, and the scene alone gives %s", i, result.Answer, alone)
			}
		}
	})
}

func FuzzTables(f *testing.F) {
	ball := []object{{"x": 0, "y": 0, "radius": 1, "vx": 4}}
	queries := []object{
		{"x": 9, "y": 0, "limit": 2, "sight_mask": 1},
		{"body": 0, "radius": 9, "direction": object{"x": 1, "y": 1}, "half_angle": 1},
	}
	routes := []struct {
		path, key string
		rest      object
	}{
		{"/v1/scene/step", "body_table", object{"dt": 1}},
		{"/v1/scene/contacts", "body_table", nil},
		{"/v1/scene/cast", "body_table", object{"casts": []object{{"x": -5, "y": 0, "dx": 10, "dy": 0}}}},
		{"/v1/detect/batch", "pair_table", nil},
		{"/v1/contact/batch", "pair_table", nil},
		{"/v1/resolve/batch", "pair_table", nil},
		{"/v1/time-of-impact/batch", "pair_table", nil},
		{"/v1/scene/step", "wall_table", object{"dt": 1, "bodies": ball}},
		{"/v1/scene/contacts", "wall_table", object{"bodies": ball}},
		{"/v1/scene/query", "body_table", object{"queries": queries}},
		{"/v1/scene/query", "wall_table", object{"bodies": ball, "queries": queries}},
		{"/v1/scene/step", "body_table", object{
			"dt": 1, "event_types": []string{"begin", "end"}, "touching": []object{{"a": 0, "with": "body", "b": 1}}, "queries": queries,
			"casts": []object{{"x": -5, "y": 0, "dx": 10, "dy": 0, "limit": 3, "sensors": true}}, "restitution_rule": "mean", "friction_rule": "product",
		}},
		{"/v1/scene/step", "body_table", object{"dt": 30, "skid": 2, "deceleration": 0.2, "until_rest": true}},
		{"/v1/scene/step", "body_table", object{"dt": 0.1, "steps": 3, "gravity": object{"x": 0, "y": -10}, "joints": []object{
			{"a": 0, "b": 1, "length": 3}, {"a": 0, "x": 0, "y": 2, "max_length": 2}, {"a": 1, "x": 5, "y": 0, "length": 1, "stiffness": 9, "damping": 1},
		}}},
	}
	for i, route := range routes {
		switch route.key {
		case "body_table":
			f.Add(uint8(i), "x y radius vx mass kind", "b", packed(0, 0, 1, 2, 1, 0, 1.5, 0, 1, -1, 2, 0))
		case "wall_table":
			f.Add(uint8(i), "x1 y1 x2 y2 radius", "b", packed(1, -9, 1, 9, 0.5))
		default:
			f.Add(uint8(i), "a.x a.y a.radius a.vx b.x b.y b.radius", "", packed(0, 0, 1, 2, 1.5, 0, 1))
		}
	}
	f.Add(uint8(0), "x y radius angle ax ay damping deceleration max_speed fragile kick_speed", "with",
		packed(0, 0, 1, 1, 4, 0, 0.1, 0.1, 9, 1, 0, 3, 0, 1, 0, 0, 1, 0, 0, 2, 0, 5))
	f.Add(uint8(5), "a.x a.y a.radius a.vx b.x b.y b.radius", "impulse normal.x a.vx", packed(0, 0, 1, 2, 1.5, 0, 1))
	f.Add(uint8(7), "x1 y1 x2 y2 vx spin pivot.x pivot.y bulge one_way", "with b", packed(3, -9, 3, 9, -2, 0.1, 1, 2, 0.2, 0))
	f.Add(uint8(7), "x1 y1 x2 y2 kind", "type with b", packed(2, -9, 2, 9, 1, 4, -9, 4, 9, 2))
	f.Add(uint8(9), "x y radius", "query b distance", packed(0, 0, 1, 3, 3, 1))
	f.Add(uint8(11), "x y radius vx kind follows group inertia fixed_spin", "type a b",
		packed(0, 0, 1, 2, 0, -1, 7, 0.4, 0, 3, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 2, 0, 1, 0, 0, 0.5, 0))
	f.Add(uint8(12), "x y radius vx roll_x roll_y inertia", "type a b", packed(0, 0, 1, 4, -3, 1, 0.4, 3, 1, 1, 0, 0, 0, 0.4))
	f.Add(uint8(13), "x y radius vx mass immovable", "type a b", packed(0, 0, 1, 4, 1, 0, 3, 0, 1, 0, 100, 0))
	f.Fuzz(func(t *testing.T, choice uint8, columns, answerColumns string, data []byte) {
		route := routes[int(choice)%len(routes)]
		request := object{route.key: object{"columns": strings.Fields(columns), "data": data}}
		maps.Copy(request, route.rest)
		if answerColumns != "" {
			request["answer_columns"] = strings.Fields(answerColumns)
		}
		w := postCBOR(fuzzed, route.path, toCBOR(t, request))
		if checkSound(t, w); w.Code != http.StatusOK {
			return
		}
		var answer struct {
			Bodies service.Table `json:"body_table"`
			Walls  service.Table `json:"wall_table"`
			Table  service.Table `json:"table"`
		}
		if err := cbor.Unmarshal(w.Body.Bytes(), &answer); err != nil {
			t.Fatal(err)
		}
		for cell := range slices.Chunk(slices.Concat(answer.Bodies.Data, answer.Walls.Data, answer.Table.Data), 8) {
			if x := math.Float64frombits(binary.LittleEndian.Uint64(cell)); math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x) {
				t.Fatalf("the answer holds %v", x)
			}
		}
	})
}
