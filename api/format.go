package api

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/carom/carom/api/internal/cbor"
	"github.com/carom/carom/api/internal/mismatch"
	"github.com/carom/carom/api/internal/problem"
)

const (
	jsonType = "application/json"
	cborType = "application/cbor"
)

// format is a way to write requests and answers.
type format struct {
	mediaType string
	decode    func(body []byte, request any, options mismatch.Options) error
	reread    func(body []byte) mismatch.Reader
	encode    func(buffer *bytes.Buffer, answer any) error
}

var (
	jsonFormat = &format{mediaType: jsonType, decode: decodeJSON, reread: newJSONReader, encode: encodeJSON}
	cborFormat = &format{mediaType: cborType, decode: cbor.Decode, reread: cbor.NewReader, encode: cbor.Encode}
)

// preferences are how a caller wants its request read and answered.
type preferences struct {
	in, out       *format
	ignoreUnknown bool
}

func preferencesOf(r *http.Request, body []byte) (preferences, error) {
	in := bodyFormat(r.Header, body)
	w := preferences{in: in, out: answerFormat(r.Header, in)}
	if r.URL.RawQuery == "" {
		return w, nil
	}
	for _, value := range r.URL.Query()["ignore_unknown"] {
		var err error
		if w.ignoreUnknown, err = strconv.ParseBool(value); err != nil {
			return w, problem.New(problem.BadRequest, "the query's ignore_unknown must be true or false, not %.20q", value)
		}
	}
	return w, nil
}

// bodyFormat returns the format of a request. JSON may come under any label, even CBOR's.
func bodyFormat(header http.Header, body []byte) *format {
	label, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	if strings.EqualFold(strings.TrimSpace(label), cborType) && !startsAsJSON(body) {
		return cborFormat
	}
	return jsonFormat
}

// startsAsJSON holds for white space, a bracket or a byte-order mark, with which no CBOR map starts.
func startsAsJSON(body []byte) bool {
	return len(body) == 0 || strings.IndexByte(" \t\r\n{[\xef\xfe\xff", body[0]) >= 0
}

// answerFormat returns the body's format, unless Accept asks for the other.
func answerFormat(header http.Header, body *format) *format {
	accept := header.Values("Accept")
	forJSON := quality(accept, jsonType)
	if body == jsonFormat && quality(accept, cborType) > forJSON {
		return cborFormat
	}
	if forJSON > 0 && quality(accept, cborType, "application/*", "*/*") == 0 {
		return jsonFormat
	}
	return body
}

// quality returns the weight that Accept gives to the first of some media ranges that it names, or 0.
func quality(accept []string, ranges ...string) float64 {
	for _, wanted := range ranges {
		for entry := range strings.SplitSeq(strings.Join(accept, ","), ",") {
			if name, parameters, _ := strings.Cut(entry, ";"); strings.EqualFold(strings.TrimSpace(name), wanted) {
				return weight(parameters)
			}
		}
	}
	return 0
}

func weight(parameters string) float64 {
	for parameter := range strings.SplitSeq(parameters, ";") {
		if name, value, _ := strings.Cut(strings.TrimSpace(parameter), "="); strings.EqualFold(name, "q") {
			if q, err := strconv.ParseFloat(value, 64); err == nil {
				return q
			}
		}
	}
	return 1
}
