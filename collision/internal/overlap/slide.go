package overlap

import (
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// slider finds how far a body can be moved among all that is immovable.
type slider struct {
	w          *world.World
	immovables []int32 // bodies
	boxes      []broadphase.Box
	tree       broadphase.Tree
}

// hit is the first thing in the way of a move.
type hit struct {
	part   float64 // of the move
	normal vec
	thing  int32
}

func (h *hit) consider(part float64, normal vec, thing int32) {
	if part < h.part || part == h.part && thing < h.thing {
		*h = hit{part, normal, thing}
	}
}

// begin finds the immovable bodies of a world.
func (s *slider) begin(w *world.World) {
	s.w = w
	s.immovables = s.immovables[:0]
	s.boxes = s.boxes[:0]
	for i := range int32(w.Len()) {
		if b := w.Body(i); b.Role() == world.Immovable {
			s.immovables = append(s.immovables, i)
			s.boxes = append(s.boxes, broadphase.Around(b.Origin(), b.Radius()))
		}
	}
	w.Meter.Spend(work.Rebuild * len(s.boxes))
	s.tree.Build(s.boxes)
}

// slide returns what a body can make of a move: as far as it gets, and on along the first thing in its way.
func (s *slider) slide(i int32, move vec) (made vec) {
	for range 2 {
		first := s.firstHit(i, s.w.Body(i).Origin().Add(made), move)
		made = made.Add(move.Scale(first.part))
		if first.part == 1 {
			break
		}
		move = move.Sub(first.normal.Scale(move.Dot(first.normal))).Scale(1 - first.part)
	}
	return made
}

func (s *slider) firstHit(i int32, from, move vec) hit {
	w := s.w
	radius := s.w.Body(i).Radius()
	first := hit{part: 1}
	padded := w.PaddedRadius(formula.Extent(from)+formula.Extent(move), radius)
	noise := world.PointNoise * formula.Extent(move)
	w.Shapes.Sweep(from, move, padded, w.Meter, func(k int32) float64 {
		barrier := w.Shapes.Barrier(k)
		if barrier.Stops(w.Filter(i)) && w.Meter.Spend(work.Sweep) {
			if m, hits := barrier.Cast(from, move, w.Pairs.BarrierFit(from, radius, barrier), noise); hits {
				first.consider(m.After, m.Normal, int32(w.Len())+k)
			}
		}
		return 1
	})
	if held, ok := s.tree.Bounds(); ok {
		w.Torus.Along(held, from, move, padded, first.part, w.Meter, func(shift vec) float64 {
			s.hitImmovables(&first, i, from.Sub(shift), move, padded)
			return 1
		})
	}
	return first
}

// hitImmovables offers the immovable bodies in the way of a move to the first hit.
func (s *slider) hitImmovables(first *hit, i int32, from, move vec, padded float64) {
	w := s.w
	radius := w.Body(i).Radius()
	s.tree.Sweep(from, move, padded, w.Meter, func(k int32) float64 {
		j := s.immovables[k]
		if !w.Admits(i, j) || !w.Meter.Spend(work.Sweep) {
			return 1
		}
		other := w.Body(j)
		offset := other.Origin().Sub(from)
		fit := w.Pairs.BodyFit(from, other.Origin(), radius+other.Radius())
		if part, hits := formula.Entry(offset, move.Scale(-1), fit.Reach, fit.Graze); hits {
			normal, _ := formula.Normal(offset.Sub(move.Scale(part)), vec{})
			first.consider(part, normal, j)
		}
		return 1
	})
}
