package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/lasting"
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
	last  float64 // the time of the latest
	count int32
}

// deadImpacts is the longest run of a body whose impacts do not bounce.
const deadImpacts = 4

func (k *collapse) begin() { k.bodies = world.Cleared(k.bodies, k.w.Len()) }

// count counts an impact for both of its bodies.
func (k *collapse) count(c *lasting.Constraint) {
	first, second := k.w.Movables(c.Link)
	if k.extend(c, first); second != first {
		k.extend(c, second)
	}
}

func (k *collapse) extend(c *lasting.Constraint, i int32) {
	r, radius, now := &k.bodies[i], k.w.Body(i).Radius(), k.w.Now()
	near := world.NearShare * radius
	if c.Restitution < 1 {
		near = k.w.NearGap(radius)
	}
	// A flight may be far and yet too short to move the clock.
	if (now-r.last)*c.Closing > near || c.FromAfar && now == r.last {
		r.count = 0
	}
	r.count, r.last = r.count+1, now
}

// forget ends the runs of a pair that has been settled.
func (k *collapse) forget(l world.Link) {
	first, second := k.w.Movables(l)
	k.bodies[first].count, k.bodies[second].count = 0, 0
}

// endless reports whether a pair's run is longer than any chatter with an end. An elastic one between
// masses M and m takes about π·√(M/m) impacts; one that loses speed dies away sooner.
func (k *collapse) endless(c *lasting.Constraint) bool {
	first, second := k.w.Movables(c.Link)
	count := float64(max(k.bodies[first].count, k.bodies[second].count))
	if count <= deadImpacts || c.Restitution == 0 {
		return count > deadImpacts
	}
	ratio := max(k.w.Body(first).InverseMass(), k.w.Body(second).InverseMass()) * k.heaviest
	return count > min(16+24/(1-c.Restitution), 1000+float64(8*math.Sqrt(ratio)))
}
