package worlds

import (
	"bytes"
	"math"
	"slices"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

// Snapped returns the world with the edges of its boxes rounded to a grid.
func (w World) Snapped(cell float64) *World {
	snap := func(p collision.Vec) collision.Vec {
		return collision.Vec{X: cell * math.Round(p.X/cell), Y: cell * math.Round(p.Y/cell)}
	}
	w.Polygons = slices.Clone(w.Polygons)
	for i := range w.Polygons {
		b := boxOf(&w.Polygons[i])
		w.Polygons[i] = box{snap(b.low), snap(b.high)}.polygon()
	}
	return &w
}

// Tiled returns a snapped world with one layer, from the origin to the bounds, in place of its boxes.
func (w World) Tiled(cell float64) *World {
	index := func(x float64) int { return int(math.Round(x / cell)) }
	cells := emptyCells(index(w.Bounds.Max.X), index(w.Bounds.Max.Y))
	for k := range w.Polygons {
		b := boxOf(&w.Polygons[k])
		for _, row := range cells[index(b.low.Y):index(b.high.Y)] {
			for i := index(b.low.X); i < index(b.high.X); i++ {
				row[i] = '#'
			}
		}
	}
	w.Polygons, w.Tiles = nil, []scene.Tiles{layerOf(cell, cells)}
	return &w
}

// Pillars is a square of tiles with a pillar at every third. At any size, the same ten bodies start in one corner.
func Pillars(side int) *World {
	cells := emptyCells(side, side)
	for j := 0; j < side; j += 3 {
		for i := 0; i < side; i += 3 {
			cells[j][i] = '#'
		}
	}
	w := Gas(10, 5).Lasting(3000)
	for i := range w.Bodies {
		column, aisle := i%5, i/5
		w.Bodies[i].Center, w.Bodies[i].Radius = collision.Vec{X: float64(1 + 2*column), Y: float64(2 + 3*aisle)}, 0.3
	}
	w.Tiles, w.Bounds = []scene.Tiles{layerOf(1, cells)}, scene.NewBounds(0, 0, float64(side), float64(side))
	return w
}

func emptyCells(columns, rows int) [][]byte {
	cells := make([][]byte, rows)
	for j := range cells {
		cells[j] = bytes.Repeat([]byte("."), columns)
	}
	return cells
}

func layerOf(size float64, cells [][]byte) scene.Tiles {
	layer := scene.NewTiles(size)
	for _, row := range cells {
		layer.Rows = append(layer.Rows, string(row))
	}
	return layer
}

// solidCells returns a box for each solid cell of a layer.
func solidCells(layer *scene.Tiles) []box {
	corner := func(i, j int) collision.Vec {
		return layer.Origin.Add(collision.Vec{X: float64(i), Y: float64(j)}.Scale(layer.Size))
	}
	var boxes []box
	for j, row := range layer.Rows {
		for i, cell := range row {
			if cell == '#' {
				boxes = append(boxes, box{corner(i, j), corner(i+1, j+1)})
			}
		}
	}
	return boxes
}
