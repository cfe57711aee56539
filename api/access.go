package api

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/carom/carom/internal/problem"
)

// requireKey refuses a request without the API key, if there is one. Digests are compared, so that
// not even the key's length shows in the time taken.
func (h *Handler) requireKey(next http.Handler) http.Handler {
	if h.config.APIKey == "" {
		return next
	}
	want := sha256.Sum256([]byte(strings.TrimSpace(h.config.APIKey))) // no header can carry the white space
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key := keyOf(r)
		if got := sha256.Sum256([]byte(key)); key != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		h.newUpload(w, r).refuse(problem.New(problem.Unauthorized, "the API key is missing or wrong; send it as Authorization: Bearer KEY"))
	})
}

func keyOf(r *http.Request) string {
	if scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key)
	}
	return r.Header.Get("X-API-Key")
}
