// Package api serves Carom over HTTP.
//
//	http.ListenAndServe("127.0.0.1:8080", api.New(api.Config{}))
//
// The annotations in this package are the source of the OpenAPI document.
//
//	@title			Carom
//	@version		1
//	@accept			json
//	@produce		json
//	@description	Collisions between circles: detection, contact, response and time of impact, for a pair or a whole scene. The service keeps no state, and the same request gives the same bytes on every machine.
//	@description
//	@description	Use any consistent units; y may point up or down. A normal is a unit vector from A toward B.
//	@description	Keys may be in any case or in camelCase, and null stands for an absent field. An unknown key is refused.
//	@description	Every /v1 route also speaks CBOR (RFC 8949), with the same fields. A body sent as application/cbor is answered in CBOR, unless Accept names only JSON; Accept: application/cbor gets CBOR for a JSON body. In CBOR the data of a table is a byte string, or in a request a float64 typed array (tag 86).
//	@description	Errors are problem documents (RFC 9457) that point at the field. They are always JSON.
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
	"sync/atomic"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

// Handler serves every route of Carom.
type Handler struct {
	config   Config
	router   chi.Router
	capacity *capacity
	metrics  *metrics
	draining atomic.Bool
}

// New returns a Handler.
func New(config Config) *Handler {
	config = config.withDefaults()
	h := &Handler{config: config, router: chi.NewRouter(), capacity: newCapacity(&config)}
	h.metrics = newMetrics(h.capacity)

	r := h.router
	r.Use(h.observe, recoverPanic, h.closeWhenDraining, allowOrigins(config.CORSOrigins), middleware.GetHead)
	r.NotFound(notFound)
	r.MethodNotAllowed(h.methodNotAllowed)

	v1 := r.With(h.requireKey)
	v1.Post("/v1/detect", h.detect)
	v1.Post("/v1/contact", h.contact)
	v1.Post("/v1/resolve", h.resolve)
	v1.Post("/v1/time-of-impact", h.timeOfImpact)
	v1.Post("/v1/pointer", h.pointer)
	v1.Post("/v1/detect/batch", h.detectBatch)
	v1.Post("/v1/contact/batch", h.contactBatch)
	v1.Post("/v1/resolve/batch", h.resolveBatch)
	v1.Post("/v1/time-of-impact/batch", h.timeOfImpactBatch)
	v1.Post("/v1/scene/contacts", h.contacts)
	v1.Post("/v1/scene/cast", h.cast)
	v1.Post("/v1/scene/step", h.step)

	r.Get("/healthz", health)
	r.Get("/readyz", h.ready)
	r.Get("/metrics", h.metrics.handler().ServeHTTP)
	r.Group(routePages)
	return h
}

// ServeHTTP answers one request.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.router.ServeHTTP(w, r) }
