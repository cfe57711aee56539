package suites

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"reflect"

	"github.com/fxamacker/cbor/v2"
	"github.com/carom/carom/bench/worlds"
)

type pairJSON struct {
	A worlds.BodyJSON `json:"a"`
	B worlds.BodyJSON `json:"b"`
}

// randomPairs returns requests whose numbers have every digit, as those of a simulation do.
func randomPairs(count int) []pairJSON {
	random := rand.New(rand.NewPCG(1, 1))
	body := func() worlds.BodyJSON {
		return worlds.BodyJSON{
			X: 3 * random.Float64(), Y: 3 * random.Float64(), Radius: 0.5 + random.Float64(),
			VX: random.NormFloat64(), VY: random.NormFloat64(), Mass: new(1 + random.Float64()),
		}
	}
	pairs := make([]pairJSON, count)
	for i := range pairs {
		pairs[i] = pairJSON{body(), body()}
	}
	return pairs
}

// batchAsList is a request to /v1/resolve/batch in JSON.
func batchAsList(pairs []pairJSON) []byte { return worlds.EncodeJSON(map[string]any{"pairs": pairs}) }

// batchAsTable is the same request in CBOR. It asks for the new velocities alone.
func batchAsTable(pairs []pairJSON) []byte {
	t := worlds.PackedTable{Columns: []string{
		"a.x", "a.y", "a.radius", "a.vx", "a.vy", "a.mass",
		"b.x", "b.y", "b.radius", "b.vx", "b.vy", "b.mass",
	}}
	for _, p := range pairs {
		for _, b := range []worlds.BodyJSON{p.A, p.B} {
			t.Data = append(t.Data, worlds.Pack(b.X, b.Y, b.Radius, b.VX, b.VY, *b.Mass)...)
		}
	}
	return worlds.EncodeCBOR(map[string]any{"pair_table": t, "answer_columns": []string{"a.vx", "a.vy", "b.vx", "b.vy"}})
}

func sameJSON(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}

// sameVelocities reports whether the answers to batchAsTable and batchAsList agree in every bit.
func sameVelocities(tableAnswer, listAnswer []byte) bool {
	var packed struct{ Table worlds.PackedTable }
	var listed struct{ Results []pairJSON }
	if cbor.Unmarshal(tableAnswer, &packed) != nil || json.Unmarshal(listAnswer, &listed) != nil {
		return false
	}
	var want []byte
	for _, p := range listed.Results {
		want = append(want, worlds.Pack(p.A.VX, p.A.VY, p.B.VX, p.B.VY)...)
	}
	return len(want) > 0 && bytes.Equal(packed.Table.Data, want)
}
