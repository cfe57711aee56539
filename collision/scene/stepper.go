package scene

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impact"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/overlap"
	"github.com/carom/carom/collision/internal/rest"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/sensor"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/touch"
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
	clusters   cluster.Set
	table      contact.Table
	room       room.Test
	mender     overlap.Mender
	separator  overlap.Separator
	solver     solver.Solver
	piles      rest.Piles
	rest       rest.Detector
	counts     impact.Counts
	predictor  impact.Predictor
	resolver   impact.Resolver
	watch      touch.Watch
	watching   bool
	lossy      bool // every step of the run is
}

// steppers keeps memory from call to call. Nothing that is left in one can reach a result.
var steppers = sync.Pool{New: func() any { return new(stepper) }}

// reset starts a run among the figures that the stepper has.
func (s *stepper) reset(scene *Scene, opts *StepOptions, meter *work.Meter, events int) {
	w := &s.world
	w.Reset(scene.settings(opts), opts.Duration, len(scene.Bodies), meter)
	scene.setBodies(w)
	scene.setJoints(w)
	w.Shapes.ForgetFaces()
	s.lossy = w.Lossy
	s.field.Reset(w, opts.commonForces(), scene.zones())
	scene.setForces(&s.field, opts.Attraction)
	s.neighbours.Reset(w)
	kinds := eventlog.Kind(opts.Events)
	s.watching = opts.Events&(Begin|End) != 0
	if s.watching {
		kinds |= touch.Causes
	}
	s.log.Reset(w, kinds, events)
	s.log.Mask(opts.EventMask)
	s.sensors.Reset(w, &s.log)
	s.clusters.Reset(w, &s.field, opts.BounceThreshold)
	s.table.Reset(w, &s.clusters, &s.log)
	s.table.SumReactions(opts.WithLoads)
	s.room.Reset(w, &s.neighbours, &s.table)

	parts := solver.Parts{World: w, Field: &s.field, Neighbours: &s.neighbours, Clusters: &s.clusters, Table: &s.table, Room: &s.room}
	s.mender.Reset(w, &s.clusters)
	s.separator.Reset(overlap.Parts{
		World: w, Neighbours: &s.neighbours, Clusters: &s.clusters, Table: &s.table, Room: &s.room,
	}, cmp.Or(opts.SeparationSpeed, math.Inf(1)))
	s.solver.Reset(parts)
	s.piles.Reset(w, &s.field, &s.clusters)
	s.rest.Reset(&s.piles, opts.RestSpeed)
	s.counts.Reset(w, scene.heaviest())
	impacts := impact.Parts{Parts: parts, Events: &s.log, Solver: &s.solver, Counts: &s.counts}
	s.predictor.Reset(impacts)
	s.resolver.Reset(impacts)
}

// placeFigures puts the obstacles and the bounds where a scene has them, for steps of a duration and so many bodies.
func (s *stepper) placeFigures(scene *Scene, duration float64, bodies int) {
	widest := world.Settings{Lossy: true} // each search adds the scene's own tolerance
	scene.addFigures(&s.world.Shapes, duration)
	s.world.Shapes.Build(bodies, widest.PaddedRadius)
	s.neighbours.Forget()
}

// step takes one step of so many that are left, from the bodies of a scene. It starts again with more substeps
// if a blow is too much for a joint.
func (s *stepper) step(from *Scene, left int) error {
	w := &s.world
	s.clusters.Refine(0)
	s.begin(left)
	s.fly()
	if w.Substepped() && s.solver.Coarseness() > 0 {
		s.log.Undo()
		w.Restart()
		from.setBodies(w)
		s.neighbours.Reset(w)
		s.clusters.Refine(s.solver.Coarseness())
		s.begin(left)
		s.fly()
	}
	w.Commit()
	w.Wrap(s.neighbours.Wrapped)
	if s.watching && w.Meter.Err() == nil {
		s.watch.End(s.table.Loaded)
	}
	return w.Meter.Err()
}

// begin readies the bodies for a step, and fills the table with their contacts.
func (s *stepper) begin(left int) {
	s.world.Release()
	s.world.Lossy = s.lossy || s.world.Shapes.Moves
	s.world.Meter.Spend(work.Step + work.BodyStep*s.world.Len())
	s.world.Ties.Begin()
	s.world.Joints.Begin()
	s.field.Begin()
	if s.world.Shapes.Moves { // the lists will not outlast the step
		left = 1
	}
	s.neighbours.Expect(left, s.field.Strongest())
	s.neighbours.Prepare()
	s.log.Begin()
	s.sensors.Begin()
	s.table.Clear()
	s.resolver.Begin()
	contacts := s.separate()
	s.rest.Separated()
	s.world.Ties.Follow()
	s.table.Fill(contacts)
}

// separate lets sinks take what starts in them, breaks what is fragile, mends joints, undoes overlaps,
// and returns the contacts that are left.
func (s *stepper) separate() []world.Contact {
	sensor.SinkInside(&s.world, &s.log)
	s.separator.Evict(s.resolver.Breaks)
	contacts := s.sinkTouching()
	overlaps := func(c world.Contact) bool { return c.State == formula.Overlapping }
	if !s.world.Lossy && slices.ContainsFunc(contacts, overlaps) { // to undo one, a body must know of all that is near
		s.world.Lossy = true
		s.neighbours.Forget()
		contacts = s.contacts.Solid(&s.neighbours)
	}
	s.clusters.Classify(contacts)
	contacts, broke := s.resolver.BreakOverlapping(contacts)
	if broke {
		s.clusters.Classify(contacts)
	}
	if s.mender.Mend() {
		contacts = s.contacts.Solid(&s.neighbours)
	}
	contacts = s.separator.Separate(contacts)
	if slices.ContainsFunc(s.world.Redirected(), s.world.IsMovable) { // a move may have ended in a sink
		sensor.SinkInside(&s.world, &s.log)
		contacts = s.sinkTouching()
		s.clusters.Classify(contacts)
	}
	return contacts
}

// sinkTouching lets sinks take what touches them, and returns the other contacts.
func (s *stepper) sinkTouching() []world.Contact {
	touches := func(c *world.Contact) bool { return c.State != formula.Separate }
	return sensor.Sink(&s.world, &s.log, s.contacts.Find(&s.neighbours), touches)
}

// fly takes the bodies through a step. The free ones go from event to event, and the solver takes the
// captured ones across each edge between two substeps.
func (s *stepper) fly() {
	w := &s.world
	if s.clusters.Lasting() {
		s.solver.CaptureLasting()
	}
	s.piles.Begin()
	s.field.Launch()
	w.Ties.Follow()
	s.commit()
	var suspects []world.Link
	if w.Substepped() {
		suspects = s.solver.Begin()
	}
	s.predictor.Begin()
	for w.Meter.Err() == nil {
		s.predictor.Plan(suspects)
		s.predictor.Replan() // for the followers of captured bodies
		s.sensors.FollowCaptured()
		w.Commit()
		s.flyToEdge()
		if !w.NextSubstep() {
			break
		}
		suspects = s.solver.Cross()
	}
	s.end()
}

// flyToEdge goes from one event to the next until the end of the substep, or of a step that is not divided.
func (s *stepper) flyToEdge() {
	w := &s.world
	for w.Meter.Err() == nil {
		time, round, changed := s.predictor.Next()
		s.log.NextRound()
		if time > w.Now() {
			s.log.EndInstant()
			w.Advance(time)
		}
		if len(round) > 0 {
			s.resolver.Resolve(sensor.Sink(w, &s.log, round, func(*world.Contact) bool { return true }))
		} else if len(changed) == 0 {
			break
		}
		s.field.Renew(changed)
		w.Ties.Follow()
		s.predictor.Replan()
		s.commit()
	}
	s.log.EndInstant()
}

// end leaves every body with its true velocity.
func (s *stepper) end() {
	w := &s.world
	s.field.EndAttraction()
	if w.Substepped() && w.Meter.Err() == nil {
		s.solver.End()
		s.table.End()
		s.piles.End(s.table.Loads)
		if s.table.SumsReactions() {
			s.piles.React(&s.table)
		}
		w.Ties.Follow()
	}
	s.sensors.End()
	w.Rewind()
	s.field.Finish()
	w.Ties.Follow()
}

// commit shows the changes of motion to the sensors.
func (s *stepper) commit() {
	s.sensors.Follow()
	s.world.Commit()
}
