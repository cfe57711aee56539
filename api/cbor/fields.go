package cbor

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/carom/carom/api/internal/mismatch"
)

// fields are those of a struct, the embedded ones included.
type fields []field

type field struct {
	key, folded string
	index       []int
}

var fieldsByType sync.Map

func fieldsOf(object reflect.Type) fields {
	if known, ok := fieldsByType.Load(object); ok {
		return known.(fields)
	}
	var all fields
	for _, f := range reflect.VisibleFields(object) {
		if key := mismatch.Key(f); key != "" {
			all = append(all, field{key: key, folded: strings.ReplaceAll(key, "_", ""), index: f.Index})
		}
	}
	fieldsByType.Store(object, all)
	return all
}

// find returns the place of a key, or -1. As in JSON, case, underscores and dashes do not count.
func (all fields) find(key []byte) int {
	for i := range all {
		if all[i].key == string(key) {
			return i
		}
	}
	folded := string(bytes.ReplaceAll(bytes.ReplaceAll(key, []byte("_"), nil), []byte("-"), nil))
	return slices.IndexFunc(all, func(f field) bool { return strings.EqualFold(f.folded, folded) })
}
