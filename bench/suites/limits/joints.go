package limits

import (
	"github.com/carom/carom/bench/process"
	"github.com/carom/carom/bench/worlds"
)

// tugOfWar has rods of every length from 1 to 100,000 between the same two bodies.
func tugOfWar(options string) func() string {
	return func() string {
		return `{"bodies":[{"x":0,"y":0,"radius":1,"vx":5},{"x":3,"y":0,"radius":1}],"joints":[` +
			numbered(`{"a":0,"b":1,"length":%d}`, 100_000) + `],` + options + `}`
	}
}

// knottedNet has rods that are by turns far too short and far too long.
func knottedNet() string {
	request := worlds.Net(250, 200).Request(100_000)
	for i := range request.Joints {
		request.Joints[i].Length *= []float64{0.1, 1, 5}[i%3]
	}
	return string(request.Encode())
}

var jointCases = []stressCase{
	{"20 million joints", process.StepPath, func() string { return `{"bodies":[],"dt":1,"joints":[` + repeat("{}", 20_000_000) + `]}` }},
	{"100,001 joints", process.StepPath, func() string {
		return bouncing(`"dt":1,"joints":[` + repeat(`{"a":0,"x":0,"y":0,"length":1}`, 100_001) + `]`)()
	}},
	{"100,000 shared joints × 100,000 scenes", process.StepBatchPath, batchOf(tugOfWar(`"dt":0.01`), "{}", 100_000)},
	{"100,000 rods of different lengths between two bodies", process.StepPath, tugOfWar(`"dt":0.01,"steps":100000`)},
	{"the same, in one endless step", process.StepPath, tugOfWar(`"dt":1e6`)},
	{"a net of 50,000 whose rods cannot be met", process.StepPath, knottedNet},
}
