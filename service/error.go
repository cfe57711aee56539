package service

import "fmt"

// maxErrors is how many faults one refusal lists.
const maxErrors = 20

// Error refuses a request that is well formed but cannot be answered.
type Error struct {
	Fields []FieldError // at least one
}

// FieldError is one fault in a request.
type FieldError struct {
	// Where the fault is, as a JSON Pointer (RFC 6901) into the request.
	Pointer string `json:"pointer"`
	// What is wrong, and how to fix it.
	Detail string `json:"detail"`
}

// Error describes the first fault.
func (e *Error) Error() string {
	text := e.Fields[0].Detail
	if pointer := e.Fields[0].Pointer; pointer != "" {
		text = pointer + ": " + text
	}
	if more := len(e.Fields) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}

func refuse(pointer, format string, args ...any) error {
	return &Error{Fields: []FieldError{{Pointer: pointer, Detail: fmt.Sprintf(format, args...)}}}
}
