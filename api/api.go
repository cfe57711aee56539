// Package api serves Carom over HTTP.
//
//	http.ListenAndServe("127.0.0.1:8080", api.New(api.DefaultConfig()))
//
// The annotations in this package are the source of the OpenAPI document.
//
//	@title			Carom
//	@version		1
//	@accept			json
//	@produce		json
//	@description	Collisions between circles: detection, contact, response and time of impact. The service keeps no state, and the same request gives the same bytes on every machine.
//	@description
//	@description	Use any consistent units; y may point up or down. A normal is a unit vector from A toward B.
//	@description	Keys may be in any case or in camelCase, and null stands for an absent field. An unknown key is refused.
//	@description	Errors are problem documents (RFC 9457) that point at the field.
//
//	@tag.name			pairs
//	@tag.description	Two circles.
//	@tag.name			batches
//	@tag.description	Many pairs in one request.
//	@tag.name			scenes
//	@tag.description	Many circles among walls.
//	@tag.name			operations
//	@tag.description	For whoever runs the service.
package api

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/carom/carom/service"
)

// Config sets up a [Handler]. Start from [DefaultConfig].
type Config struct {
	MaxBodyBytes int64 // the largest request body
	Limits       service.Limits
}

// DefaultConfig returns the settings that the carom command starts from.
func DefaultConfig() Config {
	return Config{MaxBodyBytes: 64 << 20, Limits: service.DefaultLimits()}
}

// Handler serves every route of Carom.
type Handler struct {
	config  Config
	service *service.Service
	router  chi.Router
}

// New returns a Handler.
func New(config Config) *Handler {
	h := &Handler{config: config, service: service.New(config.Limits), router: chi.NewRouter()}
	r := h.router
	r.Use(middleware.GetHead)
	r.NotFound(notFound)
	r.MethodNotAllowed(h.methodNotAllowed)

	r.Post("/v1/detect", h.detect)
	r.Post("/v1/contact", h.contact)
	r.Post("/v1/resolve", h.resolve)
	r.Post("/v1/time-of-impact", h.timeOfImpact)
	r.Post("/v1/pointer", h.pointer)
	r.Post("/v1/detect/batch", h.detectBatch)
	r.Post("/v1/contact/batch", h.contactBatch)
	r.Post("/v1/resolve/batch", h.resolveBatch)
	r.Post("/v1/time-of-impact/batch", h.timeOfImpactBatch)
	r.Post("/v1/scene/contacts", h.contacts)
	r.Post("/v1/scene/cast", h.cast)
	r.Post("/v1/scene/step", h.step)

	r.Get("/healthz", health)
	r.Group(routePages)
	return h
}

// ServeHTTP answers one request.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.router.ServeHTTP(w, r) }
