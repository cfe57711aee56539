package scene

import (
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
)

// stepper is the state of one call of Step. Only the movers carry anything from step to step that
// can reach a result; the rest is cleared, or merely saves searching.
type stepper struct {
	*Scene
	StepOptions
	meter *work.Meter

	movers   []mover
	saved    []pose // after the last whole step
	barriers []barrier
	walls    *broadphase.Tree
	ground   formula.Disc // what a barrier is to an impulse
	forces   forces
	heaviest float64 // the largest mass that can be moved

	now       float64 // counts from the start of the step
	histories []history
	queue     queue
	resting   map[link]solver.Load // the contacts that bore the first half of the forces
	coasted   []vec                // the velocities before the second half
	squeezes  map[int32]squeeze
	crushed   map[link]bool // immovables that overlap a pinned body for the rest of the step

	atlas  atlas
	watch  watch
	log    log
	solver solver.Solver

	// Memory that is reused.
	links          []link
	contacts       []contact
	round          []contact
	moved          []int32 // the bodies that the round has given a new stretch
	jammed         []int32 // those of them that need settling
	strayed        []int32
	roots          []int32
	restingIslands [][]contact
}

func newStepper(s *Scene, opts StepOptions, meter *work.Meter, events int) *stepper {
	n := len(s.Bodies)
	st := &stepper{
		Scene: s, StepOptions: opts, meter: meter, barriers: s.barriers(), forces: newForces(&opts), log: log{room: events},
		movers: make([]mover, n), saved: make([]pose, n), histories: make([]history, n), roots: make([]int32, n),
		resting: map[link]solver.Load{}, squeezes: map[int32]squeeze{}, crushed: map[link]bool{},
	}
	for i := range s.Bodies {
		st.movers[i] = newMover(&s.Bodies[i])
		st.saved[i] = pose{center: s.Bodies[i].Center, velocity: s.Bodies[i].Velocity, spin: s.Bodies[i].Spin, inactive: s.Bodies[i].Inactive}
		if !s.Bodies[i].Immovable { // sunk or not, or it would differ from one call to the next
			st.heaviest = max(st.heaviest, s.Bodies[i].Mass)
		}
	}
	st.walls = st.wallTree(st.barriers, st.stepperWallGirth)
	st.atlas = newAtlas(s.Bodies, st.movers)
	st.watch = newWatch(st.movers, opts.Events)
	return st
}

// step takes one step of so many that are left. If it fails, the saved poses are those before it.
func (s *stepper) step(left int) error {
	s.begin(left)

	contacts := s.separate(s.takeSunk(s.touching()))
	s.followSolids()

	s.firstKick(contacts)
	s.runImpacts()
	s.arrive()
	s.secondKick()

	return s.save()
}

func (s *stepper) begin(left int) {
	s.meter.Spend(stepCost + bodyStepCost*len(s.movers))
	clear(s.histories)
	clear(s.resting)
	clear(s.squeezes)
	clear(s.crushed)
	s.log.begin()
	s.atlas.horizon = float64(min(left, stepsPerClaim)) * s.Duration
	s.beginWatch()
}

// arrive brings every body to the end of the step, which becomes time 0.
func (s *stepper) arrive() {
	s.now = s.Duration
	s.followSolids()
	s.followSensors()
	for i := range s.movers {
		if m := &s.movers[i]; m.role != absent {
			m.center, m.since = m.at(s.now), 0
		}
	}
	s.now, s.atlas.sifted = 0, false
}

// save keeps the step, if it was whole.
func (s *stepper) save() error {
	if err := s.meter.Err(); err != nil {
		return err
	}
	for i := range s.movers {
		m, p := &s.movers[i], &s.saved[i]
		if !m.inRange() {
			return &RangeError{Body: i}
		}
		p.center, p.velocity, p.spin, p.inactive = m.center, m.Velocity, m.Spin, m.role == absent
	}
	return nil
}

func (s *stepper) bodies() []Body {
	bodies := slices.Clone(s.Bodies)
	for i, p := range s.saved {
		b := &bodies[i]
		b.Center, b.Velocity, b.Spin, b.Inactive = p.center, p.velocity, p.spin, p.inactive
	}
	return bodies
}

func (s *stepper) frame(time float64) Frame {
	positions := make([]float64, 0, 2*len(s.saved))
	for i := range s.saved {
		positions = append(positions, s.saved[i].center.X, s.saved[i].center.Y)
	}
	return Frame{Time: time, Positions: positions}
}
