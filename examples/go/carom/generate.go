// Package carom is a client that go generate writes from Carom's OpenAPI spec.
package carom

//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -generate types,client -package carom -o client.go ../../../openapi/openapi.json
