package service

import (
	"reflect"
	"slices"

	"github.com/carom/carom/collision/scene"
)

// changing lists the fields of a body that a step changes, which rows therefore cannot share. In
// this order, the answer's table gains each that it lacks, if gained holds for any of the bodies.
var changing = []struct {
	name   string
	gained func(*scene.Body) bool // nil: by every table
}{
	{name: "x"},
	{name: "y"},
	{name: "vx"},
	{name: "vy"},
	{name: "spin"},
	{name: "inactive", gained: func(b *scene.Body) bool { return b.Kind == scene.Sink }},
}

// checkShared refuses defaults that would not be true after a step.
func (t *BodyTable) checkShared() error {
	if t == nil {
		return nil
	}
	shared := layoutOf(reflect.TypeFor[BodyDefaults]())
	for _, field := range changing {
		if follow(reflect.ValueOf(t.Defaults), shared.find(field.name).index).IsValid() {
			return refuse("/body_table/defaults/"+field.name, "a step changes %s, so it cannot be in defaults; make it a column", field.name)
		}
	}
	return nil
}

// columnsAfter returns the columns that the answer to a step needs for these bodies.
func (t *BodyTable) columnsAfter(bodies []scene.Body) []string {
	if t == nil {
		return nil
	}
	columns := slices.Clone(t.Columns)
	for _, field := range changing {
		if !slices.Contains(columns, field.name) && (field.gained == nil || anyBody(bodies, field.gained)) {
			columns = append(columns, field.name)
		}
	}
	return columns
}

// anyBody is [slices.ContainsFunc] without a copy of each body.
func anyBody(bodies []scene.Body, holds func(*scene.Body) bool) bool {
	for i := range bodies {
		if holds(&bodies[i]) {
			return true
		}
	}
	return false
}

// bodiesAfter returns the bodies at the end of a step, in the form that the request gave them.
func (r *Scene) bodiesAfter(before *input[Body], after []scene.Body, limits *Limits) ([]BodyState, *BodyTable, error) {
	out, err := newOutput[BodyState](r.BodyTable.columnsAfter(after))
	if err != nil {
		return nil, nil, err
	}
	flag := room[bool](out.packed())
	list, table, err := out.collect(len(after), limits, func(i int, state *BodyState) error {
		if before.at(i).after(&after[i].Body, state); after[i].Inactive {
			state.Inactive = flag()
			*state.Inactive = true
		}
		return nil
	})
	if table == nil {
		return list, nil, err
	}
	return list, &BodyTable{Table: *table, Defaults: r.BodyTable.Defaults.echo()}, nil
}

// echo returns a copy with no −0.
func (d *BodyDefaults) echo() *BodyDefaults {
	if d == nil {
		return nil
	}
	echoed := new(*d)
	for _, c := range layoutOf(reflect.TypeFor[BodyDefaults]()) {
		if number, ok := reflect.TypeAssert[**float64](reflect.ValueOf(echoed).Elem().FieldByIndex(c.index).Addr()); ok {
			*number = echo(*number)
		}
	}
	return echoed
}
