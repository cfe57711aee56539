// Package openapi holds Carom's OpenAPI 3 document, generated from the annotations in package api.
package openapi

import _ "embed"

//go:generate go run ./generate

//go:embed openapi.json
var spec string

// Spec returns the document as JSON.
func Spec() string { return spec }
