package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/goccy/go-json/jsontext"
	json "github.com/goccy/go-json/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/carom/carom/service"
)

// Matching without regard to case also ignores underscores, which admits camelCase.
var decodeOptions = json.JoinOptions(json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true))

// decode fills request from a body in UTF-8, or in UTF-16 with a byte-order mark.
func decode(body []byte, request any, limits *service.Limits) error {
	buffer := newBuffer()
	defer recycle(buffer)
	buffer.Grow(len(body))
	text, _, err := transform.Append(unicode.BOMOverride(transform.Nop), buffer.AvailableBuffer(), body)
	if err != nil {
		return newProblem(http.StatusBadRequest, "the body is not text in UTF-8 or UTF-16")
	}
	if err := checkLists(text, limits); err != nil {
		return err
	}
	err = json.Unmarshal(text, request, decodeOptions)
	if mismatch, ok := errors.AsType[*json.SemanticError](err); ok {
		// Decoding stopped at the mismatch, and text that is not JSON at all is the graver fault.
		if err = json.Unmarshal(text, new(jsontext.Value)); err == nil {
			return &service.Error{Fields: []service.FieldError{
				{Pointer: clip(string(mismatch.JSONPointer)), Detail: explainMismatch(mismatch)},
			}}
		}
	}
	if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntaxProblem(text, malformed)
	}
	return err
}

func syntaxProblem(text []byte, err *jsontext.SyntacticError) *problem {
	if len(bytes.TrimSpace(text)) == 0 {
		return newProblem(http.StatusBadRequest, "the body is empty; send a JSON object")
	}
	var cause string
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		cause = fmt.Sprintf("the key %q is repeated", clip(err.JSONPointer.LastToken()))
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the JSON ends too soon"
	default:
		cause = "the body is not valid JSON: " + strings.ToValidUTF8(clip(err.Err.Error()), "\uFFFD")
	}
	before := text[:min(int(err.ByteOffset), len(text))]
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	p := newProblem(http.StatusBadRequest, "%s, at line %d, column %d", cause, line, column)
	if err.JSONPointer != "" {
		p.Errors = []service.FieldError{{Pointer: clip(string(err.JSONPointer)), Detail: cause}}
	}
	return p
}

func explainMismatch(err *json.SemanticError) string {
	name := clip(err.JSONPointer.LastToken())
	if errors.Is(err, json.ErrUnknownName) {
		return fmt.Sprintf("unknown key %q; the keys known here are %s", name, strings.Join(keysOf(err.GoType), ", "))
	}
	if err.JSONPointer == "" {
		name = "the body"
	} else if strings.Trim(name, "0123456789") == "" {
		name = "item " + name
	}
	want, got := kindOf(err.GoType), kindNames[err.JSONKind]
	switch {
	case want == got:
		return name + " is too large: a number must lie within ±1e50"
	case err.JSONKind == '"' && (want == kindNames['0'] || want == kindNames['t']):
		return fmt.Sprintf("%s must be %s, not a string; write it without quotes", name, want)
	default:
		return fmt.Sprintf("%s must be %s, not %s", name, want, got)
	}
}

var kindNames = map[jsontext.Kind]string{
	'0': "a number", '"': "a string", 't': "a boolean", 'f': "a boolean", '[': "a list", '{': "an object",
}

// kindOf names the kind of JSON value that fills a Go type.
func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Pointer:
		return kindOf(t.Elem())
	case reflect.String:
		return kindNames['"']
	case reflect.Bool:
		return kindNames['t']
	case reflect.Slice:
		return kindNames['[']
	case reflect.Struct:
		return kindNames['{']
	default:
		return kindNames['0']
	}
}

func keysOf(object reflect.Type) []string {
	var keys []string
	for _, field := range reflect.VisibleFields(object) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// clip keeps a huge key or a deep path from being sent back whole.
func clip(text string) string { return fmt.Sprintf("%.200s", text) }
