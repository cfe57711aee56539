package forces

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// Half is one half of a step or a substep.
type Half int

// The halves.
const (
	First Half = iota
	Second
)

// Law is what the forces do to one body over a span of time.
type Law struct {
	Own
	Pull float64 // the strength of the acceleration

	changes [3]change // by half, and for both
	brake   float64   // the speed that deceleration takes in each half
	rate    float64   // of damping, but at most 1/span
}

// bothHalves is the second half of one span and the first of the next.
const bothHalves = 2

// change turns a velocity v into keep·v + add.
type change struct {
	keep float64
	add  vec
}

func (c change) apply(d *formula.Disc) {
	if d.Velocity = d.Velocity.Scale(c.keep).Add(c.add); !d.SpinIsFixed() {
		d.Spin = float64(d.Spin * c.keep)
	}
}

// decay is what damping does in each half of a span.
type decay struct {
	damping, span float64
	keep, gain    [2]float64
	share         [2]float64 // of the gain of two halves in a row
}

// of returns d for a damping and a span. It is worked out only if they are not the last.
func (d *decay) of(damping, span float64) *decay {
	if damping != d.damping || span != d.span || d.keep == [2]float64{} {
		left, mean, doubleMean := formula.Decay(float64(damping * span))
		keep := left / mean
		first, second := doubleMean, mean-float64(doubleMean*keep)
		both := float64(second*mean) + first
		*d = decay{damping, span, [2]float64{mean, keep}, [2]float64{span * first, span * second}, [2]float64{first / both, second / both}}
	}
	return d
}

func (l *Law) set(own *Own, d *decay) {
	l.Own, l.Pull = *own, own.Acceleration.Len()
	l.changes[First] = change{d.keep[First], own.Acceleration.Scale(d.gain[First])}
	l.changes[Second] = change{d.keep[Second], own.Acceleration.Scale(d.gain[Second])}
	l.changes[bothHalves] = change{d.keep[Second] * d.keep[First], own.Acceleration.Scale(float64(d.gain[Second]*d.keep[First]) + d.gain[First])}
	l.brake, l.rate = float64(own.Deceleration*d.span/2), min(own.Damping, 1/d.span)
}

// Accelerate applies one half of the damping and the acceleration.
func (l *Law) Accelerate(d *formula.Disc, half Half) { l.changes[half].apply(d) }

// Brakes reports whether there is deceleration or a limit on speed.
func (l *Law) Brakes() bool { return l.brake > 0 || l.MaxSpeed > 0 }

// Brake applies one half of the deceleration, and takes back what the forces have added beyond the
// limit to the velocity before them. It comes after the acceleration and the contacts, so that it can
// hold a body still against what they leave.
func (l *Law) Brake(d *formula.Disc, half Half, before vec) {
	if l.brake > 0 {
		l.decelerate(d, half)
	}
	if l.MaxSpeed > 0 {
		d.Velocity = limited(d.Velocity, max(l.MaxSpeed, before.Len()))
	}
}

// limited returns v, shortened if it is longer than a limit.
func limited(v vec, limit float64) vec {
	heading, speed := formula.Polar(v)
	for length := limit; speed > limit; length *= 1 - formula.Rounding/4 { // rounding may leave it a little long
		v = heading.Scale(length)
		if speed = v.Len(); length < formula.Underflow {
			break
		}
	}
	return v
}

func (l *Law) decelerate(d *formula.Disc, half Half) {
	if d.Radius > 0 && !d.SpinIsFixed() {
		d.Spin = math.Copysign(slowed(math.Abs(d.Spin), l.brake/d.Radius), d.Spin)
	}
	heading, speed := formula.Polar(d.Velocity)
	if half == First && l.Pull == 0 && speed < 2*l.brake { // it stops within the span, after speed²/2a
		d.Velocity = d.Velocity.Scale(speed / (4 * l.brake))
	} else {
		d.Velocity = heading.Scale(slowed(speed, l.brake))
	}
}

// slowed returns speed less loss, or exactly 0 where only the rounding of many steps would be left.
func slowed(speed, loss float64) float64 {
	const drift = 1e-9
	if speed <= loss*(1+drift) {
		return 0
	}
	return speed - loss
}

// Finish ends a step for a body at a centre, within its limit on speed.
// Damping alone never reaches 0, so a motion stops once
// all that is left of it would be lost in rounding.
func (l *Law) Finish(d *formula.Disc, center vec) {
	if l.MaxSpeed > 0 {
		d.Velocity = limited(d.Velocity, l.MaxSpeed)
	}
	if l.rate == 0 {
		return
	}
	spin := float64(formula.Rounding * l.rate)
	speed := formula.Larger(spin*(d.Radius+formula.Extent(center)), formula.Underflow)
	flush := func(x, least float64) float64 {
		if math.Abs(x) < least {
			return 0
		}
		return x
	}
	if d.Velocity = (vec{X: flush(d.Velocity.X, speed), Y: flush(d.Velocity.Y, speed)}); !d.SpinIsFixed() {
		d.Spin = flush(d.Spin, spin)
	}
}

// Drags reports whether there is damping or deceleration.
func (l *Law) Drags() bool { return l.rate > 0 || l.brake > 0 }

// Acts reports whether there is any force at all.
func (l *Law) Acts() bool { return l.Drags() || l.Pull > 0 || l.MaxSpeed > 0 }
