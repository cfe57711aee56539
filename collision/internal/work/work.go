// Package work bounds a computation by counting what it does. A count, unlike a clock, gives out at
// the same place on every machine. One unit is about one comparison of two boxes.
package work

import (
	"context"
	"errors"
)

// ErrExhausted means that the count has run out.
var ErrExhausted = errors.New("the limit on work was reached")

// lease is how many units pass between two looks at the context: well under a millisecond.
const lease = 1 << 16

// Meter counts work down from a limit. Once it has stopped it stays stopped, so inner loops need
// only return, and the caller asks Err.
type Meter struct {
	ctx     context.Context
	credit  int64 // may be spent without a look at ctx
	reserve int64
	limit   int64
	err     error
}

// NewMeter returns a Meter that stops after limit units, or when ctx ends.
func NewMeter(ctx context.Context, limit int64) *Meter {
	return &Meter{ctx: ctx, reserve: limit, limit: limit}
}

// Spend counts units, and reports whether work may go on.
func (m *Meter) Spend(units int) bool {
	m.credit -= int64(units)
	return m.credit >= 0 || m.renew()
}

func (m *Meter) renew() bool {
	left := m.reserve + m.credit
	if err := m.ctx.Err(); err != nil {
		m.Stop(err)
	} else if left < 0 {
		m.Stop(ErrExhausted)
	} else {
		m.credit = min(left, lease)
		m.reserve = left - m.credit
	}
	return m.err == nil
}

// Stop ends the work for a reason. The first reason stands.
func (m *Meter) Stop(err error) {
	if m.err == nil {
		m.limit, m.err = m.Spent(), err
	}
	m.credit, m.reserve = -1, 0
}

// Spent returns how many units have been counted, up to the stop if there was one.
func (m *Meter) Spent() int64 {
	if m.err != nil {
		return m.limit
	}
	return m.limit - m.reserve - m.credit
}

// Err returns why the Meter stopped, or nil.
func (m *Meter) Err() error { return m.err }
