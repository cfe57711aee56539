package main

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/carom/carom/api"
)

type flags struct {
	Addr         string           `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}). Use :8080 for every interface."`
	MaxBodyBytes int64            `default:"${max_body_bytes}" help:"The largest request body."`
	Version      kong.VersionFlag `env:"-" help:"Show the version."`
}

// Validate is called by kong.
func (f *flags) Validate() error {
	if f.MaxBodyBytes <= 0 {
		return errors.New("--max-body-bytes must be positive")
	}
	return nil
}

func (f *flags) config() api.Config {
	c := api.DefaultConfig()
	c.MaxBodyBytes = f.MaxBodyBytes
	return c
}

// parseFlags reads the arguments and the CAROM_… variables. Done means that the arguments asked
// only for help or the version, which has been written.
func parseFlags(args []string, stdout io.Writer) (f flags, done bool, err error) {
	defaults := api.DefaultConfig()
	parser, err := kong.New(&f,
		kong.Name("carom"),
		kong.Description("Serves collisions between circles over HTTP."),
		kong.DefaultEnvars("CAROM"),
		kong.Writers(stdout, io.Discard),
		kong.Exit(func(int) { done = true }),
		kong.Vars{"version": "carom " + version(), "max_body_bytes": fmt.Sprint(defaults.MaxBodyBytes)},
	)
	if err != nil {
		return f, false, err
	}
	if _, err := parser.Parse(args); err != nil && !done {
		return f, false, fmt.Errorf("%w; see carom --help", err)
	}
	return f, done, nil
}

// version is what the Go toolchain stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
