package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/jam"
	"github.com/carom/carom/collision/internal/world"
)

// collapse finds the bodies whose impacts may never end: those in an inelastic collapse, and those
// that fit exactly between things that cannot yield. It only reads the world.
type collapse struct {
	w        *world.World
	heaviest float64 // the largest mass that can be moved
	bodies   []run
}

// run is a body's impacts in quick succession.
type run struct {
	last     float64 // the time of the latest
	count    int32
	crowding int32 // the instants with an impact that lost energy, across a narrow gap
}

// deadImpacts is the longest run of a body whose impacts do not bounce.
const deadImpacts = 2

func (k *collapse) begin() { k.bodies = world.Cleared(k.bodies, k.w.Len()) }

// crowdedInstants is when a body's impacts have cost more than its contacts in a pack would.
const crowdedInstants = 6

// count counts an impact for one of its bodies, and reports whether that has become crowded.
func (k *collapse) count(c *jam.Constraint, i int32) (crowded bool) {
	r, radius, now := &k.bodies[i], k.w.Body(i).Radius(), k.w.Now()
	// A flight may be far and yet too short to move the clock.
	way := (now - r.last) * c.Closing
	if way > world.NearShare*radius || c.FromAfar && now == r.last {
		r.count = 0
	}
	if now > r.last && way < world.MarginShare*radius && (c.Restitution < 1 || k.w.Material(c.Link).Friction > 0) {
		r.crowding++
	}
	r.count, r.last = r.count+1, now
	if crowded = r.crowding == crowdedInstants; crowded {
		r.crowding = 0
	}
	return crowded
}

// forget ends the runs of a pair that has been settled.
func (k *collapse) forget(l world.Link) {
	first, second := k.w.Movables(l)
	k.bodies[first].count, k.bodies[second].count = 0, 0
}

// endless reports whether a pair's run is longer than any chatter with an end. An elastic one between
// masses M and m takes about π·√(M/m) impacts; one that loses speed dies away sooner.
func (k *collapse) endless(c *jam.Constraint) bool {
	first, second := k.w.Movables(c.Link)
	count := float64(max(k.bodies[first].count, k.bodies[second].count))
	if count <= deadImpacts || c.Restitution == 0 {
		return count > deadImpacts
	}
	ratio := max(k.w.Body(first).InverseMass(), k.w.Body(second).InverseMass()) * k.heaviest
	return count > min(16+24/(1-c.Restitution), 1000+float64(8*math.Sqrt(ratio)))
}
