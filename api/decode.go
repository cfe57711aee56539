package api

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/goccy/go-json/jsontext"
	json "github.com/goccy/go-json/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/carom/carom/api/internal/mismatch"
	"github.com/carom/carom/api/internal/problem"
	"github.com/carom/carom/service"
)

var (
	knownKeys = json.RejectUnknownMembers(true)
	// Matching without regard to case also ignores underscores, which admits camelCase.
	anyCase = json.MatchCaseInsensitiveNames(true)
)

// decodeJSON fills request from a body in UTF-8, or in UTF-16 with a byte-order mark.
func decodeJSON(body []byte, request any, options mismatch.Options) error {
	text, err := utf8Text(body)
	if err != nil {
		return problem.New(problem.BadRequest, "the request is not text in UTF-8 or UTF-16")
	}
	if err := checkLists(text, options.Limits); err != nil {
		return err
	}
	err = unmarshal(text, request, options.IgnoreUnknown)
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		// Decoding stopped at the mismatch, and text that is not JSON at all is the graver fault.
		if err = json.Unmarshal(text, new(jsontext.Value)); err == nil {
			return refuseMismatch(text, request, misfit)
		}
	}
	if malformed, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntaxProblem(text, malformed)
	}
	return err
}

// unmarshal tries exact keys first, which is faster. Another spelling shows either early, or among
// the options after a long list, so a look at the end keeps the list from being read twice.
func unmarshal(text []byte, request any, ignoreUnknown bool) error {
	end := text[max(0, len(text)-256):]
	if !slices.ContainsFunc(end, isCapital) && json.Unmarshal(text, request, knownKeys) == nil {
		return nil
	}
	reflect.ValueOf(request).Elem().SetZero()
	return json.Unmarshal(text, request, anyCase, json.RejectUnknownMembers(!ignoreUnknown))
}

func isCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

// notFinite matches what other languages write for a number that JSON lacks.
var notFinite = regexp.MustCompile(`^(?i)[-+]?(nan|infinity|inf)\b`)

func syntaxProblem(text []byte, err *jsontext.SyntacticError) *problem.Problem {
	if len(bytes.TrimSpace(text)) == 0 {
		return problem.New(problem.BadRequest, "the request is empty; send a JSON object")
	}
	before := text[:min(int(err.ByteOffset), len(text))]
	var cause string
	switch word := notFinite.Find(text[len(bytes.TrimRight(before, "-+nNaA")):]); {
	case errors.Is(err, jsontext.ErrDuplicateName):
		cause = mismatch.RepeatedKey(err.JSONPointer.LastToken())
	case word != nil:
		cause = mismatch.NotFinite(string(err.JSONPointer), string(word))
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the JSON ends too soon"
	default:
		cause = "the request is not valid JSON: " + mismatch.Clip(err.Err.Error())
	}
	line, column := 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n')
	p := problem.New(problem.BadRequest, "%s, at line %d, column %d", cause, line, column)
	if err.JSONPointer != "" {
		p.Errors = []service.FieldError{{Pointer: mismatch.Clip(string(err.JSONPointer)), Detail: cause}}
	}
	return p
}

func refuseMismatch(text []byte, request any, err *json.SemanticError) error {
	if errors.Is(err, json.ErrUnknownName) {
		return mismatch.UnknownKeys(newJSONReader(text), reflect.TypeOf(request))
	}
	return &service.Error{Fields: []service.FieldError{{Pointer: mismatch.Clip(string(err.JSONPointer)), Detail: explainMismatch(text, err)}}}
}

func explainMismatch(text []byte, err *json.SemanticError) string {
	pointer, want, got := string(err.JSONPointer), mismatch.KindOf(err.GoType), kinds[err.JSONKind]
	switch want {
	case mismatch.Bytes:
		return mismatch.Name(pointer) + " must be a string of standard base64, with padding"
	case got:
		return mismatch.TooLarge(pointer)
	default:
		var content string
		if value, err := jsontext.NewDecoder(bytes.NewBuffer(text[err.ByteOffset:])).ReadToken(); err == nil && got == mismatch.String {
			content = value.String()
		}
		return mismatch.WrongKind(pointer, err.GoType, got, content)
	}
}

var kinds = map[jsontext.Kind]mismatch.Kind{
	'0': mismatch.Number, '"': mismatch.String, 't': mismatch.Boolean, 'f': mismatch.Boolean, '[': mismatch.List, '{': mismatch.Object,
}

// utf8Text returns a body without its byte-order mark, in UTF-8. It copies only what has a mark.
func utf8Text(body []byte) ([]byte, error) {
	if len(body) == 0 || body[0] < utf8.RuneSelf {
		return body, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	return text, err
}
