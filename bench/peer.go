package main

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/carom/carom/collision/scene"
)

// peer is a program in bench/peers. It reads a line of settings and a line for each disc, and prints
// the seconds that its work took, followed by its results.
type peer struct {
	name    string
	command []string
	results []float64 // of the last trial
}

func (p *peer) trial(bodies []scene.Body, settings ...any) trial {
	input := fmt.Appendln(nil, settings...)
	for _, b := range bodies {
		input = fmt.Appendln(input, b.Center.X, b.Center.Y, b.Radius, b.Velocity.X, b.Velocity.Y)
	}
	return func() (float64, error) {
		cmd := command(nil, p.command...) // on every core: Node compiles and collects in the background
		cmd.Stdin = bytes.NewReader(input)
		output, err := cmd.Output()
		if err != nil {
			return 0, fmt.Errorf("%s: %w", p.name, err)
		}
		var numbers []float64
		for word := range strings.FieldsSeq(string(output)) {
			number, err := strconv.ParseFloat(word, 64)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", p.name, err)
			}
			numbers = append(numbers, number)
		}
		p.results = numbers[1:]
		return numbers[0], nil
	}
}
