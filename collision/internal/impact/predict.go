package impact

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Predictor owns the queue of what will happen in the step. It only reads the world.
//
// A prediction is worked out from the later start of the pair's two flights, never from the time at
// which the two became neighbours. That keeps the broad phase out of every result.
type Predictor struct {
	Parts
	queue   queue
	round   []world.Contact
	changed []int32
}

// Reset starts a run.
func (p *Predictor) Reset(parts Parts) { p.Parts = parts }

// Begin fills the queue for the free bodies, at the start of a step.
func (p *Predictor) Begin() {
	w := p.World
	p.queue.heap = p.queue.heap[:0]
	for _, i := range p.Neighbours.FindStrays() {
		p.predictLeaving(i, 0)
	}
	for i := int32(0); p.Field.Changes() && int(i) < w.Len(); i++ {
		if !w.IsCaptured(i) {
			p.predictChange(i)
		}
	}
	for _, l := range p.Neighbours.Close() {
		p.predict(l)
	}
	p.queue.weeded = len(p.queue.heap)
}

// Plan adds the captured bodies at the start of a substep, in which only the suspects among their pairs can meet.
func (p *Predictor) Plan(suspects []world.Link) {
	captured := p.World.Captured()
	for _, i := range p.Neighbours.StraysAmong(captured) {
		p.predictLeaving(i, p.World.Now())
	}
	for k := 0; p.Field.Changes() && k < len(captured); k++ {
		p.predictChange(captured[k])
	}
	for _, l := range suspects {
		p.predict(l)
	}
}

// Replan predicts for the bodies that have been redirected.
func (p *Predictor) Replan() {
	w := p.World
	for _, i := range w.Redirected() {
		if w.Body(i).Role() != world.Sensor {
			p.Neighbours.Struck(i)
		}
	}
	for _, i := range w.Redirected() {
		if role := w.Body(i).Role(); role != world.Movable && role != world.Sink {
			continue
		}
		for _, thing := range p.Neighbours.CloseTo(i) {
			if !w.IsBody(thing) || i < thing || !w.IsRedirected(thing) { // once for each pair
				p.predict(p.Neighbours.Link(i, thing))
			}
		}
		p.predictLeaving(i, w.Now())
		if p.Field.Changes() {
			p.predictChange(i)
		}
	}
	p.queue.weed(func(f prediction) bool { return !p.holds(&f) })
}

// Next returns the time of the next event, and in order all the impacts that are due by then and the bodies
// whose forces change. With none left it returns the end of the substep.
func (p *Predictor) Next() (time float64, round []world.Contact, changed []int32) {
	p.round = p.round[:0]
	p.changed = p.changed[:0]
	time = p.World.Edge()
	for len(p.queue.heap) > 0 && p.queue.heap[0].due <= time && p.World.Meter.Spend(work.Pop*p.queue.levels()) {
		switch f := p.queue.pop(); {
		case !p.holds(&f):
		case f.changes:
			p.changed = append(p.changed, f.First())
			time = f.time
		case f.leaves():
			p.leave(f.First(), f.time)
		default:
			p.round = append(p.round, world.Contact{Link: f.Link, Normal: f.normal, State: f.state, Gap: f.gap})
			time = min(time, f.time)
		}
	}
	if len(p.round) > 1 { // the queue's order depends on the broad phase, and so do its repeats
		p.round = sortedOnce(p.round)
	}
	if len(p.changed) > 1 {
		slices.Sort(p.changed)
	}
	return time, p.round, p.changed
}

func (p *Predictor) predictChange(i int32) {
	if !p.World.IsMovable(i) {
		return
	}
	if time := p.Field.NextChange(i); time <= p.World.FlightEnd(i) {
		p.enqueue(&prediction{due: time, time: time, Link: world.LinkOf(i, i), changes: true})
	}
}

func (p *Predictor) leave(i int32, time float64) {
	for _, thing := range p.Neighbours.Leave(i, time) {
		p.predict(p.Neighbours.Link(i, thing))
	}
	p.predictLeaving(i, time)
}

func (p *Predictor) predictLeaving(i int32, from float64) {
	if until := p.World.FlightEnd(i); p.Neighbours.Strays(i, from, until) {
		time := p.Neighbours.LeaveTime(i, from, until)
		p.enqueue(&prediction{due: time, time: time, Link: world.LinkOf(i, i)})
	}
}

// predict queues the next meeting of a pair, if it falls within their flights.
func (p *Predictor) predict(l world.Link) {
	w := p.World
	if !w.Torus.Wraps() || !w.IsBody(l.Second()) {
		p.predictCopy(l, vec{})
		return
	}
	w.Torus.Each(p.Neighbours.Copies(l), w.Meter, func(shift vec) { p.predictCopy(l, shift) })
}

// predictCopy is predict for a barrier, or for a body and the copy of the first that has a shift.
func (p *Predictor) predictCopy(l world.Link, shift vec) {
	w := p.World
	f := prediction{Link: l}
	var meets bool
	switch a, b := l.Ends(); {
	case !w.Meter.Spend(work.Predict) || !w.Pairs.InPlay(l):
	case w.IsBody(b) && w.HasCurves() && w.Curve(a).Acceleration != w.Curve(b).Acceleration:
		meets = p.predictCurves(&f, shift)
	case w.IsBody(b):
		meets = p.predictBodies(&f, w.Body(a), w.Body(b), shift)
	default:
		meets = p.predictBarrier(&f, w.Body(a))
	}
	if meets && f.due <= w.Horizon(l) && !p.Table.Passes(l) {
		p.enqueue(&f)
	}
}

// predictBodies is for two whose flights bend alike, if at all, so that each sees the other fly straight.
func (p *Predictor) predictBodies(f *prediction, a, b *world.Body, shift vec) bool {
	w := p.World
	start := max(a.Since(), b.Since())
	from := a.At(start)
	to := b.At(start)
	velocity := b.Velocity().Sub(a.Velocity())
	if w.IsCurved(f.First()) {
		var first, second vec
		from, first = w.State(f.First(), start)
		to, second = w.State(f.Second(), start)
		velocity = second.Sub(first)
	}
	offset := to.Sub(from).Sub(shift)
	reach := a.Radius() + b.Radius()
	horizon := w.Horizon(f.Link)
	isSink := b.Role() == world.Sink
	if offset.Dot(velocity) > 0 && !isSink || !neighbour.MayMeet(offset, velocity, a.Padded()+b.Padded(), horizon-start) {
		return false
	}
	fit := w.Pairs.BodyFit(from, to, reach)
	gap := offset.Len() - reach
	f.due = start
	f.time = start
	f.gap = gap
	if isSink {
		fit.Graze = 0
		if gap <= fit.Tolerance {
			f.state = formula.Touching
			return true
		}
	}
	f.state = fit.State(gap)
	if f.state != formula.Separate {
		// Rounding or a solve may have left a little approach.
		f.normal, _ = formula.Normal(offset, velocity)
		if -velocity.Dot(f.normal) <= w.Pairs.Noise(f.Link) {
			return false
		}
	}
	time, enters := formula.Entry(offset, velocity, reach, fit.Graze)
	if !enters {
		return false
	}
	if f.state == formula.Separate {
		f.schedule(start+time, fit, formula.Extent(velocity))
		if f.due > horizon {
			return false
		}
		f.normal = formula.EntryNormal(offset, velocity, reach)
	}
	return isSink || -velocity.Dot(f.normal) > p.allowance(f.Link, gap)
}

// allowance returns the speed at which two bodies may close without an impact, because a spring
// answers for them or because they are wedged.
func (p *Predictor) allowance(l world.Link, gap float64) float64 {
	w := p.World
	if first, second := w.Pairs.Movables(l); !w.IsCaptured(first) || !w.IsCaptured(second) {
		return 0
	}
	level := p.Counts.level(l)
	mutual := w.IsMovable(l.First()) && w.IsMovable(l.Second())
	switch {
	case !mutual && level >= wedgedLevel:
		size := w.Pairs.Size(l)
		return (size + gap - sunken(size, size+gap, size)) / w.Span()
	case !mutual:
		return 0
	case level >= wedgedLevel: // solves that undo each other must end, so it doubles with each level
		return math.Ldexp(p.Solver.SinkingSpeed(l, gap), int(level-wedgedLevel))
	case (level >= sprungLevel || p.Clusters.Spent(l)) && !w.Pairs.IsSensitive(l):
		return p.Solver.SinkingSpeed(l, gap)
	default:
		return min(p.Solver.ImpactSpeed(l), p.Solver.SinkingSpeed(l, gap))
	}
}

// predictBarrier cuts a flight in two where the barrier stops, if it does.
func (p *Predictor) predictBarrier(f *prediction, a *world.Body) bool {
	w := p.World
	var flight shape.Flight
	flight.From = a.Origin()
	flight.Velocity = a.Velocity()
	flight.Start = a.Since()
	flight.Until = w.FlightEnd(f.First())
	if w.HasCurves() {
		flight.Acceleration = w.Curve(f.First()).Acceleration
		flight.Until = min(flight.Until, w.Curve(f.First()).End())
	}
	b := w.BarrierAsOf(f.Second(), flight.Start)
	stop := b.StopTime()
	if stop > flight.Until {
		return p.predictFlight(f, a, &flight, b)
	}
	rest := flight.Rest(stop)
	flight.Until = stop
	if p.predictFlight(f, a, &flight, b) && f.time < stop {
		return true
	}
	meets := p.predictFlight(f, a, &rest, w.BarrierAsOf(f.Second(), stop))
	f.due = max(f.due, stop) // it must join no round in which the barrier still moves
	return meets
}

// predictFlight is for a flight through which a barrier keeps its motion.
func (p *Predictor) predictFlight(f *prediction, a *world.Body, flight *shape.Flight, b *shape.Barrier) bool {
	w := p.World
	farthest := flight.From // which sets the rounding
	if w.Torus.Wraps() {
		var shift vec
		b, shift = b.Original(p.Neighbours.Home(f.First()))
		seen := *flight
		seen.From = flight.From.Sub(shift)
		farthest = vec{X: formula.Extent(flight.From), Y: formula.Extent(seen.From)}
		flight = &seen
	}
	fit := w.Pairs.BarrierFit(farthest, a.Radius(), b)
	wedged := a.IsCaptured() && p.Counts.level(f.Link) >= wedgedLevel && a.Radius() > 0
	if wedged {
		fit.Reach = sunken(fit.Reach, b.Locate(flight.From, flight.Velocity, flight.Start).Distance, a.Radius())
	}
	m, meets := b.Meet(flight, fit, w.Pairs.BarrierNoise(f.Link, b), w.Meter)
	if !meets {
		return false
	}
	if wedged {
		m.State = formula.Overlapping
	}
	f.time = flight.Start + m.After
	f.normal = m.Normal
	f.state = m.State
	f.gap = m.Gap
	f.due = f.time
	if m.State == formula.Separate && flight.Acceleration != (vec{}) {
		f.scheduleCurved(fit, formula.Extent(flight.VelocityAt(m.After))+b.Speed(), flight.Acceleration)
	} else if m.State == formula.Separate {
		f.schedule(f.time, fit, w.Pairs.Speeds(f.Link))
	}
	return true
}

func (p *prediction) schedule(time float64, fit formula.Fit, speed float64) {
	p.time = time
	p.due = time - fit.Fine/(2*speed)
}

func (p *Predictor) enqueue(f *prediction) {
	f.versions = p.versions(f.Link)
	p.queue.push(f)
}

func (p *Predictor) versions(l world.Link) (versions [2]uint32) {
	a, b := l.Ends()
	versions[0] = p.World.Body(a).Version()
	if p.World.IsBody(b) {
		versions[1] = p.World.Body(b).Version()
	}
	return versions
}

// holds reports whether the bodies of a prediction are still on the flights that it was made for.
func (p *Predictor) holds(f *prediction) bool { return f.versions == p.versions(f.Link) }
