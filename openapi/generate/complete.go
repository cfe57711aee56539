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

// failures are the statuses that every operation can fail with. 0 is the default.
var failures = map[int]string{
	http.StatusBadRequest:            "The body is empty, is not valid JSON or CBOR, or repeats a key.",
	http.StatusUnauthorized:          "The server has an API key, and the request lacks it.",
	http.StatusRequestTimeout:        "The body arrived too slowly.",
	http.StatusServiceUnavailable:    "The server is overloaded. Try again after the seconds in Retry-After.",
	0:                                "Any other failure. The log has the cause, under the answer's X-Request-Id.",
	http.StatusRequestEntityTooLarge: "The body is over the limit on bytes.",
	http.StatusUnprocessableEntity:   "A key is unknown; a value is missing, of the wrong type or out of range; or the request is past a limit.",
}

// complete adds what annotations cannot say.
func complete(doc *openapi3.T) error {
	// Relative, or "Try it out" would drop the prefix of a proxy.
	doc.Servers = openapi3.Servers{{URL: "."}}
	doc.Info.Contact = nil
	doc.Security = openapi3.SecurityRequirements{{}}
	key := openapi3.NewSecurityScheme().WithType("http").WithScheme("bearer").WithDescription("Needed only if the server was given --api-key.")
	doc.Components.SecuritySchemes = openapi3.SecuritySchemes{"apiKey": {Value: key}}
	// Clients generated for Go can then post an answer's bodies back.
	doc.Components.Schemas["BodyState"].Value.Extensions = map[string]any{"x-go-type": "Body"}
	for path, item := range doc.Paths.Map() {
		if item.Post == nil {
			if failure := item.Get.Responses.Status(http.StatusServiceUnavailable); failure != nil {
				failure.Value.Content = problemContent(doc)
			}
			continue
		}
		for status, description := range failures {
			item.Post.AddResponse(status, openapi3.NewResponse().WithDescription(description).WithContent(problemContent(doc)))
		}
		item.Post.Security = &openapi3.SecurityRequirements{{}, {"apiKey": {}}}
		item.Post.RequestBody.Value.Extensions = nil // a leftover of the conversion
		closeObjects(item.Post.RequestBody.Value.Content.Get("application/json").Schema.Value)
		if err := addExample(path, item.Post); err != nil {
			return fmt.Errorf("the example of %s: %w", path, err)
		}
		addCBOR(item.Post.RequestBody.Value.Content)
		addCBOR(item.Post.Responses.Status(http.StatusOK).Value.Content)
	}
	return nil
}

// addCBOR offers the same schema in CBOR. It has no example, since Swagger UI could only send text.
func addCBOR(content openapi3.Content) {
	content["application/cbor"] = openapi3.NewMediaType().WithSchemaRef(content.Get("application/json").Schema)
}

func problemContent(doc *openapi3.T) openapi3.Content {
	problem := openapi3.NewSchemaRef("#/components/schemas/Problem", doc.Components.Schemas["Problem"].Value)
	return openapi3.NewContentWithSchemaRef(problem, []string{"application/problem+json"})
}

// closeObjects says that a request's objects take no unknown keys. Answers stay open, so that they
// can gain fields.
func closeObjects(schema *openapi3.Schema) {
	if schema.Type.Is("object") {
		schema.WithoutAdditionalProperties()
	}
	if schema.Items != nil {
		closeObjects(schema.Items.Value)
	}
	for _, part := range schema.AllOf {
		closeObjects(part.Value)
	}
	for _, property := range schema.Properties {
		closeObjects(property.Value)
	}
}

// addExample attaches the operation's example request, and the answer that it really gets.
func addExample(path string, operation *openapi3.Operation) error {
	request, err := os.ReadFile("generate/examples/" + operation.OperationID + ".json")
	if err != nil {
		return err
	}
	answer := httptest.NewRecorder()
	api.New(api.DefaultConfig()).ServeHTTP(answer, httptest.NewRequestWithContext(context.Background(), http.MethodPost, path, bytes.NewReader(request)))
	if answer.Code != http.StatusOK {
		return fmt.Errorf("refused: %s", answer.Body)
	}
	// Raw messages keep the keys in their natural order.
	operation.RequestBody.Value.Content.Get("application/json").Example = json.RawMessage(request)
	operation.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Example = json.RawMessage(answer.Body.Bytes())
	return nil
}
