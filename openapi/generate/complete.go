package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/carom/carom/api"
)

const (
	jsonType = "application/json"
	cborType = "application/cbor"
	// cborLast stands for cborType until the document is written. Keys are written in sorted order, and
	// Swagger UI picks the first media type, which must be JSON.
	cborLast = "application/~cbor"
)

// complete adds what annotations cannot say.
func complete(doc *openapi3.T) error {
	// Relative, or "Try it out" would drop the prefix of a proxy.
	doc.Servers = openapi3.Servers{{URL: "."}}
	doc.Info.Contact = nil
	doc.Security = openapi3.SecurityRequirements{{}}
	doc.Components.SecuritySchemes = keySchemes()
	doc.Components.Parameters = openapi3.ParametersMap{ignoreUnknown.Name: {Value: ignoreUnknown}}
	// Clients generated for Go can then post an answer's bodies back.
	doc.Components.Schemas["BodyState"].Value.Extensions["x-go-type"] = "Body"
	explainEnums(doc)
	shapeRequests(doc)
	for path, item := range doc.Paths.Map() {
		if item.Post == nil {
			completeProbe(doc, path, item.Get)
		} else if err := completePost(doc, path, item.Post); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	addHeaders(doc)
	return nil
}

func keySchemes() openapi3.SecuritySchemes {
	const when = " It is needed only if the server was started with --api-key."
	return openapi3.SecuritySchemes{
		"apiKey": {Value: openapi3.NewSecurityScheme().WithType("http").WithScheme("bearer").
			WithDescription("The API key, sent as `Authorization: Bearer KEY`." + when)},
		"apiKeyHeader": {Value: openapi3.NewSecurityScheme().WithType("apiKey").WithIn("header").WithName("X-API-Key").
			WithDescription("The same key, sent as `X-API-Key: KEY` instead." + when)},
	}
}

var ignoreUnknown = openapi3.NewQueryParameter("ignore_unknown").
	WithSchema(openapi3.NewBoolSchema().WithDefault(false)).
	WithDescription("If true, unknown keys in the request are skipped rather than refused.")

func completePost(doc *openapi3.T, path string, operation *openapi3.Operation) error {
	example, err := os.ReadFile("generate/examples/" + operation.OperationID + ".json")
	if err != nil {
		return err
	}
	request, success := operation.RequestBody.Value, operation.Responses.Status(http.StatusOK).Value
	operation.Security = &openapi3.SecurityRequirements{{}, {"apiKey": {}}, {"apiKeyHeader": {}}}
	operation.Parameters = openapi3.Parameters{{Ref: "#/components/parameters/" + ignoreUnknown.Name, Value: ignoreUnknown}}
	request.Extensions = nil // a leftover of the conversion
	request.Description += " Unknown keys are refused, unless the URL has `?ignore_unknown=true`."

	answer := send(api.New(api.Config{}), newPost(path, bytes.NewReader(example)))
	if answer.Code != http.StatusOK {
		return fmt.Errorf("the example is refused: %s", answer.Body)
	}
	// Raw messages keep the keys in their natural order.
	request.Content.Get(jsonType).Example = json.RawMessage(example)
	success.Content.Get(jsonType).Example = json.RawMessage(answer.Body.Bytes())
	addCBOR(request.Content)
	addCBOR(success.Content)
	return addFailures(doc, path, operation, example)
}

// completeProbe shows what a probe answers before and during a shutdown.
func completeProbe(doc *openapi3.T, path string, operation *openapi3.Operation) {
	handler, request := api.New(api.Config{}), httptest.NewRequestWithContext(context.Background(), http.MethodGet, path, nil)
	operation.Responses.Status(http.StatusOK).Value.Content.Get(jsonType).Example = json.RawMessage(send(handler, request).Body.Bytes())
	if failure := operation.Responses.Status(http.StatusServiceUnavailable); failure != nil {
		handler.Drain()
		failure.Value.Content = problemContent(doc, send(handler, request))
	}
}

// addCBOR offers the same schema in CBOR. It has no example, since Swagger UI could only send text.
func addCBOR(content openapi3.Content) {
	content[cborLast] = openapi3.NewMediaType().WithSchemaRef(content.Get(jsonType).Schema)
}
