package players

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// WithoutAVX2 is the prefix of a command that runs as on a CPU with no vector kernels.
var WithoutAVX2 = []string{"env", "GODEBUG=cpu.avx2=off"}

// job is what a child process is to play.
type job struct {
	World   *worlds.World
	TimeCap time.Duration
}

// OnScalarKernels is [InProcess] in a child, since a process chooses its kernels as it starts.
func OnScalarKernels(w *worlds.World, timeCap time.Duration) (*Run, error) {
	var input bytes.Buffer
	if err := json.NewEncoder(&input).Encode(job{w, timeCap}); err != nil {
		return nil, err
	}
	cmd := process.Command(WithoutAVX2, "bench", "-child")
	cmd.Stdin = &input
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the scalar kernels: %w", err)
	}
	r := new(Run)
	return r, json.NewDecoder(bytes.NewReader(output)).Decode(r)
}

// PlayAsChild is the child's side of [OnScalarKernels].
func PlayAsChild() error {
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	r, err := InProcess(j.World, j.TimeCap)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}
