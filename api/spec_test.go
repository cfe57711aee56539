package api_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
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

// An absolute link would lose a proxy's prefix, or need a network.
func TestPagesLinkOnlyToWhatIsServed(t *testing.T) {
	links := regexp.MustCompile(`(?:src|href)="([^"#]+)`)
	for _, page := range []string{"/", "/docs/"} {
		found := links.FindAllStringSubmatch(get(handler, page).Body.String(), -1)
		if len(found) == 0 {
			t.Errorf("%s has no links", page)
		}
		for _, link := range found {
			if status := get(handler, page+link[1]).Code; status != http.StatusOK || strings.HasPrefix(link[1], "/") {
				t.Errorf("%s links to %s, which gives %d", page, link[1], status)
			}
		}
	}
	if location := get(handler, "/docs").Header().Get("Location"); location != "docs/" {
		t.Errorf("/docs leads to %q", location)
	}
}
