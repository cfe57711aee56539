package api

import (
	"log/slog"
	"net/http"
	"regexp"
	"strings"

	"github.com/go-chi/cors"
)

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
