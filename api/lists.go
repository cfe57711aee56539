package api

import (
	"bytes"

	"github.com/goccy/go-json/jsontext"

	"github.com/carom/carom/api/internal/mismatch"
	"github.com/carom/carom/service"
)

// checkLists refuses a list that is too long before its items take any memory: three bytes of JSON
// can become a hundred. Faults of syntax are left for the decoder to explain.
func checkLists(text []byte, limits *service.Limits) error {
	// Reading the text twice is dear, and a few times the limit is cheap to decode and refuse.
	objects := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("null"))
	if objects/4 <= limits.Items && bytes.Count(text, []byte(","))/16 <= limits.Items {
		return nil
	}
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for {
		if _, err := tokens.ReadToken(); err != nil || tokens.StackDepth() == 0 {
			return nil //nolint:nilerr // see above
		}
		if kind, length := tokens.StackIndex(tokens.StackDepth()); kind == '[' && length > int64(limits.Items) {
			return limits.ListTooLong(mismatch.Clip(string(tokens.StackPointer().Parent())))
		}
	}
}
