package scene

import "slices"

// takeSunk takes the bodies that start the step in a sink, and returns the other contacts.
func (s *stepper) takeSunk(contacts []contact) []contact {
	for _, c := range contacts {
		if s.withSink(c.link) && c.sort != lands {
			s.take(c.link)
		}
	}
	return slices.DeleteFunc(contacts, s.isOver)
}

// sinkBodies takes the bodies that reach a sink in this round, before anything can hit them.
func (s *stepper) sinkBodies() {
	if !slices.ContainsFunc(s.round, s.isOver) {
		return
	}
	for _, c := range s.round {
		if s.withSink(c.link) {
			s.take(c.link)
		}
	}
	s.round = slices.DeleteFunc(s.round, s.isOver)
}

// take stops the body of a link in its sink, unless another sink has it already.
func (s *stepper) take(l link) {
	i, _ := l.ends()
	m := &s.movers[i]
	if m.role == absent {
		return
	}
	m.center, m.since = m.at(s.now), s.now
	s.follow(i)
	m.Velocity, m.Spin, m.InverseMass, m.role = vec{}, 0, 0, absent
	m.version++
	s.report(logEntry{link: l, time: s.now, round: s.log.round, kind: Sunk})
}

// isOver reports whether a contact is with a sink, or with a body that one has taken.
func (s *stepper) isOver(c contact) bool {
	a, b := c.ends()
	return s.movers[a].role == absent || s.isBody(b) && (s.movers[b].role == absent || s.movers[b].role == sink)
}
