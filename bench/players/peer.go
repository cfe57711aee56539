package players

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/collision/scene"
)

// Peer is a program in bench/peers. It reads a line of settings and a line for each disc, and prints
// the seconds that its work took, followed by its results.
type Peer struct {
	Name    string
	Command []string
	Results []float64 // of the last trial
}

// Trial runs the program once, and takes its word for the time.
func (p *Peer) Trial(bodies []scene.Body, settings ...any) measure.Trial {
	input := fmt.Appendln(nil, settings...)
	for _, b := range bodies {
		input = fmt.Appendln(input, b.Center.X, b.Center.Y, b.Radius, b.Velocity.X, b.Velocity.Y)
	}
	return func() (float64, error) {
		cmd := process.Command(nil, p.Command...) // on every core: Node compiles and collects in the background
		cmd.Stdin = bytes.NewReader(input)
		output, err := cmd.Output()
		if err != nil {
			return 0, fmt.Errorf("%s: %w", p.Name, err)
		}
		var numbers []float64
		for word := range strings.FieldsSeq(string(output)) {
			number, err := strconv.ParseFloat(word, 64)
			if err != nil {
				return 0, fmt.Errorf("%s: %w", p.Name, err)
			}
			numbers = append(numbers, number)
		}
		p.Results = numbers[1:]
		return numbers[0], nil
	}
}
