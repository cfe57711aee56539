package scene

import (
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impact"
	"github.com/carom/carom/collision/internal/lasting"
	"github.com/carom/carom/collision/internal/neighbour"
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
	squeezes   lasting.Squeezes
	joint      lasting.Joint
	separator  lasting.Separator
	rest       lasting.Rest
	jams       lasting.Jams
	predictor  impact.Predictor
	resolver   impact.Resolver
}

// reset starts a run.
func (s *stepper) reset(scene *Scene, opts *StepOptions, meter *work.Meter, events int) {
	w := &s.world
	s.field = forces.New(opts.Gravity, opts.Damping, opts.Deceleration, opts.Duration)
	w.Reset(world.Settings{Duration: opts.Duration, Tolerance: scene.Tolerance, Fall: s.field.Fall()}, scene.barriers(), meter)
	heaviest := scene.addBodies(w)
	s.neighbours.Reset(w)
	s.log.Reset(w, eventlog.Kind(opts.Events), events)
	s.sensors.Reset(w, &s.log)
	s.support.Reset(w, &s.field, opts.BounceThreshold)
	s.squeezes.Reset(w, &s.support)
	s.joint.Reset(w, &s.field, &s.support, &s.squeezes)
	s.separator.Reset(w, &s.neighbours, &s.support, &s.squeezes)
	s.rest.Reset(w, &s.field, &s.support, &s.joint)
	s.jams.Reset(w, &s.neighbours, &s.joint, &s.log)
	s.predictor.Reset(w, &s.neighbours, &s.joint)
	s.resolver.Reset(impact.Parts{
		World: w, Field: &s.field, Log: &s.log, Support: &s.support, Squeezes: &s.squeezes, Joint: &s.joint, Jams: &s.jams,
	}, heaviest)
}

// step takes one step of so many that are left.
func (s *stepper) step(left int) error {
	s.begin(left)

	touches := func(c *world.Contact) bool { return c.State != formula.Separate }
	contacts := s.separator.Separate(sensor.Sink(&s.world, &s.log, s.contacts.Find(&s.neighbours), touches))
	if s.field.Acts() {
		s.rest.FirstHalf(contacts)
	}
	s.commit()

	s.fly()

	if s.field.Acts() {
		s.rest.SecondHalf(s.contacts.Solid(&s.neighbours))
		s.world.Commit()
	}
	return s.world.Meter.Err()
}

func (s *stepper) begin(left int) {
	s.world.Meter.Spend(work.Step + work.BodyStep*s.world.Len())
	s.neighbours.Expect(left, s.field.Pull())
	s.log.Begin()
	s.sensors.Begin()
	s.support.Begin()
	s.squeezes.Begin()
	s.jams.Begin()
	s.resolver.Begin()
}

// fly takes the bodies through the step, from one round of impacts to the next.
func (s *stepper) fly() {
	w := &s.world
	for s.predictor.PlanAll(); w.Meter.Err() == nil; {
		time, round := s.predictor.Next()
		if s.log.NextRound(); time > w.Now() {
			s.log.EndInstant()
			w.Advance(time)
		}
		if len(round) == 0 {
			break
		}
		s.resolver.Resolve(sensor.Sink(w, &s.log, round, func(*world.Contact) bool { return true }))
		s.predictor.Replan()
		s.commit()
	}
	s.log.EndInstant()
	s.sensors.End()
	w.Rewind()
}

// commit shows the changes of motion to the sensors.
func (s *stepper) commit() {
	s.sensors.Follow()
	s.world.Commit()
}
