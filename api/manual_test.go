package api_test

import (
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A curl call in the manual is followed by its answer, or by a part of it.
var manualCall = regexp.MustCompile("(?s)```sh\ncurl [^\n]*?:8080(/v1/\\S+) -d '([^']*)'\n```\n[^`]*```json\n(.*?)```")

func TestTheManualTellsTheTruth(t *testing.T) {
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	recipes, err := filepath.Glob("../docs/recipes/*.md")
	if err != nil || len(recipes) == 0 {
		t.Fatal("no recipes found:", err)
	}
	for _, page := range slices.Concat(pages, recipes, []string{"../README.md"}) {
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
				answer, shown := post(t, handler, call[1], call[2], http.StatusOK), parse(t, call[3])
				if fault := compare(roundLike(parse(t, answer), shown), shown, ""); fault != "" {
					t.Errorf("%s\nin %.1000s", fault, answer)
				}
			})
		}
	}
}

// roundLike replaces each number of an answer that the manual shows as "≈1.6" with that text, if it
// rounds to it.
func roundLike(answer, shown any) any {
	switch answer := answer.(type) {
	case map[string]any:
		fields, _ := shown.(map[string]any)
		for key, field := range fields {
			answer[key] = roundLike(answer[key], field)
		}
	case []any:
		items, _ := shown.([]any)
		for i := range min(len(answer), len(items)) {
			answer[i] = roundLike(answer[i], items[i])
		}
	case float64:
		text, _ := shown.(string)
		digits, rounded := strings.CutPrefix(text, "≈")
		_, decimals, _ := strings.Cut(digits, ".")
		number, err := strconv.ParseFloat(digits, 64)
		if rounded && err == nil && math.Abs(answer-number) <= math.Pow10(-len(decimals))/2 {
			return text
		}
	}
	return answer
}
