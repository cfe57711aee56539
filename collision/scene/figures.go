package scene

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
)

// buildingWork returns the work of making and indexing the figures.
func (s *Scene) buildingWork() int {
	parts := len(s.Walls) + len(s.Tiles)
	for i := range s.Polygons {
		parts += len(s.Polygons[i].Points)
	}
	rows := 0
	translating := 0
	for i := range s.Tiles {
		rows += len(s.Tiles[i].Rows)
		translating += s.Tiles[i].translatingWork()
	}
	return work.Rebuild*parts + work.Scan*rows + translating
}

// addFigures fills a set with the obstacles and the bounds, for a step of a duration.
func (s *Scene) addFigures(set *shape.Set, duration float64) {
	const sides, corners = 4, 4
	edges := 0
	arcs := corners
	for i := range s.Polygons {
		edges += len(s.Polygons[i].Points)
	}
	for i := range s.Walls {
		if s.Walls[i].Bulge != 0 {
			arcs++
		}
	}
	simple := len(s.Walls) + sides + corners + len(s.Tiles)
	set.Reset(duration, simple+len(s.Polygons), simple+edges, arcs, len(s.Tiles))
	set.Torus = s.torus()
	for i := range s.Walls {
		w := &s.Walls[i]
		traits := w.traits(w.Radius, w.Restitution, w.Friction, w.Filter)
		traits.Trigger = shape.Trigger(w.Kind)
		w.setMotion(&traits, w.motion, duration)
		ends := copyInCell(&set.Torus, []vec{w.From, w.To}, &traits)
		set.AddWall(ends[0], ends[1], w.Bulge, w.OneWay, &traits)
	}
	if b := s.Bounds; b != nil {
		set.AddBounds(b.Min, b.Max, b.CornerRadius, shape.Material{Restitution: b.Restitution, Friction: b.Friction})
	}
	for i := range s.Polygons {
		p := &s.Polygons[i]
		traits := p.traits(p.Radius, p.Restitution, p.Friction, p.Filter)
		traits.Trigger = shape.Trigger(p.Kind)
		p.setMotion(&traits, p.motion, duration)
		ring := copyInCell(&set.Torus, p.ring(), &traits)
		set.AddPolygon(ring, &traits)
	}
	for i := range s.Tiles {
		t := &s.Tiles[i]
		traits := Surface{}.traits(0, t.Restitution, t.Friction, t.Filter)
		traits.Trigger = shape.Trigger(t.Kind)
		set.AddTiles(set.Torus.Wrap(t.Origin), t.Size, t.PlainRows(), &traits)
	}
}

func (s Surface) traits(radius, restitution, friction float64, filter Filter) shape.Traits {
	return shape.Traits{
		Radius: radius, Material: shape.Material{Restitution: restitution, Friction: friction}, Filter: shape.Filter(filter),
		Kick: s.KickSpeed, Belt: s.BeltSpeed,
	}
}

func (w *Wall) motion(duration float64) shape.Motion { return w.about([]vec{w.From, w.To}, duration) }

func (p *Polygon) motion(duration float64) shape.Motion { return p.about(p.ring(), duration) }

// about returns the motion for a step of a duration. Its default pivot is the mean of some points.
// A duration of 0, which queries use, gives no motion.
func (m *Motion) about(points []vec, duration float64) shape.Motion {
	if duration == 0 {
		return shape.Motion{}
	}
	motion := shape.Motion{Velocity: m.Velocity, Spin: m.Spin}
	if m.Pivot != nil {
		motion.Pivot = *m.Pivot
		return motion
	}
	for _, point := range points {
		motion.Pivot = motion.Pivot.Add(point.Scale(1 / float64(len(points))))
	}
	return motion
}

// Moves reports whether there is a velocity or a spin, even if MoveFor has run out.
func (m *Motion) Moves() bool { return m.Velocity != vec{} || m.Spin != 0 }

// isUnderWay reports whether there is a motion, and time left for it.
func (m *Motion) isUnderWay() bool { return m.Moves() && m.timeLeft() > 0 }

// setMotion gives a figure's traits its motion for a step of a duration, or notes that the time for that has run out.
func (m *Motion) setMotion(traits *shape.Traits, motion func(duration float64) shape.Motion, duration float64) {
	if !m.isUnderWay() {
		traits.Ended = m.Moves()
		return
	}
	traits.Motion = motion(duration)
	traits.MoveFor = m.timeLeft()
}

// timeLeft returns how long the motion lasts, from 0 to +Inf.
func (m *Motion) timeLeft() float64 {
	if m.MoveFor == nil {
		return math.Inf(1)
	}
	return max(0, *m.MoveFor)
}

// hasMotion reports whether any wall or polygon has a velocity or a spin.
func (s *Scene) hasMotion() bool {
	for i := range s.Walls {
		if s.Walls[i].Moves() {
			return true
		}
	}
	for i := range s.Polygons {
		if s.Polygons[i].Moves() {
			return true
		}
	}
	return false
}

// figuresAfter returns the walls and polygons after a step, and leaves the scene's own as they are.
func (s *Scene) figuresAfter(duration float64) (walls []Wall, polygons []Polygon, err error) {
	walls, polygons = slices.Clone(s.Walls), slices.Clone(s.Polygons)
	for i := range walls {
		w := &walls[i]
		if w.isUnderWay() {
			ends := []vec{w.From, w.To}
			if !w.carry(ends, w.motion(duration), duration) {
				return nil, nil, &RangeError{With: WithWall, Body: i}
			}
			w.From, w.To = ends[0], ends[1]
		}
		w.countDown(duration)
	}
	for i := range polygons {
		p := &polygons[i]
		if p.isUnderWay() {
			p.Points = slices.Clone(p.Points)
			if !p.carry(p.Points, p.motion(duration), duration) {
				return nil, nil, &RangeError{With: WithPolygon, Body: i}
			}
		}
		p.countDown(duration)
	}
	return walls, polygons, nil
}

// countDown takes a step from MoveFor. Without a velocity or a spin, there is nothing that it could time.
func (m *Motion) countDown(duration float64) {
	if m.MoveFor == nil {
		return
	}
	left := m.timeLeft()
	if m.Moves() {
		left = max(0, left-duration)
	}
	m.MoveFor = &left
}

// carry moves some points and the pivot, and reports whether they stay within the range of numbers.
func (m *Motion) carry(points []vec, motion shape.Motion, duration float64) (ok bool) {
	pose := motion.Pose(min(duration, m.timeLeft()))
	for i := range points {
		points[i] = pose.Carry(points[i])
	}
	if m.Pivot != nil {
		m.Pivot = new(pose.Carry(*m.Pivot))
	}
	return !slices.ContainsFunc(points, func(p vec) bool { return !inRange(p) }) && (m.Pivot == nil || inRange(*m.Pivot))
}
