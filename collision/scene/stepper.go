package scene

import (
	"cmp"
	"math"
	"sync"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impact"
	"github.com/carom/carom/collision/internal/jam"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/overlap"
	"github.com/carom/carom/collision/internal/sensor"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// stepper holds the parts of a step, and knows only their order. Each part uses only those before it.
type stepper struct {
	world      world.World
	field      forces.Field
	neighbours neighbour.Lists
	contacts   neighbour.Contacts
	log        eventlog.Log
	sensors    sensor.Tracker
	support    lasting.Support
	lasting    lasting.Solver
	rest       lasting.Rest
	separator  overlap.Separator
	squeezes   jam.Squeezes
	joint      jam.Joint
	jams       jam.Jams
	predictor  impact.Predictor
	resolver   impact.Resolver
}

// steppers keeps memory from call to call. Nothing that is left in one can reach a result.
var steppers = sync.Pool{New: func() any { return new(stepper) }}

// reset starts a run.
func (s *stepper) reset(scene *Scene, opts *StepOptions, meter *work.Meter, events int) {
	w := &s.world
	w.Reset(world.Settings{Duration: opts.Duration, Tolerance: scene.Tolerance, Lossy: scene.isLossy(opts)}, len(scene.Bodies), meter)
	s.field.Reset(w, forces.Own{Acceleration: opts.Gravity, Damping: opts.Damping, Deceleration: opts.Deceleration}, scene.zones())
	heaviest := scene.addBodies(w, &s.field)
	s.placeFigures(scene)
	s.neighbours.Reset(w)
	s.log.Reset(w, eventlog.Kind(opts.Events), events)
	s.sensors.Reset(w, &s.log)
	s.support.Reset(w, &s.field, opts.BounceThreshold)
	s.lasting.Reset(w, &s.field, &s.neighbours, &s.support, &s.log, opts.SeparationSpeed > 0)
	s.rest.Reset(w, &s.field, &s.lasting, opts.RestSpeed)
	s.separator.Reset(w, &s.neighbours, &s.support, cmp.Or(opts.SeparationSpeed, math.Inf(1)))
	s.squeezes.Reset(w, &s.lasting)
	s.joint.Reset(w, &s.field, &s.squeezes)
	s.jams.Reset(&s.neighbours, &s.support, &s.lasting, &s.joint, &s.log)
	s.predictor.Reset(w, &s.neighbours, &s.lasting, &s.squeezes)
	s.resolver.Reset(impact.Parts{
		World: w, Field: &s.field, Log: &s.log, Support: &s.support, Lasting: &s.lasting, Squeezes: &s.squeezes, Joint: &s.joint, Jams: &s.jams,
	}, heaviest)
}

// placeFigures puts the walls, bounds and polygons where a scene has them.
func (s *stepper) placeFigures(scene *Scene) {
	w := &s.world
	scene.addFigures(&w.Shapes, w.Duration)
	w.Meter.Spend(work.Rebuild * len(w.Shapes.Barriers))
	w.Shapes.Build(w.Len(), w.PaddedRadius)
	s.neighbours.Forget()
}

// step takes one step of so many that are left.
func (s *stepper) step(left int) error {
	s.begin(left)
	s.lasting.Begin(s.separate())
	s.field.Apply(forces.First, s.lasting.Moves)
	s.commit()
	s.fly()
	s.field.Read()
	s.field.Apply(forces.Second, s.lasting.Moves)
	s.world.Commit()
	return s.world.Meter.Err()
}

func (s *stepper) begin(left int) {
	s.world.Meter.Spend(work.Step + work.BodyStep*s.world.Len())
	s.field.Read()
	if s.world.Shapes.Moves { // the lists will not outlast the step
		left = 1
	}
	s.neighbours.Expect(left, s.field.Strongest())
	s.log.Begin()
	s.sensors.Begin()
	s.squeezes.Begin()
	s.jams.Begin()
	s.resolver.Begin()
}

// separate lets sinks take what starts in them, breaks what is fragile, undoes overlaps,
// and returns the contacts that are left.
func (s *stepper) separate() []world.Contact {
	touches := func(c *world.Contact) bool { return c.State != formula.Separate }
	s.separator.Evict(s.resolver.Breaks)
	contacts := s.resolver.BreakOverlapping(sensor.Sink(&s.world, &s.log, s.contacts.Find(&s.neighbours), touches))
	s.support.Classify(contacts)
	contacts, moved := s.separator.Separate(contacts, s.squeezes.KeepPinned)
	if moved {
		s.support.Classify(contacts)
	}
	return contacts
}

// fly takes the bodies through the step, from one round of impacts or edge of a substep to the next.
func (s *stepper) fly() {
	w := &s.world
	s.predictor.PlanAll()
	for more := s.cross(); more && w.Meter.Err() == nil; {
		time, round := s.predictor.Next()
		if s.log.NextRound(); time > w.Now() {
			s.log.EndInstant()
			w.Advance(time)
		}
		if len(round) == 0 {
			more = s.cross()
			continue
		}
		s.resolver.Resolve(sensor.Sink(w, &s.log, round, func(*world.Contact) bool { return true }))
		s.predictor.Replan()
		s.commit()
	}
	s.log.EndInstant()
	s.sensors.End()
	w.Rewind()
}

// cross begins a substep, and reports whether there was one left.
func (s *stepper) cross() bool {
	suspects, more := s.lasting.Cross()
	if more {
		s.predictor.PlanSubstep(suspects)
	}
	s.commit()
	return more
}

// commit shows the changes of motion to the sensors.
func (s *stepper) commit() {
	s.sensors.Follow()
	s.world.Commit()
}
