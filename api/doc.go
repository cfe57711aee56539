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
