// Package cbor reads the requests of package service, and writes its answers, as CBOR (RFC 8949).
// It needs neither HTTP nor JSON.
package cbor

import (
	"bytes"
	"errors"
	"io"
	"math"
	"reflect"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/carom/carom/api/internal/mismatch"
)

// maxDepth is the JSON decoder's.
const maxDepth = 10_000

var (
	// Lengths are left to the decoder, which can say which list is too long.
	syntax = must(cbor.DecOptions{MaxNestedLevels: maxDepth, MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32}.DecMode())
	writer = must(cbor.EncOptions{
		NilContainers: cbor.NilContainerAsEmpty, NaNConvert: cbor.NaNConvertReject, InfConvert: cbor.InfConvertReject,
	}.UserBufferEncMode())
)

func must[Mode any](mode Mode, err error) Mode {
	if err != nil {
		panic(err) // the options are constants
	}
	return mode
}

// SyntaxError says why a request is not one valid CBOR value.
type SyntaxError struct {
	Pointer string // to the fault, if its place is known
	Detail  string
}

func (e *SyntaxError) Error() string { return e.Detail }

// Decode fills the zero request that a pointer points to. Its byte strings may share the memory of
// data. The error is a [*SyntaxError], or a service.Error for a value that does not fit.
func Decode(data []byte, request any, options mismatch.Options) error {
	// This skips over strings and takes no memory. After it, every length in data can be trusted.
	if err := syntax.Wellformed(data); errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return &SyntaxError{Detail: "the CBOR ends too soon"}
	} else if err != nil {
		return &SyntaxError{Detail: "the request is not valid CBOR: " + strings.TrimPrefix(err.Error(), "cbor: ")}
	}
	d := decoder{reader: reader{rest: data}, Options: options, path: make([]place, 0, 8)}
	err := d.value(reflect.ValueOf(request).Elem())
	if errors.Is(err, errUnknownKey) {
		return mismatch.UnknownKeys(NewReader(data), reflect.TypeOf(request))
	}
	return err
}

// Encode appends an answer to a buffer, with keys in the order of JSON and every float in 64 bits.
func Encode(buffer *bytes.Buffer, answer any) error { return writer.MarshalToBuffer(answer, buffer) }
