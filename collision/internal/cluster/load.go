package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

const (
	// SpringAngle is how far a spring swings in a substep: as stiff as one iteration can follow.
	SpringAngle = math.Pi / 2

	// With fewer than leastSubsteps, crowds cave in.
	leastSubsteps = 7
	// heavySubsteps bounds the cost of a heavy load, and mostSubsteps that of a long step.
	heavySubsteps, mostSubsteps = 512, 8192

	// A cluster may sink by these parts of a radius. The substeps are chosen to keep it so.
	restingShare = 0.00095 // of its mean radius, under the weight of its bodies if they were all alike
	heavyShare   = 0.015   // of its smallest, with the heaviest body on the lightest pair
	movingShare  = 0.08    // of its smallest, as it closes in
	formingShare = 0.004   // of the mean radius, in a pile that forms within the step

	// formingLayers is the depth of such a pile. One that is deeper has taken more than a step to form.
	formingLayers = 16

	// chainFactor is how many times its estimate a chain of contacts may bear.
	chainFactor = 8
	// virialFactor allows for a crowd that swings about its balance.
	virialFactor = 2
	// farFactor is how many times what its load allows a depth or a stretch may be, and still be left to the springs.
	farFactor = 4

	// MassRatio is the most by which a cluster's heaviest body outweighs another in a solve.
	MassRatio = 1e6
)

// load is the acceleration that a cluster's most loaded contact would give to its lightest pair.
type load struct {
	resting, heavy, moving float64

	// The depth that the forces and a paddle explain; and the part of a depth, up to a limit, that its motion does.
	restingDepth, movingPart, movingDepth float64
}

// estimateLoad takes the cluster as a column of bodies, with the heaviest on top.
func (k *Cluster) estimateLoad(duration float64) {
	if k.Bodies < 2 {
		return
	}
	const lengthOverSpread = 3.4641016151377544 // √12, for bodies that are evenly spread
	bodies := float64(k.Bodies)
	perSpread := lengthOverSpread * k.mass / (2 * k.radii) // the mass of a column, for each unit of its spread
	meanPair := k.mass / bodies / 2
	lightestPair := max(k.lightest, k.heaviest/MassRatio) / 2
	if k.press > 0 {
		weight := float64(perSpread * math.Sqrt(k.heights/bodies))
		k.resting = weight / meanPair
		k.heavy = (weight + k.largestForce) / lightestPair
		k.lateral = max(k.lateral, k.press*min(MassRatio, k.heaviest/k.lightest))
	}
	if k.squeeze > 0 && k.radii > 0 {
		// By the virial theorem, the contacts' forces times their lengths balance it. The greatest is twice the mean.
		k.heavy += k.squeeze / k.radii / lightestPair
	}
	// A pair or a chain that closes in has exact impacts. Only a mesh of contacts can bear it for long.
	if k.lossyPairs >= k.Bodies && k.virial < 0 {
		spread := math.Sqrt(k.inertia / k.mass)
		k.Convergence = -k.virial / k.mass / spread
		k.moving = k.Convergence / duration * (float64(perSpread*spread) + k.heaviest) / lightestPair
	}
}

// stiffness returns the squared frequency of springs on which a cluster does not sink too far.
func (k *Cluster) stiffness() float64 {
	if k.Bodies < 2 || k.radii == 0 {
		return 0
	}
	meanRadius := k.radii / float64(k.Bodies)
	forWeight := max(k.resting/restingShare*k.smallest/meanRadius, k.heavy/heavyShare)
	return (forWeight + k.moving/movingShare) / k.smallest
}

// tune sets one frequency for all springs.
func (s *Set) tune() {
	var stiffness float64
	duration := max(s.w.Duration, world.Briefest)
	for i := range s.all {
		s.all[i].estimateLoad(duration)
		stiffness = max(stiffness, s.all[i].stiffness())
	}
	swings := func(stiffness float64) float64 { return math.Sqrt(stiffness) * s.w.Duration / SpringAngle }
	least := max(s.fewest, leastSubsteps, swings(max(s.formingStiffness(), s.jointStiffness())))
	s.swings = max(min(mostSubsteps, least), min(heavySubsteps, swings(stiffness)))
	s.span = s.w.Duration / math.Ceil(s.swings)
	period := duration / (s.swings * SpringAngle)
	s.compliance = float64(period * period)
	for i := range s.all {
		s.all[i].allow(duration, s.compliance)
	}
}

// allow works out the depths that the load explains.
func (k *Cluster) allow(duration, compliance float64) {
	k.restingDepth = float64(chainFactor*k.heavy*compliance) + float64(k.drive*duration)
	k.movingDepth = chainFactor * k.moving * compliance
	if k.moving > 0 && k.strain > 0 {
		// By the virial theorem, the springs stop the convergence within a step if this part of them acts.
		k.movingPart = min(1, virialFactor*-k.virial/duration*compliance/k.strain)
	}
}

// formingStiffness returns the squared frequency for a pile that all the bodies may form within a long step, or for
// following their deceleration through one.
func (s *Set) formingStiffness() float64 {
	if s.field.Strongest()+s.field.Hardest() == 0 {
		return 0
	}
	var bodies, radii float64
	for i := range int32(s.w.Len()) {
		if s.w.IsMovable(i) {
			bodies++
			radii += s.w.Body(i).Radius()
		}
	}
	if radii == 0 {
		return 0
	}
	load := 2 * s.field.Hardest()
	if bodies > 1 {
		load = max(load, 2*min(formingLayers, math.Sqrt(bodies))*s.field.Strongest())
	}
	return load / (formingShare * radii / bodies)
}

// Swings returns how many times a spring swings through SpringAngle in the step.
func (s *Set) Swings() float64 { return s.swings }

// AllowedDepth returns how much of a contact's overlap its cluster's load can explain. More than that
// must give no speed.
func (s *Set) AllowedDepth(c *world.Contact) float64 {
	if !c.Mutual {
		return 0
	}
	if k := s.Shared(c.Ends()); k != nil {
		return k.AllowedDepth(c.Gap)
	}
	return 0
}

// UnexplainedDepth returns the rest of that, for two movable bodies with a gap. Later in the step it is all of it.
func (s *Set) UnexplainedDepth(l world.Link, gap float64) float64 {
	depth := -gap
	if k := s.Shared(l.Ends()); k != nil && s.w.Now() == 0 {
		allowed := k.AllowedDepth(gap)
		if k.isCramped() { // separation has balanced the depths, so loads in proportion to them are in balance too
			allowed *= depth / k.deepest
		}
		depth -= allowed
	}
	return formula.Larger(depth, 0)
}

// isCramped reports whether a cluster has an overlap that is too deep for the springs. Once overlaps have been
// undone, that means that its bodies cannot fit.
func (k *Cluster) isCramped() bool { return IsFar(k.deepest, k.restingDepth+k.movingDepth) }

// AllowedDepth is that of the set, for two of the cluster's bodies with a gap.
func (k *Cluster) AllowedDepth(gap float64) float64 {
	return k.restingDepth + formula.Smaller(float64((math.Abs(gap)-gap)/2*k.movingPart), k.movingDepth)
}

// InverseMass returns the one that a thing has in a solve of its cluster.
func (s *Set) InverseMass(thing int32) float64 {
	if !s.w.IsMovable(thing) {
		return 0
	}
	return s.Of(thing).InverseMass(s.w.Body(thing).InverseMass())
}

// InverseMass returns a body's own, unless the cluster has one over a million times as heavy, whose
// load no solve could pass through it.
func (k *Cluster) InverseMass(own float64) float64 {
	if own*k.heaviest > MassRatio {
		return MassRatio / k.heaviest
	}
	return own
}
