package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

// logOf starts the program, stops it at once, and returns what it logged.
func logOf(t *testing.T, args ...string) (string, error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var log strings.Builder
	err := run(ctx, append([]string{"--addr=127.0.0.1:0"}, args...), io.Discard, &log)
	return log.String(), err
}

func TestAnEmptyKeyStopsTheStart(t *testing.T) {
	for _, c := range []struct {
		variable string
		args     []string
		want     string
	}{
		{"", nil, "(from CAROM_API_KEY)"},
		{" \n", nil, "(from CAROM_API_KEY)"},
		{"sesame", []string{"--api-key", ""}, "--api-key"},
		{"sesame", []string{"--api-key="}, "--api-key"},
	} {
		t.Setenv("CAROM_API_KEY", c.variable)
		if _, err := logOf(t, c.args...); err == nil || !strings.Contains(err.Error(), "must not be empty") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q over %q: got %v", c.args, c.variable, err)
		}
	}
}

func TestAKeyOnTheCommandLineOverridesAnEmptyVariable(t *testing.T) {
	t.Setenv("CAROM_API_KEY", "")
	if f, _, err := parseFlags([]string{"--api-key=-s3cret"}, io.Discard); err != nil || f.APIKey != "-s3cret" {
		t.Errorf("got %q, %v", f.APIKey, err)
	}
}

func TestTheLogSaysWhetherAKeyIsNeeded(t *testing.T) {
	for want, args := range map[string][]string{"key_required=false": nil, "key_required=true": {"--api-key=s3cret"}} {
		if log, err := logOf(t, args...); err != nil || !strings.Contains(log, want) || strings.Contains(log, "s3cret") {
			t.Errorf("%q: got %s, %v", args, log, err)
		}
	}
}

func TestNoRefusalShowsTheKey(t *testing.T) {
	for _, args := range [][]string{
		{"--api-key", "-s3cret"},
		{"--api-key", "--s3cret"},
		{"--api-key", "open\ns3cret"},
		{"--api-key", "open", "s3cret"},
		{"--api-key", "open", "--s3cret"},
		{"--api-key", "open", "--", "s3cret"},
		{"--api-key=", "s3cret"},
		{"--api-key s3cret"},
		{"--apikey:s3cret"},
		{"CAROM_API_KEY=s3cret"},
		{"--workers", "--api-key=s3cret"},
		{"--log-format=--api-key=s3cret"},
		{"--addr=127.0.0.1:0 --api-key=s3cret"},
		{"--cors-origins", "https://game.example --api-key s3cret"},
	} {
		if log, err := logOf(t, args...); err == nil || !strings.Contains(err.Error(), "--api-key") || strings.Contains(log+err.Error(), "s3cret") {
			t.Errorf("%q: got %s, %v", args, log, err)
		}
	}
}

func TestOtherMistakesAreStillNamedBesideAKey(t *testing.T) {
	for args, want := range map[string]string{
		"--api-key s3cret --workers many": `"many"`,
		"--workers many --api-key s3cret": `"many"`,
		"--api-key s3cret --workers=0":    "must be positive",
		"--port 80 --api-key s3cret":      "unknown flag --port",
	} {
		if _, err := logOf(t, strings.Fields(args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s in it", args, err, want)
		}
	}
}
