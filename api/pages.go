package api

import (
	"embed"
	"io/fs"
	"net/http"

	"github.com/go-chi/chi/v5"
	swaggerui "github.com/swaggest/swgui/v5/static"
	"github.com/vearutop/statigz"

	"github.com/carom/carom/openapi"
)

//go:embed docs playground
var pages embed.FS

// routePages serves the playground, Swagger UI and the spec. Every URL in them is relative, so that
// they work behind a proxy that strips a path prefix.
func routePages(r chi.Router) {
	r.Use(securityHeaders)
	r.Get("/", serveFile("playground/index.html"))
	r.Get("/docs/", serveFile("docs/index.html"))
	r.Get("/docs/start.js", serveFile("docs/start.js"))
	r.Get("/docs", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "docs/") // http.Redirect would make it absolute
		w.WriteHeader(http.StatusFound)
	})
	_ = fs.WalkDir(pages, "playground", func(name string, entry fs.DirEntry, _ error) error { // embedded files cannot fail
		if !entry.IsDir() {
			r.Get("/"+name, serveFile(name))
		}
		return nil
	})
	assets := http.StripPrefix("/docs", statigz.FileServer(swaggerui.FS))
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png"} {
		r.Get("/docs/"+name, assets.ServeHTTP)
	}
	r.Get("/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", jsonType)
		_, _ = w.Write([]byte(openapi.Spec())) // a caller that has gone cannot be told
	})
}

func serveFile(name string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, pages, name) }
}

// securityHeaders keeps a page from loading, or sending to, anything but this server.
func securityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "no-referrer")
		next.ServeHTTP(w, r)
	})
}
