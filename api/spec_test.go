package api_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/carom/carom/api"
)

func TestSpecIsValid(t *testing.T) {
	if err := spec(t).Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestEveryFieldIsDescribed(t *testing.T) {
	for name, schema := range spec(t).Components.Schemas {
		if schema.Value.Description == "" {
			t.Errorf("%s has no description", name)
		}
		for key, property := range schema.Value.Properties {
			if property.Value.Description == "" {
				t.Errorf("%s.%s has no description", name, key)
			}
		}
	}
}

func TestEveryExampleIsACollision(t *testing.T) {
	collides := regexp.MustCompile(`"(colliding|hit)":true|"depth":|"type":"impact"`)
	for path, item := range spec(t).Paths.Map() {
		if item.Post == nil {
			continue
		}
		t.Run(path, func(t *testing.T) {
			request := item.Post.RequestBody.Value.Content.Get("application/json").Example
			answer := post(t, handler, path, encode(t, request), http.StatusOK)
			holds(t, answer, encode(t, item.Post.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Example))
			if !collides.MatchString(answer) {
				t.Errorf("nothing collides in %s", answer)
			}
		})
	}
}

func TestErrorExamplesAreWhatTheServerSays(t *testing.T) {
	firstRadius := regexp.MustCompile(`^(.*?"radius":)\d+`)
	for path, item := range spec(t).Paths.Map() {
		if item.Post == nil {
			continue
		}
		example := encode(t, item.Post.RequestBody.Value.Content.Get("application/json").Example)
		for status, request := range map[int]string{
			http.StatusBadRequest:          `{x: 0}`,
			http.StatusUnprocessableEntity: firstRadius.ReplaceAllString(example, "${1}-1"),
		} {
			shown := item.Post.Responses.Status(status).Value.Content.Get("application/problem+json").Example
			if got, want := encode(t, parse(t, post(t, handler, path, request, status))), encode(t, shown); got != want {
				t.Errorf("%s answers %s, and the spec shows %s", path, got, want)
			}
		}
	}
}

func TestEveryResponseHasAnExample(t *testing.T) {
	for path, item := range spec(t).Paths.Map() {
		for _, operation := range item.Operations() {
			for status, response := range operation.Responses.Map() {
				for mediaType, content := range response.Value.Content {
					if content.Example == nil && mediaType != "application/cbor" {
						t.Errorf("%s has no example of %s", path, status)
					}
				}
			}
		}
	}
}

func TestTheSpecsHeadersAreSent(t *testing.T) {
	draining := api.New(api.Config{APIKey: "sesame"})
	draining.Drain()
	unsent := maps.Clone(spec(t).Components.Headers)
	for _, request := range []*http.Request{
		httptest.NewRequest(http.MethodGet, "/healthz", nil), httptest.NewRequest(http.MethodGet, "/readyz", nil), newPost("/v1/detect", ""),
	} {
		w := send(draining, request)
		listed := spec(t).Paths.Value(request.URL.Path).GetOperation(request.Method).Responses.Status(w.Code).Value.Headers
		for name := range spec(t).Components.Headers {
			if sent := w.Header().Get(name) != ""; sent != (listed[name] != nil) {
				t.Errorf("%s of %s: sent is %t, and the spec says otherwise", name, request.URL.Path, sent)
			} else if sent {
				delete(unsent, name)
			}
		}
	}
	for name := range unsent {
		t.Errorf("%s was never sent", name)
	}
}

// In this API a body is a circle.
func TestTheSpecNeverCallsARequestABody(t *testing.T) {
	misuse := regexp.MustCompile(`(?i)(request|JSON|CBOR) body|the body (is (empty|over|not valid)|arrived)`)
	if found := misuse.FindString(get(handler, "/openapi.json").Body.String()); found != "" {
		t.Errorf("the spec says %q", found)
	}
}

// Some generated clients send an empty list for a list without a default.
func TestEventTypesDefaultToAll(t *testing.T) {
	field := spec(t).Components.Schemas["StepRequest"].Value.Properties["event_types"].Value
	if got, want := encode(t, field.Default), encode(t, field.Items.Value.Enum); got != want {
		t.Errorf("the default is %s, want %s", got, want)
	}
}

// An absolute link would lose a proxy's prefix, or need a network.
func TestPagesLinkOnlyToWhatIsServed(t *testing.T) {
	links := regexp.MustCompile(`(?:src|href)="([^"#]+)`)
	for _, page := range []string{"/", "/docs/"} {
		found := links.FindAllStringSubmatch(get(handler, page).Body.String(), -1)
		if len(found) == 0 {
			t.Errorf("%s has no links", page)
		}
		for _, link := range found {
			target := (&url.URL{Path: page}).ResolveReference(&url.URL{Path: link[1]})
			if status := get(handler, target.Path).Code; status != http.StatusOK || strings.HasPrefix(link[1], "/") {
				t.Errorf("%s links to %s, which gives %d", page, link[1], status)
			}
		}
	}
	if location := get(handler, "/docs").Header().Get("Location"); location != "docs/" {
		t.Errorf("/docs leads to %q", location)
	}
}
