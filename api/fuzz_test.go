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

func FuzzTables(f *testing.F) {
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
	}
	for i, route := range routes {
		if route.key == "body_table" {
			f.Add(uint8(i), "x y radius vx mass kind", "b", packed(0, 0, 1, 2, 1, 0, 1.5, 0, 1, -1, 2, 0))
		} else {
			f.Add(uint8(i), "a.x a.y a.radius a.vx b.x b.y b.radius", "", packed(0, 0, 1, 2, 1.5, 0, 1))
		}
	}
	f.Add(uint8(0), "x y radius angle ax ay damping deceleration max_speed fragile kick_speed", "with",
		packed(0, 0, 1, 1, 4, 0, 0.1, 0.1, 9, 1, 0, 3, 0, 1, 0, 0, 1, 0, 0, 2, 0, 5))
	f.Add(uint8(5), "a.x a.y a.radius a.vx b.x b.y b.radius", "impulse normal.x a.vx", packed(0, 0, 1, 2, 1.5, 0, 1))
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
			Table  service.Table `json:"table"`
		}
		if err := cbor.Unmarshal(w.Body.Bytes(), &answer); err != nil {
			t.Fatal(err)
		}
		for cell := range slices.Chunk(slices.Concat(answer.Bodies.Data, answer.Table.Data), 8) {
			if x := math.Float64frombits(binary.LittleEndian.Uint64(cell)); math.IsNaN(x) || math.IsInf(x, 0) || x == 0 && math.Signbit(x) {
				t.Fatalf("the answer holds %v", x)
			}
		}
	})
}
