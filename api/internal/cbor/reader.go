package cbor

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"

	"github.com/carom/carom/api/internal/mismatch"
)

// The major types, which are the top three bits of a value's first byte.
const (
	majorUnsigned = iota << 5
	majorNegative
	majorBytes
	majorText
	majorList
	majorMap
	majorTag
	majorSimple
)

// First bytes with a meaning of their own.
const (
	codeFalse     = 0xf4
	codeTrue      = 0xf5
	codeNull      = 0xf6
	codeUndefined = 0xf7
	codeFloat16   = 0xf9
	codeFloat32   = 0xfa
	codeFloat64   = 0xfb
	codeBreak     = 0xff
)

const (
	tagBignum         = 2
	tagNegativeBignum = 3
	tagFloat64Array   = 86 // little-endian, RFC 8746
	tagSelfDescribed  = 55799
)

// head is the start of a value. Its argument is a length, a tag, or the bits of a number.
type head struct {
	code     byte
	argument uint64
}

func (h head) major() byte           { return h.code & 0xe0 }
func (h head) indefinite() bool      { return h.code&0x1f == 0x1f }
func (h head) isTag(tag uint64) bool { return h.major() == majorTag && h.argument == tag }

func (h head) kind() mismatch.Kind {
	switch major := h.major(); {
	case major <= majorNegative, h.code >= codeFloat16, h.isTag(tagBignum), h.isTag(tagNegativeBignum):
		return mismatch.Number
	case major == majorBytes, h.isTag(tagFloat64Array):
		return mismatch.Bytes
	case major == majorText:
		return mismatch.String
	case major == majorList:
		return mismatch.List
	case major == majorMap:
		return mismatch.Object
	case major == majorTag:
		return "a value with this tag"
	case h.code == codeFalse, h.code == codeTrue:
		return mismatch.Boolean
	default:
		return "a simple value"
	}
}

// reader takes apart CBOR that is known to be well formed.
type reader struct {
	rest []byte
}

func (r *reader) take(n uint64) []byte {
	part := r.rest[:n:n]
	r.rest = r.rest[n:]
	return part
}

func (r *reader) head() head {
	h := head{code: r.take(1)[0]}
	switch size := h.code & 0x1f; size {
	case 24:
		h.argument = uint64(r.take(1)[0])
	case 25:
		h.argument = uint64(binary.BigEndian.Uint16(r.take(2)))
	case 26:
		h.argument = uint64(binary.BigEndian.Uint32(r.take(4)))
	case 27:
		h.argument = binary.BigEndian.Uint64(r.take(8))
	default:
		h.argument = uint64(size)
	}
	return h
}

// valueHead is head, past any tags that only say that this is CBOR.
func (r *reader) valueHead() head {
	h := r.head()
	for h.isTag(tagSelfDescribed) {
		h = r.head()
	}
	return h
}

// more reports whether a list, a map or a string in chunks goes on after so many items.
func (r *reader) more(h head, items int) bool {
	if !h.indefinite() {
		return uint64(items) < h.argument //nolint:gosec // a count is not negative
	}
	if r.rest[0] != codeBreak {
		return true
	}
	r.take(1)
	return false
}

// content returns the bytes of a string, which are copied only if they come in chunks.
func (r *reader) content(h head) []byte {
	if !h.indefinite() {
		return r.take(h.argument)
	}
	joined := []byte{}
	for r.more(h, 0) {
		joined = append(joined, r.take(r.head().argument)...)
	}
	return joined
}

// number returns the value of any number but a bignum.
func (h head) number() float64 {
	switch {
	case h.code == codeFloat64:
		return math.Float64frombits(h.argument)
	case h.code == codeFloat32:
		return float64(math.Float32frombits(uint32(h.argument))) //nolint:gosec // it was read from 4 bytes
	case h.code == codeFloat16:
		return float64(float16.Frombits(uint16(h.argument)).Float32()) //nolint:gosec // it was read from 2 bytes
	case h.major() == majorUnsigned:
		return float64(h.argument)
	case h.argument == math.MaxUint64:
		return -(1 << 64)
	default:
		return -float64(h.argument + 1)
	}
}
