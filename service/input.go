package service

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom/carom/internal/schema"
)

// input is the long list of a request, whether it came as a list or as a table. A table's rows are
// unpacked one at a time into the same item, so they take no memory.
type input[Item any] struct {
	pointer string
	length  int
	list    []Item

	data  []byte
	item  *Item // nil for a list
	cells []inputCell
}

// inputCell ties a column to its place in the one item.
type inputCell struct {
	*column
	field  reflect.Value
	number *float64 // the fast way to a field that is a number
}

func listInput[Item any](list []Item, pointer string) *input[Item] {
	return &input[Item]{pointer: pointer, length: len(list), list: list}
}

// tableInput checks the table at pointer as the list would be checked. The list must be empty.
func tableInput[Item, Defaults any](list []Item, table *Table, defaults *Defaults, pointer string, limits *Limits) (*input[Item], error) {
	if len(list) > 0 {
		return nil, refuse(pointer, "%s stands in place of the list; give one or the other", pointer[1:])
	}
	known := layoutOf(reflect.TypeFor[Item]())
	columns, err := known.pick(table.Columns, pointer+"/columns")
	if err != nil {
		return nil, err
	}
	rowBytes := len(columns) * cellBytes
	if len(table.Data)%rowBytes != 0 {
		return nil, refuse(pointer+"/data", "data must be whole rows of %d bytes, 8 for each column, but has %d bytes", rowBytes, len(table.Data))
	}
	in := &input[Item]{pointer: pointer, length: len(table.Data) / rowBytes, data: table.Data, item: new(Item)}
	if err := limits.count(in.length, pointer, "/data"); err != nil {
		return nil, err
	}
	item := reflect.ValueOf(in.item)
	if found := setDefaults(item, reflect.ValueOf(defaults), columns); len(found) > 0 {
		return nil, within(pointer, &Error{Fields: found[:min(len(found), maxErrors)]})
	}
	in.cells = make([]inputCell, len(columns))
	for i, c := range columns {
		in.cells[i] = inputCell{column: c, field: reach(item, c.Index)}
		in.cells[i].bind()
	}
	return in, in.check()
}

// setDefaults copies defaults into an item, and lists what is wrong with them or still missing.
func setDefaults(item, defaults reflect.Value, columns layout) []FieldError {
	var found []FieldError
	report := func(pointer, detail string) { found = append(found, FieldError{Pointer: pointer, Detail: detail}) }
	known, given := layoutOf(item.Type().Elem()), slices.Clone(columns)
	for _, shared := range layoutOf(defaults.Type().Elem()) {
		value := follow(defaults, shared.Index)
		if !value.IsValid() {
			continue
		}
		c := known.find(shared.name)
		if c == nil {
			report("/defaults"+shared.pointer(), fmt.Sprintf("unknown key %q; the columns known here are %s", shared.name, known.names()))
			continue
		}
		given = append(given, c)
		if i := slices.Index(columns, c); i >= 0 {
			report(fmt.Sprint("/columns/", i), c.name+" is both a column and in defaults; leave it out of one")
		} else if fault := c.fault(value); fault != "" {
			report("/defaults"+c.pointer(), fault)
		} else {
			reflect.Indirect(reach(item, c.Index)).Set(value)
		}
	}
	for _, c := range known {
		if c.isNeededWith(given) && !slices.Contains(given, c) {
			report("/columns", c.name+" is required: make it a column, or put it in defaults")
		}
	}
	return found
}

func (c *inputCell) bind() {
	if c.Shape.Kind == schema.Number {
		c.number, _ = reflect.TypeAssert[*float64](reflect.Indirect(c.field).Addr().Convert(reflect.TypeFor[*float64]()))
	}
}

// check holds each number of a table to the rules of its column.
func (in *input[Item]) check() error {
	passes := true
	for i, c := range in.cells {
		passes = passes && holdsColumn(&c.cells, in.data, i, len(in.cells))
	}
	if passes {
		return nil
	}
	var found []FieldError
	for i := 0; i*cellBytes < len(in.data) && len(found) < maxErrors; i++ {
		if c, x := &in.cells[i%len(in.cells)], numberAt(in.data, i*cellBytes); !c.cells.Holds(x) {
			found = append(found, in.inRow(i/len(in.cells), FieldError{Pointer: c.pointer(), Detail: c.explain(x)}))
		}
	}
	return &Error{Fields: found}
}

// holdsColumn reports whether a range holds each number in one column of a table.
func holdsColumn(r *schema.Range, data []byte, column, columns int) bool {
	for at := column * cellBytes; at+cellBytes <= len(data); at += columns * cellBytes {
		if !r.Holds(numberAt(data, at)) {
			return false
		}
	}
	return true
}

// at returns an item. That of a table holds only until the next call.
func (in *input[Item]) at(i int) *Item {
	if in.item == nil {
		return &in.list[i]
	}
	cells, row := in.cells, in.data[i*len(in.cells)*cellBytes:]
	for k := range cells {
		switch c, x := &cells[k], numberAt(row, k*cellBytes); {
		case c.number != nil:
			*c.number = x
		case c.Shape.Kind == schema.Boolean:
			reflect.Indirect(c.field).SetBool(x != 0)
		case c.words != nil: // an id is read from the table when an answer needs it
			reflect.Indirect(c.field).SetString(c.words[int(x)])
		}
	}
	return in.item
}

// detach leaves the optional fields of the last item to an answer that echoes them by pointer.
func (in *input[Item]) detach() {
	for i := range in.cells {
		if c := &in.cells[i]; !c.required && c.field.Kind() == reflect.Pointer {
			c.field.Set(reflect.New(c.field.Type().Elem()))
			c.bind()
		}
	}
}

// locate moves the faults of a refusal from within an item to where that item is in the request.
func (in *input[Item]) locate(i int, err error) error {
	if in.item == nil {
		return within(fmt.Sprint(in.pointer, "/", i), err)
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		for k, fault := range refusal.Fields {
			refusal.Fields[k] = in.inRow(i, fault)
		}
	}
	return err
}

func (in *input[Item]) inRow(row int, fault FieldError) FieldError {
	place := fmt.Sprint("row ", row)
	if fault.Pointer != "" {
		place += ", " + strings.ReplaceAll(fault.Pointer[1:], "/", ".")
	}
	return FieldError{Pointer: in.pointer + "/data", Detail: place + ": " + fault.Detail}
}
