package shape

import (
	"math"
	"strings"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// grid is a layer of square cells. It is its own index: only the cells near a search are read.
type grid struct {
	origin  vec
	size    float64
	rows    []string
	starts  []int32 // by row: how many cells come before it
	columns int
	first   int32 // the number of its first face, among those of all grids
}

const solidCell = '#'

// face is a straight run of the sides of solid cells that border on empty ones.
type face struct {
	column, row int // of its first cell
	side        int
}

// longestFace is the most cells in a face, which bounds the search for its ends. A longer run is split into
// several faces, which join as polygons do.
const longestFace = 32

// sides holds, for each side of a cell, the steps to the cell beyond it and to the next along it.
var sides = [4]struct{ outX, outY, alongX, alongY int }{{-1, 0, 0, 1}, {0, -1, 1, 0}, {1, 0, 0, 1}, {0, 1, 1, 0}}

func (g *grid) isSolid(column, row int) bool {
	return uint(row) < uint(len(g.rows)) && uint(column) < uint(len(g.rows[row])) && g.rows[row][column] == solidCell
}

func (g *grid) isExposed(column, row, side int) bool {
	return g.isSolid(column, row) && !g.isSolid(column+sides[side].outX, row+sides[side].outY)
}

// continues reports whether the exposed side of a cell is a part of the face of the cell before it.
func (g *grid) continues(column, row, side int) bool {
	s := &sides[side]
	return (column*s.alongX+row*s.alongY)%longestFace != 0 && g.isExposed(column-s.alongX, row-s.alongY, side)
}

func (g *grid) corner(column, row int) vec {
	return g.origin.Add(vec{X: float64(column), Y: float64(row)}.Scale(g.size))
}

func (g *grid) box() broadphase.Box {
	return broadphase.Box{Min: g.origin, Max: g.corner(g.columns, len(g.rows))}
}

// cell returns the column and row of a point, or those just outside the grid. A cell holds its least corner.
func (g *grid) cell(point vec) (column, row int) {
	along := func(x, origin float64, count int) int {
		i := math.Floor(formula.Larger(formula.Smaller((x-origin)/g.size, float64(count)), -1))
		if x < origin+float64(i*g.size) { // the quotient was rounded
			return int(i) - 1
		} else if x >= origin+float64((i+1)*g.size) {
			return int(i) + 1
		}
		return int(i)
	}
	return along(point.X, g.origin.X, g.columns), along(point.Y, g.origin.Y, len(g.rows))
}

func (g *grid) contains(point vec) bool { return g.isSolid(g.cell(point)) }

func (g *grid) covers(point vec) bool {
	column, row := g.cell(point)
	least := g.corner(column, row)
	left, below := point.X == least.X, point.Y == least.Y
	return g.isSolid(column, row) ||
		left && g.isSolid(column-1, row) ||
		below && g.isSolid(column, row-1) ||
		left && below && g.isSolid(column-1, row-1)
}

// faces visits once each face that has a cell in a box.
func (g *grid) faces(box broadphase.Box, meter *work.Meter, visit func(face)) {
	left, bottom := g.cell(box.Min)
	right, top := g.cell(box.Max)
	left, bottom = max(left, 0), max(bottom, 0)
	for row := bottom; row <= min(top, len(g.rows)-1); row++ {
		cells := g.rows[row][:max(0, min(right+1, len(g.rows[row])))]
		for column := left; column < len(cells); column++ {
			if cells[column] == solidCell && meter.Spend(work.Filter) {
				g.facesOf(column, row, column == left, row == bottom, visit)
			}
		}
		if !meter.Spend(1 + max(0, len(cells)-left)) {
			return
		}
	}
}

// facesOf visits the faces that begin at a solid cell. In the first column or row of a search, it also visits
// those that begin outside the search and run through the cell.
func (g *grid) facesOf(column, row int, firstColumn, firstRow bool, visit func(face)) {
	for side := range sides {
		s := &sides[side]
		first := firstColumn && s.alongX == 1 || firstRow && s.alongY == 1
		if g.isSolid(column+s.outX, row+s.outY) || !first && g.continues(column, row, side) {
			continue
		}
		f := face{column, row, side}
		for g.continues(f.column, f.row, side) {
			f.column, f.row = f.column-s.alongX, f.row-s.alongY
		}
		visit(f)
	}
}

// number returns a face's number among those of all grids. It does not depend on the order in which faces are found.
func (g *grid) number(f face) int32 {
	return g.first + 4*(g.starts[f.row]+int32(f.column)) + int32(f.side)
}

// build makes a barrier of a face of a layer.
func (g *grid) build(b *Barrier, layer *Figure, f face) {
	s := &sides[f.side]
	length := 1
	column, row := f.column+s.alongX, f.row+s.alongY
	for g.isExposed(column, row, f.side) && g.continues(column, row, f.side) {
		column, row = column+s.alongX, row+s.alongY
		length++
	}
	column, row = f.column+max(0, s.outX), f.row+max(0, s.outY)
	b.Figure = layer
	b.core = segment{}
	b.arc = nil
	b.image = nil
	b.search = 0
	b.facing = vec{X: float64(s.outX), Y: float64(s.outY)}
	b.line = formula.NewSegment(g.corner(column, row), g.corner(column+length*s.alongX, row+length*s.alongY))
}

// isWithin reports whether a circle holds every solid cell.
func (g *grid) isWithin(center vec, radius float64, meter *work.Meter) bool {
	for row, cells := range g.rows {
		first, last := strings.IndexByte(cells, solidCell), strings.LastIndexByte(cells, solidCell)
		for _, corner := range [...]vec{g.corner(first, row), g.corner(first, row+1), g.corner(last+1, row), g.corner(last+1, row+1)} {
			if first >= 0 && corner.Sub(center).Len() > radius {
				return false
			}
		}
		if !meter.Spend(work.Distance + len(cells)) {
			return false
		}
	}
	return true
}
