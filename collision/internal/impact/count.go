package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// Counts finds the bodies whose impacts may never end: those in an inelastic collapse, and those that
// fit exactly between things that cannot yield. It only reads the world.
type Counts struct {
	w        *world.World
	heaviest float64 // the largest mass that can be moved
	bodies   []count
	used     bool // some count is not zero
}

// count is a body's impacts in the present substep.
type count struct {
	last      float64 // the time of the latest
	run       int32   // in quick succession
	dead      int32   // the last of those, that did not bounce
	close     int32   // across gaps within the margin
	collapses int32
}

const (
	// deadImpacts is the longest run of a body whose impacts do not bounce.
	deadImpacts, deadImpactsOnSprings = 2, 12
	// closeImpacts is how many a body has in a substep before its springs take all that they can.
	closeImpacts = 16

	// After so many collapses in a substep, a body is left to its springs; and after so many, it is
	// wedged among things that cannot yield, and stops.
	springCollapses, wedgedCollapses = 6, 12
)

// Reset starts a run in which no movable body is heavier than a mass.
func (k *Counts) Reset(w *world.World, heaviest float64) { k.w, k.heaviest = w, heaviest }

// Begin starts a substep.
func (k *Counts) Begin() {
	if k.used || len(k.bodies) != k.w.Len() {
		k.bodies, k.used = world.Cleared(k.bodies, k.w.Len()), false
	}
}

// add counts an impact for one of its bodies. It reports whether that came across a narrow gap, and
// whether it is the body's first at this instant.
func (k *Counts) add(c *constraint, i int32) (near, first bool) {
	b, radius, now := &k.bodies[i], c.Size, k.w.Now()
	k.used = true
	// A flight may be far and yet too short to move the clock.
	way := (now - b.last) * c.change
	if now == b.last && c.State == formula.Separate {
		way = c.Gap
	}
	if way > world.NearShare*radius {
		if b.run, b.dead = 0, 0; k.w.HasCurves() { // such a step may be a whole shot, and hops end its chatter
			b.collapses = 0
		}
	}
	if near, first = way < world.MarginShare*radius, now > b.last; near {
		b.close++
	}
	if b.run, b.dead, b.last = b.run+1, b.dead+1, now; c.restitution > 0 {
		b.dead = 0
	}
	return near, first
}

// isEndless reports whether a pair's run is longer than any chatter with an end. An elastic one between
// masses M and m takes about π·√(M/m) impacts; one that loses speed dies away sooner.
func (k *Counts) isEndless(c *constraint) bool {
	first, second := k.w.Pairs.Movables(c.Link)
	if first == second && k.isWedged(first) {
		return true
	}
	run := float64(max(k.bodies[first].run, k.bodies[second].run))
	if dead := max(k.bodies[first].dead, k.bodies[second].dead); run <= deadImpacts || c.restitution == 0 {
		return dead > deadImpactsOnSprings || dead > deadImpacts && !k.w.Substepped()
	}
	ratio := max(k.w.Body(first).InverseMass(), k.w.Body(second).InverseMass()) * k.heaviest
	return run > min(16+24/(1-c.restitution), 1000+float64(8*math.Sqrt(ratio)))
}

func (k *Counts) endRun(i int32) { k.bodies[i].run, k.bodies[i].dead = 0, 0 }

// collapse counts an endless run of a body's own, and returns how many it has had.
func (k *Counts) collapse(i int32) int32 {
	k.used = true
	k.bodies[i].collapses++
	return k.bodies[i].collapses
}

// reach returns how many bodies a body's next collapse may take in, where springs answer for the rest.
// Most chatter is local, so that starts small and grows fast.
func (k *Counts) reach(i int32) int { return 4 << (4 * min(k.bodies[i].collapses, 4)) }

func (k *Counts) isWedged(i int32) bool { return k.bodies[i].collapses >= wedgedCollapses }

// isBusy reports whether a pair of movable bodies has an impact only if it would sink too far.
func (k *Counts) isBusy(l world.Link) bool {
	return max(k.bodies[l.First()].close, k.bodies[l.Second()].close) >= closeImpacts
}

// isExhausted reports whether it has none at all.
func (k *Counts) isExhausted(l world.Link) bool {
	return min(k.bodies[l.First()].collapses, k.bodies[l.Second()].collapses) >= springCollapses
}
