package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
)

// pass says what a sweep seeks.
type pass uint8

const (
	press pass = iota // every row's target
	relax             // no approach, without the speed that undoes an overlap
	fit               // only friction for the springs, whose loads are taken as known
)

// sweep satisfies each row in turn.
func sweep(rows []row, seek pass) {
	for i := range rows {
		r := &rows[i]
		a, b := r.a, r.b
		relative := a.Velocity.Sub(b.Velocity)
		push := r.push + (relative.Dot(r.normal) - r.target)
		if seek == press {
			push += r.recoil
			push -= float64(push * r.leak)
		} else if seek == fit && r.isSpring() {
			push = r.push
		}
		if push = positive(push); push > r.strongest {
			push = r.strongest
		}
		impulse := r.normal.Scale(push - r.push)
		r.push = push
		if r.friction > 0 {
			tangent, limit := formula.Perp(r.normal), float64(r.friction*push)
			slip := relative.Dot(tangent) + (float64(a.Spin*a.Radius) + float64(b.Spin*b.Radius))
			grip := clamp(r.grip+float64(slip*r.stiffness), limit)
			change := grip - r.grip
			impulse, r.grip = impulse.Add(tangent.Scale(change)), grip
			a.Spin -= float64(change * r.twistA)
			b.Spin -= float64(change * r.twistB)
		}
		a.Velocity, b.Velocity = a.Velocity.Sub(impulse.Scale(r.shareA)), b.Velocity.Add(impulse.Scale(r.shareB))
	}
}

// positive is max(0, x) without a branch, which no CPU could guess.
func positive(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }

// clamp brings x within ±limit, without a branch.
func clamp(x, limit float64) float64 { return float64((math.Abs(x+limit) - math.Abs(x-limit)) * 0.5) }

// reapply gives each row a multiple of its last load again, as the start for a sweep.
func reapply(rows []row, multiple float64) {
	for i := range rows {
		r := &rows[i]
		a, b := r.a, r.b
		r.push = float64(r.push * multiple)
		r.borne += r.push
		impulse := r.normal.Scale(r.push)
		if r.friction > 0 {
			r.grip = float64(r.grip * multiple)
			impulse = impulse.Add(formula.Perp(r.normal).Scale(r.grip))
			a.Spin -= float64(r.grip * r.twistA)
			b.Spin -= float64(r.grip * r.twistB)
		}
		a.Velocity, b.Velocity = a.Velocity.Sub(impulse.Scale(r.shareA)), b.Velocity.Add(impulse.Scale(r.shareB))
	}
}
