package main

import (
	"net/http"
	"strconv"

	"github.com/getkin/kin-openapi/openapi3"
)

// answerHeaders are the headers that a caller can act on.
var answerHeaders = []struct {
	name        string
	status      int // that has it, or 0 for all
	schema      *openapi3.Schema
	description string
}{
	{"Carom-Version", 0, openapi3.NewStringSchema(), "The server's release."},
	{"X-Request-Id", 0, openapi3.NewStringSchema(), "The request's id in the server's log. To choose the id, send this header yourself, with a UUID or a similar token of up to 128 characters."},
	{"Retry-After", http.StatusServiceUnavailable, openapi3.NewIntegerSchema(), "How many seconds to wait before trying again."},
	{"WWW-Authenticate", http.StatusUnauthorized, openapi3.NewStringSchema(), "The scheme to use, which is always `Bearer`."},
}

// addHeaders lists each header on the responses that have it.
func addHeaders(doc *openapi3.T) {
	doc.Components.Headers = openapi3.Headers{}
	for _, h := range answerHeaders {
		header := &openapi3.Header{Parameter: openapi3.Parameter{Description: h.description, Schema: h.schema.NewRef()}}
		doc.Components.Headers[h.name] = &openapi3.HeaderRef{Value: header}
	}
	for _, item := range doc.Paths.Map() {
		for _, operation := range item.Operations() {
			for status, response := range operation.Responses.Map() {
				response.Value.Headers = headersOf(doc, status)
			}
		}
	}
}

func headersOf(doc *openapi3.T, status string) openapi3.Headers {
	headers := openapi3.Headers{}
	for _, h := range answerHeaders {
		if h.status == 0 || strconv.Itoa(h.status) == status {
			headers[h.name] = &openapi3.HeaderRef{Ref: "#/components/headers/" + h.name, Value: doc.Components.Headers[h.name].Value}
		}
	}
	return headers
}
