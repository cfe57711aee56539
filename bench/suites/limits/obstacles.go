package limits

import (
	"math"
	"slices"

	"github.com/carom/carom/bench/worlds"
)

// star is a polygon of 1,000 points whose long edges pass close to one another, and never cross.
func star() worlds.PolygonJSON {
	points := make([]worlds.VectorJSON, 1000)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		radius := float64(1 + 99*(i%2))
		points[i] = worlds.VectorJSON{X: radius * cos, Y: radius * sin}
	}
	return worlds.PolygonJSON{Points: points}
}

// stars lays some on top of one another, over a gas.
func stars(count int) func() string {
	return func() string {
		request := worlds.Gas(1000, 5).Request(100_000)
		request.Polygons = slices.Repeat([]worlds.PolygonJSON{star()}, count)
		return string(request.Encode())
	}
}

// withField adds a field to a request in JSON.
func withField(request []byte, field string) string {
	return string(request[:len(request)-1]) + "," + field + "}"
}

// zonesInARow sends a file of bodies through 100,000 patches of sand.
func zonesInARow(bodies int) func() string {
	return func() string {
		return `{"dt":1,"bodies":[` + numbered(`{"x":-%d,"y":0,"radius":0.1,"vx":2e5}`, bodies) +
			`],"zones":[` + numbered(`{"x":%d,"y":0,"radius":0.4,"deceleration":1}`, 100_000) + `]}`
	}
}

var obstacleCases = []stressCase{
	{"20 million zones", "/v1/scene/step", func() string {
		return `{"bodies":[],"dt":1,"zones":[` + repeat("{}", 20_000_000) + `]}`
	}},
	{"a polygon of 20 million points", "/v1/scene/contacts", func() string {
		return `{"bodies":[],"polygons":[{"points":[` + repeat("{}", 20_000_000) + `]}]}`
	}},
	{"20,000 polygons of 1,000 empty points", "/v1/scene/contacts", func() string {
		return `{"bodies":[],"polygons":[` + repeat(`{"points":[`+repeat("{}", 1000)+`]}`, 20_000) + `]}`
	}},
	{"101 polygons of 1,000 points", "/v1/scene/step", stars(101)},
	{"100 polygons of 1,000 points, over a gas", "/v1/scene/step", stars(100)},
	{"100,000 zones, each over 100,000 bodies", "/v1/scene/step", func() string {
		return withField(worlds.Gas(100_000, 5).Request(1).Encode(), `"zones":[`+repeat(`{"x":0,"y":0,"radius":1000,"pull":1e-6}`, 100_000)+`]`)
	}},
	{"100,000 zones in a row, crossed in one step", "/v1/scene/step", zonesInARow(1)},
	{"the same, by 1,000 bodies", "/v1/scene/step", zonesInARow(1000)},
	{"a wall that spins at 1e15 in a gas", "/v1/scene/step", func() string {
		return withField(worlds.Gas(1000, 5).Request(100_000).Encode(), `"walls":[{"x1":10,"y1":25,"x2":40,"y2":25,"spin":1e15}]`)
	}},
	{"the same wall, just clear of a body", "/v1/scene/step", func() string {
		return `{"bodies":[{"x":2.000001,"y":0,"radius":1}],"walls":[{"x1":-1,"y1":0,"x2":1,"y2":0,"spin":1e15}],"dt":1,"steps":100000}`
	}},
}
