package shape

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// WayOut returns the shortest move that takes a circle out of the polygon that its centre is in, and
// out of all that abut that one. The move crosses no wall and ends within the bounds. If the polygon is a driver
// and the shortest way is blocked, there is no move, and the polygon passes over the body.
func (s *Set) WayOut(inside *Figure, center vec, radius float64, filter Filter, meter *work.Meter) (move vec, ok bool) {
	stops := func(f *Figure) bool { return f.Stops(filter) }
	var ways []vec // the longest first
	type figureCopy struct {
		*Figure
		shift vec
	}
	seen := map[figureCopy]bool{}
	explore := func(f *Figure, within vec) {
		shift := s.NearestCopy(f, within, 0, 0, meter)
		if seen[figureCopy{f, shift}] {
			return
		}
		seen[figureCopy{f, shift}] = true
		center := center.Sub(shift)
		f = s.nearby(f, center, radius, meter)
		if f == nil {
			return
		}
		meter.Spend(work.Sweep*len(f.barriers) + len(ways))
		for i := range f.barriers {
			b := &f.barriers[i]
			closest := b.locate(center, vec{})
			if closest.Distance == 0 {
				closest.Normal = b.facing
			} else if closest.Normal.Dot(b.facing) <= 0 { // it leads into the polygon
				continue
			}
			way := closest.Normal.Scale(closest.Distance + max(radius+f.Radius, 2*b.clearance(center)))
			at, _ := slices.BinarySearchFunc(ways, way, func(v, w vec) int { return cmp.Compare(w.Len(), v.Len()) })
			ways = slices.Insert(ways, at, way)
		}
	}
	explore(inside, center)
	for len(ways) > 0 && meter.Err() == nil {
		move = ways[len(ways)-1]
		ways = ways[:len(ways)-1]
		next := s.Covering(center.Add(move), meter, stops)
		switch {
		case next == nil && !s.bars(center, move, filter, meter):
			return move, true
		case inside.Drives() && (next == nil || !next.MovesWith(&inside.Motion)):
			return vec{}, false
		case next != nil:
			explore(next, center.Add(move))
		}
	}
	return vec{}, false
}

// nearby is Around with a wider radius for a tile layer, in case the nearest way out of it is blocked.
func (s *Set) nearby(f *Figure, center vec, radius float64, meter *work.Meter) *Figure {
	part := s.Around(f, center, radius, meter)
	if f.grid == nil {
		return part
	}
	radius += 2 * f.grid.size
	if part != nil {
		_, closest := part.Nearest(center, vec{})
		radius += 2 * math.Abs(closest.Distance)
	}
	return s.Around(f, center, radius, meter)
}

// bars reports whether a wall or the bounds stand in the way of a centre's move.
func (s *Set) bars(center, move vec, filter Filter, meter *work.Meter) (barred bool) {
	s.Sweep(center, move, MostClearance(formula.Extent(center)), meter, func(k int32) float64 {
		b, shift := s.Barrier(k).Original(center)
		switch {
		case !b.Stops(filter) || !meter.Spend(work.Sweep):
		case b.Sort == Bounds:
			closest := b.locate(center.Add(move), vec{})
			barred = barred || !closest.Behind && closest.Distance <= 0 && move.Dot(closest.Normal) > 0
		case b.Sort == Wall:
			at, _, crosses := b.entry(center.Sub(shift), move, 0, 0, true)
			barred = barred || crosses && at <= 1
		}
		return 1
	})
	return barred
}
