package api

import (
	"bytes"
	"iter"

	"github.com/goccy/go-json/jsontext"

	"github.com/carom/carom/api/internal/mismatch"
)

// jsonReader goes through JSON that the decoder has found well formed, so it meets no errors.
type jsonReader struct {
	tokens *jsontext.Decoder
}

func newJSONReader(body []byte) mismatch.Reader {
	text, _ := utf8Text(body)
	return jsonReader{jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))}
}

func (r jsonReader) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for range r.parts('{', '}') {
			if name, err := r.tokens.ReadToken(); err != nil || !yield([]byte(name.String())) {
				return
			}
		}
	}
}

func (r jsonReader) Items() iter.Seq[int] { return r.parts('[', ']') }

// parts counts through the next value if it has those brackets, and skips it otherwise.
func (r jsonReader) parts(start, end jsontext.Kind) iter.Seq[int] {
	return func(yield func(int) bool) {
		if r.tokens.PeekKind() != start {
			r.Skip()
			return
		}
		_, _ = r.tokens.ReadToken()
		for i := 0; ; i++ {
			if next := r.tokens.PeekKind(); next == end || next == 0 || !yield(i) {
				break
			}
		}
		_, _ = r.tokens.ReadToken()
	}
}

func (r jsonReader) Skip() { _ = r.tokens.SkipValue() }
