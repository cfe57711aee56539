package contact

import (
	"math"

	"github.com/carom/carom/collision/internal/eventlog"
	"github.com/carom/carom/collision/internal/world"
)

// An impulse is an event if it is a bounce, or begins a contact. A contact that merely lasts is silent.

// Impact is what an exact impact was like.
type Impact struct {
	Impulse, Closing float64
	Parts            bool // the pair bounces, or is kicked apart
	FromAfar         bool // the pair had been well apart, or has fallen together
	Slides           bool // the body only slides on from one part of a surface to the next
}

// Strike notes an exact impact now, and reports it if it is an event.
func (t *Table) Strike(c *world.Contact, impact Impact) {
	crowded := t.isCrowded(c)
	if impact.Parts && !crowded {
		t.events.Impact(c, impact.Impulse)
		if t.w.HasCaptured(c.Link) { // a gas would fill the table with rows that nothing reads
			t.At(t.Row(c.Link)).rise(Bouncing)
		}
		return
	}
	p := t.At(t.Row(c.Link))
	if t.isEvent(p, impact, crowded) {
		t.events.Impact(c, impact.Impulse)
		p.lastSince(t.w.Now())
	} else if !p.Lasts() {
		p.lastSince(beforeStep)
	}
}

// isEvent judges an impact after which a pair stays in contact.
func (t *Table) isEvent(p *Pair, impact Impact, crowded bool) bool {
	body := t.w.Pairs.Movable(p.Link)
	k := t.clusters.Of(body)
	switch {
	case p.since == t.w.Now(): // it is one more round of the same event
		return true
	case p.Lasts() && p.since != beforeStep:
		return impact.FromAfar && !crowded
	case impact.Slides:
		return false
	case !p.Lasts():
		return true
	case crowded: // a crowd that closes in presses its pairs at up to twice its mean speed
		return impact.Parts && impact.Closing > 2*k.Convergence
	default:
		return impact.FromAfar || !t.w.HasCaptured(p.Link) && !k.Pushed
	}
}

// landing is the event of a pair that the solver has brought into contact, without an exact impact.
// It is reported at the end of the step, with all of the pair's impulse.
type landing struct {
	eventlog.Entry
	row Row
}

// Press adds an impulse of the solver to a pair that started apart. It lands if it now touches.
func (t *Table) Press(row Row, impulse float64) {
	p := &t.pairs[row]
	p.impulse += impulse
	var c world.Contact
	if !p.Lasts() && t.w.Pairs.Measure(&c, p.Link) && t.touches(&c) {
		t.land(row, &c)
	}
}

// SlideOn notes that a body has slid from one part of a surface onto the next, which is no event.
func (t *Table) SlideOn(row Row) { t.pairs[row].lastSince(beforeStep) }

func (t *Table) land(row Row, c *world.Contact) {
	body := t.w.Body(c.First())
	now := t.w.Now()
	point := body.At(now).Add(c.Normal.Scale(body.Radius()))
	t.landings = append(t.landings, landing{eventlog.Entry{Link: c.Link, Time: now, Normal: c.Normal, Point: point}, row})
	t.pairs[row].lastSince(now)
}

// End reports the landings, once the solver has handed in every pair that it holds.
func (t *Table) End() {
	t.landInCrowds()
	for i := range t.landings {
		l := &t.landings[i]
		l.Impulse = t.pairs[l.row].impulse
		t.events.EarlierImpact(&l.Entry)
	}
}

// landInCrowds lands the pairs that end the step in a crowd, since the next will count them as in contact.
func (t *Table) landInCrowds() {
	t.apart = t.apart[:0]
	for row := range t.pairs {
		switch p := &t.pairs[row]; {
		case !p.solved:
			p.Gap = math.Inf(1) // it is not known, and counts for no crowd
		case p.State == Apart:
			t.apart = append(t.apart, Row(row))
		}
	}
	if len(t.apart) == 0 {
		return
	}
	t.crowd.count(t.w, t.pairs)
	for _, row := range t.apart {
		var c world.Contact
		if t.crowd.pressed && t.w.Pairs.Measure(&c, t.pairs[row].Link) && t.joinsCrowd(&c) {
			t.land(row, &c)
		}
	}
}
