package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// withoutAVX2 is the prefix of a command that runs as on a CPU with no vector kernels.
var withoutAVX2 = []string{"env", "GODEBUG=cpu.avx2=off"}

// job is what a child process is to play.
type job struct {
	World   *world
	TimeCap time.Duration
}

// onScalarKernels is inProcess in a child, since a process chooses its kernels as it starts.
func onScalarKernels(w *world, timeCap time.Duration) (*run, error) {
	var input bytes.Buffer
	if err := json.NewEncoder(&input).Encode(job{w, timeCap}); err != nil {
		return nil, err
	}
	cmd := command(withoutAVX2, "bench", "-child")
	cmd.Stdin = &input
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("the scalar kernels: %w", err)
	}
	r := new(run)
	return r, json.NewDecoder(bytes.NewReader(output)).Decode(r)
}

func playAsChild() error {
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	r, err := inProcess(j.World, j.TimeCap)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}
