package cbor

import (
	"github.com/carom/carom/internal/mismatch"
	"github.com/carom/carom/service"
)

// fault makes the error about a value, given the value's pointer. So only a request that fails pays
// for keeping track of pointers.
type fault func(pointer string) error

func malformed(detail string) fault {
	return func(pointer string) error { return &SyntaxError{Pointer: mismatch.Clip(pointer), Detail: detail} }
}

func misfit(detail func(pointer string) string) fault {
	return func(pointer string) error {
		return &service.Error{Fields: []service.FieldError{{Pointer: mismatch.Clip(pointer), Detail: detail(pointer)}}}
	}
}

// inMember turns the fault of a member's value into that of its object.
func (f fault) inMember(key []byte) fault {
	return func(object string) error { return f(string(mismatch.AppendKey([]byte(object), key))) }
}

// inItem turns the fault of an item into that of its list.
func (f fault) inItem(index int) fault {
	return func(list string) error { return f(string(mismatch.AppendIndex([]byte(list), index))) }
}
