package api

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"

	"github.com/carom/carom/internal/cbor"
	"github.com/carom/carom/internal/mismatch"
	"github.com/carom/carom/internal/problem"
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
	jsonFormat = &format{mediaType: jsonType, decode: decodeJSON, reread: rereadJSON, encode: encodeJSON}
	cborFormat = &format{mediaType: cborType, decode: decodeCBOR, reread: cbor.NewReader, encode: cbor.Encode}
)

// preferences are how a caller wants its request read and answered.
type preferences struct {
	in, out       *format
	ignoreUnknown bool
}

func preferencesOf(r *http.Request) (preferences, error) {
	in := bodyFormat(r.Header)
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

// bodyFormat returns the format of a request. JSON may come under any label but CBOR's.
func bodyFormat(header http.Header) *format {
	label, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	if strings.EqualFold(strings.TrimSpace(label), cborType) {
		return cborFormat
	}
	return jsonFormat
}

// answerFormat returns the format that Accept weighs higher, or else the body's.
func answerFormat(header http.Header, body *format) *format {
	accept := header.Values("Accept")
	forJSON, forCBOR := quality(accept, jsonType, "application/*", "*/*"), quality(accept, cborType, "application/*", "*/*")
	switch {
	case forJSON > forCBOR:
		return jsonFormat
	// Many clients name JSON beside a wildcard by default, but one that names only CBOR means it.
	case forCBOR > forJSON, quality(accept, cborType) > quality(accept, jsonType):
		return cborFormat
	default:
		return body
	}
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
