package api

import (
	"embed"
	"net/http"

	"github.com/go-chi/chi/v5"
	swaggerui "github.com/swaggest/swgui/v5/static"
	"github.com/vearutop/statigz"

	"github.com/carom/carom/openapi"
)

//go:embed docs
var docs embed.FS

// routePages serves Swagger UI and the spec. Every URL in them is relative, so that they work
// behind a proxy that strips a path prefix.
func routePages(r chi.Router) {
	r.Get("/", redirect("docs/"))
	r.Get("/docs", redirect("docs/"))
	r.Get("/docs/", http.FileServerFS(docs).ServeHTTP)
	r.Get("/docs/start.js", http.FileServerFS(docs).ServeHTTP)
	assets := http.StripPrefix("/docs", statigz.FileServer(swaggerui.FS))
	for _, name := range []string{"swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png"} {
		r.Get("/docs/"+name, assets.ServeHTTP)
	}
	r.Get("/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", jsonType)
		_, _ = w.Write([]byte(openapi.Spec())) // a caller that has gone cannot be told
	})
}

// redirect keeps the location relative, where http.Redirect would make it absolute.
func redirect(location string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", location)
		w.WriteHeader(http.StatusFound)
	}
}
