package api

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestARequestWaitsForAWorkerUntilTheQueueTimeout(t *testing.T) {
	const busy = time.Second
	for timeout, wait := range map[time.Duration]time.Duration{-1: 0, busy / 2: busy / 2, 2 * busy: busy} {
		synctest.Test(t, func(t *testing.T) {
			c := newCapacity(&Config{Workers: 1, QueueTimeout: timeout})
			first, start := c.newTicket(t.Context()), time.Now()
			if err := first.enter(c.large); err != nil {
				t.Fatal(err)
			}
			defer time.AfterFunc(busy, first.leave).Stop()
			err := c.newTicket(t.Context()).enter(c.large)
			if waited := time.Since(start); waited != wait || (err == nil) != (timeout > busy) {
				t.Errorf("with a timeout of %v: waited %v, want %v; error %v", timeout, waited, wait, err)
			}
		})
	}
}
