package api_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// A curl call in the manual is followed by its answer, or by a part of it.
var manualCall = regexp.MustCompile("(?s)```sh\ncurl [^\n]*?:8080(/v1/\\S+) -d '([^']*)'\n```\n[^`]*```json\n(.*?)```")

func TestTheManualTellsTheTruth(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		calls := manualCall.FindAllStringSubmatch(string(text), -1)
		if shown := len(regexp.MustCompile(`curl .*:8080/v1/`).FindAll(text, -1)); len(calls) != shown || shown == 0 && page == "../README.md" {
			t.Errorf("%s has %d calls, %d of them with an answer", page, shown, len(calls))
		}
		for _, call := range calls {
			t.Run(filepath.Base(page)+call[1], func(t *testing.T) {
				holds(t, post(t, handler, call[1], call[2], http.StatusOK), call[3])
			})
		}
	}
}
