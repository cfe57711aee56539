package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing/iotest"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/carom/carom/api"
)

// failures are the ways in which every operation can fail. Each is provoked from a real handler, so
// that its example is a problem that the server gives.
var failures = []struct {
	status      int // 0 is the default response
	description string
	provoke     func(path string, example []byte) *httptest.ResponseRecorder
}{
	{http.StatusBadRequest, "The request is empty, is not valid JSON or CBOR, repeats a key, or has a bad query parameter.", malformed},
	{http.StatusUnauthorized, "The server has an API key, and the request lacks it or has a wrong one.", withoutKey},
	{http.StatusForbidden, "A browser sent the request for a page of another origin, which the server does not list.", crossSite},
	{http.StatusRequestTimeout, "The request arrived too slowly.", stalled},
	{http.StatusRequestEntityTooLarge, "The request has more bytes than the server allows.", oversized},
	{http.StatusUnsupportedMediaType, "The request is compressed. Send it without a Content-Encoding.", compressed},
	{http.StatusUnprocessableEntity, "A key is unknown; a value is missing, of the wrong type or out of range; or the request exceeds a limit.", outOfRange},
	{http.StatusServiceUnavailable, "The server is overloaded. Wait for the seconds in Retry-After, and try again.", overloaded},
	{0, "Something else failed. The server's log has the cause, under the answer's X-Request-Id.", panicking},
}

func addFailures(doc *openapi3.T, path string, operation *openapi3.Operation, example []byte) error {
	for _, f := range failures {
		answer := f.provoke(path, example)
		if want := cmp.Or(f.status, http.StatusInternalServerError); answer.Code != want {
			return fmt.Errorf("the example of status %d got %d: %s", want, answer.Code, answer.Body)
		}
		operation.AddResponse(f.status, openapi3.NewResponse().WithDescription(f.description).WithContent(problemContent(doc, answer)))
	}
	return nil
}

func problemContent(doc *openapi3.T, example *httptest.ResponseRecorder) openapi3.Content {
	problem := openapi3.NewSchemaRef("#/components/schemas/Problem", doc.Components.Schemas["Problem"].Value)
	return openapi3.Content{"application/problem+json": {Schema: problem, Example: json.RawMessage(example.Body.Bytes())}}
}

func malformed(path string, _ []byte) *httptest.ResponseRecorder {
	return send(api.New(api.Config{}), newPost(path, strings.NewReader(`{x: 0}`)))
}

func withoutKey(path string, example []byte) *httptest.ResponseRecorder {
	return send(api.New(api.Config{APIKey: "sesame"}), newPost(path, bytes.NewReader(example)))
}

func crossSite(path string, example []byte) *httptest.ResponseRecorder {
	request := newPost(path, bytes.NewReader(example))
	request.Header.Set("Origin", "https://game.example")
	return send(api.New(api.Config{}), request)
}

func stalled(path string, _ []byte) *httptest.ResponseRecorder {
	return send(api.New(api.Config{}), newPost(path, iotest.ErrReader(os.ErrDeadlineExceeded)))
}

func oversized(path string, example []byte) *httptest.ResponseRecorder {
	request := newPost(path, bytes.NewReader(example))
	request.ContentLength = api.DefaultConfig().MaxBodyBytes + 1
	return send(api.New(api.Config{}), request)
}

func compressed(path string, example []byte) *httptest.ResponseRecorder {
	request := newPost(path, bytes.NewReader(example))
	request.Header.Set("Content-Encoding", "gzip")
	return send(api.New(api.Config{}), request)
}

var firstRadius = regexp.MustCompile(`(?s)^(.*?"radius": )\d+`)

func outOfRange(path string, example []byte) *httptest.ResponseRecorder {
	return send(api.New(api.Config{}), newPost(path, bytes.NewReader(firstRadius.ReplaceAll(example, []byte("${1}-1")))))
}

// overloaded sends a large request while another, which is still arriving, holds all the memory.
func overloaded(path string, _ []byte) (answer *httptest.ResponseRecorder) {
	handler, large := api.New(api.Config{MaxBytesInFlight: 1, QueueTimeout: -1}), strings.Repeat(" ", 1<<20)
	meanwhile := onRead(func() { answer = send(handler, newPost(path, strings.NewReader(large))) })
	send(handler, newPost(path, io.MultiReader(strings.NewReader(large), meanwhile)))
	return answer
}

func panicking(path string, _ []byte) *httptest.ResponseRecorder {
	return send(api.New(api.Config{}), newPost(path, onRead(func() { panic("an example") })))
}

// onRead is an empty reader that runs when it is read.
type onRead func()

func (run onRead) Read([]byte) (int, error) {
	run()
	return 0, io.EOF
}

func newPost(path string, content io.Reader) *http.Request {
	return httptest.NewRequestWithContext(context.Background(), http.MethodPost, path, content)
}

func send(handler http.Handler, request *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, request)
	return answer
}
