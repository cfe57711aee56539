package forces

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// A flight ends where its forces change: when a body stops, when a ball's slip ends, and at the edge of a zone.

// flight is how a body has its forces in the present span.
type flight struct {
	curved    bool    // on a parabola, and not in two halves
	crossed   bool    // its halves are for only the last part of the span
	left      float64 // which is so long
	crossings int     // in this step
}

// freeCrossings is how many a body may have on curves, beyond two for each zone. Between zones that push it to
// and fro it could have countless, and a straight flight never turns back.
const freeCrossings = 64

// Changes reports whether the forces on some body may change within a span.
func (f *Field) Changes() bool { return f.w.HasCurves() || f.zones.areBounded() }

func (z *zones) areBounded() bool { return len(z.all) > len(z.unbounded) }

// NextChange returns when the forces on a movable body change in its flight, or +Inf.
func (f *Field) NextChange(body int32) float64 {
	w, start := f.w, f.w.Body(body).Since()
	end, path := w.Curve(body).End(), w.Path(body, start)
	if !f.zones.areBounded() || path.Velocity == (vec{}) && path.Acceleration == (vec{}) {
		return end
	}
	limit := min(end, w.Edge())
	if after := f.zones.nextCrossing(w, body, &path, limit-start); !math.IsInf(after, 1) {
		return min(limit, start+after)
	}
	return end
}

// Renew gives their forces anew to some bodies for which those change now, and to all on curves that
// have been redirected.
func (f *Field) Renew(changed []int32) {
	w := f.w
	for _, i := range changed {
		if w.IsMovable(i) && w.Meter.Spend(work.Impact) {
			w.Redirect(i)
			if f.flights[i].crossings++; !f.flights[i].curved {
				f.catchUp(i)
				f.relaunch(i)
			}
		}
	}
	for k := 0; k < len(w.Redirected()) && len(f.flights) > 0; k++ {
		if i := w.Redirected()[k]; f.flights[i].curved && w.IsMovable(i) {
			f.relaunch(i)
		}
	}
}

// relaunch starts a flight to the edge of the span, for a body that has its true velocity.
func (f *Field) relaunch(body int32) {
	w, flight := f.w, &f.flights[body]
	if flight.crossed = false; f.zones.areBounded() {
		f.read(body)
		f.strongest = max(f.strongest, f.laws[body].Pull)
	}
	tireless := flight.crossings < freeCrossings+2*len(f.zones.all) || f.OnMovable(body).Pull == 0
	if flight.curved = f.OnMovable(body).isParabolic && !w.Substepped() && tireless; flight.curved {
		f.curve(body)
		return
	}
	flight.crossed, flight.left = true, w.Edge()-w.Now()
	d, ball, law := w.Disc(body), w.Ball(body), f.partialLaw(body, flight.left)
	law.Accelerate(&d, First)
	law.Brake(&d, &ball, First, w.Velocity(body))
	w.Bend(body, world.Curve{})
	w.SetVelocity(body, d.Velocity, d.Spin)
	w.SetRoll(body, ball.Roll)
}

// partialLaw returns a body's law for a part of the span. It leaves out the acceleration that is the same in
// all zones, whose halves stay as they are: a support has been balanced against them.
func (f *Field) partialLaw(body int32, span float64) (law Law) {
	own := f.OnMovable(body).Own
	own.Acceleration = own.Acceleration.Sub(f.outside(body).Acceleration)
	law.set(&own, new(decay).of(own.Damping, span))
	return law
}

// catchUp gives its true velocity to a body that flies with the mean. That lies on the line from the one
// before the first half to the one after the second: exactly so for damping, which takes speed by distance.
func (f *Field) catchUp(body int32) {
	w, span := f.w, f.span
	if flight := &f.flights[body]; flight.crossed {
		span = flight.left
	}
	if span == 0 {
		return
	}
	law, mean, ball := f.partialLaw(body, span), w.Disc(body), w.Ball(body)
	unbraked := mean
	law.Accelerate(&unbraked, Second)
	end, endBall := unbraked, ball
	law.Brake(&end, &endBall, Second, mean.Velocity)

	first, ahead := law.changes[First], (w.Edge()-w.Now())/span
	toward := func(end, start vec) vec { return end.Add(start.Sub(end).Scale(ahead)) }
	start := mean.Velocity.Sub(end.Velocity.Sub(unbraked.Velocity)).Sub(first.add).Scale(1 / first.keep)
	spin := end.Spin
	if !mean.SpinIsFixed() {
		spin += float64(((mean.Spin-(end.Spin-unbraked.Spin))/first.keep - end.Spin) * ahead)
	}
	w.SetVelocity(body, toward(end.Velocity, start), spin)
	startRoll := ball.Roll.Sub(endBall.Roll.Sub(ball.Roll.Scale(law.changes[Second].keep))).Scale(1 / first.keep)
	w.SetRoll(body, toward(endBall.Roll, startRoll))
}

// curve puts a body on the parabola of its law.
func (f *Field) curve(body int32) {
	w, law, d, ball := f.w, f.OnMovable(body), f.w.Disc(body), f.w.Ball(body)
	var c world.Curve
	switch {
	case law.Skid > 0 && d.Velocity != ball.Roll:
		heading, slip := formula.Polar(d.Velocity.Sub(ball.Roll))
		c = world.Curve{Acceleration: heading.Scale(-law.Skid), Final: rolling(d.Velocity, &ball), Cloth: world.Slipping}
		c.Until = w.Now() + slip/(law.Skid*(1+1/ball.Inertia))
	case law.Deceleration > 0 && d.Velocity != vec{}:
		heading, speed := formula.Polar(d.Velocity)
		if c.Acceleration, c.Until = heading.Scale(-law.Deceleration), w.Now()+speed/law.Deceleration; law.Skid > 0 {
			c.Cloth = world.Rolling
		}
	case law.Pull > 0:
		c = world.Curve{Acceleration: law.Acceleration, Until: math.Inf(1)}
	}
	if d.Spin != 0 && d.Radius > 0 && !d.SpinIsFixed() {
		c.SpinLoss = law.Deceleration / d.Radius
	}
	w.Bend(body, c)
}
