package scene

import (
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
)

// watch reports what enters and leaves sensors. It looks at each stretch once that has ended, and
// asks only whether its two ends are inside. One stretch ends on the very numbers that the next
// begins with, so a crossing is reported exactly once.
type watch struct {
	sensors []int32 // sinks included; none if no such events are wanted
	tree    broadphase.Tree
	boxes   []broadphase.Box // of each sensor's path through the step
	seen    []sighting       // by body
}

type sighting struct {
	center vec
	time   float64
}

func newWatch(movers []mover, wanted EventType) (w watch) {
	for i := range movers {
		if role := movers[i].role; wanted&(Enter|Exit) != 0 && (role == sensor || role == sink) {
			w.sensors = append(w.sensors, int32(i))
		}
	}
	if len(w.sensors) > 0 {
		w.boxes, w.seen = make([]broadphase.Box, len(w.sensors)), make([]sighting, len(movers))
	}
	return w
}

func (s *stepper) beginWatch() {
	w := &s.watch
	for i := range w.seen {
		w.seen[i] = sighting{center: s.movers[i].center}
	}
	for k, i := range w.sensors {
		m := &s.movers[i]
		w.boxes[k] = broadphase.Along(m.center, m.at(s.Duration), s.pathGirth(m.center, m.at(s.Duration), m.Radius))
	}
	s.meter.Spend(surveyCost * len(w.sensors))
	w.tree.Build(w.boxes)
}

func (s *stepper) pathGirth(from, to vec, radius float64) float64 {
	return radius + float64(4*formula.Rounding*(radius+formula.Extent(from)+formula.Extent(to)))
}

// followSolids is follow for every solid.
func (s *stepper) followSolids() {
	for i := range int32(len(s.watch.seen)) {
		if role := s.movers[i].role; role == movable || role == immovable {
			s.follow(i)
		}
	}
}

// follow reports the crossings of a body since it was last seen.
func (s *stepper) follow(i int32) {
	if len(s.watch.sensors) == 0 {
		return
	}
	m := &s.movers[i]
	from, to := s.watch.seen[i], sighting{center: m.at(s.now), time: s.now}
	if s.watch.seen[i] = to; from == to {
		return
	}
	var origin formula.Segment
	s.meter.Spend(testCost)
	s.watch.tree.Sweep(from.center, to.center.Sub(from.center), s.pathGirth(from.center, to.center, m.Radius), s.meter, func(k int32) float64 {
		j := s.watch.sensors[k]
		n := &s.movers[j]
		isSensor := m.role == sensor || m.role == sink
		if (isSensor && i >= j) || m.role == movable && n.role == sink || !s.Bodies[i].admits(s.Bodies[j].Filter) {
			return 1
		}
		// Seen from the sensor, the body moves in a straight line too.
		start := sighting{center: from.center.Sub(n.at(from.time)), time: from.time}
		end := sighting{center: to.center.Sub(n.at(to.time)), time: to.time}
		s.reportCrossings(linkOf(i, j), start, end, &origin, m.Radius+n.Radius)
		return 1
	})
}

// followSensors reports the sensors' crossings of one another and of walls, at the end of the step.
func (s *stepper) followSensors() {
	for _, i := range s.watch.sensors {
		s.follow(i)
		m := &s.movers[i]
		from, to := sighting{center: m.center}, sighting{center: m.at(s.now), time: s.now}
		if from.center == to.center {
			continue
		}
		s.walls.Sweep(from.center, to.center.Sub(from.center), s.pathGirth(from.center, to.center, m.Radius), s.meter, func(k int32) float64 {
			if wall := &s.barriers[k]; s.Bodies[i].admits(wall.Filter) {
				s.reportCrossings(linkOf(i, int32(len(s.movers))+k), from, to, &wall.core, m.Radius+wall.radius)
			}
			return 1
		})
	}
}

// reportCrossings reports where a point on a straight path comes within reach of a core, and leaves it.
func (s *stepper) reportCrossings(l link, from, to sighting, core *formula.Segment, reach float64) {
	s.meter.Spend(sweepCost)
	inside := func(point vec) bool {
		_, distance, _ := core.Locate(point, vec{})
		return distance <= reach
	}
	startsInside, endsInside := inside(from.center), inside(to.center)
	if startsInside && endsInside {
		return
	}
	// Leaving is entering with time run backward. A path that only touches, does so at its end.
	entry := func(from, to vec) (fraction float64, ok bool) {
		if fraction, _, ok = core.Entry(from, to.Sub(from), reach, 0); ok && fraction <= 1 {
			return fraction, true
		}
		return 1, false
	}
	enter, enters := entry(from.center, to.center)
	exit, exits := entry(to.center, from.center)
	if !startsInside && !endsInside && (!enters || !exits) {
		return
	}
	duration, time := to.time-from.time, from.time
	if !startsInside {
		time = min(to.time, from.time+float64(enter*duration))
		s.report(logEntry{link: l, time: time, kind: Enter})
	}
	if !endsInside {
		s.report(logEntry{link: l, time: max(time, to.time-float64(exit*duration)), kind: Exit})
	}
}
