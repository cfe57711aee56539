package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/world"
)

// maxMagnitude is the range of numbers within which no product overflows.
const maxMagnitude = 1e50

// recorder builds the outcome of a run from its whole steps.
type recorder struct {
	Outcome
	opts      *StepOptions
	scene     Scene        // as the last whole step left it
	framed    []int        // the bodies in a frame; nil for all
	angles    bool         // frames hold angles
	hasMotion bool         // the outcome holds the figures, even if all have stopped
	loads     loadSums     // nil unless they are asked for
	touching  []world.Link // the pairs in contact after the last whole step
	spare     []world.Link // memory for those of the next
	resting   []world.Link // the pairs that bore a load at the end of that step
	cells     []Cell       // by event of the step that is being recorded; empty without tiles
}

func (r *recorder) begin() {
	r.Bodies = slices.Clone(r.scene.Bodies)
	r.scene.Bodies = r.Bodies
	r.scene.wrapBodies()
	if len(r.scene.Joints) > 0 {
		r.Tensions = make([]float64, len(r.scene.Joints))
	}
	if r.opts.WithLoads {
		r.loads = loadSums{}
	}
	if r.opts.FrameBodies != nil {
		r.framed = append([]int{}, *r.opts.FrameBodies...)
	}
	for i := 0; i < r.frameSize() && r.opts.FrameEvery > 0; i++ {
		r.angles = r.angles || r.inFrame(i).hasAngle()
	}
}

// record adds a whole step to the outcome, or fails and leaves it as it was.
func (r *recorder) record(s *stepper, mostPairs int) error {
	w := &s.world
	if s.watching {
		r.spare = s.watch.Listed(r.spare[:0])
		if len(r.spare) > mostPairs {
			return ErrResults
		}
	}
	for i := range int32(w.Len()) {
		b := w.Body(i)
		movesInRange := inRange(b.Origin()) && inRange(b.Velocity()) && math.Abs(b.Spin()) <= maxMagnitude
		if !movesInRange || w.HasTraits() && !r.turnsInRange(w, i) {
			return &RangeError{Body: int(i)}
		}
	}
	if err := r.findCells(s); err != nil {
		return err
	}
	if w.Shapes.Moves || r.Steps == 0 && r.hasMotion {
		walls, polygons, err := r.scene.figuresAfter(r.opts.Duration)
		if err != nil {
			return err
		}
		r.Walls, r.Polygons = walls, polygons
		r.scene.Walls, r.scene.Polygons = walls, polygons
	}
	for i := range int32(w.Len()) {
		from, to := w.Body(i), &r.Bodies[i]
		to.Center = from.Origin()
		to.Velocity = from.Velocity()
		to.Spin = from.Spin()
		to.Inactive = from.Role() == world.Absent
		if w.OnCloth {
			to.Roll = w.Ball(i).Roll
		}
		if w.HasTraits() && to.hasAngle() {
			to.Angle = w.Angle(i)
			to.HasAngle = true
		}
	}
	for i := range w.Joints.All {
		r.Tensions[i] = w.Joints.All[i].Impulse / r.opts.Duration
	}
	r.loads.add(s)
	start := r.Time
	r.Steps++
	r.Time = float64(float64(r.Steps) * r.opts.Duration)
	r.Impacts += s.log.Impacts()
	triggered := r.addEvents(s, start)
	if r.opts.FrameEvery > 0 && r.Steps%r.opts.FrameEvery == 0 {
		r.Frames = append(r.Frames, r.frame())
	}
	if s.watching {
		r.touching, r.spare = r.spare, r.touching
	}
	r.resting = r.resting[:0]
	if r.opts.WithContacts {
		for l := range s.table.Loaded {
			if s.log.Concerns(l) {
				r.resting = append(r.resting, w.Pairs.Named(l))
			}
		}
	}
	if triggered {
		r.Stopped = Triggered
	} else if r.opts.UntilRest && s.rest.Reached() {
		r.Stopped = Rest
	}
	return nil
}

func (r *recorder) turnsInRange(w *world.World, i int32) bool {
	return inRange(w.Ball(i).Roll) && (!r.Bodies[i].hasAngle() || math.Abs(w.Angle(i)) <= maxMagnitude)
}

// inRange is false for NaN too.
func inRange(v vec) bool { return math.Abs(v.X) <= maxMagnitude && math.Abs(v.Y) <= maxMagnitude }

// addEvents adds the events of a step that began at start, and reports whether one of them ends the run.
func (r *recorder) addEvents(s *stepper, start float64) (triggered bool) {
	entries := s.log.Sorted()
	w := &s.world
	r.Events = slices.Grow(r.Events, len(entries))
	for _, e := range entries {
		if EventType(e.Kind) == Impact {
			e.Point = w.Torus.Wrap(e.Point)
		}
		r.Events = append(r.Events, Event{
			Type: EventType(e.Kind), Time: min(start+e.Time, r.Time), Pair: pairOf(e.Link, w.Len(), &w.Shapes),
			Normal: e.Normal, Point: e.Point, Impulse: e.Impulse,
		})
		triggered = triggered || (w.Category(e.First())|w.Category(e.Second()))&r.opts.StopMask != 0
	}
	added := r.Events[len(r.Events)-len(entries):]
	for i, cell := range r.cells {
		added[i].Cell = cell
	}
	return triggered
}

// frameSize returns how many bodies a frame holds.
func (r *recorder) frameSize() int {
	if r.framed == nil {
		return len(r.Bodies)
	}
	return len(r.framed)
}

func (r *recorder) inFrame(i int) *Body {
	if r.framed == nil {
		return &r.Bodies[i]
	}
	return &r.Bodies[r.framed[i]]
}

// frameNumbers returns what a frame counts for toward Limits.FrameNumbers: x, y and perhaps an angle for
// each body. An empty frame counts as one body, since it takes memory too.
func (r *recorder) frameNumbers() int {
	if r.angles {
		return 3 * r.frameSize()
	}
	return 2 * max(1, r.frameSize())
}

func (r *recorder) frame() Frame {
	frame := Frame{Time: r.Time, Positions: make([]float64, 2*r.frameSize())}
	if r.angles {
		frame.Angles = make([]float64, r.frameSize())
	}
	for i := range r.frameSize() {
		b := r.inFrame(i)
		frame.Positions[2*i], frame.Positions[2*i+1] = b.Center.X, b.Center.Y
		if b.HasAngle {
			frame.Angles[i] = b.Angle
		}
	}
	return frame
}
