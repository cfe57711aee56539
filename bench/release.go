package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// errNoCommit says that the repository lacks a commit, as a shallow clone may.
var errNoCommit = errors.New("the commit is not in this repository")

// launchCommit builds Carom as it was at a commit, and starts it.
func launchCommit(prefix []string, commit string) (*server, error) {
	if command(nil, "git", "cat-file", "-e", commit+"^{commit}").Run() != nil {
		return nil, errNoCommit
	}
	folder, err := os.MkdirTemp("", "carom")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) // a running program outlives its file
	archive, program := filepath.Join(folder, "source.tar"), filepath.Join(folder, "carom")
	for _, args := range [][]string{
		{"git", "-C", "..", "archive", "--output", archive, commit},
		{"tar", "-C", folder, "-xf", archive},
		{"go", "build", "-C", folder, "-trimpath", "-o", program, "./cmd/carom"},
	} {
		if output, err := command(nil, args...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}
	return launch(prefix, program)
}
