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
	a, b   *member // for a barrier, b stands for its surface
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

func (r *row) closing() float64 { return r.a.Velocity.Sub(r.b.Velocity).Dot(r.normal) }

// approaches reports whether a row closes faster than a solve may have left it.
func (r *row) approaches() bool { return r.closing() > residue*r.slow }

// compression returns the depth that a spring's load is in proportion to. Its part in the stiffer band counts
// several times, and from firmShare on it counts twice, up to the most that adds to a load.
func (r *row) compression() float64 {
	depth, from := -r.gap, float64(bandFrom*r.size)
	if depth <= from {
		return depth
	}
	if depth <= bandTo*r.size {
		return depth + float64(bandBoost*(depth-from))
	}
	if firm := float64(firmShare * r.size); depth > firm {
		depth = min(depth+(depth-firm), 2*deepShare*r.size)
	}
	return depth + float64(bandBoost*(bandTo-bandFrom)*r.size)
}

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

// movable returns the slot of a member of the row that can be pushed.
func (r *row) movable() int32 {
	if r.shareA == 0 {
		return r.b.slot
	}
	return r.a.slot
}
