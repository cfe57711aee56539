package solver

import (
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// bodies holds the motion of all bodies at an edge, in plain arrays. After the last comes one that
// stays zero, for the empty lanes of a block.
type bodies struct {
	Parts
	centers []vec
	discs   []formula.Disc
	movable []int32
}

func (b *bodies) begin() {
	w := b.World
	b.centers, b.discs, b.movable = world.Cleared(b.centers, w.Len()+1), world.Cleared(b.discs, w.Len()+1), b.movable[:0]
	for i := range int32(w.Len()) {
		if w.IsMovable(i) {
			b.movable = append(b.movable, i)
		}
	}
}

// load ends the flights, and reports whether a body has left play in them.
func (b *bodies) load() (left bool) {
	w, kept := b.World, b.movable[:0]
	for _, i := range b.movable {
		if b.centers[i], b.discs[i] = w.Body(i).At(w.Now()), w.Disc(i); w.IsMovable(i) {
			kept = append(kept, i)
		}
	}
	left, b.movable = len(kept) < len(b.movable), kept
	b.Field.Read()
	return left
}

// store starts the next flights.
func (b *bodies) store() {
	for _, i := range b.movable {
		b.World.SetVelocity(i, b.discs[i].Velocity, b.discs[i].Spin)
	}
}

func (b *bodies) accelerate(half forces.Half) {
	for _, i := range b.forced() {
		b.Field.On(i).Accelerate(&b.discs[i], half)
	}
}

func (b *bodies) pass() {
	for _, i := range b.forced() {
		b.Field.On(i).Pass(&b.discs[i])
	}
}

// brake reports whether any body has deceleration or a limit on speed.
func (b *bodies) brake(halves []forces.Half) (braked bool) {
	for _, i := range b.forced() {
		if law := b.Field.On(i); law.Brakes() {
			for _, half := range halves {
				law.Brake(&b.discs[i], half, b.World.Velocity(i))
			}
			braked = true
		}
	}
	return braked
}

func (b *bodies) finish() {
	for _, i := range b.forced() {
		b.Field.On(i).Finish(&b.discs[i], b.centers[i])
	}
}

// forced returns the bodies on which a force may act.
func (b *bodies) forced() []int32 {
	if !b.Field.Acts() {
		return nil
	}
	return b.movable
}
