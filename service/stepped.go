package service

import (
	"reflect"
	"slices"

	"github.com/carom/carom/collision/scene"
)

// changingField is a field of a body that a step changes, and that rows therefore cannot share.
type changingField struct {
	name   string
	value  func(*scene.Body) float64
	gained func(*scene.Body) bool // whether a body makes a table need the column; nil if every table does
}

// changing is in the order in which the answer's table gains the columns that it lacks.
var changing = []changingField{
	{name: "x", value: func(b *scene.Body) float64 { return b.Center.X }},
	{name: "y", value: func(b *scene.Body) float64 { return b.Center.Y }},
	{name: "vx", value: func(b *scene.Body) float64 { return b.Velocity.X }},
	{name: "vy", value: func(b *scene.Body) float64 { return b.Velocity.Y }},
	{name: "spin", value: func(b *scene.Body) float64 { return b.Spin }},
	{name: "angle", value: func(b *scene.Body) float64 { return b.Angle }, gained: hasAngle},
	{
		name:   "inactive",
		value:  func(b *scene.Body) float64 { return bit(b.Inactive) },
		gained: func(b *scene.Body) bool { return b.Kind == scene.Sink || b.Fragile },
	},
}

func hasAngle(b *scene.Body) bool { return b.HasAngle }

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
func (r *Scene) bodiesAfter(bodies []scene.Body) ([]BodyState, *BodyTable) {
	if r.BodyTable != nil {
		return []BodyState{}, r.BodyTable.after(bodies)
	}
	states := make([]BodyState, len(bodies))
	for i := range bodies {
		if r.Bodies[i].after(&bodies[i].Body, &states[i]); bodies[i].Inactive {
			states[i].Inactive = new(true)
		}
		if bodies[i].HasAngle {
			states[i].Angle = new(plain(bodies[i].Angle))
		}
	}
	return states, nil
}

// obstaclesAfter returns the walls and polygons where they ended, or nil for both if none moves.
func (r *Scene) obstaclesAfter(outcome *scene.Outcome) ([]Wall, []Polygon) {
	if len(outcome.Walls)+len(outcome.Polygons) == 0 {
		return nil, nil
	}
	walls, polygons := make([]Wall, len(r.Walls)), make([]Polygon, len(r.Polygons))
	for i := range walls {
		walls[i] = r.Walls[i].after(&outcome.Walls[i])
	}
	for i := range polygons {
		polygons[i] = r.Polygons[i].after(&outcome.Polygons[i])
	}
	return walls, polygons
}

// after returns t as it stands once its rows have become bodies. What a step leaves alone is copied.
func (t *BodyTable) after(bodies []scene.Body) *BodyTable {
	columns := t.columnsAfter(bodies)
	oldRow, row := len(t.Columns)*cellBytes, len(columns)*cellBytes
	data := make([]byte, len(bodies)*row)
	for k, name := range columns {
		at := k * cellBytes
		if c := slices.IndexFunc(changing, func(f changingField) bool { return f.name == name }); c >= 0 {
			value := changing[c].value
			for i := range bodies {
				putNumber(data, i*row+at, value(&bodies[i]))
			}
		} else {
			for i := range bodies {
				putNumber(data, i*row+at, numberAt(t.Data, i*oldRow+at))
			}
		}
	}
	return &BodyTable{Table: Table{Columns: columns, Data: data}, Defaults: t.Defaults.echo()}
}

// echo returns a copy with no −0.
func (d *BodyDefaults) echo() *BodyDefaults {
	if d == nil {
		return nil
	}
	echoed := new(*d)
	echo(&echoed.Category, &echoed.Mask)
	for _, c := range layoutOf(reflect.TypeFor[BodyDefaults]()) {
		if number, ok := reflect.TypeAssert[**float64](reflect.ValueOf(echoed).Elem().FieldByIndex(c.index).Addr()); ok {
			echo(number)
		}
	}
	return echoed
}
