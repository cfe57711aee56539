package api

import (
	"log/slog"
	"runtime"
	"time"

	"github.com/carom/carom/service"
)

// Config sets up a [Handler]. Start from [DefaultConfig]; sizes, counts and times must be positive.
type Config struct {
	MaxBodyBytes int64 // the largest request body
	Limits       service.Limits

	Workers          int           // how many large requests may run at once
	MaxBytesInFlight int64         // of all large bodies and answers together
	QueueTimeout     time.Duration // how long a request waits for either before it gets a 503
	StallTimeout     time.Duration // how long a caller may fall behind in sending or reading

	APIKey      string   // if set, /v1 needs it
	CORSOrigins []string // the other origins whose pages may call

	Logger *slog.Logger
}

// DefaultConfig returns the settings that the carom command starts from. It logs nothing.
func DefaultConfig() Config {
	return Config{
		MaxBodyBytes:     64 << 20,
		Limits:           service.DefaultLimits(),
		Workers:          runtime.GOMAXPROCS(0),
		MaxBytesInFlight: 256 << 20,
		QueueTimeout:     2 * time.Second,
		StallTimeout:     5 * time.Second,
		Logger:           slog.New(slog.DiscardHandler),
	}
}
