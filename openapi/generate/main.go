// Generate writes openapi.json from the annotations in package api and the types in package
// service. It runs in the openapi folder, by go generate.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/swaggo/swag"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	doc, err := parse()
	if err != nil {
		return fmt.Errorf("reading the annotations: %w", err)
	}
	if err := complete(doc); err != nil {
		return err
	}
	// The tests of package api check the examples, once they are plain JSON.
	if err := doc.Validate(context.Background(), openapi3.DisableExamplesValidation()); err != nil {
		return fmt.Errorf("the document is not valid: %w", err)
	}
	text, err := json.MarshalIndent(doc, "", "  ")
	if err != nil {
		return err
	}
	text = bytes.ReplaceAll(text, []byte(cborLast), []byte(cborType))
	return os.WriteFile("openapi.json", append(text, '\n'), 0o600)
}

// parse runs swag, which speaks OpenAPI 2, and converts what it finds.
func parse() (*openapi3.T, error) {
	parser := swag.New(swag.SetStrict(true), swag.SetFieldParserFactory(newField), swag.SetDebugger(log.New(io.Discard, "", 0)))
	if err := parser.ParseAPIMultiSearchDir([]string{"../api", "../internal/problem", "../service"}, "doc.go", 0); err != nil {
		return nil, err
	}
	text, err := json.Marshal(parser.GetSwagger())
	if err != nil {
		return nil, err
	}
	var doc openapi2.T
	if err := json.Unmarshal(renameSchemas(text), &doc); err != nil {
		return nil, err
	}
	declarations, err := typeDeclarations()
	if err != nil {
		return nil, err
	}
	for _, declaration := range declarations {
		describe(&doc, capitalize(prose(declaration.Doc)))
	}
	if err := orderFields(&doc, declarations); err != nil {
		return nil, err
	}
	return openapi2conv.ToV3(&doc)
}
