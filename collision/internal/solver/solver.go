// Package solver holds up the joints and the contacts that last, in substeps. It sees only the bodies that it has
// captured: those of the clusters that last, and those that come near them in the course of a step.
//
// A contact between two movable bodies is a stiff spring, so the next step can tell its load from its
// depth. A contact with something immovable is a support: it is hard, and is solved last. Between the
// edges of the substeps the bodies fly straight, and a pair that closes fast is left to an exact impact.
//
// A velocity changes in three places only: by the forces in package forces, by the equal and opposite
// impulses of a spring or a joint in kernels.go, and by the impulse of a support in support.go.
package solver

import (
	"math"

	"github.com/carom/carom/collision/internal/cluster"
	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/neighbour"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Parts are what a Solver works with.
type Parts struct {
	World      *world.World
	Field      *forces.Field
	Neighbours *neighbour.Lists
	Clusters   *cluster.Set
	Table      *contact.Table
	Room       *room.Test
}

// Solver takes the bodies across the edges of a step's substeps.
type Solver struct {
	Parts
	bodies   bodies
	springs  springs
	joints   joints
	supports supports
	watch    watch
	drivers  drivers
	search   lineSearch

	frequency float64 // of the springs, in radians per unit of time
	suspects  []world.Link
	weights   []weights // by cluster
}

const (
	// dampingRatio keeps a pile from ringing on its springs.
	dampingRatio = 2

	// No load is kept from the last step, so the first edge fits the friction to the springs' depths,
	// and then iterates on both.
	fittingIterations, firstIterations = 5, 2

	// Few rows can afford more iterations, for about so many visits to them. A landing then hardly
	// rebounds, and the step ends with less of an error in the velocities.
	innerVisits, mostInnerIterations = 32, 4
	lastVisits, mostLastIterations   = 1000, 40
)

// Reset starts a run.
func (s *Solver) Reset(parts Parts) {
	s.Parts = parts
	s.bodies.Parts = parts
	s.springs.Parts = parts
	s.joints.Parts = parts
	s.supports.Parts = parts
	s.drivers.Parts = parts
	s.watch.Parts = parts
	s.springs.bodies = &s.bodies
	s.supports.bodies = &s.bodies
	s.watch.bodies = &s.bodies
	s.watch.springs = &s.springs
	s.watch.supports = &s.supports
}

// CaptureLasting divides a step that starts with lasting clusters, and takes their bodies.
func (s *Solver) CaptureLasting() {
	for _, i := range s.Clusters.Members() {
		if s.Clusters.Of(i).Lasting {
			s.World.Capture(i)
		}
	}
	s.cancelExcessWeight()
	s.divide()
}

// Capture takes a body in the course of a step, unless it has it already. If that is the first, it divides the step.
func (s *Solver) Capture(body int32) {
	w := s.World
	if w.IsCaptured(body) || !w.IsMovable(body) {
		return
	}
	if !w.Substepped() {
		s.divide()
		s.open()
	}
	s.Field.Capture(body)
}

func (s *Solver) divide() {
	swings := s.Clusters.Swings()
	s.World.Divide(int(math.Ceil(swings)))
	s.frequency = swings * cluster.SpringAngle / max(s.World.Duration, world.Briefest)
	s.Field.Divide()
}

// open makes the rows of the bodies that are captured so far.
func (s *Solver) open() {
	s.bodies.begin()
	s.springs.begin()
	s.joints.begin(&s.bodies)
	s.supports.begin()
	s.watch.begin()
}

// Begin crosses the first edge of a step. It returns the captured pairs that may have an impact in the substep.
func (s *Solver) Begin() []world.Link {
	s.open()
	s.prepare()
	share := s.Field.Share(forces.First)
	stiffness := float64(s.frequency*s.World.Span()) * s.frequency * share
	s.springs.loadByDepth(stiffness)
	s.joints.loadByStretch(stiffness)
	s.Field.Accelerate(s.bodies.movable, s.bodies.discs, forces.First)
	s.supports.aimHops(s.bodies.discs)
	s.warmStart(1)
	s.supports.iterate(s.bodies.discs)
	if s.springs.rough {
		s.iterate(fittingIterations, frictionOnly, onDeparture)
	}
	s.iterate(firstIterations, s.softness(share), onDeparture)
	return s.launch(forces.First)
}

// Cross crosses the edge between two substeps, and returns what Begin does.
func (s *Solver) Cross() []world.Link {
	s.relax()
	s.Field.Pass(s.bodies.movable, s.bodies.discs)
	s.supports.aimHops(s.bodies.discs)
	if s.World.Substep() == 2 { // the first edge stood for half a substep
		s.warmStart(1 / s.Field.Share(forces.First))
	} else {
		s.warmStart(1)
	}
	s.iterate(s.affordable(innerVisits, mostInnerIterations), s.softness(1), onDeparture)
	return s.launch(forces.Second, forces.First)
}

// End crosses the last edge, which leaves the bodies with their true velocities, and the table with the loads.
func (s *Solver) End() {
	s.watch.captureNear()
	s.relax()
	s.Field.Accelerate(s.bodies.movable, s.bodies.discs, forces.Second)
	s.Field.Correct(s.bodies.movable, s.bodies.discs)
	s.warmStart(s.Field.Share(forces.Second))
	s.supports.limitGrip()
	iterations := s.affordable(lastVisits, mostLastIterations)
	if iterations > 1 {
		s.search.apply(&s.springs, &s.supports, &s.bodies)
	}
	s.iterate(iterations, rigid, atEdge)
	s.joints.end()
	s.brake(forces.Second)
	s.supports.react(1)
	s.bodies.finish()
	s.bodies.launch()
	s.reportPresses()
	s.springs.handIn()
	s.supports.handIn()
}

// affordable returns how many iterations make about so many visits to the rows, up to a limit.
func (s *Solver) affordable(visits, most int) int {
	if rows := s.springs.count + s.joints.count; rows > 0 {
		return min(most, 1+visits/rows)
	}
	return 1
}

// prepare ends the flights at an edge, and measures the rows.
func (s *Solver) prepare() {
	if someLeft := s.bodies.land(); someLeft {
		s.springs.dropAbsent()
		s.joints.dropAbsent()
	}
	s.watch.update()
	s.World.Meter.Spend(work.Member*len(s.bodies.movable) + work.Row*lanes*len(s.springs.blocks))
	s.springs.prepare(&s.bodies)
	s.supports.prepare()
	if s.drivers.makeRoom(&s.supports, &s.joints) {
		s.supports.dropPassing()
	}
	s.joints.prepare(&s.bodies)
}

// relax ends a substep: it takes back the speed with which the springs undid their depths.
func (s *Solver) relax() {
	s.prepare()
	s.supports.react(-1) // the last edge gave those, and this one gives only their change
	s.iterate(1, rigid, onArrival)
	s.supports.react(1)
	s.reportPresses()
}

func (s *Solver) reportPresses() {
	s.springs.reportPresses()
	s.supports.reportPresses()
}

// warmStart applies a multiple of the last impulses, as a guess at the next.
func (s *Solver) warmStart(factor float64) {
	kernel.warmStart(s.springs.blocks, s.bodies.discs, factor, s.springs.rough)
	s.joints.warmStart(s.bodies.discs, factor)
	s.supports.warmStart(s.bodies.discs, factor)
}

func (s *Solver) iterate(times int, soft softness, when timing) {
	for range times {
		s.joints.iterate(s.bodies.discs, soft, when)
		kernel.iterate(s.springs.blocks, s.bodies.discs, soft, s.springs.rough)
		s.supports.iterate(s.bodies.discs)
	}
}

// softness returns that of a spring over a part of a substep (Catto, "Solver2D", 2024).
func (s *Solver) softness(part float64) softness {
	angle := float64(s.frequency * s.World.Span())
	keep := 1 - 1/(1+float64(part*angle*(2*dampingRatio+angle)))
	return softness{keep: keep, gain: keep, biasRate: s.frequency / (2*dampingRatio + angle)}
}

func (s *Solver) brake(halves ...forces.Half) {
	if s.bodies.brake(halves) {
		s.supports.iterate(s.bodies.discs)
	}
}

// launch starts the flights of a substep, and returns the pairs that may have an impact in it.
func (s *Solver) launch(halves ...forces.Half) []world.Link {
	s.brake(halves...)
	s.supports.react(1)
	s.bodies.launch()
	s.suspects = s.springs.appendSuspects(s.suspects[:0], s.bodies.discs)
	if s.World.Torus.Wraps() {
		s.suspects = s.springs.appendFarSuspects(s.suspects, &s.bodies)
	}
	s.suspects = s.supports.appendSuspects(s.suspects, s.bodies.discs)
	s.suspects = s.watch.appendSuspects(s.suspects)
	return s.suspects
}

func perSpan(w *world.World) float64 { return 1 / formula.Larger(w.Span(), world.Briefest) }

// loadOf returns the load of the impulses at the last edge, which stands for half a substep.
func loadOf(normal, tangent, perSpan float64) contact.Load {
	perHalf := 2 * perSpan
	return contact.Load{Normal: normal * perHalf, Tangent: math.Abs(tangent) * perHalf}
}
