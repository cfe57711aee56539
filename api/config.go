package api

import (
	"cmp"
	"log/slog"
	"runtime"
	"time"

	"github.com/carom/carom/internal/problem"
	"github.com/carom/carom/service"
)

// Config sets up a [Handler]. The zero Config is ready to use: a nil Logger, and any size, count or
// time that is not positive, takes its value from [DefaultConfig]. The one exception is a negative
// QueueTimeout, with which requests never wait.
type Config struct {
	MaxBodyBytes int64 // the largest request body
	Limits       service.Limits

	Workers          int           // how many large requests may run at once
	MaxBytesInFlight int64         // of all large bodies and answers together
	QueueTimeout     time.Duration // how long a request waits for either before it gets a 503
	StallTimeout     time.Duration // how long a caller may fall behind in sending or reading

	APIKey      string   // if set, /v1 needs it; white space around it is ignored
	CORSOrigins []string // the other origins whose pages may call, such as https://game.example

	Logger *slog.Logger
}

// DefaultConfig returns the settings that the carom command starts from. It logs nothing.
func DefaultConfig() Config {
	return Config{
		MaxBodyBytes:     problem.DefaultMaxRequestBytes,
		Limits:           service.DefaultLimits(),
		Workers:          runtime.GOMAXPROCS(0),
		MaxBytesInFlight: 256 << 20,
		QueueTimeout:     2 * time.Second,
		StallTimeout:     5 * time.Second,
		Logger:           slog.New(slog.DiscardHandler),
	}
}

func (c Config) withDefaults() Config {
	d := DefaultConfig()
	setDefault(&c.MaxBodyBytes, d.MaxBodyBytes)
	setDefault(&c.Limits.Items, d.Limits.Items)
	setDefault(&c.Limits.Steps, d.Limits.Steps)
	setDefault(&c.Limits.Results, d.Limits.Results)
	setDefault(&c.Limits.FrameNumbers, d.Limits.FrameNumbers)
	setDefault(&c.Limits.AnswerBytes, d.Limits.AnswerBytes)
	setDefault(&c.Limits.Work, d.Limits.Work)
	setDefault(&c.Workers, d.Workers)
	setDefault(&c.MaxBytesInFlight, d.MaxBytesInFlight)
	setDefault(&c.StallTimeout, d.StallTimeout)
	c.QueueTimeout = cmp.Or(c.QueueTimeout, d.QueueTimeout)
	c.Logger = cmp.Or(c.Logger, d.Logger)
	return c
}

func setDefault[T ~int | ~int64](setting *T, value T) {
	if *setting <= 0 {
		*setting = value
	}
}
