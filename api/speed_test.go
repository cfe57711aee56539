package api_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"testing"
)

// discard is a ResponseWriter that costs nothing.
type discard struct{ *httptest.ResponseRecorder }

func (discard) Write(part []byte) (int, error) { return len(part), nil }

func benchmarkRoute(b *testing.B, path, contentType string, body []byte) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		w, r := discard{httptest.NewRecorder()}, httptest.NewRequest(http.MethodPost, path, bytes.NewReader(body))
		r.Header.Set("Content-Type", contentType)
		if handler.ServeHTTP(w, r); w.Code != http.StatusOK {
			b.Fatalf("status %d", w.Code)
		}
	}
}

func BenchmarkBatchAsJSONLists(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	body := func() object {
		return object{"x": random.Float64(), "y": random.Float64(), "radius": random.Float64(), "vx": random.NormFloat64(), "vy": random.NormFloat64(), "mass": 1 + random.Float64()}
	}
	pairs := make([]object, 10_000)
	for i := range pairs {
		pairs[i] = object{"a": body(), "b": body()}
	}
	benchmarkRoute(b, "/v1/resolve/batch", jsonType, []byte(encode(b, object{"pairs": pairs})))
}

func BenchmarkTickAsCBORTable(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var data []byte
	for i := range 10_000 {
		data = append(data, packed(float64(i%100*4), float64(i/100*4), 0.5, random.NormFloat64(), random.NormFloat64(), 0)...)
	}
	table := object{"columns": []string{"x", "y", "radius", "vx", "vy", "spin"}, "data": data}
	benchmarkRoute(b, "/v1/scene/step", cborType, toCBOR(b, object{"body_table": table, "dt": 1.0 / 60}))
}

func packed(numbers ...float64) (data []byte) {
	for _, x := range numbers {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
	}
	return data
}

// The WebAssembly module reads every list this way.
func BenchmarkContactsAsCBORList(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	bodies := make([]object, 10_000)
	for i := range bodies {
		bodies[i] = object{"x": float64(i%100*4) + random.Float64(), "y": float64(i/100*4) + random.Float64(), "radius": 0.5, "vx": random.NormFloat64(), "vy": random.NormFloat64(), "mass": 2}
	}
	benchmarkRoute(b, "/v1/scene/contacts", cborType, toCBOR(b, object{"bodies": bodies}))
}
