package shape

import (
	"math"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// tiles holds a set's grids, and the faces that searches have found. A face's number follows those of
// the set's other barriers.
type tiles struct {
	grids  []grid
	starts []int32 // backs each grid's starts
	cells  int32

	faces map[int32]*Barrier
	pool  []*Barrier // barriers to reuse for faces
	part  Figure     // what Part last returned

	// A step asks for one face many times in a row.
	latest       *Barrier
	latestNumber int32
}

// mostFaces bounds the memory of the faces that one run may find.
const mostFaces = 1_000_000

// AddTiles adds a layer of square cells, whose rows it keeps. The layer gets one barrier in s.Barriers, which
// only gives it a number: its faces are made when a search finds them.
func (s *Set) AddTiles(origin vec, size float64, rows []string, traits *Traits) {
	g := grid{origin: origin, size: size, rows: rows, first: 4 * s.cells}
	start := s.cells
	for _, cells := range rows {
		s.starts = append(s.starts, s.cells-start)
		s.cells += int32(len(cells))
		g.columns = max(g.columns, len(cells))
	}
	g.starts = s.starts[len(s.starts)-len(rows):]
	s.grids = append(s.grids, g)
	f := s.begin(Tiles, traits)
	box := g.box()
	f.grid = &s.grids[len(s.grids)-1]
	s.add(f, segment{}, origin, origin).line.Extent = max(formula.Extent(box.Min), formula.Extent(box.Max))
}

// Barrier returns the barrier with a number: one of s.Barriers, or a tile face or an image that a search has found.
func (s *Set) Barrier(k int32) *Barrier {
	if int(k) < len(s.Barriers) {
		return &s.Barriers[k]
	}
	if s.latest == nil || k != s.latestNumber {
		s.latest, s.latestNumber = s.faces[k], k
	}
	return s.latest
}

// ForgetFaces frees the faces and images that have been found. Their numbers must no longer be in use.
func (s *Set) ForgetFaces() {
	const few = 4096 // the most faces whose memory is kept for reuse
	if len(s.faces) > few {
		s.faces = nil
		s.pool = s.pool[:few:few]
	}
	clear(s.faces)
	s.latest = nil
}

// findFaces visits the faces of a layer in a box that the present search has not found yet.
func (s *Set) findFaces(layer *Figure, box broadphase.Box, meter *work.Meter, visit func(k int32, b *Barrier)) {
	layer.grid.faces(box.Padded(s.reaches[layer.number]), meter, func(f face) {
		k := int32(len(s.Barriers)) + layer.grid.number(f)
		b := s.faces[k]
		if b == nil {
			b = s.newFace(k, meter)
			layer.grid.build(b, layer, f)
		}
		if meter.Spend(work.Distance) && b.search != s.search {
			b.search = s.search
			visit(k, b)
		}
	})
}

func (s *Set) newFace(k int32, meter *work.Meter) *Barrier {
	meter.Spend(work.Rebuild)
	if len(s.faces) >= mostFaces {
		meter.Stop(work.ErrExhausted)
	}
	if s.faces == nil {
		s.faces = map[int32]*Barrier{}
	}
	if len(s.pool) == len(s.faces) {
		s.pool = append(s.pool, new(Barrier))
	}
	b := s.pool[len(s.faces)]
	s.faces[k] = b
	return b
}

// sweepLayer is Sweep for one layer. It goes along the path in strides, and returns the part that is still of interest.
func (s *Set) sweepLayer(layer *Figure, from, motion vec, radius, limit float64, meter *work.Meter, visit func(barrier int32) float64) float64 {
	radius += float64(4 * formula.Rounding * (formula.Extent(from) + formula.Extent(motion)))
	enter, exit := layer.grid.box().Padded(radius+s.reaches[layer.number]).Span(from, motion)
	strides := max(1, math.Ceil((exit-enter)*formula.Extent(motion)/(2*max(radius, layer.grid.size))))
	for k := 0.0; k < strides && enter <= exit && meter.Spend(work.Distance); k++ {
		start := enter + float64((exit-enter)*(k/strides))
		end := enter + float64((exit-enter)*((k+1)/strides))
		if start > limit {
			break
		}
		box := broadphase.Along(from.Add(motion.Scale(start)), from.Add(motion.Scale(end)), radius)
		s.findFaces(layer, box, meter, func(k int32, _ *Barrier) {
			limit = visit(k)
		})
	}
	return limit
}

// Part returns the part of a figure that matters within a box. That is the whole figure, unless it is a tile
// layer. For a layer it has only the faces in the box, is nil if there are none, and is valid until the next call.
func (s *Set) Part(f *Figure, box broadphase.Box, meter *work.Meter) *Figure {
	if f.grid == nil {
		return f
	}
	layer := &s.Figures[f.number]
	barriers := s.part.barriers[:0]
	f.grid.faces(box.Padded(MostClearance(layer.Extent())), meter, func(face face) {
		meter.Spend(work.Rebuild)
		if len(barriers) >= mostFaces {
			meter.Stop(work.ErrExhausted)
		}
		barriers = append(barriers, Barrier{})
		layer.grid.build(&barriers[len(barriers)-1], layer, face)
	})
	s.part = *layer
	s.part.barriers = barriers
	if len(barriers) == 0 {
		return nil
	}
	return &s.part
}

// Around is Part for a circle. If the centre is inside a layer, it reaches at least to the nearest face.
func (s *Set) Around(f *Figure, center vec, radius float64, meter *work.Meter) *Figure {
	if f.grid == nil || !f.grid.contains(center) {
		return s.Part(f, broadphase.Around(center, radius), meter)
	}
	radius = max(radius, f.grid.size)
	for ; meter.Err() == nil; radius *= 2 {
		if part := s.Part(f, broadphase.Around(center, radius), meter); part != nil {
			if _, closest := part.Nearest(center, vec{}); -closest.Distance <= radius {
				return part
			}
		}
	}
	return nil
}
