package api

import (
	"log/slog"
	"net/http"
	"regexp"
	"strings"

	"github.com/go-chi/cors"

	"github.com/carom/carom/internal/problem"
)

// refuseOtherOrigins refuses a page whose origin [allowOrigins] has not let in. CORS alone would
// only hide the answer: a browser posts plain text without asking first.
func (h *Handler) refuseOtherOrigins(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if protection.Check(r) == nil || isListed(w, r) {
			next.ServeHTTP(w, r)
			return
		}
		h.newUpload(w, r).refuse(problem.New(problem.Forbidden,
			"a page from %.100q may not call this server; list its origin in the server's --cors-origins", r.Header.Get("Origin")))
	})
}

// isListed reads the verdict of [allowOrigins], since AddTrustedOrigin takes no wildcards.
func isListed(w http.ResponseWriter, r *http.Request) bool {
	allowed := w.Header().Get("Access-Control-Allow-Origin")
	return allowed == "*" || allowed != "" && allowed == r.Header.Get("Origin")
}

// allowOrigins lets the pages of other origins call, if any are listed.
func allowOrigins(listed []string, logger *slog.Logger) func(http.Handler) http.Handler {
	var origins []string
	for entry := range strings.FieldsSeq(strings.Join(listed, " ")) {
		origin := asBrowsersSend(entry)
		if !possibleOrigin.MatchString(origin) {
			logger.Warn("no page has this origin; write it as https://HOST or https://HOST:PORT", "origin", entry)
		}
		origins = append(origins, origin)
	}
	if len(origins) == 0 { // the library would allow them all
		return func(next http.Handler) http.Handler { return next }
	}
	return cors.Handler(cors.Options{
		AllowedOrigins: origins,
		AllowedHeaders: []string{"Authorization", "Content-Encoding", "Content-Type", "X-API-Key", requestIDHeader},
		ExposedHeaders: []string{"Retry-After", requestIDHeader, versionHeader},
		MaxAge:         3600,
	})
}

// possibleOrigin matches a scheme and a host, a pattern with a wildcard, or the origin of a local file.
var possibleOrigin = regexp.MustCompile(`^([^/]+://[^/]+|[^/]*\*[^/]*|null)$`)

// asBrowsersSend returns an origin in lower case, without a final slash or its scheme's default port.
func asBrowsersSend(origin string) string {
	origin = strings.TrimSuffix(strings.ToLower(origin), "/")
	switch scheme, _, _ := strings.Cut(origin, "://"); scheme {
	case "http":
		return strings.TrimSuffix(origin, ":80")
	case "https":
		return strings.TrimSuffix(origin, ":443")
	default:
		return origin
	}
}
