package scene

import (
	"cmp"
	"slices"

	"github.com/carom/carom/collision"
)

// Event is something that happened to a pair during a step.
type Event struct {
	Type EventType
	Time float64 // from the start of the first step
	Pair

	// For an impact only.
	Normal, Point collision.Vec
	Impulse       float64 // of all the pair's blows at this instant
}

// EventType is a sort of event, or a set of them.
type EventType uint8

// The sorts.
const (
	Impact EventType = 1 << iota // a new contact, however slow; one that merely continues is silent
	Enter                        // something came inside a sensor, its rim included
	Exit                         // something left a sensor
	Sunk                         // a sink took a body out of play
)

// String returns "impact", "enter", "exit" or "sink" for a single sort.
func (t EventType) String() string {
	switch t {
	case Impact:
		return "impact"
	case Enter:
		return "enter"
	case Exit:
		return "exit"
	case Sunk:
		return "sink"
	default:
		return ""
	}
}

// log collects the events of the current step.
type log struct {
	entries []logEntry
	impacts int
	room    int // how many more events may be listed

	blows  []logEntry // of the current instant
	merged int        // their number when they were last merged
	round  int32      // within the current instant
}

type logEntry struct {
	link
	time          float64
	normal, point vec
	impulse       float64
	round         int32
	kind          EventType
}

func (l *log) begin() { l.entries, l.impacts, l.round = l.entries[:0], 0, -1 }

func (s *stepper) report(e logEntry) {
	if s.Events&e.kind == 0 {
		return
	}
	if s.log.room--; s.log.room < 0 {
		s.meter.Stop(ErrResults)
		return
	}
	s.meter.Spend(eventCost)
	s.log.entries = append(s.log.entries, e)
}

func (s *stepper) reportImpact(c *contact, impulse float64) {
	if c.silent {
		return
	}
	a, _ := c.ends()
	point := s.movers[a].at(s.now).Add(c.normal.Scale(s.movers[a].Radius))
	s.log.blows = append(s.log.blows, logEntry{link: c.link, time: s.now, normal: c.normal, point: point, impulse: impulse, round: s.log.round, kind: Impact})
	if len(s.log.blows) > 2*s.log.merged+64 {
		s.log.merge()
	}
}

// merge adds each pair's later blows to its first.
func (l *log) merge() {
	slices.SortStableFunc(l.blows, func(e, f logEntry) int { return cmp.Compare(e.link, f.link) })
	kept := l.blows[:0]
	for _, e := range l.blows {
		if last := len(kept) - 1; last >= 0 && kept[last].link == e.link {
			kept[last].impulse += e.impulse
		} else {
			kept = append(kept, e)
		}
	}
	l.blows, l.merged = kept, len(kept)
}

// endInstant turns the blows of one instant into impacts, one for each pair.
func (s *stepper) endInstant() {
	if len(s.log.blows) > 1 {
		s.log.merge()
	}
	s.log.impacts += len(s.log.blows)
	for i := range s.log.blows {
		s.report(s.log.blows[i])
	}
	s.log.blows, s.log.merged, s.log.round = s.log.blows[:0], 0, 0
}

// appendEvents appends the events of a step that lasted from start to end.
func (s *stepper) appendEvents(events []Event, start, end float64) []Event {
	slices.SortStableFunc(s.log.entries, func(e, f logEntry) int {
		return cmp.Or(cmp.Compare(e.time, f.time), cmp.Compare(max(0, e.round), max(0, f.round)), cmp.Compare(e.link, f.link))
	})
	for _, e := range s.log.entries {
		events = append(events, Event{
			Type: e.kind, Time: min(start+e.time, end), Pair: s.pair(e.link), Normal: e.normal, Point: e.point, Impulse: e.impulse,
		})
	}
	return events
}
