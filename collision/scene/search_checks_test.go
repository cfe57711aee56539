package scene_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/carom/carom/collision/scene"
)

// tickChecks each judge the tick that a referee has just observed. Their messages are in radii and seconds.
var tickChecks = []struct {
	name string
	run  func(*referee) error
}{
	{"energy", (*referee).checkEnergy},
	{"speed", (*referee).checkSpeed},
	{"crossing", (*referee).checkCrossing},
	{"jump", (*referee).checkJump},
	{"velocity", (*referee).checkVelocity},
	{"stretch", (*referee).checkStretch},
	{"crush", (*referee).checkCrush},
	{"loads", (*referee).checkLoads},
}

const (
	// A step undoes an overlap by moving bodies without speed. It has settlingTicks for those that a
	// scene starts with, and recoveryTicks for those that a driver leaves.
	settlingTicks = 30
	recoveryTicks = 5

	// Contacts and rigid joints are springs, which hide energy for a moment. So the energy is compared
	// with the highest of energyTicks in a row.
	energyTicks = 10
	// It may rise by that of lifting every body by liftAllowance radii, a few resting overlaps, and by
	// kineticAllowance of the highest kinetic energy so far.
	liftAllowance    = 0.05
	kineticAllowance = 0.01

	// A driver may strike a body, or squeeze it out, at twice its own speed. The third multiple is for
	// a body that was already on its way.
	driverMultiple = 3
	// mostKickLeverage is how much the search's narrowest V multiplies a kick, rounded up. Sides that
	// are exactly opposite would otherwise excuse any speed.
	mostKickLeverage = 11
	// A body may move jumpAllowance radii without speed, as when a row of five contacts sheds the overlaps
	// of 10% that a blow may leave. In a cramped scene the overlaps cannot be shed, and the bodies should lie still.
	jumpAllowance        = 0.5
	crampedJumpAllowance = 0.1
	// A driver that is overlapDepth of a body's radius into it leaves an overlap to recover from.
	overlapDepth = 0.1

	// A body whose moves are steady for steadyTicks must report their velocity, to within this part of
	// its speed and of the speed of a fall through half a radius.
	steadyTicks       = 5
	velocityAllowance = 0.05

	// A rigid joint stretches by less than 1% as a rule. These parts of its length leave room for a
	// blow, and for a driver that leans on it before passing over.
	mostStretch       = 0.05
	mostDrivenStretch = 0.1
	// That holds for bodies that go up to fastestSwing radii in a tick.
	fastestSwing = 1000

	// Immovable things are hard, so a driver that is crushDepth of a body's radius into it is passing over it.
	crushDepth = 0.5
)

// referee follows a game from tick to tick. Its bounds come from the scene and from conservation of energy.
type referee struct {
	*game
	mass         float64 // of the movable solids
	acceleration float64 // the most that forces give any body
	driverSpeed  float64 // of the fastest driver or belt
	kickSpeed    float64 // the highest
	boost        float64 // the acceleration of zones that have no potential

	tick          int
	before, after snapshot
	events        []scene.Event
	tensions      []float64
	load          vec // the sum of those of the tick
	settledAt     int // the first tick that has no given overlap to undo

	energies       []float64 // at the ends of the ticks since the scene settled
	energyCeiling  float64
	peakKinetic    float64
	peakElastic    float64
	peakAttraction float64
	supplied       float64 // the energy that the start, kicks and boosts explain
	bounces        float64 // what elastic bounces off drivers may have added to √(2·kinetic energy)
	tickBounces    float64 // the part of that from this tick
	tracks         []track // by body
}

// snapshot is a scene between two ticks.
type snapshot struct {
	*scene.Scene
	immovables                  []immovable
	kinetic, potential, elastic float64
	attraction                  float64
}

func (s *snapshot) total() float64 { return s.kinetic + s.potential + s.elastic + s.attraction }

// track is what a referee remembers of a body.
type track struct {
	lowest, highest float64 // of its potential energy
	struck          bool    // it had an impact in this tick
	normal          vec     // of the last one
	meanVelocity    vec     // over the last tick
	misreported     int     // ticks in a row
}

func newReferee(g *game) *referee {
	r := &referee{game: g, energyCeiling: math.Inf(1), tracks: make([]track, len(g.Bodies))}
	r.after = r.snapshotOf(&g.Scene)
	r.supplied = r.after.kinetic
	r.peakKinetic = r.after.kinetic
	if g.cramped {
		r.settledAt = settlingTicks
	} else {
		r.energyCeiling = r.after.total()
	}
	for _, i := range g.balls() {
		b := g.Bodies[i]
		r.mass += b.Mass
		r.acceleration = max(r.acceleration, g.opts.Gravity.Add(b.Acceleration).Len())
		r.kickSpeed = max(r.kickSpeed, b.KickSpeed)
		r.tracks[i].lowest = r.potentialOf(b)
		r.tracks[i].highest = r.potentialOf(b)
	}
	r.acceleration += g.strongestAttraction()
	for _, z := range g.Zones {
		r.boost += z.Acceleration.Len()
		r.acceleration += z.Acceleration.Len() + math.Abs(z.Pull)
	}
	for _, m := range r.after.immovables {
		r.driverSpeed = max(r.driverSpeed, m.speed+math.Abs(m.BeltSpeed))
		r.kickSpeed = max(r.kickSpeed, m.KickSpeed)
	}
	return r
}

func (r *referee) snapshotOf(s *scene.Scene) snapshot {
	shot := snapshot{Scene: s, immovables: immovablesOf(s), kinetic: energy(s.Bodies), attraction: r.attractionEnergy(s.Bodies)}
	for _, b := range s.Bodies {
		if movable(b) {
			shot.kinetic += b.Mass * moment(b) / (b.Radius * b.Radius) * b.Roll.Dot(b.Roll) / 2
		}
		// A body that leaves play keeps its potential, so that leaving cannot raise the total.
		if b.Kind == scene.Solid && !b.Immovable {
			shot.potential += r.potentialOf(b)
		}
	}
	for _, j := range s.Joints {
		excess := excessOf(s, j)
		shot.elastic += j.Stiffness * excess * excess / 2
	}
	return shot
}

// potentialOf returns a body's energy from gravity, its own acceleration and the pull of zones.
func (r *referee) potentialOf(b body) float64 {
	potential := -r.opts.Gravity.Add(b.Acceleration).Dot(b.Center)
	for _, z := range r.Zones {
		if z.Mask&b.Category != 0 {
			potential += z.Pull * min(b.Center.Sub(z.Center).Len(), z.Radius)
		}
	}
	return b.Mass * potential
}

// excessOf returns how far a joint is beyond its range, or 0 if an end has left play.
func excessOf(s *scene.Scene, j scene.Joint) float64 {
	if s.Bodies[j.A].Inactive || j.B >= 0 && s.Bodies[j.B].Inactive {
		return 0
	}
	length := span(s, j)
	return max(0, length-j.MaxLength, j.MinLength-length)
}

// observe takes in the result of a tick.
func (r *referee) observe(tick int, next *scene.Scene, out scene.Outcome) {
	r.tick = tick
	r.before = r.after
	r.after = r.snapshotOf(next)
	r.events = out.Events
	r.tensions = out.Tensions
	r.load = totalLoad(out)
	r.peakKinetic = max(r.peakKinetic, r.before.kinetic)
	r.peakElastic = max(r.peakElastic, r.after.elastic)
	r.peakAttraction = max(r.peakAttraction, r.before.attraction)
	for i, b := range r.after.Bodies {
		t := &r.tracks[i]
		t.struck = false
		if !movable(r.before.Bodies[i]) {
			continue
		}
		t.lowest = min(t.lowest, r.potentialOf(b))
		t.highest = max(t.highest, r.potentialOf(b))
		r.supplied += b.Mass * r.boost * r.moveOf(i).Len()
		if r.startsUnderDriver(i) {
			r.settledAt = max(r.settledAt, tick+recoveryTicks)
		}
	}
	r.tickBounces = 0
	for _, e := range r.events {
		if e.Type != scene.Impact {
			continue
		}
		r.observeImpact(e.Pair, e.Normal)
		if e.With == scene.WithBody {
			r.observeImpact(scene.Pair{A: e.B, With: scene.WithBody, B: e.A}, e.Normal.Scale(-1))
		}
	}
	r.bounces += r.tickBounces
}

// observeImpact adds up what an impact may have given to body A.
func (r *referee) observeImpact(p scene.Pair, normal vec) {
	b := r.before.Bodies[p.A]
	if !movable(b) {
		return
	}
	kick := b.KickSpeed
	if p.With == scene.WithBody {
		kick = max(kick, r.before.Bodies[p.B].KickSpeed)
	}
	for _, m := range r.before.immovables {
		if m.pairWith(p.A) != p {
			continue
		}
		kick = max(kick, m.KickSpeed)
		// An elastic ball between a driver and a wall really does gain twice the driver's speed at
		// each bounce. At the search's other restitutions it loses more than that once it is fast.
		// Joints can bring it back to the driver as fast, whatever its restitution.
		if min(b.Restitution, m.restitution) == 1 || len(r.before.Joints) > 0 {
			r.tickBounces += 2 * (m.speed + math.Abs(m.BeltSpeed)) * math.Sqrt(b.Mass)
		}
	}
	if b.Restitution == 1 && len(r.before.Joints) > 0 { // a moving anchor adds to a bounce, as a moving wall does
		r.tickBounces += 2 * r.driverSpeed * math.Sqrt(b.Mass)
	}
	// To part from both sides of a wedge at some speed, a body has to leave the wedge faster.
	t := &r.tracks[p.A]
	if t.struck {
		kick *= min(2/normal.Add(t.normal).Len(), mostKickLeverage)
	}
	t.struck = true
	t.normal = normal
	r.supplied += b.Mass * kick * kick / 2
}

func (r *referee) moveOf(i int) vec { return r.after.Bodies[i].Center.Sub(r.before.Bodies[i].Center) }

// startsUnderDriver reports whether the tick began with a driver overlapping a body.
func (r *referee) startsUnderDriver(i int) bool {
	b := r.before.Bodies[i]
	return slices.ContainsFunc(r.before.immovables, func(m immovable) bool {
		return m.speed > 0 && admits(b.Filter, m.Filter) && m.gap(b.Center) < (1-overlapDepth)*b.Radius
	})
}

// eachBall yields the bodies that are movable after the tick.
func (r *referee) eachBall(yield func(int, body) bool) {
	for i, b := range r.after.Bodies {
		if movable(b) && !yield(i, b) {
			return
		}
	}
}

func (r *referee) inRadii(length float64) float64 { return length / r.units.radius }

// checkEnergy holds that nothing fixed adds energy.
func (r *referee) checkEnergy() error {
	isPowered := r.driverSpeed > 0 || r.kickSpeed > 0 || r.boost > 0
	if isPowered || r.tick < r.settledAt {
		return nil
	}
	weight := r.mass * r.units.gravity
	// Flight is straight within a step, which misplaces an impact by up to a·dt²/8.
	misplacement := r.acceleration * r.units.dt * r.units.dt / 8
	allowance := weight*(liftAllowance*r.units.radius+misplacement) + kineticAllowance*r.peakKinetic
	rise := r.after.total() - r.energyCeiling
	if rise > allowance {
		return fmt.Errorf("it rose by enough to lift every body %.3g radii, want at most %.3g",
			r.inRadii(rise/weight), r.inRadii(allowance/weight))
	}
	r.energies = append(r.energies, r.after.total()+r.heldByRigidJoints())
	if len(r.energies) >= energyTicks {
		r.energyCeiling = min(r.energyCeiling, slices.Max(r.energies[len(r.energies)-energyTicks:]))
	}
	return nil
}

// heldByRigidJoints estimates the energy that a taut line holds as it sags, and will give back. It is
// twice that of a linear spring, since a tension is a mean over the tick and may be rising.
func (r *referee) heldByRigidJoints() (sum float64) {
	for k, j := range r.Joints {
		if j.Stiffness == 0 {
			sum += math.Abs(r.tensions[k]) * excessOf(r.after.Scene, j)
		}
	}
	return sum
}

// checkSpeed holds that the bodies have no more kinetic energy than their start, their falls, springs,
// kicks and drivers explain. It compares speeds, as the root of the mean square by mass.
func (r *referee) checkSpeed() error {
	available := r.supplied + r.peakElastic + r.mass*r.units.gravity*liftAllowance*r.units.radius
	for _, t := range r.tracks {
		available += t.highest - t.lowest
	}
	available += max(0, r.peakAttraction-r.after.attraction)
	available *= 1 + kineticAllowance
	bound := (math.Sqrt(2*available)+r.bounces)/math.Sqrt(r.mass) + driverMultiple*r.driverSpeed
	speed := math.Sqrt(2 * r.after.kinetic / r.mass)
	if speed > bound {
		return fmt.Errorf("the mean is %.4g radii/s, want at most %.4g; the top is %.4g, and the drivers' %.4g",
			r.inRadii(speed), r.inRadii(bound), r.inRadii(topSpeed(r.after.Bodies)), r.inRadii(r.driverSpeed))
	}
	return nil
}

// reachOf returns the longest way that a body can have gone in the tick. Between two impacts it may
// have had the kinetic energy of all the bodies.
func (r *referee) reachOf(b body) float64 {
	available := max(r.before.kinetic+r.before.elastic, r.after.kinetic+r.after.elastic)
	speed := (math.Sqrt(2*available) + r.tickBounces) / math.Sqrt(b.Mass)
	speed += driverMultiple*r.driverSpeed + r.kickSpeed + r.acceleration*r.units.dt
	allowance := jumpAllowance
	if r.cramped {
		allowance = crampedJumpAllowance
	}
	return speed*r.units.dt + allowance*r.units.radius
}

// checkJump holds that a body moves no further than speeds explain.
func (r *referee) checkJump() error {
	isMended := r.jointsFail && r.driverSpeed > 0 && len(r.Joints) > 0 // a held rope slides its body along a fence
	if r.tick < r.settledAt || isMended {
		return nil
	}
	for i, b := range r.eachBall {
		move := r.moveOf(i).Len()
		if reach := r.reachOf(b); move > reach {
			return fmt.Errorf("body %d moved %.3g radii, want at most %.3g", i, r.inRadii(move), r.inRadii(reach))
		}
	}
	return nil
}

// checkVelocity holds that a body that stays put, or moves steadily, reports that velocity.
func (r *referee) checkVelocity() error {
	for i, b := range r.eachBall {
		t := &r.tracks[i]
		mean := r.moveOf(i).Scale(1 / r.units.dt)
		allowance := velocityAllowance * (mean.Len() + r.units.speedScale())
		isSteady := mean.Sub(t.meanVelocity).Len() < allowance/2
		t.meanVelocity = mean
		// A body that bounces to and fro has a speed and gets nowhere, and one that is pushed beyond
		// its MaxSpeed is slowed as each step ends.
		isExcused := t.struck || r.cramped && r.tick < settlingTicks || b.MaxSpeed > 0 && mean.Len() > b.MaxSpeed
		if !isSteady || isExcused || b.Velocity.Sub(mean).Len() <= allowance {
			t.misreported = 0
			continue
		}
		t.misreported++
		if t.misreported >= steadyTicks {
			return fmt.Errorf("body %d reports %.3g radii/s, but moves steadily at %.3g",
				i, b.Velocity.Scale(r.inRadii(1)), mean.Scale(r.inRadii(1)))
		}
	}
	return nil
}

// checkCrossing holds that no centre gets into or past anything fixed.
func (r *referee) checkCrossing() error {
	for i, b := range r.eachBall {
		if what := r.crossedBy(i); what != "" {
			return fmt.Errorf("body %d crossed %s, from %.4g to %.4g radii",
				i, what, r.before.Bodies[i].Center.Scale(r.inRadii(1)), b.Center.Scale(r.inRadii(1)))
		}
	}
	return nil
}

// crossedBy names the fixed thing that a body's centre has got into or past, or returns "".
func (r *referee) crossedBy(i int) string {
	b := r.after.Bodies[i]
	if r.Bounds != nil && slices.Min(toSides(b.Center, r.Bounds)) < 0 {
		return "the bounds"
	}
	for k, layer := range r.Tiles {
		if layer.Kind != scene.Sensor && admits(b.Filter, layer.Filter) && inSolidCell(b.Center, layer) {
			return fmt.Sprint("tiles ", k)
		}
	}
	for _, m := range r.after.immovables {
		if m.speed == 0 && admits(b.Filter, m.Filter) && (m.gap(b.Center) < 0 || r.wentThroughWall(i, m)) {
			return m.String()
		}
	}
	if r.pen != nil && b.Category != bystanders && gapToPolygon(b.Center, scene.Polygon{Points: r.pen}) > 0 {
		return "its enclosure"
	}
	return ""
}

// wentThroughWall reports whether m is a wall that should have stopped a body's centre, and has not.
func (r *referee) wentThroughWall(i int, m immovable) bool {
	if m.with != scene.WithWall {
		return false
	}
	b := r.before.Bodies[i]
	wall := r.before.Walls[m.index]
	from := inWallFrame(b.Center, wall)
	to := inWallFrame(r.after.Bodies[i].Center, r.after.Walls[m.index])
	if wall.OneWay && from.Y < b.Radius {
		return false
	}
	// A move out of an overlap is not bound by any speed.
	reach := max(r.reachOf(b), 2*r.moveOf(i).Len()) + m.speed*r.units.dt
	return passedThrough(from, to, wall, reach)
}

// checkStretch holds rigid joints to their lengths, unless the scene rules that out.
func (r *referee) checkStretch() error {
	// MaxSpeed slows one end of a joint and not the other, and no substeps follow a bullet round a tether.
	isLimited := func(b body) bool { return b.MaxSpeed > 0 || b.Velocity.Len()*r.units.dt > fastestSwing*r.units.radius }
	if r.jointsFail || slices.ContainsFunc(r.Bodies, isLimited) {
		return nil
	}
	bound := mostStretch
	if r.driverSpeed > 0 {
		bound = mostDrivenStretch
	}
	for k, j := range r.Joints {
		stretch := excessOf(r.after.Scene, j) / j.MaxLength
		if j.Stiffness == 0 && stretch > bound {
			return fmt.Errorf("joint %d is off by %.3g of its length, want at most %g", k, stretch, bound)
		}
	}
	return nil
}

// checkCrush holds that a Crush is listed once for each driver that passes over a body, and for no
// pair that is not a body and a driver within its reach.
// checkLoads holds the loads to the balance of momentum, where gravity is the only force and no body leaves play.
func (r *referee) checkLoads() error {
	if r.opts.Damping+r.opts.Deceleration+r.opts.Skid > 0 || len(r.Zones)+len(r.Joints) > 0 {
		return nil
	}
	if r.opts.Attraction > 0 && slices.ContainsFunc(r.Bodies, fixed) { // the pull on those is no load
		return nil
	}
	imbalance, scale := r.load, r.load.Len()
	for i, b := range r.before.Bodies {
		after := r.after.Bodies[i]
		if !movable(b) {
			continue
		}
		if after.Inactive || b.MaxSpeed+b.Damping+b.Deceleration > 0 {
			return nil
		}
		given := r.opts.Gravity.Add(b.Acceleration).Scale(r.opts.Duration)
		imbalance = imbalance.Add(after.Velocity.Sub(b.Velocity).Sub(given).Scale(b.Mass))
		scale += b.Mass * (b.Velocity.Len() + after.Velocity.Len() + given.Len() + r.units.speedScale())
	}
	if imbalance.Len() > 1e-6*scale {
		return fmt.Errorf("the loads and the bodies' momentum are off by %v, in %v", imbalance, scale)
	}
	return nil
}

func (r *referee) checkCrush() error {
	listed := map[scene.Pair]bool{}
	for _, e := range r.events {
		if e.Type != scene.Crush {
			continue
		}
		if listed[e.Pair] {
			return fmt.Errorf("body %d and %v %d are listed twice", e.A, e.With, e.B)
		}
		if !r.canCrush(e.Pair) {
			return fmt.Errorf("body %d is listed with %v %d, which is no driver in its reach", e.A, e.With, e.B)
		}
		listed[e.Pair] = true
	}
	for i, b := range r.eachBall {
		for k, m := range r.after.immovables {
			if m.speed == 0 || !admits(b.Filter, m.Filter) || listed[m.pairWith(i)] {
				continue
			}
			depth := 1 - m.gap(b.Center)/b.Radius
			depthBefore := 1 - r.before.immovables[k].gap(r.before.Bodies[i].Center)/b.Radius
			if depth > max(crushDepth, depthBefore) || r.wentThroughWall(i, m) {
				return fmt.Errorf("none is listed, but %v passes over body %d, from %.3g to %.3g of its radius deep",
					&m, i, depthBefore, depth)
			}
		}
	}
	return nil
}

// canCrush reports whether a pair is a movable body and a driver that can have touched in the tick.
func (r *referee) canCrush(p scene.Pair) bool {
	b := r.before.Bodies[p.A]
	reach := max(r.reachOf(b), r.moveOf(p.A).Len())
	return movable(b) && slices.ContainsFunc(r.before.immovables, func(m immovable) bool {
		return m.pairWith(p.A) == p && m.speed > 0 && m.gap(b.Center) <= b.Radius+reach+m.speed*r.units.dt
	})
}
