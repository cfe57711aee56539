package worlds

import (
	"encoding/binary"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// PackedTable is a body_table, a pair_table or an answer's table.
type PackedTable struct {
	Columns  []string       `json:"columns"`
	Data     []byte         `json:"data"`
	Defaults map[string]any `json:"defaults,omitempty"`
}

// Pack returns numbers as a table's data.
func Pack(numbers ...float64) []byte {
	data := make([]byte, 0, 8*len(numbers))
	for _, x := range numbers {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
	}
	return data
}

// EncodeCBOR returns any request in CBOR, or panics.
func EncodeCBOR(request any) []byte {
	data, err := cbor.Marshal(request)
	if err != nil {
		panic(err) // a request holds a type that CBOR lacks
	}
	return data
}
