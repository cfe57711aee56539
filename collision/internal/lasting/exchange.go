package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// fetch brings the members up to date.
func (s *Solver) fetch() {
	gone, now, varies := false, s.w.Now(), s.field.Varies() && !s.isFirst()
	members, accounts, bodies := s.members, s.accounts[:len(s.members)], s.w.Bodies()
	for i := 1; i < len(members); i++ {
		m, a := &members[i], &accounts[i]
		b := &bodies[a.body]
		m.center, m.Velocity, m.Spin, a.arrival, a.arrivalSpin = b.At(now), b.Velocity(), b.Spin(), b.Velocity(), b.Spin()
		if b.Role() == world.Absent {
			a.movable, gone = false, true
		} else if varies && a.movable {
			s.field.Over(&a.law, a.body, s.span)
		}
	}
	if gone {
		s.dropAbsent()
	}
}

// deliver applies deceleration, gives the bodies their new velocities, and accounts for the energy
// that the edge has added. It returns the highest speed of any member.
func (s *Solver) deliver() (fastest float64) {
	first, last := s.isFirst(), s.isLast()
	before, after := s.span/2, -s.span/2 // from the middle of each flight
	if first {
		before = 0
	} else if last {
		after = 0
	}
	members, accounts := s.members, s.accounts[:len(s.members)]
	for i := range members {
		m, a := &members[i], &accounts[i]
		if a.movable {
			if a.law.Brakes() {
				s.brake(m, a)
			}
			if last {
				a.law.Finish(&m.Disc, m.center)
			}
			lag := a.law.Lag(1)
			then, now := a.arrival.Add(lag.Scale(before)), m.Velocity.Add(lag.Scale(after))
			rims := float64((m.Spin - a.arrivalSpin) * m.Radius * ((m.Spin + a.arrivalSpin) * m.Radius))
			a.gain += float64((now.Sub(then).Dot(now.Add(then)) + float64(rims*0.5)) * 0.5)
			s.w.SetVelocity(a.body, m.Velocity, m.Spin)
		}
		if square := m.Velocity.Dot(m.Velocity); square > fastest {
			fastest = square
		}
	}
	return math.Sqrt(fastest + formula.Underflow)
}

func (s *Solver) brake(m *member, a *account) {
	if !s.isFirst() {
		a.law.Brake(&m.Disc, forces.Second, a.arrival)
	}
	if !s.isLast() {
		a.law.Brake(&m.Disc, forces.First, a.arrival)
	}
}

// energy returns the kinetic energy for each unit of mass, with a lag added to the velocity.
func (m *member) energy(lag vec) float64 {
	velocity, rim := m.Velocity.Add(lag), float64(m.Spin*m.Radius)
	return float64(velocity.Dot(velocity)/2) + float64(rim*rim/4)
}
