package touch

import (
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// closeness is how a pair lies.
type closeness uint8

const (
	parted closeness = iota
	near             // a listed pair stays so, but no other begins
	touching
)

// partingShare of a radius is the gap at which a contact ends.
const partingShare = 0.1

func senses(b *world.Body) bool { return b.Role() == world.Sensor }

func (t *Watch) hasSink(l world.Link) bool {
	return t.w.Body(l.First()).Role() == world.Sink || t.w.Pairs.WithSink(l)
}

func (t *Watch) judge(l world.Link) closeness {
	w := t.w
	w.Meter.Spend(work.Measure)
	if !w.Pairs.InPlay(l) || t.hasSink(l) {
		return parted
	} else if !w.IsBody(l.Second()) {
		return t.judgeFigure(l.First(), w.BarrierAsOf(l.Second(), t.time).Figure)
	}
	i, j := l.Ends()
	a, b := w.Body(i), w.Body(j)
	if !w.Admits(i, j) || a.Role() == world.Immovable && b.Role() == world.Immovable {
		return parted
	}
	fit := w.Pairs.BodyFit(a.Origin(), b.Origin(), a.Radius()+b.Radius())
	return closenessOf(w.Torus.Nearest(b.Origin().Sub(a.Origin())).Len(), fit, w.Pairs.SmallerRadius(l), senses(a) || senses(b))
}

func (t *Watch) judgeFigure(i int32, f *shape.Figure) closeness {
	w := t.w
	b := t.w.Body(i)
	pose := f.Pose(t.time)
	meets := w.IsMovable(i) && f.Meets(w.Filter(i))
	trips := senses(b) && f.Trips(w.Filter(i))
	if !meets && !trips {
		return parted
	}
	within := t.padded(b) + float64(partingShare*b.Radius())
	origin := b.Origin().Sub(w.Shapes.NearestCopy(f, b.Origin(), within, t.time, w.Meter))
	center := pose.Trace(origin)
	if f.HasSolidCellAt(center) { // which spares a search for the shore of a wide lake
		return touching
	}
	part := w.Shapes.Around(f, center, within, w.Meter)
	if part == nil || !w.Meter.Spend(work.Distance*part.Size()) {
		return parted
	}
	barrier, closest := part.Nearest(center, b.Velocity())
	fit := w.Pairs.BarrierFit(center, b.Radius(), barrier)
	sensed := senses(b) || f.Trigger == shape.Sensor
	if sensed {
		fit.Reach = b.Radius() + f.Radius
	}
	found := closenessOf(closest.Distance, fit, b.Radius(), sensed)
	if sensed || f.Sort >= shape.Polygon {
		return found
	}
	side := barrier.Locate(origin, b.Velocity(), t.time)
	if !barrier.Acts(side, origin, b.Velocity(), t.time, fit) { // it is passing through a one-way wall
		return min(near, found)
	}
	return found
}

// closenessOf allows no gap to a sensor, as its enter and exit do not.
func closenessOf(distance float64, fit formula.Fit, radius float64, sensed bool) closeness {
	switch gap := distance - fit.Reach; {
	case gap <= 0 || !sensed && gap <= fit.Tolerance:
		return touching
	case !sensed && gap <= partingShare*radius:
		return near
	default:
		return parted
	}
}

func (t *Watch) padded(b *world.Body) float64 {
	return t.w.PaddedRadius(formula.Extent(b.Origin()), b.Radius())
}

// few is how many bodies are compared with all the others faster than a tree is built.
const few = 8

// search visits the pairs that pass the log's mask and may touch.
func (t *Watch) search(visit func(world.Link)) {
	w := t.w
	mask, masked := t.log.Categories()
	w.Meter.Spend(work.Scan * w.Len())
	t.chosen = t.chosen[:0]
	for i := range int32(w.Len()) {
		chosen := !masked || w.Filter(i).Category&mask != 0
		if b := w.Body(i); b.Role() != world.Absent && (chosen || w.Shapes.Categories&mask != 0) {
			w.Shapes.FiguresIn(broadphase.Around(b.Origin(), t.padded(b)), w.Meter, func(f *shape.Figure) {
				if chosen || f.Category&mask != 0 {
					visit(world.LinkOf(i, int32(w.Len())+f.First))
				}
			})
			if chosen {
				t.chosen = append(t.chosen, i)
			}
		}
	}
	amongBodies := func(i, j int32) {
		if l := t.link(i, j); t.log.Concerns(l) {
			visit(l)
		}
	}
	if len(t.chosen) > few {
		t.searchTree(amongBodies)
		return
	}
	for _, i := range t.chosen {
		t.searchAround(i, amongBodies)
	}
}

func (t *Watch) searchTree(visit func(i, j int32)) {
	t.w.Meter.Spend(work.Rebuild * t.w.Len())
	t.boxes = world.Resized(t.boxes, t.w.Len())
	for i := range t.boxes {
		if b := t.w.Body(int32(i)); b.Role() == world.Absent {
			t.boxes[i] = broadphase.Nowhere()
		} else {
			t.boxes[i] = broadphase.Around(b.Origin(), t.padded(b))
		}
	}
	t.tree.Build(t.boxes)
	t.w.Torus.Pairs(&t.tree, t.boxes, t.w.Meter, visit)
}

func (t *Watch) searchAround(i int32, visit func(i, j int32)) {
	bodies := t.w.Bodies()
	t.w.Meter.Spend(work.Scan * len(bodies))
	center := bodies[i].Origin()
	padded := t.padded(&bodies[i])
	for j := range bodies {
		offset := t.w.Torus.Nearest(bodies[j].Origin().Sub(center))
		reach := 2 * (padded + bodies[j].Radius()) // which is more than any tolerance
		if offset.Dot(offset) <= reach*reach && j != int(i) {
			visit(i, int32(j))
		}
	}
}

// link puts two bodies in the order of their events: a solid first, and otherwise the lower.
func (t *Watch) link(i, j int32) world.Link {
	if a, b := senses(t.w.Body(i)), senses(t.w.Body(j)); a == b && i < j || !a && b {
		return world.LinkOf(i, j)
	}
	return world.LinkOf(j, i)
}
