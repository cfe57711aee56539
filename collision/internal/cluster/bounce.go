package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/world"
)

const (
	// leastSlope is the cosine below which an acceleration counts as not pressing on a contact.
	leastSlope = 1e-6

	// A cluster's budget of close impacts in a step, counted by what they lose: so many, and so many more
	// for each body. It is small where springs are at hand to take the rest.
	baseBudget, budgetInFlight, budgetOnSprings = 16, 3, 0.125
	// crowdJostle is the loss for each body that makes a crowd. A break in billiards has less than half of it.
	crowdJostle = 0.25
)

// Press returns the acceleration that presses a pair together: none for two in free fall.
func (s *Set) Press(c *world.Contact) float64 {
	a, b := c.Ends()
	first, second := s.field.On(a), s.field.On(b)
	forward, backward := first.Acceleration.Dot(c.Normal), -second.Acceleration.Dot(c.Normal)
	press := forward + backward
	if s.w.IsBody(b) && s.Of(b).Grounded {
		press = max(press, forward)
	}
	if s.Of(a).Grounded {
		press = max(press, backward)
	}
	if press <= leastSlope*max(first.Pull, second.Pull) {
		return 0
	}
	return press
}

// Threshold returns the closing speed up to which a contact does not bounce.
func (s *Set) Threshold(c *world.Contact) float64 {
	var threshold, press, drift float64
	if s.field.Strongest() > 0 {
		press = s.Press(c)
		if a, b := s.w.Pairs.Movables(c.Link); s.index[a] == s.index[b] { // a pile presses sideways too
			press, drift = max(press, s.Of(a).press), s.Of(a).rattle()
		}
	}
	if s.threshold != nil {
		threshold = *s.threshold
	} else if press > 0 && !s.Elastic(c.Link) {
		threshold = 2 * s.w.Duration * press
	}
	if s.w.Substepped() { // a bounce that is over within a substep cannot be followed
		return max(threshold, 2*s.w.Span()*max(press, drift))
	}
	return threshold
}

// rattle returns the most that a substep's errors can accelerate a cluster's lightest body.
func (k *Cluster) rattle() float64 {
	if k.press == 0 {
		return k.drift
	}
	return max(k.drift, k.press*min(MassRatio, k.heaviest/k.lightest))
}

// Elastic reports whether a pair loses no energy, to each other or to drag.
func (s *Set) Elastic(l world.Link) bool {
	material := s.w.Pairs.Material(l)
	return material.Restitution == 1 && material.Friction == 0 && (s.threshold == nil || *s.threshold == 0) &&
		!s.field.On(l.First()).Drags() && !s.field.On(l.Second()).Drags()
}

// Spend charges a close impact between two movable bodies to their clusters.
func (s *Set) Spend(l world.Link) {
	loss := s.lossOf(l)
	a, b := l.Ends()
	if s.spend(a, loss); s.index[a] != s.index[b] {
		s.spend(b, loss)
	}
}

// lossOf returns roughly the part of its speed that a pair loses in an impact.
func (s *Set) lossOf(l world.Link) float64 {
	material := s.w.Pairs.Material(l)
	return max(1-material.Restitution, min(1, material.Friction))
}

// spendOnCrowds leaves no budget to a cluster that closes in all over, as it would soon have none.
func (s *Set) spendOnCrowds() {
	s.spent = 0
	for i := range s.all {
		if k := &s.all[i]; k.Convergence > 0 && k.jostle >= crowdJostle*float64(k.Bodies) {
			k.loss, s.spent = math.Inf(1), s.spent+1
		}
	}
}

func (s *Set) spend(body int32, loss float64) {
	if s.index[body] == 0 {
		s.open(body)
		s.members = append(s.members, body)
	}
	k := s.Of(body)
	before := s.isSpent(k)
	if k.loss += loss; s.isSpent(k) && !before {
		s.spent++
	}
}

func (s *Set) isSpent(k *Cluster) bool {
	each := float64(budgetInFlight)
	if s.w.Substepped() {
		each = budgetOnSprings
	}
	return k.loss > baseBudget+float64(each*float64(k.Bodies))
}

// Spent reports whether a pair of movable bodies that loses energy is left to the springs, because
// both of their clusters have used up their budgets.
func (s *Set) Spent(l world.Link) bool {
	return s.spent > 0 && s.isSpent(s.Of(l.First())) && s.isSpent(s.Of(l.Second())) && s.lossOf(l) > 0
}

// SpentCount returns how many clusters have used up their budgets.
func (s *Set) SpentCount() int { return s.spent }
