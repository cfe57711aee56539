package solver

import (
	"slices"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// bodies holds the motion of the captured bodies at an edge, in plain arrays that have a place for every body. After
// the last comes one that stays zero, for the empty lanes of a block, and then the anchors of joints.
type bodies struct {
	Parts
	centers  []vec
	discs    []formula.Disc
	solids   []solid
	images   []image
	movable  []int32
	joined   []int32 // those that were captured in the last substep
	known    int     // how many of the world's captured bodies have been taken in
	removals int     // that movable allows for
}

// solid is what a body's rows are made from.
type solid struct {
	radius      float64
	inverseMass float64 // that it has in a solve
	turn        float64 // the spin that a sideways impulse gives, for each unit of speed that it gives to the centre
	rimYield    float64 // the speed that it then gives to the rim
	material    shape.Material
}

func (b *bodies) begin() {
	w := b.World
	b.solids = world.Resized(b.solids, w.Len())
	b.centers, b.discs = world.Resized(b.centers, w.Len()+1), world.Resized(b.discs, w.Len()+1)
	b.centers[w.Len()], b.discs[w.Len()] = vec{}, formula.Disc{}
	b.movable = b.movable[:0]
	b.known = 0
	b.removals = w.Removals
	b.takeIn()
}

// takeIn lists the bodies that have been captured since the last call.
func (b *bodies) takeIn() {
	w := b.World
	start := len(b.movable)
	for _, i := range w.Captured()[b.known:] {
		if w.IsMovable(i) {
			b.add(i)
		}
	}
	b.known = len(w.Captured())
	b.joined = b.movable[start:]
}

func (b *bodies) add(i int32) {
	body, s := b.World.Body(i), &b.solids[i]
	b.discs[i] = *body.Disc()
	s.radius = body.Radius()
	s.inverseMass = b.Clusters.Of(i).InverseMass(body.InverseMass())
	s.turn = body.Disc().Turn(1)
	s.rimYield = 1 + body.Disc().Twist()
	s.material = body.Material()
	b.movable = append(b.movable, i)
}

// addAnchor returns a new place, whose disc is zero.
func (b *bodies) addAnchor(center vec) int32 {
	b.centers = append(b.centers, center)
	b.discs = append(b.discs, formula.Disc{})
	return int32(len(b.discs) - 1)
}

// land ends the flights, and reports whether a body has left play in them.
func (b *bodies) land() (left bool) {
	w := b.World
	left = b.removals != w.Removals
	if left {
		b.removals = w.Removals
		b.movable = slices.DeleteFunc(b.movable, func(i int32) bool { return !w.IsMovable(i) })
	}
	b.takeIn()
	b.Field.Join(b.joined)
	w.Land(b.movable, b.centers, b.discs)
	b.Field.Read(b.movable)
	return left
}

// launch starts the flights.
func (b *bodies) launch() {
	b.World.Launch(b.movable, b.discs)
	b.World.Ties.FollowCaptured()
}

// brake reports whether any body has deceleration or a limit on speed.
func (b *bodies) brake(halves []forces.Half) (braked bool) {
	if !b.Field.Brakes() {
		return false
	}
	for _, i := range b.movable {
		if b.Field.On(i).Brakes() {
			for _, half := range halves {
				b.Field.Brake(i, &b.discs[i], half)
			}
			braked = true
		}
	}
	return braked
}

func (b *bodies) finish() {
	if !b.Field.Acts() {
		return
	}
	for _, i := range b.movable {
		b.Field.OnMovable(i).Finish(&b.discs[i], b.centers[i])
	}
}
