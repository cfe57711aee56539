package api_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/carom/carom/api"
)

func TestTheKeyGuardsEveryOperationAndNothingElse(t *testing.T) {
	var log strings.Builder
	h := configured(func(c *api.Config) {
		c.APIKey, c.Logger = "sesame", slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})
	for path, item := range spec(t).Paths.Map() {
		if item.Post != nil {
			mentions(t, post(t, h, path, "{}", http.StatusUnauthorized), "Bearer")
		}
	}
	for header, status := range map[string]int{
		"Authorization: Bearer sesame": http.StatusOK, "Authorization: bearer sesame": http.StatusOK, "X-API-Key: sesame": http.StatusOK,
		"Authorization: Bearer sesame2": http.StatusUnauthorized, "Authorization: Basic sesame": http.StatusUnauthorized,
	} {
		r := newPost("/v1/detect?key=sesame", cleanPair)
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); send(h, r).Code != status {
			t.Errorf("%s did not get %d", header, status)
		}
	}
	for _, path := range []string{"/", "/docs/", "/openapi.json", "/healthz", "/readyz", "/metrics"} {
		if w := get(h, path); w.Code != http.StatusOK || strings.Contains(w.Body.String(), "sesame") {
			t.Errorf("%s gave %d", path, w.Code)
		}
	}
	if !strings.Contains(log.String(), "status=401") || strings.Contains(log.String(), "sesame") {
		t.Errorf("the log is %s", &log)
	}
}

func TestOnlyListedOriginsMayCall(t *testing.T) {
	open := configured(func(c *api.Config) { c.CORSOrigins, c.APIKey = []string{"https://game.example"}, "sesame" })
	for _, c := range []struct {
		h               http.Handler
		origin, allowed string
	}{{handler, "https://game.example", ""}, {open, "https://game.example", "https://game.example"}, {open, "https://other.example", ""}} {
		for _, method := range []string{http.MethodOptions, http.MethodPost} {
			r := httptest.NewRequest(method, "/v1/detect", nil)
			r.Header = http.Header{"Origin": {c.origin}, "Access-Control-Request-Method": {"POST"}, "Access-Control-Request-Headers": {"authorization"}}
			if got := send(c.h, r).Header().Get("Access-Control-Allow-Origin"); got != c.allowed {
				t.Errorf("%s from %s: allowed %q, want %q", method, c.origin, got, c.allowed)
			}
		}
	}
}

func TestPagesHaveSecurityHeaders(t *testing.T) {
	for _, page := range []string{"/", "/docs/"} {
		mentions(t, get(handler, page).Header().Get("Content-Security-Policy"), "default-src 'self'")
	}
}
