package lasting

import "math"

// clock divides a step into substeps, and tunes the springs to them.
type clock struct {
	duration       float64
	substeps, edge int // edge is the next one to cross
	span, perSpan  float64
	frequency      float64 // of the springs, in radians per unit of time
	recovery       float64 // the speed at which a spring undoes a unit of depth
}

// briefest is how long a step that is all but instant counts as, to keep rates in range.
const briefest = 1e-60

// start tunes the springs so that a pile of some pressure sinks by no more than settledShare, and a
// crowd of so many bodies does not cave in.
func (c *clock) start(duration, pressure float64, bodies int) {
	tuned := max(duration, briefest)
	needed := math.Sqrt(chainFactor*pressure/settledShare) * duration / springAngle
	crowd := max(1, math.Sqrt(math.Sqrt(float64(bodies)/largeCrowd))) // its load grows with its radius
	swings := max(leastSubsteps*crowd, min(mostSubsteps, needed))
	c.duration, c.substeps, c.edge, c.frequency = duration, int(math.Ceil(swings)), 0, swings*springAngle/tuned
	c.span = duration / float64(c.substeps)
	c.perSpan, c.recovery = float64(c.substeps)/tuned, c.frequency/(2*dampingRatio+float64(c.span*c.frequency))
}

// skipTo makes the next edge the first one that is not before a time.
func (c *clock) skipTo(time float64) {
	for c.edge = 1; c.timeOf(c.edge) < time; {
		c.edge++
	}
}

func (c *clock) timeOf(edge int) float64 {
	if edge >= c.substeps {
		return c.duration
	}
	return float64(float64(edge) * c.span)
}

// middle returns the middle of the present substep.
func (c *clock) middle() float64 { return c.timeOf(c.edge) - float64(c.span/2) }

func (c *clock) isFirst() bool { return c.edge == 0 }
func (c *clock) isLast() bool  { return c.edge == c.substeps }

// weight returns how much of a substep an edge stands for.
func (c *clock) weight(edge int) float64 {
	if edge == 0 || edge == c.substeps {
		return 0.5
	}
	return 1
}

// load returns the push of a spring at a depth, at the present edge.
func (c *clock) load(depth float64) float64 {
	return c.weight(c.edge) * (c.span * c.frequency) * (c.frequency * depth)
}

// leak returns the part of its push that a spring yields by, at the present edge.
func (c *clock) leak() float64 {
	angle := float64(c.span * c.frequency)
	return 1 / (1 + float64(c.weight(c.edge)*angle*(2*dampingRatio+angle)))
}
