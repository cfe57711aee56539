package scene

import (
	"context"
	"errors"

	"github.com/carom/carom/collision/internal/work"
)

// Limits bound one call. Start from [NewLimits].
type Limits struct {
	// Work is counted, not timed, so a call stops at the same place on every machine. One unit is
	// about one comparison of two boxes.
	Work int64
	// Results is the most contacts or events to return.
	Results int
	// FrameNumbers is the most coordinates to return in frames.
	FrameNumbers int
}

// NewLimits returns limits that allow a few seconds of one core.
func NewLimits() Limits {
	return Limits{Work: 2_000_000_000, Results: 500_000, FrameNumbers: 4_000_000}
}

// The errors of a call that went past its [Limits].
var (
	ErrWork    = work.ErrExhausted
	ErrResults = errors.New("the limit on results was reached")
	ErrFrames  = errors.New("the limit on numbers in frames was reached")
)

// The work of a closer look at two things whose boxes meet.
const (
	filterCost = 14 // their filters
	testCost   = 16 // their distance
	sweepCost  = 64 // their time of impact
)

// The work of stepping, set so that a unit takes about as long everywhere.
const (
	stepCost     = 200
	bodyStepCost = 10
	kickCost     = 6
	surveyCost   = 60 // for each body
	claimCost    = 220
	adjoinCost   = 9
	scanCost     = 2 // a pair of neighbours, at the start of a step
	glanceCost   = 5 // the same, after an impact
	predictCost  = 40
	popCost      = 40
	impactCost   = 120
	eventCost    = 150
	measureCost  = 50
	islandCost   = 50 // for each contact
	poseCost     = 60 // for each contact
)

// What a step may keep in memory, besides a share for each body. More counts as too much work.
const (
	maxNeighbours, neighboursPerBody = 2_000_000, 40
	maxContacts, contactsPerBody     = 200_000, 3
)

// stepMeter counts the work of stepping some bodies. A large scene outgrows the CPU's caches, and
// each of its units counts for more.
func (l Limits) stepMeter(ctx context.Context, bodies int) *work.Meter {
	weight := 1 + 3*float64(bodies)/float64(bodies+30_000)
	return work.NewMeter(ctx, int64(float64(min(l.Work, 1<<62))/weight))
}
