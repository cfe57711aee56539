package shape

import "github.com/carom/carom/collision/internal/formula"

// Motion is how a figure travels and turns. Time counts from the start of the step.
type Motion struct {
	Velocity vec
	Spin     float64
	Pivot    vec // at time 0
}

// Moves reports whether there is any motion.
func (m *Motion) Moves() bool { return m.Velocity != vec{} || m.Spin != 0 }

// At returns the velocity of the figure at a point and a time.
func (m *Motion) At(point vec, time float64) vec {
	if m.Spin == 0 {
		return m.Velocity
	}
	return m.Velocity.Add(formula.Perp(m.arm(point, time)).Scale(m.Spin))
}

// Equals reports whether two motions carry every point alike, but for rounding.
func (m *Motion) Equals(n *Motion) bool {
	const drift = 1e-9 // of the pivot, as a part of its coordinates
	apart := m.Pivot.Sub(n.Pivot)
	samePivot := m.Spin == 0 || formula.Extent(apart) <= drift*formula.Extent(m.Pivot)
	return m.Velocity == n.Velocity && m.Spin == n.Spin && samePivot
}

// MovesWith reports whether two things move as one. Two that stand still may have come together from anywhere.
func (m *Motion) MovesWith(n *Motion) bool { return m.Moves() && m.Equals(n) }

func (m *Motion) arm(point vec, time float64) vec {
	return point.Sub(m.Pivot.Add(m.Velocity.Scale(time)))
}

// Pose is where a motion has taken a figure at some time.
type Pose struct {
	pivot, shift vec
	turn         formula.Turn
	turns        bool
}

// Pose returns the pose at a time.
func (m *Motion) Pose(time float64) Pose {
	p := Pose{pivot: m.Pivot, shift: m.Velocity.Scale(time), turn: formula.Turn{Cos: 1}, turns: m.Spin != 0 && time != 0}
	if p.turns {
		p.turn = formula.TurnBy(m.Spin * time)
	}
	return p
}

// Carry returns where a point of the figure has gone.
func (p *Pose) Carry(point vec) vec {
	if p.turns {
		point = p.pivot.Add(p.turn.Apply(point.Sub(p.pivot)))
	}
	return point.Add(p.shift)
}

// Unturn is Trace for a direction.
func (p *Pose) Unturn(direction vec) vec { return p.turn.Undo(direction) }

// Trace is the inverse of Carry: it takes a point of the world into the figure's frame at time 0.
func (p *Pose) Trace(point vec) vec {
	point = point.Sub(p.shift)
	if p.turns {
		return p.pivot.Add(p.turn.Undo(point.Sub(p.pivot)))
	}
	return point
}
