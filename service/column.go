package service

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/carom/carom/internal/schema"
)

// words lists the values of each type of word in the spec's order, which gives them their numbers.
var words = map[reflect.Type][]string{
	reflect.TypeFor[Kind]():      spell(KindSolid, KindSensor, KindSink),
	reflect.TypeFor[State]():     spell(StateSeparate, StateTouching, StateOverlapping),
	reflect.TypeFor[With]():      spell(WithBody, WithWall, WithBounds, WithPolygon, WithTiles),
	reflect.TypeFor[EventType](): spell(EventImpact, EventEnter, EventExit, EventSink, EventBegin, EventEnd, EventCrush),
}

func spell[Word ~string](values ...Word) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}

// column is a number, a boolean or a string of a list's item.
type column struct {
	schema.Field              // with its index from the item
	name         string       // with a dot for each level of nesting
	parent       string       // the start of that, up to its last dot
	words        []string     // that its numbers stand for
	required     bool         // in every item
	cells        schema.Range // the numbers that may stand for it
}

// layout is all the columns of a type.
type layout []*column

// idKey is the one column that stands for text: a row's id is its number in decimals.
const idKey = "id"

// mostID is the greatest whole number below which a float64 holds them all.
const mostID = 1 << 53

var layouts sync.Map // of layout, by reflect.Type

func layoutOf(item reflect.Type) layout {
	if known, ok := layouts.Load(item); ok {
		return known.(layout)
	}
	l := flatten(schema.Of(item), &column{required: true}, "")
	layouts.Store(item, l)
	return l
}

func flatten(object *schema.Shape, parent *column, prefix string) (l layout) {
	for _, field := range object.Fields {
		shape := field.Shape
		c := &column{Field: field, name: prefix + field.Key, parent: prefix, words: words[shape.Type], required: parent.required && shape.Required}
		c.Index = slices.Concat(parent.Index, field.Index)
		switch shape.Kind {
		case schema.Object:
			l = append(l, flatten(shape, c, c.name+".")...)
		case schema.Number, schema.Boolean, schema.String:
			c.cells = c.cellRange()
			l = append(l, c)
		}
	}
	return l
}

func (c *column) cellRange() schema.Range {
	switch {
	case c.Shape.Kind == schema.Boolean:
		return schema.Range{Most: 1, Whole: true}
	case c.name == idKey:
		return schema.Range{Most: mostID, Whole: true}
	case c.Shape.Kind == schema.String:
		return schema.Range{Most: float64(len(c.words) - 1), Whole: true}
	}
	finite := c.Shape.Range
	finite.Least = max(finite.Least, -math.MaxFloat64)
	finite.Most = min(finite.Most, math.MaxFloat64)
	return finite
}

// find returns nil for an unknown name.
func (l layout) find(name string) *column {
	if i := slices.IndexFunc(l, func(c *column) bool { return c.name == name }); i >= 0 {
		return l[i]
	}
	return nil
}

// pick returns the columns that the list of names at pointer asks for.
func (l layout) pick(names []string, pointer string) (layout, error) {
	if len(names) == 0 {
		return nil, refuse(pointer, "a table needs at least one column; the columns known here are %s", l.names())
	}
	var picked layout
	for i, name := range names {
		switch c := l.find(name); {
		case c == nil || !c.numeric():
			return nil, refuse(fmt.Sprint(pointer, "/", i), "unknown column %.40q; the columns known here are %s", name, l.names())
		case slices.Contains(picked, c):
			return nil, refuse(fmt.Sprint(pointer, "/", i), "the column %q is repeated", name)
		default:
			picked = append(picked, c)
		}
	}
	return picked, nil
}

func (l layout) names() string {
	var names []string
	for _, c := range l {
		if c.numeric() {
			names = append(names, c.name)
		}
	}
	return strings.Join(names, ", ")
}

// numeric is false for free text other than the item's own id. Only defaults can hold that.
func (c *column) numeric() bool {
	return c.Shape.Kind != schema.String || c.words != nil || c.name == idKey
}

// isNeededWith reports whether an item that has some columns must have this one, as a vector needs both parts.
func (c *column) isNeededWith(given layout) bool {
	isSibling := func(other *column) bool { return strings.HasPrefix(other.name, c.parent) }
	return c.required || c.Shape.Required && slices.ContainsFunc(given, isSibling)
}

// pointer is where the field lies within an item.
func (c *column) pointer() string { return "/" + strings.ReplaceAll(c.name, ".", "/") }

// fault says how a value breaks the field's rules. It is empty if none is broken.
func (c *column) fault(value reflect.Value) string {
	if fault, broken := c.Shape.FirstFault(c.Key, value, reflect.Value{}); broken {
		return explain(fault)
	}
	return ""
}

// explain says why a number that is not among c.cells cannot stand for the field.
func (c *column) explain(x float64) string {
	switch {
	case math.IsInf(x, 1) && c.Key == "mass":
		return "mass must be a finite number, not +Inf; " + InfiniteMassAdvice
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Sprintf("%s must be a finite number, not %v", c.Key, x)
	case c.Shape.Kind == schema.Boolean:
		return fmt.Sprintf("%s must be 0 or 1, not %s", c.Key, formatNumber(x))
	case c.name == idKey:
		return fmt.Sprintf("in a table, id must be a whole number from 0 to %d, not %s", int64(mostID), formatNumber(x))
	case c.Shape.Kind == schema.String:
		return fmt.Sprintf("%s must be a place in the list %s, from 0, not %s", c.Key, strings.Join(c.words, ", "), formatNumber(x))
	default:
		return c.fault(reflect.ValueOf(x))
	}
}

// follow goes down a path of fields and through pointers. It returns the zero Value at a nil one.
func follow(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v = reflect.Indirect(v); !v.IsValid() {
			return v
		}
		v = v.Field(i)
	}
	return reflect.Indirect(v)
}

// reach returns the field at the end of a path, having filled the nil pointers on the way and in it.
func reach(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v = reflect.Indirect(v).Field(i); v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
	}
	return v
}
