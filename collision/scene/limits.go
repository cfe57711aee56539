package scene

import (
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
)

// The work of a closer look at two things whose boxes meet.
const (
	filterCost = 4  // their filters
	testCost   = 16 // their distance
	sweepCost  = 64 // their time of impact
)
