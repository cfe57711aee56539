package api_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"testing"

	"github.com/carom/carom/api"
)

// An answer that held NaN could not be encoded, and would be a 500.
func FuzzBodies(f *testing.F) {
	h := configured(func(c *api.Config) { c.Limits.Work = 2_000_000 })
	var routes []string
	for _, path := range slices.Sorted(maps.Keys(spec(f).Paths.Map())) {
		if operation := spec(f).Paths.Value(path).Post; operation != nil {
			f.Add(uint8(len(routes)), encode(f, operation.RequestBody.Value.Content.Get("application/json").Example))
			routes = append(routes, path)
		}
	}
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		w := send(h, newPost(routes[int(route)%len(routes)], body))
		if !slices.Contains([]int{http.StatusOK, http.StatusBadRequest, http.StatusUnprocessableEntity}, w.Code) || !json.Valid(w.Body.Bytes()) {
			t.Fatalf("%d: %s", w.Code, w.Body)
		}
	})
}
