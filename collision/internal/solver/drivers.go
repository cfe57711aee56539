package solver

import (
	"slices"

	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/room"
	"github.com/carom/carom/collision/internal/world"
)

// drivers keeps what moves from pushing against backing without limit. It looks through the rigid joints, and
// through the springs that are pressed so deep that they would throw their bodies faster than any driver.
type drivers struct {
	Parts
	driven []int32 // bodies
	rows   []world.Contact
	finder island.Finder
}

// nearJoints is how many joints the watch follows from each driven body, after the first edge has followed all.
const nearJoints = 32

// A spring is so deep once it has taken up the way that a driver goes in so many substeps.
const pressedSpans = 4

// makeRoom lets the drivers give way that leave their bodies no room in the next substep, and reports whether any did.
func (d *drivers) makeRoom(supports *supports, joints *joints) (gaveWay bool) {
	w := d.World
	var speed, towing float64
	d.driven, speed = supports.appendDriven(d.driven[:0])
	d.driven, towing = joints.appendTowed(d.driven)
	if len(d.driven) == 0 {
		return false
	}
	slices.Sort(d.driven)
	scope := room.Scope{Bodies: w.Len(), Joints: nearJoints * len(d.driven), Gap: world.MarginShare}
	scope.Pressed = pressedSpans * max(speed, towing) * w.Span()
	if w.Now() == 0 {
		scope.Joints = len(w.Joints.Live)
	}
	contacts, taut := d.Room.Gather(d.driven, scope)
	d.rows = append(append(d.rows[:0], contacts...), taut...)
	for rows := range d.finder.Group(w, d.rows) {
		d.Room.Begin()
		for i := range rows {
			d.Room.Add(&rows[i], positive(rows[i].Gap)*perSpan(w))
		}
		torn := slices.ContainsFunc(rows, joints.isTorn) && slices.ContainsFunc(rows, isAnchored) && d.Room.PassAll()
		gaveWay = d.Room.MakeRoom() || torn || gaveWay
	}
	return gaveWay
}

func isAnchored(c world.Contact) bool { return c.Joint != 0 && !c.Mutual }
