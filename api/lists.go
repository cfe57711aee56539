package api

import (
	"bytes"

	"github.com/goccy/go-json/jsontext"

	"github.com/carom/carom/api/internal/mismatch"
	"github.com/carom/carom/service"
)

// innerDepth is that of a list in an item of a request's list, as in /polygons/0/points.
const innerDepth = 4

// checkLists refuses a list that is too long before its items take any memory: three bytes of JSON
// can become a hundred. Faults of syntax are left for the decoder to explain.
func checkLists(text []byte, limits *service.Limits) error {
	// Reading the text twice is dear, and a few times the limit is cheap to decode and refuse.
	objects := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("null"))
	if objects/4 <= limits.Items && bytes.Count(text, []byte(","))/16 <= limits.Items {
		return nil
	}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for inner := 0; ; {
		if _, err := tokens.ReadToken(); err != nil || tokens.StackDepth() == 0 {
			return nil //nolint:nilerr // see above
		}
		kind, length := tokens.StackIndex(tokens.StackDepth())
		if kind == '[' && length > int64(limits.Items) {
			return limits.ListTooLong(mismatch.Clip(string(tokens.StackPointer().Parent())))
		}
		if kind == '[' && length > 0 && tokens.StackDepth() == innerDepth {
			if inner++; inner > limits.Items {
				return limits.InnerListsTooLong(mismatch.Clip(string(tokens.StackPointer().Parent().Parent().Parent())))
			}
		}
	}
}
