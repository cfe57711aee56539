package solver

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// lanes is the number of springs in a block.
const lanes = 4

// block holds springs that share no body, field by field, so that a pass can take them all at once.
// An impulse is held as the speed that it takes from its own contact, which no mass can underflow.
type block struct {
	a, b [lanes]int32

	// Of the present edge.
	normalX, normalY, gap         [lanes]float64
	target                        [lanes]float64 // the speed at which it may close
	normalImpulse, tangentImpulse [lanes]float64

	shareA, shareB [lanes]float64 // of an impulse's effect, by inverse mass
	twistA, twistB [lanes]float64 // the spin that a unit of tangent impulse gives
	tangentShare   [lanes]float64 // the tangent impulse that takes away a unit of slip
	friction       [lanes]float64
	reach          [lanes]float64 // the distance at which the spring is slack
	sink, lively   [lanes]float64 // the depth, and the closing speed, beyond which it has an impact
}

// softness is how an iteration treats a spring. The zero softness leaves its normal impulse alone.
type softness struct{ gain, biasRate, impulseScale float64 }

var rigid = softness{gain: 1}

const (
	// A pair may always sink by this part of its limit in a substep, or its impacts would have no end.
	leastRoom = 0.125

	// never is a target that no speed reaches.
	never = 1e300
)

func room(gap, sink, perSpan float64) float64 { return max(gap+sink, sink*leastRoom) * perSpan }

func (b *block) closing(l int, discs []formula.Disc) float64 {
	return discs[b.a[l]].Velocity.Sub(discs[b.b[l]].Velocity).Dot(vec{X: b.normalX[l], Y: b.normalY[l]})
}

func (b *block) isFast(l int, closing, perSpan float64) bool {
	return closing > min(b.lively[l], room(b.gap[l], b.sink[l], perSpan))
}

// prepare measures each spring, and lets go of those that close fast.
func prepare(blocks []block, discs []formula.Disc, centers []vec, perSpan float64) {
	for i := range blocks {
		b := &blocks[i]
		for l := range lanes {
			offset := centers[b.b[l]].Sub(centers[b.a[l]])
			distance := math.Sqrt(offset.Dot(offset) + formula.Underflow)
			normal := offset.Scale(1 / distance)
			b.normalX[l], b.normalY[l], b.gap[l] = normal.X, normal.Y, distance-b.reach[l]
			if b.target[l] = max(b.gap[l], 0) * perSpan; b.isFast(l, b.closing(l, discs), perSpan) {
				b.target[l], b.normalImpulse[l], b.tangentImpulse[l] = never, 0, 0
			}
		}
	}
}

// warmStart multiplies each spring's impulses by a factor, and applies them.
func warmStart(blocks []block, discs []formula.Disc, factor float64) {
	for i := range blocks {
		b := &blocks[i]
		for l := range lanes {
			normal, tangent := float64(b.normalImpulse[l]*factor), float64(b.tangentImpulse[l]*factor)
			b.normalImpulse[l], b.tangentImpulse[l] = normal, tangent
			b.apply(l, &discs[b.a[l]], &discs[b.b[l]], normal, tangent)
		}
	}
}

// iterate is one pass of projected Gauss-Seidel. Unless rough, no spring has friction.
func iterate(blocks []block, discs []formula.Disc, soft *softness, rough bool) {
	for i := range blocks {
		b := &blocks[i]
		for l := range lanes {
			first, second, normal := &discs[b.a[l]], &discs[b.b[l]], vec{X: b.normalX[l], Y: b.normalY[l]}
			relative := first.Velocity.Sub(second.Velocity)
			excess := relative.Dot(normal) - b.target[l] - float64(min(b.gap[l], 0)*soft.biasRate)
			push := b.normalImpulse[l] + float64(excess*soft.gain)
			push = max(push-float64(push*soft.impulseScale), 0)
			grip := b.tangentImpulse[l]
			if rough {
				slip := relative.Dot(formula.Perp(normal)) + (float64(first.Spin*first.Radius) + float64(second.Spin*second.Radius))
				limit := float64(push * b.friction[l])
				grip = max(min(grip+float64(slip*b.tangentShare[l]), limit), -limit)
			}
			b.apply(l, first, second, push-b.normalImpulse[l], grip-b.tangentImpulse[l])
			b.normalImpulse[l], b.tangentImpulse[l] = push, grip
		}
	}
}

// apply gives a spring's bodies equal and opposite impulses.
func (b *block) apply(l int, first, second *formula.Disc, normal, tangent float64) {
	x := float64(b.normalX[l]*normal) - float64(b.normalY[l]*tangent)
	y := float64(b.normalY[l]*normal) + float64(b.normalX[l]*tangent)
	first.Velocity.X -= float64(x * b.shareA[l])
	first.Velocity.Y -= float64(y * b.shareA[l])
	first.Spin -= float64(tangent * b.twistA[l])
	second.Velocity.X += float64(x * b.shareB[l])
	second.Velocity.Y += float64(y * b.shareB[l])
	second.Spin -= float64(tangent * b.twistB[l])
}

// findFast sets a bit for each spring that closes fast, and may touch within the substep.
func findFast(blocks []block, discs []formula.Disc, perSpan float64, found []uint8) {
	for i := range blocks {
		b := &blocks[i]
		found[i] = 0
		for l := range lanes {
			if closing := b.closing(l, discs); b.isFast(l, closing, perSpan) && closing >= float64(b.gap[l]*perSpan) {
				found[i] |= 1 << l
			}
		}
	}
}
