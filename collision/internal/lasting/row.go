package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/world"
)

// row is a contact made ready for sweeping. Like formula.Push, it holds each impulse as the speed
// that it takes from the contact.
type row struct {
	a, b   int32 // members; for a barrier, b stands for its surface
	normal vec

	// The closing speed is brought down to target. A spring adds recoil, the speed at which it undoes
	// its depth, and yields by leak times its push.
	target, recoil, leak float64
	push, grip           float64 // along the normal and the tangent
	strongest            float64 // the most that push may be

	shareA, shareB      float64 // of an impulse's effect, by inverse mass
	friction, stiffness float64 // stiffness is the grip that changes the slip by 1
	twistA, twistB      float64 // the spin that a unit of grip takes away

	reach, gap float64
	size       float64 // for a spring, the smaller radius; otherwise 0
	slow       float64 // a closing speed that is no impact while it bears a load
	limit      float64 // for a hard row, the closing speed up to which it is no impact now
	borne      float64 // the sum of its earlier pushes in the step
	driven     bool    // its other end is an immovable in motion
}

// pairing is the rest of what is known of a row. The sweeps do not need it.
type pairing struct {
	world.Link
	next      int32 // the next row of the same member, plus 1
	part      shape.Part
	round     bool // with a barrier: it was not flat when it was last on
	hopped    bool // its member has hopped on it in this step
	exact     bool // a new contact must be an impact: it kicks or breaks
	announced bool // it is no new contact
	tolerance float64
	facing    vec // with a barrier: its normal when it was last on

	// For a hard row.
	near    float64 // the gap across which it bears a load
	landing float64 // the speed at which its member lands from a hop
	dead    float64 // the closing speed up to which it does not bounce
}

// off is a target that no closing speed reaches.
const off = math.MaxFloat64 / 4

func (r *row) isOn() bool     { return r.target != off }
func (r *row) bore() bool     { return r.borne+r.push > 0 }
func (r *row) isSpring() bool { return r.size > 0 }

func (r *row) turnOff() { r.target, r.recoil, r.leak, r.limit, r.push, r.grip = off, 0, 0, 0, 0, 0 }

func (r *row) closing(members []member) float64 {
	return members[r.a].Velocity.Sub(members[r.b].Velocity).Dot(r.normal)
}

// compression returns the depth that a spring's load is in proportion to.
func (r *row) compression() float64 {
	return compression(firmed(positive(-r.gap), r.size), r.size)
}

// firmed counts a depth twice from firmShare on, up to the most that adds to a load.
func firmed(depth, size float64) float64 {
	return min(depth+max(0, depth-float64(firmShare*size)), 2*deepShare*size)
}

// compression adds to a depth a multiple of its part that lies in the stiffer band, without a branch.
func compression(depth, size float64) float64 {
	from, to := float64(bandFrom*size), float64(bandTo*size)
	return depth + float64(bandBoost/2.0*(math.Abs(depth-from)-math.Abs(depth-to)+(to-from)))
}

// positive is max(0, x) without a branch, which no CPU could guess.
func positive(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }

// weigh works out how the two discs of a row divide an impulse.
func (r *row) weigh(a, b *formula.Disc, friction float64) {
	inverseMass := a.InverseMass + b.InverseMass
	r.shareA, r.shareB, r.friction = a.InverseMass/inverseMass, b.InverseMass/inverseMass, friction
	if friction == 0 {
		return
	}
	r.stiffness = 1 / (float64(r.shareA*formula.RimYield(a.Radius)) + float64(r.shareB*formula.RimYield(b.Radius)))
	if a.Radius > 0 {
		r.twistA = 2 * r.shareA / a.Radius
	}
	if b.Radius > 0 {
		r.twistB = 2 * r.shareB / b.Radius
	}
}

// movable returns a member of the row that can be pushed.
func (r *row) movable() int32 {
	if r.shareA == 0 {
		return r.b
	}
	return r.a
}
