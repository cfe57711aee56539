package limits

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/worlds"
)

// The first bytes of CBOR items, for requests that no encoder would write.
const (
	cborBytes = 0x5b // these four are followed by a length of 8 bytes
	cborText  = 0x7b
	cborList  = 0x9b
	cborMap   = 0xbb

	cborListOfOne = "\x81"
	cborOpenList  = "\x9f"
	cborOpenBytes = "\x5f"
	cborNoBytes   = "\x40"
	cborEmptyMap  = "\xa0"
	cborMapOfOne  = "\xa1"
	cborEnd       = "\xff"
)

func header(kind byte, length uint64) string {
	return string(binary.BigEndian.AppendUint64([]byte{kind}, length))
}

// under begins a map with one key, whose value is to follow.
func under(key string) string { return cborMapOfOne + string(worlds.EncodeCBOR(key)) }

// claim is a request that ends after a header of 2⁶⁰ items.
func claim(start string, kind byte) func() string {
	return func() string { return start + header(kind, 1<<60) }
}

// heapTable has the most rows for its bytes: one column, and the rest in the defaults.
func heapTable(encode func(any) []byte, count int) func() string {
	return func() string {
		bodies := worlds.PackedTable{Columns: []string{"x"}, Data: make([]byte, 8*count), Defaults: map[string]any{"y": 0, "radius": 1}}
		return string(encode(map[string]any{"body_table": bodies}))
	}
}

func manyColumns(encode func(any) []byte) func() string {
	return func() string {
		bodies := worlds.PackedTable{Columns: slices.Repeat([]string{"x"}, 10_000_000), Data: worlds.Pack(0)}
		return string(encode(map[string]any{"body_table": bodies}))
	}
}

var tableCases = []stressCase{
	{"a table of 5 million rows", "/v1/scene/contacts", heapTable(worlds.EncodeJSON, 5_000_000)},
	{"a table of 10 million columns", "/v1/scene/contacts", manyColumns(worlds.EncodeJSON)},
	{"10 million answer columns", "/v1/scene/contacts", func() string {
		return `{"bodies":[],"answer_columns":[` + repeat(`"a"`, 10_000_000) + `]}`
	}},
}

var cborCases = []stressCase{
	{"CBOR: a 70 MiB body", "/v1/scene/contacts", heapTable(worlds.EncodeCBOR, 70*measure.Mebibyte/8)},
	{"CBOR: a table of 8 million rows", "/v1/scene/contacts", heapTable(worlds.EncodeCBOR, 8_000_000)},
	{"CBOR: a table of 10 million columns", "/v1/scene/contacts", manyColumns(worlds.EncodeCBOR)},
	{"CBOR: a table of 8 million pairs", "/v1/resolve/batch", func() string {
		pairs := worlds.PackedTable{Columns: []string{"a.x"}, Data: make([]byte, 8*8_000_000), Defaults: map[string]any{
			"a": map[string]any{"y": 0, "radius": 1}, "b": map[string]any{"x": 0, "y": 0, "radius": 1},
		}}
		return string(worlds.EncodeCBOR(map[string]any{"pair_table": pairs}))
	}},
	{"CBOR: a heap of 100,000 as a table, stepped", "/v1/scene/step", func() string {
		bodies := worlds.PackedTable{Columns: []string{"x", "y", "radius"}, Data: bytes.Repeat(worlds.Pack(0, 0, 1), 100_000)}
		return string(worlds.EncodeCBOR(map[string]any{"body_table": bodies, "dt": 1, "answer_columns": []string{"a", "b"}}))
	}},
	{"CBOR: a header that claims 2⁶⁰ items", "/v1/resolve/batch", claim(under("pairs"), cborList)},
	{"CBOR: a header that claims 2⁶⁰ keys", "/v1/resolve", claim("", cborMap)},
	{"CBOR: a header that claims 2⁶⁰ bytes of data", "/v1/scene/step", claim(under("body_table")+under("data"), cborBytes)},
	{"CBOR: a header that claims 2⁶⁰ bytes of text", "/v1/resolve", claim(under("a")+under("id"), cborText)},
	{"CBOR: 60 million empty items", "/v1/resolve/batch", func() string {
		return under("pairs") + header(cborList, 60_000_000) + strings.Repeat(cborEmptyMap, 60_000_000)
	}},
	{"CBOR: as many, in a list of no stated length", "/v1/resolve/batch", func() string {
		return under("pairs") + cborOpenList + strings.Repeat(cborEmptyMap, 60_000_000) + cborEnd
	}},
	{"CBOR: data in 60 million empty chunks", "/v1/scene/step", func() string {
		return under("body_table") + under("data") + cborOpenBytes + strings.Repeat(cborNoBytes, 60_000_000) + cborEnd
	}},
	{"CBOR: nesting 5 million deep", "/v1/resolve", func() string { return under("a") + strings.Repeat(cborListOfOne, 5_000_000) }},
}
