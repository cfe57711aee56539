package api

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/carom/carom/internal/problem"
	"github.com/carom/carom/service"
)

const (
	// smallBytes of a body or an answer are not counted as in flight. A request with no more than
	// that starts in the small lane.
	smallBytes = 256 << 10
	// smallPerWorker is how many small requests may run for each large one.
	smallPerWorker = 8
)

// capacity is what all requests share: two lanes to work in, and the bytes in flight.
type capacity struct {
	small, large *lane
	bytes        *pool
	timeout      time.Duration
}

type lane struct {
	*pool
	service *service.Service
}

// pool is an amount of something that requests take and give back.
type pool struct {
	flag  string // that sets its size
	size  int64
	free  *semaphore.Weighted
	taken atomic.Int64
}

func newPool(flag string, size int64) *pool {
	return &pool{flag: flag, size: size, free: semaphore.NewWeighted(size)}
}

// TryAcquire takes an amount if it is free and nobody waits for it.
func (p *pool) TryAcquire(amount int64) bool {
	free := p.free.TryAcquire(amount)
	if free {
		p.taken.Add(amount)
	}
	return free
}

// Release gives an amount back.
func (p *pool) Release(amount int64) {
	if amount > 0 {
		p.taken.Add(-amount)
		p.free.Release(amount)
	}
}

func newCapacity(c *Config) *capacity {
	// Some tens of milliseconds, and a few megabytes.
	small := c.Limits
	small.Work, small.Results, small.FrameNumbers = min(small.Work, 20_000_000), min(small.Results, 10_000), min(small.FrameNumbers, 100_000)
	small.Items = min(small.Items, 12_000)          // a table packs many more than a list does
	workers := newPool("workers", int64(c.Workers)) // a batch of scenes borrows those that are idle
	return &capacity{
		small:   &lane{pool: newPool("workers", smallPerWorker*min(int64(c.Workers), math.MaxInt32)), service: service.New(small).Borrowing(workers)},
		large:   &lane{pool: workers, service: service.New(c.Limits).Borrowing(workers)},
		bytes:   newPool("max-bytes-in-flight", c.MaxBytesInFlight),
		timeout: c.QueueTimeout,
	}
}

func (c *capacity) laneFor(bodyBytes int) *lane {
	if bodyBytes <= smallBytes {
		return c.small
	}
	return c.large
}

// ticket is one request's share of the capacity.
type ticket struct {
	ctx      context.Context
	capacity *capacity
	lane     *lane
	bytes    int64
	patience time.Duration // how much longer it may wait
}

func (c *capacity) newTicket(ctx context.Context) *ticket {
	return &ticket{ctx: ctx, capacity: c, patience: c.timeout}
}

// enter moves the request to a lane.
func (t *ticket) enter(l *lane) error {
	t.leave()
	if err := t.take(l.pool, 1, true); err != nil {
		return err
	}
	t.lane = l
	return nil
}

func (t *ticket) leave() {
	if t.lane != nil {
		t.lane.Release(1)
		t.lane = nil
	}
}

// hold sets the size of the body or the answer that the request has in memory. Uploads that hold
// much do not wait for more, since they would all be waiting for one another.
func (t *ticket) hold(size int) error {
	bytes := t.capacity.bytes
	needed := min(max(0, int64(size)-smallBytes), bytes.size)
	if needed <= t.bytes {
		bytes.Release(t.bytes - needed)
	} else if err := t.take(bytes, needed-t.bytes, t.lane != nil || t.bytes <= bytes.size/64); err != nil {
		return err
	}
	t.bytes = needed
	return nil
}

func (t *ticket) release() {
	t.capacity.bytes.Release(t.bytes)
	t.bytes = 0
}

func (t *ticket) take(p *pool, amount int64, mayWait bool) error {
	if p.free.TryAcquire(amount) || mayWait && t.wait(p, amount) {
		p.taken.Add(amount)
		return nil
	}
	if err := t.ctx.Err(); err != nil {
		return err
	}
	return problem.PastLimit(problem.Unavailable, p.flag, "the server is busy; try again in a moment, add replicas")
}

func (t *ticket) wait(p *pool, amount int64) bool {
	deadline := time.Now().Add(t.patience)
	ctx, cancel := context.WithDeadline(t.ctx, deadline)
	defer cancel()
	err := p.free.Acquire(ctx, amount)
	t.patience = time.Until(deadline)
	return err == nil
}
