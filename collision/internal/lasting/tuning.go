package lasting

import "math"

// The numbers that shape the solver. Each is a ratio, so none assumes a scale.

// What a pack is.
const (
	// LargestExact is the most bodies in a cluster that is never a pack.
	LargestExact = 32
	// A larger cluster starts a step as a pack if it has a loaded contact for every so many bodies.
	bodiesPerLoad = 4
	// leastSlope is the cosine below which an acceleration counts as not pressing on a contact.
	leastSlope = 1e-6
)

// Substeps and springs.
const (
	// With fewer substeps than the least, large crowds cave in. The most bounds a very long step.
	leastSubsteps, mostSubsteps = 7, 512
	largeCrowd                  = 2500 // bodies, beyond which a pack needs more than the least
	// A spring swings through this angle in a substep: as stiff as one sweep can follow.
	springAngle  = math.Pi / 2
	dampingRatio = 2
	// The springs are tuned for a contact that bears chainFactor times the weight of the column above it.
	chainFactor = 2
	// shallowPile is the height, in radii, that is assumed of a pile which forms within a step.
	shallowPile = 8

	// The sweeps that begin a step in a pack: first to fit friction to the springs' loads, then for all.
	fittingSweeps, firstSweeps = 5, 1
	// The most visits to contacts that seek the loads of a small cluster, at the first edge and at the
	// others. A cluster too large for those gets the least sweeps.
	firstVisits, innerVisits, leastSweeps = 5000, 1000, 12

	// Sweeps pass a load through a light body between heavy ones only slowly. So in a pile, where
	// momentum is not kept anyway, no body counts as lighter than the heaviest by more than this.
	exactMassRatio, packMassRatio = 100, 20
)

// Depths, as parts of the smaller radius.
const (
	settledShare = 0.004 // that a pile at rest may keep
	// Between these two a spring is stiffer by bandBoost times its own stiffness, so that the few
	// contacts which bear the most stay within them.
	bandFrom, bandTo, bandBoost = 0.002, 0.0048, 3
	// A slow contact that is deeper has no friction, or friction could lock a pile's overlap in.
	slipShare      = 0.0045
	firmShare      = 0.04   // beyond which a spring is twice as stiff
	deepestShare   = 0.1    // at which an approach in a pack is an impact again
	leastRoomShare = 0.0125 // by which it may still sink in a substep, or impacts would have no bound
	crushShare     = 0.22   // a compression, whose load is the most that a moving immovable exerts
	// EasedShare is the depth beyond which an overlap is eased apart, if a speed is given for that.
	EasedShare = deepestShare
	deepShare  = 0.25 // beyond which an overlap is not left to the springs
)

// Speeds, as parts of the slow speed: 2·dt times the acceleration.
const (
	outerError = 1e-4 // by which a hard contact may be wrong at the ends of a step
	innerError = 1e-3 // and in between
	residue    = 1e-2 // which is taken for a solve's error even between elastic bodies
	forceNoise = 1e-6 // which is taken for rounding

	// A pile stands still if no body's mean speed over the step is more than this.
	aloneStill = 1e-12 // for a body on one support
	exactStill = 1e-3  // for a small pile
	packStill  = 4e-2  // for a pack, at the least number of substeps
	pileDrift  = 5e-3  // and the speed of its centre of mass is no more than this
)

const (
	// A pile that stands still may end the step this many times faster than its mean: it quivers.
	quiver = 4
	// rebound is the part of its rise that a pile keeps when its springs alone have lifted it. All
	// of it could feed a swing from step to step.
	rebound = 0.4
)
