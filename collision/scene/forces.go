package scene

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// forces change velocities in two kicks, before and after the straight stretches. The first gives a
// body its true mean velocity over the step, and the second its true final one, so that free flight
// is exact at the end of each step.
type forces struct {
	any   bool
	kicks [2]kick
	brake float64 // the speed that deceleration takes in one kick

	pull float64 // the strength of gravity
	gain vec     // gravity, less what damping takes back
	fall float64 // how far gravity takes a body from rest in one step
	slow float64 // the default bounce threshold on level ground
}

// kick turns a velocity v into keep·v + add.
type kick struct {
	keep float64
	add  vec
}

func newForces(o *StepOptions) forces {
	left, mean, doubleMean := formula.Decay(float64(o.Damping * o.Duration))
	keep, pull := left/mean, o.Gravity.Len()
	return forces{
		any: pull > 0 || o.Damping > 0 || o.Deceleration > 0,
		kicks: [2]kick{
			{keep: mean, add: o.Gravity.Scale(o.Duration * doubleMean)},
			{keep: keep, add: o.Gravity.Scale(o.Duration * (mean - float64(doubleMean*keep)))},
		},
		brake: float64(o.Deceleration * o.Duration / 2),
		pull:  pull, gain: o.Gravity.Scale(keep), fall: float64(pull * o.Duration * o.Duration / 2), slow: float64(2 * pull * o.Duration),
	}
}

// apply gives a body the first or the second kick.
func (f *forces) apply(d *formula.Disc, half int) {
	k := &f.kicks[half]
	d.Velocity, d.Spin = d.Velocity.Scale(k.keep), float64(d.Spin*k.keep)
	if f.brake == 0 {
		d.Velocity = d.Velocity.Add(k.add)
		return
	}
	if d.Radius > 0 {
		d.Spin = math.Copysign(slowed(math.Abs(d.Spin), f.brake/d.Radius), d.Spin)
	}
	heading, speed := formula.Polar(d.Velocity)
	if half == 0 && f.pull == 0 && speed < 2*f.brake { // it stops within the step, after speed²/2a
		d.Velocity = d.Velocity.Scale(speed / (4 * f.brake))
		return
	}
	// What is left of the brake once the body has stopped holds it against gravity.
	d.Velocity = heading.Scale(slowed(speed, f.brake)).Add(k.add)
	if spare := f.brake - speed; spare > 0 {
		heading, speed = formula.Polar(d.Velocity)
		d.Velocity = heading.Scale(slowed(speed, spare))
	}
}

// slowed returns speed less loss, or exactly 0 where only the rounding of many steps would be left.
func slowed(speed, loss float64) float64 {
	if speed <= loss*(1+1e-9) {
		return 0
	}
	return speed - loss
}
