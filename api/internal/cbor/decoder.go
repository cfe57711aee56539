package cbor

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/carom/carom/api/internal/mismatch"
	"github.com/carom/carom/service"
)

// shortList is a length that is always decoded, and left for the service to judge: the limit on
// items is not meant for the names of columns.
const shortList = 256

// innerDepth is the length of the path to a list in an item of a request's list, as in /polygons/0/points.
const innerDepth = 3

// decoder fills a request. The library's own decoder cannot point at a fault or match camelCase, it
// ignores tags that it does not know, and it copies a table's data.
type decoder struct {
	reader
	mismatch.Options
	path  []place
	inner int // the items so far of all lists at innerDepth
}

// place is a key as it was sent, or else the index of an item.
type place struct {
	key   []byte
	index int
}

// errUnknownKey stops the decoder, so that all such keys can be listed.
var errUnknownKey = errors.New("unknown key")

func (d *decoder) pointer() string {
	var pointer []byte
	for _, p := range d.path {
		if p.key == nil {
			pointer = mismatch.AppendIndex(pointer, p.index)
		} else {
			pointer = mismatch.AppendKey(pointer, p.key)
		}
	}
	return mismatch.Clip(string(pointer))
}

func (d *decoder) refuse(detail string) error {
	return &service.Error{Fields: []service.FieldError{{Pointer: d.pointer(), Detail: detail}}}
}

func (d *decoder) malformed(detail string) error {
	return &SyntaxError{Pointer: d.pointer(), Detail: detail}
}

func (d *decoder) value(target reflect.Value) error {
	h := d.valueHead()
	if h.code == codeNull || h.code == codeUndefined { // JavaScript's encoders write either
		return nil
	}
	kind := mismatch.KindOf(target.Type())
	if got := h.kind(); got != kind {
		var text []byte
		if got == mismatch.String {
			text = d.content(h)
		}
		return d.refuse(mismatch.WrongKind(d.pointer(), target.Type(), got, string(text)))
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch kind {
	case mismatch.Number:
		return d.float(h, target)
	case mismatch.Object:
		return d.object(h, target)
	case mismatch.List:
		return d.list(h, target)
	case mismatch.Bytes:
		data, err := d.bytes(h)
		target.SetBytes(data)
		return err
	case mismatch.String:
		text, err := d.text(h)
		target.SetString(string(text))
		return err
	default:
		target.SetBool(h.code == codeTrue)
		return nil
	}
}

func (d *decoder) float(h head, target reflect.Value) error {
	x := h.number()
	if h.major() == majorTag {
		digits, err := d.bytes(h)
		if err != nil {
			return err
		}
		whole := new(big.Int).SetBytes(digits)
		if h.isTag(tagNegativeBignum) {
			whole.Not(whole)
		}
		x, _ = whole.Float64()
	}
	switch {
	case math.IsInf(x, 0) && h.major() == majorTag:
		return d.refuse(mismatch.TooLarge(d.pointer()))
	case math.IsNaN(x), math.IsInf(x, 0):
		return d.refuse(mismatch.NotFinite(d.pointer(), fmt.Sprint(x)))
	}
	target.SetFloat(x)
	return nil
}

// bytes reads a byte string, which may be under a tag.
func (d *decoder) bytes(h head) ([]byte, error) {
	if h.major() == majorTag {
		if h = d.head(); h.major() != majorBytes {
			return nil, d.malformed("the request is not valid CBOR: the tag must hold a byte string")
		}
	}
	return d.content(h), nil
}

func (d *decoder) text(h head) ([]byte, error) {
	text := d.content(h)
	if !utf8.Valid(text) {
		return nil, d.malformed("the request is not valid CBOR: a string is not UTF-8")
	}
	return text, nil
}

func (d *decoder) list(h head, target reflect.Value) error {
	most, room := max(d.Limits.Items, shortList), 0
	if !h.indefinite() {
		room = int(h.argument) //nolint:gosec // the bytes of so many items are there
	}
	if room > most {
		return d.Limits.ListTooLong(d.pointer())
	}
	target.Set(reflect.MakeSlice(target.Type(), 0, room))
	for i := 0; d.more(h, i); i++ {
		if i == most {
			return d.Limits.ListTooLong(d.pointer())
		}
		if len(d.path) == innerDepth {
			if d.inner++; d.inner > most {
				d.path = d.path[:1]
				return d.Limits.InnerListsTooLong(d.pointer())
			}
		}
		target.Grow(1)
		target.SetLen(i + 1)
		d.path = append(d.path, place{index: i})
		if err := d.value(target.Index(i)); err != nil {
			return err
		}
		d.path = d.path[:len(d.path)-1]
	}
	return nil
}

func (d *decoder) object(h head, target reflect.Value) error {
	fields, seen := mismatch.FieldsOf(target.Type()), make([]int, 0, 32)
	for members := 0; d.more(h, members); members++ {
		name := d.head()
		if name.major() != majorText {
			return d.malformed("a key must be a string, not " + string(name.kind()))
		}
		key, err := d.text(name)
		if err != nil {
			return err
		}
		i := fields.Find(key)
		if i < 0 {
			if !d.IgnoreUnknown {
				return errUnknownKey
			}
			d.Skip()
			continue
		}
		d.path = append(d.path, place{key: key})
		if slices.Contains(seen, i) {
			return d.malformed(mismatch.RepeatedKey(string(key)))
		}
		seen = append(seen, i)
		if err := d.value(target.FieldByIndex(fields[i].Index)); err != nil {
			return err
		}
		d.path = d.path[:len(d.path)-1]
	}
	return nil
}
