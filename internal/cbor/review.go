package cbor

import (
	"iter"

	"github.com/carom/carom/internal/mismatch"
)

// NewReader returns a reader of data that [Decode] has found well formed.
func NewReader(data []byte) mismatch.Reader { return &reader{data: data} }

func (r *reader) Members() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for range r.parts(majorMap) {
			if name := r.head(); name.major() != majorText {
				r.skipAfter(name)
				r.Skip()
			} else if !yield(r.content(name)) {
				return
			}
		}
	}
}

func (r *reader) Items() iter.Seq[int] { return r.parts(majorList) }

// parts counts through the next value if it has that major type, and skips it otherwise.
func (r *reader) parts(major byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		h := r.valueHead()
		if h.major() != major {
			r.skipAfter(h)
			return
		}
		for i := 0; r.more(h, i) && yield(i); {
			i++
		}
	}
}

func (r *reader) Skip() { r.skipAfter(r.head()) }

func (r *reader) skipAfter(h head) {
	for h.major() == majorTag {
		h = r.head()
	}
	switch h.major() {
	case majorBytes, majorText:
		r.content(h)
	case majorList, majorMap:
		for i := 0; r.more(h, i); i++ {
			r.Skip()
			if h.major() == majorMap {
				r.Skip()
			}
		}
	}
}
