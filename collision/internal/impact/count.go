package impact

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// Counts holds one count for each body, which rises with every impact that the body has without getting anywhere.
// It bounds all impacts that would never end: an inelastic collapse, an exact fit, a squeeze and a wedge.
// It only reads the world.
type Counts struct {
	w        *world.World
	heaviest float64 // the largest mass that can be moved
	bodies   []count
	used     bool // some count is not zero
}

type count struct {
	level   float64
	last    float64 // the time of the latest impact
	squeeze float64 // how far that impact's driver had yet to advance in the step
	inward  vec     // the way that it pushed, if it was with something immovable
	fits    bool    // it came at once after one from exactly the opposite side
	elastic bool    // some impact of the run has lost no speed, or was a kick
}

// The levels of a count. Below them all, a body bounces.
const (
	// From here on its springs take all that they can, and only what would sink too far is an impact.
	sprungLevel = 0.5
	// From here on it is jammed: each of its impacts is solved together with all that it touches, without a bounce.
	// A driver that leaves those bodies no room passes over them.
	jammedLevel = 1
	// From here on it is wedged. The solver captures it, and it may sink: a little into what is immovable, and ever
	// faster into other bodies.
	wedgedLevel = 4

	// solveRise is what each solve adds.
	solveRise = 0.25
)

// How many impacts in a row jam a body.
const (
	// An inelastic run has died away after so many impacts, divided by the part of its speed that each loses.
	lossyRun = 24
	// An elastic run between masses M and m takes about π·√(M/m) impacts, and those in a struck heap up to a thousand.
	// That must stay below sprungLevel, since springs take energy.
	elasticRun, elasticRunPerRoot = 2000, 8
	// A driver, a bumper or a moving anchor adds speed in each impact, and joints make each one a solve. An overlap that
	// was not undone shows that there is no room.
	squeezedRun = 16
)

// Reset starts a run in which no movable body is heavier than a mass.
func (k *Counts) Reset(w *world.World, heaviest float64) { k.w, k.heaviest = w, heaviest }

// Begin starts a step.
func (k *Counts) Begin() {
	if k.used || len(k.bodies) != k.w.Len() {
		k.bodies = world.Cleared(k.bodies, k.w.Len())
		k.used = false
	}
}

// arrive ends a body's flight at an impact, and starts its count anew if that got it anywhere.
// It reports whether the flight took some time, but was within the margin.
func (k *Counts) arrive(i int32, c *constraint) (short bool) {
	b := &k.bodies[i]
	now := k.w.Now()
	k.used = true
	way := (now - b.last) * c.impact.Closing
	if now == b.last && c.State == formula.Separate { // a flight may be far and yet too short to move the clock
		way = c.Gap
	}
	share := world.NearShare
	if b.elastic {
		share = world.MarginShare // elastic impacts do not close their gaps as a collapse does, and are costly long before
	}
	var inward vec
	if !c.Mutual {
		inward = k.w.Pairs.Inward(&c.Contact)
	}
	narrow := float64(share * c.Size)
	squeeze := float64(max(0, c.advance) * (min(k.w.Duration, k.w.StopTime(c.Second())) - now))
	if inward.Dot(b.inward) < 0 { // it has crossed a gap that a driver may close within the step
		narrow += max(squeeze, b.squeeze)
	}
	if way > narrow {
		b.level = 0
		b.elastic = false
	}
	b.fits = way == 0 && !c.Mutual && formula.Extent(inward.Add(b.inward)) <= world.ElasticNoise
	b.elastic = b.elastic || c.restitution == 1 || c.kick > 0
	short = now > b.last && way < world.MarginShare*c.Size
	b.last = now
	b.squeeze = squeeze
	b.inward = inward
	return short
}

// add counts an impact for its bodies, which may have passed through joints.
func (k *Counts) add(c *constraint, throughJoints bool) {
	first, second := k.w.Pairs.Movables(c.Link)
	ratio := max(k.w.Body(first).InverseMass(), k.w.Body(second).InverseMass()) * k.heaviest
	run := min(lossyRun/(1-c.material.Restitution), elasticRun+float64(elasticRunPerRoot*math.Sqrt(ratio)))
	isDriven := c.advance > 0 || c.kick > 0
	isCramped := c.State == formula.Overlapping && !k.w.HasCaptured(c.Link)
	if throughJoints || isDriven || isCramped {
		run = squeezedRun
	}
	if k.bodies[first].fits { // it would only go to and fro
		run = 1
	}
	k.bodies[first].level += 1 / run
	if second != first {
		k.bodies[second].level += 1 / run
	}
}

// solved counts a solve that a body has called for.
func (k *Counts) solved(i int32) {
	b := &k.bodies[i]
	b.level = max(b.level, jammedLevel) + solveRise
}

// level returns the higher of a pair's.
func (k *Counts) level(l world.Link) float64 {
	first, second := k.w.Pairs.Movables(l)
	return max(k.bodies[first].level, k.bodies[second].level)
}

// wedgedShare of its radius is how far a wedged body may sink into something immovable, from one impact to the next.
const wedgedShare = 0x1p-10

// sunken returns the distance to which a wedged body may sink from the present one. It never reaches the core.
func sunken(reach, distance, radius float64) float64 {
	reach = min(reach, distance)
	return reach - float64(wedgedShare*min(math.Abs(reach), radius))
}
