package api_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/carom/carom/api"
)

var handler = api.New(api.DefaultConfig())

func send(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func get(h http.Handler, path string) *httptest.ResponseRecorder {
	return send(h, httptest.NewRequest(http.MethodGet, path, nil))
}

func newPost(path, body string) *http.Request {
	return httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
}

var servedSpec = sync.OnceValues(func() (*openapi3.T, error) {
	return openapi3.NewLoader().LoadFromData(get(handler, "/openapi.json").Body.Bytes())
})

func spec(t testing.TB) *openapi3.T {
	t.Helper()
	doc, err := servedSpec()
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

var negativeZero = regexp.MustCompile(`[:,\[]-0[,}\]]`)

// post returns the answer to a request, having checked its status, and its shape against the spec.
func post(t *testing.T, h http.Handler, path, body string, status int) string {
	t.Helper()
	w := send(h, newPost(path, body))
	if w.Code != status {
		t.Fatalf("status %d, want %d: %.400s", w.Code, status, w.Body)
	}
	conforms(t, path, w)
	return w.Body.String()
}

func conforms(t *testing.T, path string, w *httptest.ResponseRecorder) {
	t.Helper()
	response := spec(t).Paths.Value(path).Post.Responses.Status(w.Code)
	if response == nil {
		t.Fatalf("the spec does not list status %d for %s", w.Code, path)
	}
	content := response.Value.Content[w.Header().Get("Content-Type")]
	if content == nil {
		t.Fatalf("the spec does not list %q for status %d", w.Header().Get("Content-Type"), w.Code)
	}
	if err := content.Schema.Value.VisitJSON(parse(t, w.Body.String())); err != nil {
		t.Fatalf("the answer breaks the spec: %v", err)
	}
	if negativeZero.Match(w.Body.Bytes()) {
		t.Fatalf("the answer holds -0: %.400s", w.Body)
	}
}

func parse(t testing.TB, text string) any {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %.400s", err, text)
	}
	return value
}

func encode(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// field returns the JSON at a path of keys.
func field(t testing.TB, text string, keys ...string) string {
	t.Helper()
	for _, key := range keys {
		var object map[string]json.RawMessage
		if err := json.Unmarshal([]byte(text), &object); err != nil {
			t.Fatal(err)
		}
		text = string(object[key])
	}
	return text
}

// holds checks that got has all that want has, where null stands for an absent field.
func holds(t *testing.T, got, want string) {
	t.Helper()
	if fault := compare(parse(t, got), parse(t, want), ""); fault != "" {
		t.Errorf("%s\nin %.1000s", fault, got)
	}
}

func compare(got, want any, at string) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key := range want {
			if fault := compare(object[key], want[key], at+"/"+key); fault != "" {
				return fault
			}
		}
		return ""
	case []any:
		if list, ok := got.([]any); ok && len(list) == len(want) {
			for i := range want {
				if fault := compare(list[i], want[i], fmt.Sprint(at, "/", i)); fault != "" {
					return fault
				}
			}
			return ""
		}
	case float64:
		if number, ok := got.(float64); ok && math.Abs(number-want) <= 1e-9*max(1, math.Abs(want)) {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s = %v, want %v", at, got, want)
}

type exchange struct{ name, path, request, answer string }

func runExchanges(t *testing.T, exchanges []exchange) {
	t.Helper()
	for _, e := range exchanges {
		t.Run(e.name, func(t *testing.T) { holds(t, post(t, handler, e.path, e.request, http.StatusOK), e.answer) })
	}
}

type refusal struct{ name, path, request, pointer, mention string }

func runRefusals(t *testing.T, h http.Handler, refusals []refusal) {
	t.Helper()
	for _, r := range refusals {
		t.Run(r.name, func(t *testing.T) {
			answer := post(t, h, r.path, r.request, http.StatusUnprocessableEntity)
			holds(t, answer, fmt.Sprintf(`{"status":422,"errors":[{"pointer":%q}]}`, r.pointer))
			mentions(t, answer, r.mention)
		})
	}
}

func mentions(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in %.600s", part, text)
	}
}
