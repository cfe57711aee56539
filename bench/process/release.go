package process

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// ErrNoCommit says that the repository lacks a commit, as a shallow clone may.
var ErrNoCommit = errors.New("the commit is not in this repository")

// LaunchCommit builds Carom as it was at a commit, and starts it.
func LaunchCommit(prefix []string, commit string) (*Server, error) {
	if Command(nil, "git", "cat-file", "-e", commit+"^{commit}").Run() != nil {
		return nil, ErrNoCommit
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
		if output, err := Command(nil, args...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}
	return Launch(prefix, program)
}
