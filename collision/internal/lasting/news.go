package lasting

import (
	"github.com/carom/carom/collision/internal/eventlog"
)

// news reports each row that bears its first load as one impact, with its impulse over the step.
type news struct {
	log     *eventlog.Log
	waiting []candidate
	stories []story
}

// candidate is the row of a pair that is not in contact yet.
type candidate struct {
	place
	approached bool // when the row was made
}

type story struct {
	candidate
	eventlog.Entry
}

func (n *news) clear() { n.waiting, n.stories = n.waiting[:0], n.stories[:0] }

// expect watches a row that has just been made.
func (n *news) expect(r *roster, p place) {
	row, _ := p.in(r)
	n.waiting = append(n.waiting, candidate{p, row.approaches()})
}

// note adds the loads of an edge.
func (n *news) note(r *roster) {
	waiting := n.waiting[:0]
	for _, p := range n.waiting {
		if row, pair := p.in(r); row.push == 0 {
			waiting = append(waiting, p)
		} else if !pair.announced {
			if pair.announced = true; p.barrier && r.onSurface(row.a.slot, pair.Link, row.normal, pair.part) {
				continue
			}
			n.stories = append(n.stories, story{p, eventlog.Entry{
				Link: pair.Link, Time: r.w.Now(), Normal: row.normal, Point: row.a.center.Add(row.normal.Scale(row.a.Radius)),
			}})
		}
	}
	n.waiting = waiting
	for i := 0; i < len(n.stories) && n.log.Wants(eventlog.Impact); i++ {
		row, _ := n.stories[i].in(r)
		n.stories[i].Impulse += row.push / (row.a.InverseMass + row.b.InverseMass)
	}
}

// report ends the step. In a pile that stands still, nothing has happened but a landing.
func (n *news) report(r *roster, audit *auditor) {
	for i := range n.stories {
		if row, _ := n.stories[i].in(r); n.stories[i].approached || !audit.ledger(row.movable()).standsStill() {
			n.log.EarlierImpact(&n.stories[i].Entry)
		}
	}
}
