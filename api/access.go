package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/go-chi/cors"
)

// requireKey refuses a request without the API key, if there is one. Digests are compared, so that
// not even the key's length shows in the time taken.
func (h *Handler) requireKey(next http.Handler) http.Handler {
	if h.config.APIKey == "" {
		return next
	}
	want := sha256.Sum256([]byte(h.config.APIKey))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if got := sha256.Sum256([]byte(keyOf(r))); subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		h.newUpload(w, r).refuse(newProblem(http.StatusUnauthorized, "the API key is missing or wrong; send it as Authorization: Bearer KEY"))
	})
}

func keyOf(r *http.Request) string {
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key)
	}
	return r.Header.Get("X-API-Key")
}

// allowOrigins lets the pages of other origins call, if any are listed.
func allowOrigins(origins []string) func(http.Handler) http.Handler {
	if len(origins) == 0 { // the library would allow them all
		return func(next http.Handler) http.Handler { return next }
	}
	return cors.Handler(cors.Options{
		AllowedOrigins: origins,
		AllowedHeaders: []string{"Authorization", "Content-Type", "X-API-Key", requestIDHeader},
		ExposedHeaders: []string{"Retry-After", requestIDHeader},
		MaxAge:         3600,
	})
}
