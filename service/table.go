package service

// Table is a list of objects, packed as numbers.
type Table struct {
	// The fields that each row holds, with a dot for a nested one, as in a.x or normal.y. An id has
	// no column: the row's index serves.
	Columns []string `json:"columns" validate:"required"`
	// Little-endian float64, row after row: base64 in JSON, and a byte string in CBOR. A boolean is 0
	// or 1, and a word is its place in its list of values, from 0.
	Data []byte `json:"data" validate:"required"`
}

// BodyTable is a list of bodies, packed. It is held to the rules and limits of the list.
type BodyTable struct {
	Table
	// The fields that all rows share. None may also be a column. In a step they cannot hold what it
	// changes: x, y, vx, vy, spin, angle and inactive.
	Defaults *BodyDefaults `json:"defaults,omitzero" validate:"-"`
}

// PairTable is a list of pairs, packed. It is held to the rules and limits of the list.
type PairTable struct {
	Table
	// The fields that all rows share. None may also be a column.
	Defaults *PairDefaults `json:"defaults,omitzero" validate:"-"`
}

// BodyDefaults is any part of a body, under a body's rules.
type BodyDefaults struct {
	// The centre's x.
	X *float64 `json:"x,omitzero"`
	// The centre's y.
	Y *float64 `json:"y,omitzero"`
	// The radius.
	Radius *float64 `json:"radius,omitzero"`
	// The velocity along x.
	VX *float64 `json:"vx,omitzero"`
	// The velocity along y.
	VY *float64 `json:"vy,omitzero"`
	// Radians per unit of time, turning +x toward +y.
	Spin *float64 `json:"spin,omitzero"`
	Traits
}

// PairDefaults is any part of a pair, under the rules of the route's pairs.
type PairDefaults struct {
	// What every first body has.
	A *BodyDefaults `json:"a,omitzero"`
	// What every second body has.
	B *BodyDefaults `json:"b,omitzero"`
	Precision
	// Resolve only. Replaces the restitution that the bodies would give.
	Restitution *float64 `json:"restitution,omitzero"`
	// Resolve only. Replaces the friction that the bodies would give.
	Friction *float64 `json:"friction,omitzero"`
	// Resolve only. The part of the overlap to undo.
	Correction *float64 `json:"correction,omitzero"`
	// Resolve only. A depth of overlap to leave alone.
	Slop *float64 `json:"slop,omitzero"`
	// Time of impact only. How far to look ahead.
	DT *float64 `json:"dt,omitzero"`
}

// Projection asks for an answer's long list as a table.
type Projection struct {
	// Asks for the answer's results, contacts or events as table, with just these columns, such as
	// normal.x. The list itself is then empty. A field that an item lacks is 0.
	AnswerColumns []string `json:"answer_columns,omitzero"`
}
