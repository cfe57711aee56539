package formula

// Disc is what an impulse reads and changes of a body.
type Disc struct {
	Velocity    Vec
	Spin        float64
	Radius      float64
	InverseMass float64 // 0 is immovable
}

// Closing returns the speed at which a and b approach along the normal. It is negative as they part.
func Closing(a, b *Disc, normal Vec) float64 {
	return a.Velocity.Sub(b.Velocity).Dot(normal)
}

// Slip returns the speed at which b's rim slides past a's along the tangent.
func Slip(a, b *Disc, tangent Vec) float64 {
	return b.Velocity.Sub(a.Velocity).Dot(tangent) - (float64(a.Spin*a.Radius) + float64(b.Spin*b.Radius))
}

// RimYield returns how many times more readily a disc's rim gives way to a sideways impulse than
// its centre does: 1 + m·r²/I, which is 3 for a solid disc and 1 for a point.
func RimYield(radius float64) float64 {
	if radius == 0 {
		return 1
	}
	return 3
}

// Bounce makes a and b part with restitution times their closing speed, if they approach.
// It returns the impulses on b along the normal and the tangent.
func Bounce(a, b *Disc, normal Vec, restitution, friction float64) (impulse, frictionImpulse float64) {
	return Push(a, b, normal, float64((1+restitution)*Closing(a, b, normal)), friction)
}

// Push lowers the closing speed of a and b by change, and their slip by as much as friction allows.
// It returns the impulses on b along the normal and the tangent.
//
// It works in speeds and shares, because a tiny speed times a tiny mass would underflow.
func Push(a, b *Disc, normal Vec, change, friction float64) (impulse, frictionImpulse float64) {
	inverseMass := a.InverseMass + b.InverseMass
	if change <= 0 || inverseMass == 0 {
		return 0, 0
	}
	shareA, shareB := a.InverseMass/inverseMass, b.InverseMass/inverseMass
	kick, grip := normal.Scale(change), 0.0
	if friction > 0 {
		tangent, limit := Perp(normal), float64(friction*change)
		yield := float64(shareA*RimYield(a.Radius)) + float64(shareB*RimYield(b.Radius))
		grip = max(-limit, min(limit, -Slip(a, b, tangent)/yield))
		kick = kick.Add(tangent.Scale(grip))
		a.twist(float64(grip * shareA))
		b.twist(float64(grip * shareB))
	}
	a.Velocity = a.Velocity.Sub(kick.Scale(shareA))
	b.Velocity = b.Velocity.Add(kick.Scale(shareB))
	return change / inverseMass, grip / inverseMass
}

// twist applies the torque of a friction impulse that changes the centre's speed by grip.
func (d *Disc) twist(grip float64) {
	if d.Radius > 0 {
		d.Spin -= (grip + grip) / d.Radius
	}
}

// WithoutResidue returns a velocity, or 0 if it is only what rounding left of an earlier one.
func WithoutResidue(velocity, before Vec) Vec {
	if Extent(velocity) < Rounding*Extent(before) {
		return Vec{}
	}
	return velocity
}
