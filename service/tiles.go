package service

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/carom/carom/collision/scene"
)

// Tiles is a layer of square cells. Its solid cells act as one polygon: they have no seams, and a step
// moves a body out of them.
type Tiles struct {
	// The x coordinate of the least corner of the first cell. Each row runs toward +x.
	X float64 `json:"x,omitzero" validate:"gte=-1e50,lte=1e50" default:"0"`
	// The y coordinate of that corner. The rows follow one another toward +y.
	Y float64 `json:"y,omitzero" validate:"gte=-1e50,lte=1e50" default:"0"`
	// The length of a cell's side.
	Size *float64 `json:"size" validate:"required,gt=0,gte=1e-50,lte=1e50"`
	// The rows, with a character for each cell: # is solid, and a dot or a space is empty. A short row is
	// empty to its right.
	Rows []string `json:"rows" validate:"required"`
	Material
	Filter
	// A name of your choosing. It is returned as b_id in contacts, events and cast results.
	ID *string `json:"id,omitzero" validate:"omitnil,max=128"`
}

// maxCells is the most in all the layers of a request.
const maxCells = 4_000_000

func checkCells(cells int, pointer string) error {
	if cells > maxCells {
		return refuse(pointer, "the layers have %d cells, and the limit is %d in all; use larger cells, or send only a part of the map", cells, maxCells)
	}
	return nil
}

func cellsOf(layers []Tiles) (cells int) {
	for i := range layers {
		cells += (&scene.Tiles{Rows: layers[i].Rows}).Cells()
	}
	return cells
}

func (r *Scene) tiles() ([]scene.Tiles, error) {
	if err := checkCells(cellsOf(r.Tiles), "/tiles"); err != nil {
		return nil, err
	}
	layers := make([]scene.Tiles, len(r.Tiles))
	for i := range layers {
		t, layer := &r.Tiles[i], &layers[i]
		if err := t.check(); err != nil {
			return nil, within(fmt.Sprint("/tiles/", i), err)
		}
		*layer = scene.NewTiles(*t.Size, t.Rows...)
		layer.Origin.X, layer.Origin.Y = t.X, t.Y
		t.Material.apply(&layer.Restitution, &layer.Friction)
		t.Filter.apply(&layer.Filter)
	}
	return layers, nil
}

func (t *Tiles) check() error {
	columns := 0
	for j, row := range t.Rows {
		// Counting is many times as fast as looking at each character.
		if known := strings.Count(row, "#") + strings.Count(row, "."); known < len(row) && known+strings.Count(row, " ") < len(row) {
			rest := strings.TrimLeft(row, "#. ")
			stray, _ := utf8.DecodeRuneInString(rest)
			return refuse(fmt.Sprint("/rows/", j), "row %d has %q in column %d; a cell is # if solid, and a dot or a space if empty", j, stray, len(row)-len(rest))
		}
		columns = max(columns, len(row))
	}
	if !inRange(t.X+float64(columns)**t.Size) || !inRange(t.Y+float64(len(t.Rows))**t.Size) {
		return refuse("/size", "the layer would reach beyond ±1e50; use larger units")
	}
	return nil
}
