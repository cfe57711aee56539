package forces

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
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
	Magnitude float64 // of the acceleration

	span        float64
	changes     [3]change  // by half, and for both
	times       [2]float64 // of the halves
	rate        float64    // of damping, but at most 1/span
	isParabolic bool       // it can be followed exactly
}

// bothHalves is the second half of one span and the first of the next.
const bothHalves = 2

// change turns a velocity v into keep·v + add.
type change struct {
	keep float64
	add  vec
}

func (c change) apply(d *formula.Disc) {
	d.Velocity = d.Velocity.Scale(c.keep).Add(c.add)
	if !d.SpinIsFixed() {
		d.Spin = float64(d.Spin * c.keep)
	}
}

// decay is what damping does in each half of a span.
type decay struct {
	damping, span float64
	keep          [2]float64 // by half: the factor on the velocity
	gain          [2]float64 // by half: the velocity gained for each unit of acceleration
	share         [2]float64 // by half: its gain, over that of two halves in a row
}

// of sets d for a damping and a span, and returns it. It does no work if they are the same as last time.
func (d *decay) of(damping, span float64) *decay {
	if damping != d.damping || span != d.span || d.keep == [2]float64{} {
		left, mean, doubleMean := formula.Decay(float64(damping * span))
		keep := left / mean
		first, second := doubleMean, mean-float64(doubleMean*keep)
		both := float64(second*mean) + first
		*d = decay{
			damping: damping,
			span:    span,
			keep:    [2]float64{mean, keep},
			gain:    [2]float64{span * first, span * second},
			share:   [2]float64{first / both, second / both},
		}
	}
	return d
}

func (l *Law) set(own *Own, d *decay) {
	l.Own = *own
	l.Magnitude = own.Acceleration.Len()
	l.span = d.span
	l.changes[First] = change{d.keep[First], own.Acceleration.Scale(d.gain[First])}
	l.changes[Second] = change{d.keep[Second], own.Acceleration.Scale(d.gain[Second])}
	bothGain := float64(d.gain[Second]*d.keep[First]) + d.gain[First]
	l.changes[bothHalves] = change{d.keep[Second] * d.keep[First], own.Acceleration.Scale(bothGain)}
	l.times = [2]float64{d.span / 2, d.span / 2}
	l.rate = min(own.Damping, 1/d.span)
}

// endWith replaces the second half with that of another law, plus a change of velocity.
func (l *Law) endWith(other *Law, more vec) {
	first, second := l.changes[First], change{other.changes[Second].keep, other.changes[Second].add.Add(more)}
	l.changes[Second] = second
	l.times[Second] = other.times[Second]
	l.changes[bothHalves] = change{second.keep * first.keep, second.add.Scale(first.keep).Add(first.add)}
}

func (o *Own) braking() float64 { return formula.Larger(o.Deceleration, o.Skid) }

// isParabolic reports whether these forces keep a body on a parabola from one event to the next.
func (o *Own) isParabolic() bool {
	return o.Damping == 0 && o.MaxSpeed == 0 && (o.Acceleration == vec{} || o.braking() == 0)
}

// RollsFreely reports whether deceleration or skid is the only force.
func (l *Law) RollsFreely() bool { return l.braking() > 0 && l.Own.isParabolic() }

// Accelerate applies one half of the damping and the acceleration.
func (l *Law) Accelerate(d *formula.Disc, half Half) { l.changes[half].apply(d) }

// undoSecond is the inverse of the second half of the forces. A body that has stopped gets no speed back from braking.
func (l *Law) undoSecond(d *formula.Disc, ball *world.Ball) {
	rolls := d.Velocity == ball.Roll
	heading, speed := formula.Polar(d.Velocity)
	if l.Skid > 0 && !rolls {
		slip, _ := formula.Polar(d.Velocity.Sub(ball.Roll))
		grip := slip.Scale(l.Skid * l.times[Second])
		d.Velocity = d.Velocity.Add(grip)
		ball.Roll = ball.Roll.Sub(grip.Scale(1 / ball.Inertia))
	} else if l.Deceleration > 0 {
		d.Velocity = heading.Scale(speed + float64(l.Deceleration*l.times[Second]))
	}
	second := l.changes[Second]
	if second.keep < formula.Rounding { // damping leaves nothing of it
		return
	}
	d.Velocity = d.Velocity.Sub(second.add).Scale(1 / second.keep)
	if !d.SpinIsFixed() {
		d.Spin /= second.keep
	}
	if rolls {
		ball.Roll = d.Velocity
	}
}

// Brakes reports whether there is deceleration, skid or a limit on speed.
func (l *Law) Brakes() bool { return l.braking() > 0 || l.MaxSpeed > 0 }

// Brake applies one half of the skid and the deceleration, and then the limit on speed. A body that was over the
// limit before the forces may keep that speed. Brake comes after the acceleration and the contacts, so that it can
// hold a body still against their net effect.
func (l *Law) Brake(d *formula.Disc, ball *world.Ball, half Half, before vec) {
	loss := float64(l.Deceleration * l.times[half])
	if loss > 0 && d.Radius > 0 && !d.SpinIsFixed() {
		d.Spin = math.Copysign(slowed(math.Abs(d.Spin), loss/d.Radius), d.Spin)
	}
	if l.Skid > 0 {
		l.skid(d, ball, half, before, loss)
	} else {
		l.decelerate(d, half, before, loss)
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
		speed = v.Len()
		if length < formula.Underflow {
			break
		}
	}
	return v
}

func (l *Law) decelerate(d *formula.Disc, half Half, before vec, loss float64) {
	if loss == 0 {
		return
	}
	heading, speed := formula.Polar(d.Velocity)
	coasts := l.Magnitude == 0 && d.Velocity.Dot(d.Velocity) <= before.Dot(before) // no contact or joint pushes it either
	switch {
	case half == First && coasts && speed < 2*loss: // it stops within the span, after speed²/2a
		d.Velocity = d.Velocity.Scale(speed / (4 * loss))
	case half == Second && l.Magnitude > 0 && d.Velocity.Sub(before).Len()+loss < speed/2:
		// Both halves brake along the flight, which is the midpoint rule, unless the body may stop or turn back.
		heading, _ = formula.Polar(before)
		d.Velocity = d.Velocity.Sub(heading.Scale(loss))
	default:
		d.Velocity = heading.Scale(slowed(speed, loss))
	}
}

// skid takes away a ball's slip, and decelerates it for the part of a half in which it rolls.
func (l *Law) skid(d *formula.Disc, ball *world.Ball, half Half, before vec, loss float64) {
	grip := float64(l.Skid * l.times[half])
	most := grip * (1 + 1/ball.Inertia)
	slipBefore := before.Sub(ball.Roll).Len()
	ball.Roll = ball.Roll.Scale(l.changes[half].keep)
	if heading, slip := formula.Polar(d.Velocity.Sub(ball.Roll)); !(slip < most) {
		d.Velocity = d.Velocity.Sub(heading.Scale(grip))
		ball.Roll = ball.Roll.Add(heading.Scale(grip / ball.Inertia))
		return
	}
	d.Velocity = rolling(d.Velocity, ball)
	l.decelerate(d, half, before, loss*max(0, 1-slipBefore/most))
	ball.Roll = d.Velocity
}

// rolling returns the velocity of a ball once its slip has ended.
func rolling(velocity vec, ball *world.Ball) vec {
	return ball.Roll.Add(velocity.Sub(ball.Roll).Scale(1 / (1 + ball.Inertia)))
}

// slowed returns speed less loss, or exactly 0 where only the rounding of many steps would be left.
func slowed(speed, loss float64) float64 {
	const drift = 1e-9 // of the loss
	if speed <= loss*(1+drift) {
		return 0
	}
	return speed - loss
}

// Finish applies the limit on speed at the end of a step. Damping alone never reaches 0, so it also stops a
// damped motion once all the distance that is left would be lost in the rounding of the centre.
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
	d.Velocity = (vec{X: flush(d.Velocity.X, speed), Y: flush(d.Velocity.Y, speed)})
	if !d.SpinIsFixed() {
		d.Spin = flush(d.Spin, spin)
	}
}

// Drags reports whether there is damping, deceleration or skid.
func (l *Law) Drags() bool { return l.rate > 0 || l.braking() > 0 }

// Acts reports whether there is any force at all.
func (l *Law) Acts() bool { return l.Drags() || l.Magnitude > 0 || l.MaxSpeed > 0 }
