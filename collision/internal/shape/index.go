package shape

import (
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/work"
)

// Index finds barriers by place. The zero Index is empty.
type Index struct {
	barriers []Barrier
	reaches  []float64 // by barrier: its radius, padded
	tree     broadphase.Tree
	sides    []side // too large for the tree
	boxes    []broadphase.Box
	clear    broadphase.Box // no barrier reaches inside it
}

type side struct {
	box   broadphase.Box
	index int32
}

// Build replaces the content. Pad returns the distance from a core at which a search must find it.
func (x *Index) Build(barriers []Barrier, pad func(*Barrier) float64) {
	x.barriers, x.reaches, x.sides, x.boxes = barriers, x.reaches[:0], x.sides[:0], x.boxes[:0]
	for i := range barriers {
		b := &barriers[i]
		reach := pad(b)
		box := b.box(reach)
		if b.isSide() {
			x.sides, box = append(x.sides, side{box: box, index: int32(i)}), broadphase.Nowhere()
		}
		x.reaches, x.boxes = append(x.reaches, reach), append(x.boxes, box)
	}
	x.tree.Build(x.boxes)
	x.clear = broadphase.Nowhere()
	if len(barriers) == 0 {
		x.clear = broadphase.Everywhere()
	} else if s := x.sides; len(s) == len(barriers) {
		x.clear = broadphase.Box{Min: vec{X: s[0].box.Max.X, Y: s[1].box.Max.Y}, Max: vec{X: s[2].box.Min.X, Y: s[3].box.Min.Y}}
	}
}

// Near appends to found the barriers that stop a body with a filter, and that reach into a circle.
func (x *Index) Near(found []int32, center vec, radius float64, filter Filter, meter *work.Meter) []int32 {
	box, start := broadphase.Around(center, radius), len(found)
	if x.clear.Encloses(&box) {
		return found
	}
	if found = x.tree.Near(found, box, meter); len(found) > start {
		meter.Spend(work.Distance * (len(found) - start))
		found = found[:start+len(slices.DeleteFunc(found[start:], func(k int32) bool {
			_, distance, _ := x.barriers[k].Locate(center, vec{})
			return distance > radius+x.reaches[k] || !x.barriers[k].Stops(filter)
		}))]
	}
	for i := range x.sides {
		if s := &x.sides[i]; s.box.Meets(&box) {
			found = append(found, s.index)
		}
	}
	return found
}

// Sweep visits the barriers that a circle may meet as it moves from a point by motion. Visit
// returns the fraction of the motion that is still of interest.
func (x *Index) Sweep(from, motion vec, radius float64, meter *work.Meter, visit func(index int32) float64) {
	x.tree.Sweep(from, motion, radius, meter, visit)
	for _, s := range x.sides {
		visit(s.index)
	}
}
