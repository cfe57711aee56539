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
//	@description	Carom computes collisions between circles: detection, contact, response and time of impact, for a pair or a whole scene. It keeps no state. Within one release, the same request gets the same answer, bit for bit, on every machine.
//	@description
//	@description	**Units.** Use any consistent units. The y axis may point up or down. A body is a circle with its motion and material. In a pair, A and B are the fields `a` and `b`, and a normal is a unit vector from A toward B.
//	@description
//	@description	**Numbers.** Every number in a request must be finite, and from -1e50 to 1e50. The schemas leave that range out, because some client generators cannot read it. JavaScript's `JSON.stringify` turns `Infinity` and `NaN` into null, which means the field's default.
//	@description
//	@description	**Keys.** Keys may be in any case or in camelCase, and null stands for an absent field. An unknown key is refused, so that a misspelt one is noticed. To skip unknown keys instead, add `?ignore_unknown=true` to any /v1 route.
//	@description
//	@description	**CBOR.** Every /v1 route also takes CBOR (RFC 8949), with the same fields. The answer has the format of the request, unless `Accept` asks for the other one. In CBOR the data of a table is a byte string. A request may also give it as a typed array of bytes or of 64-bit floats (tag 64 or 86).
//	@description
//	@description	**Errors.** An error is a problem document (RFC 9457), always in JSON. If a field is at fault, the document points at it.
//
//	@tag.name			pairs
//	@tag.description	Test, measure or bounce two circles.
//	@tag.name			batches
//	@tag.description	Send many pairs in one request.
//	@tag.name			scenes
//	@tag.description	Query or simulate many circles among walls and polygons.
//	@tag.name			operations
//	@tag.description	Check the health of the server.
package api
