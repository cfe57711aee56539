package main

import (
	"os"
	"runtime/debug"
)

// ballastBytes spaces collections out. Between requests next to nothing is alive, so the collector
// would run on every 4 MB, which is about once for each large tick.
const ballastBytes = 32 << 20

// newBallast returns memory that the collector counts as alive for as long as it is kept. Its pages
// are never touched. Unlike a higher GOGC it adds a fixed amount to a large heap. GOGC overrides it.
func newBallast() []byte {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	return make([]byte, ballastBytes)
}

// limitMemory has the collector work harder near what the limits let requests hold, where it would
// otherwise let the heap double. GOMEMLIMIT overrides it.
func limitMemory(f *flags) {
	if os.Getenv("GOMEMLIMIT") == "" {
		perWorker := float64(f.MaxAnswerBytes) + 2*float64(f.MaxBodyBytes)
		debug.SetMemoryLimit(int64(min(max(2*float64(f.MaxBytesInFlight)+float64(f.Workers)*perWorker, 1<<30), 1<<62)))
	}
}
