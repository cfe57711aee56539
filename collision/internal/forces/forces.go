// Package forces gives each body its acceleration and drag. It is the only package that knows gravity
// and zones.
//
// Where it can be, a flight is the very parabola that the forces give. Otherwise they change a velocity in two
// halves, before and after a straight flight. The first gives a body its true mean velocity over the span,
// and the second its true final one, so that free flight is exact at the end of each.
package forces

import (
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Own is the forces on one body, outside any zone.
type Own struct {
	Acceleration          vec
	Damping, Deceleration float64
	Skid                  float64 // the deceleration of a ball that slips
	MaxSpeed              float64 // 0 for none
}

// Field is the forces on the bodies of a run. It changes their velocities, and nothing else.
type Field struct {
	w      *world.World
	common Own
	own    []Own // by body; empty while all share the common
	zones  zones

	shared    Law   // of the common forces
	laws      []Law // by body; empty while all share one
	none      Law
	share     [2]float64
	acts      bool
	strongest float64
	hardest   float64
	flights   []flight // by body; empty if none can curve or cross the edge of a zone

	span   float64 // that the laws are for
	latest decay   // since the next body is likely to have the same
}

// Reset starts a run in which every body has the common forces.
func (f *Field) Reset(w *world.World, common Own, zones []Zone) {
	f.w, f.common, f.own, f.laws, f.span, f.latest = w, common, f.own[:0], f.laws[:0], 0, decay{}
	f.zones.reset(zones)
}

// Begin starts a step.
func (f *Field) Begin() {
	f.flights = f.flights[:0]
	if f.Read(); f.hardest > 0 || f.varies() {
		f.flights = world.Cleared(f.flights, f.w.Len())
	}
}

// Own returns a body's forces, for the caller to change before the first step.
func (f *Field) Own(body int) *Own {
	for len(f.own) < f.w.Len() {
		f.own = append(f.own, f.common)
	}
	return &f.own[body]
}

func (f *Field) varies() bool { return len(f.zones.all) > 0 }

// Read works out each body's law for the present substep, from where the body is now.
func (f *Field) Read() {
	stale := f.varies()
	if span := f.w.Span(); span != f.span {
		f.shared.set(&f.common, f.latest.of(f.common.Damping, span))
		f.shared.isParabolic = f.common.isParabolic(&f.common)
		f.share = f.latest.share
		f.span, f.acts, f.strongest, f.hardest, stale = span, f.shared.Acts(), f.shared.Pull, f.shared.braking(), true
	}
	if !f.varies() && len(f.own) == 0 {
		return
	}
	f.laws, f.acts, f.strongest, f.hardest = world.Resized(f.laws, f.w.Len()), true, 0, 0
	if stale {
		f.w.Meter.Spend(2 * work.Force * f.w.Len())
	}
	for i := range int32(f.w.Len()) {
		if !f.w.IsMovable(i) { // one that has left play must not count, as it would not in the next call
			continue
		}
		if stale {
			f.read(i)
		}
		f.strongest, f.hardest = max(f.strongest, f.laws[i].Pull), formula.Larger(f.laws[i].braking(), f.hardest)
	}
}

// outside returns the forces on a body outside any zone.
func (f *Field) outside(body int32) *Own {
	if len(f.own) > 0 {
		return &f.own[body]
	}
	return &f.common
}

func (f *Field) read(body int32) {
	own, law := *f.outside(body), &f.laws[body]
	pulled := f.varies() && f.zones.apply(&own, f.w, body)
	if own.Damping != f.latest.damping {
		f.w.Meter.Spend(work.Sweep)
	}
	law.set(&own, f.latest.of(own.Damping, f.span))
	law.isParabolic = !pulled && own.isParabolic(f.outside(body))
	if len(f.flights) > 0 && f.flights[body].crossed {
		part := f.partialLaw(body, f.flights[body].left)
		law.endWith(&part, f.outside(body).Acceleration.Scale(f.latest.gain[Second]))
		f.flights[body].crossed = false
	}
}

// Acts reports whether there may be a force on some body.
func (f *Field) Acts() bool { return f.acts }

// Strongest returns no less than the largest acceleration of any body.
func (f *Field) Strongest() float64 { return f.strongest }

// Hardest returns the largest deceleration or skid of any body.
func (f *Field) Hardest() float64 { return f.hardest }

// Skid returns the acceleration with which a ball's roll can press it on something.
func (f *Field) Skid() float64 { return f.common.Skid }

// Share returns the part of a whole span's acceleration that a half gives, under the common damping.
func (f *Field) Share(half Half) float64 { return f.share[half] }

// On returns the law of a thing.
func (f *Field) On(thing int32) *Law {
	if !f.w.IsMovable(thing) {
		return &f.none
	}
	return f.OnMovable(thing)
}

// OnMovable is On for a body that is known to be movable.
func (f *Field) OnMovable(body int32) *Law {
	if len(f.laws) > 0 {
		return &f.laws[body]
	}
	return &f.shared
}

// Accelerate gives one half of the damping and the acceleration to the discs of some movable bodies.
func (f *Field) Accelerate(which []int32, discs []formula.Disc, half Half) {
	f.change(which, discs, int(half))
}

// Pass is Accelerate for the second half of one span and the first of the next.
func (f *Field) Pass(which []int32, discs []formula.Disc) { f.change(which, discs, bothHalves) }

func (f *Field) change(which []int32, discs []formula.Disc, part int) {
	if len(f.laws) > 0 {
		for _, i := range which {
			f.laws[i].changes[part].apply(&discs[i])
		}
	} else if shared := f.shared.changes[part]; f.acts {
		for _, i := range which {
			shared.apply(&discs[i])
		}
	}
}

// Brakes reports whether some body may have deceleration, skid or a limit on speed.
func (f *Field) Brakes() bool { return len(f.laws) > 0 || f.shared.Brakes() }

// Lag returns by how much a thing's true velocity exceeds that of its flight, which carries the mean
// over the substep.
func (f *Field) Lag(thing int32) vec {
	law := f.On(thing)
	lag := law.Acceleration.Scale(law.changes[Second].keep * (f.w.Now() - f.w.Edge() + float64(f.span/2)))
	if int(thing) < len(f.flights) {
		if flight := &f.flights[thing]; flight.curved {
			return vec{}
		} else if flight.crossed {
			return lag.Sub(law.Acceleration.Sub(f.outside(thing).Acceleration).Scale((f.span - flight.left) / 2))
		}
	}
	return lag
}

// Brake applies one half of a movable body's deceleration, skid and limit on speed to its disc.
func (f *Field) Brake(body int32, d *formula.Disc, half Half) {
	ball := f.w.Ball(body)
	f.OnMovable(body).Brake(d, &ball, half, f.w.Velocity(body))
	f.w.SetRoll(body, ball.Roll)
}

// Apply gives every movable body its curve, or half of the forces, in a step that is not divided.
func (f *Field) Apply(half Half) {
	if !f.Acts() {
		return
	}
	w := f.w
	w.Meter.Spend(work.Force * w.Len())
	for i := range int32(w.Len()) {
		if !w.IsMovable(i) {
			continue
		}
		d, law := w.Disc(i), f.On(i)
		if len(f.flights) > 0 && (half == First && law.isParabolic || f.flights[i].curved) {
			if f.flights[i].curved = true; half == First {
				f.curve(i)
			}
			continue
		}
		if law.Accelerate(&d, half); law.Brakes() {
			f.Brake(i, &d, half)
		}
		if half == Second {
			law.Finish(&d, w.Body(i).Origin())
		}
		w.SetVelocity(i, d.Velocity, d.Spin)
	}
}
