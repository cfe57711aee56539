package service

import "github.com/carom/carom/collision/scene"

// Meeting names a body and what it meets.
type Meeting struct {
	// The index of a body. Between a solid and a sensor or sink it is the solid; between other
	// bodies, the lower index.
	A int `json:"a"`
	// The id of a, if it has one.
	AID *string `json:"a_id,omitzero"`
	Target
}

// Target names what a body or a cast meets.
type Target struct {
	// The sort of thing that b is.
	With With `json:"with"`
	// The index of a body, a wall or a side of the bounds.
	B int `json:"b"`
	// The id of b, if it has one.
	BID *string `json:"b_id,omitzero"`
}

// With is a sort of thing in a scene.
type With string

// The sorts, as answers spell them.
const (
	WithBody   With = "body"
	WithWall   With = "wall"
	WithBounds With = "bounds"
)

func (r *Scene) meeting(p scene.Pair) Meeting {
	return Meeting{A: p.A, AID: r.bodyID(p.A), Target: r.target(p.With, p.B)}
}

func (r *Scene) target(with scene.With, index int) Target {
	t := Target{With: With(with.String()), B: index}
	switch with {
	case scene.WithBody:
		t.BID = r.bodyID(index)
	case scene.WithWall:
		t.BID = r.Walls[index].ID
	}
	return t
}

func (r *Scene) bodyID(index int) *string {
	switch {
	case r.BodyTable == nil:
		return r.Bodies[index].ID
	case r.BodyTable.Defaults == nil:
		return nil
	default:
		return r.BodyTable.Defaults.ID
	}
}

// Upper bounds on the JSON of the parts of an answer, ids aside. They let an answer that would be
// too large be refused, or cut short, before it takes the memory.
const (
	numberBytes  = 26
	contactBytes = 160 + 7*numberBytes
	eventBytes   = 120 + 6*numberBytes
	bodyBytes    = 190 + 9*numberBytes
	frameBytes   = 24 + numberBytes
	stepBytes    = 130 + numberBytes
)

// idBytes bounds the JSON of an id with its key.
func idBytes(id *string) int {
	if id == nil {
		return 0
	}
	size := len(`"a_id":"",`) + len(*id)
	for _, c := range []byte(*id) {
		if c < ' ' {
			size += len(`u0000`)
		} else if c == '"' || c == '\\' {
			size++
		}
	}
	return size
}
