package suites

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/carom/carom/bench/measure"
	"github.com/carom/carom/bench/players"
	"github.com/carom/carom/collision/scene"
)

// layout places body i of n. Each keeps its density as n grows.
type layout struct {
	name  string
	place func(random func() float64, i, n float64) (x, y, radius float64)
}

// side is that of a square which n discs of radius 0.5 fill to 30%.
func side(n float64) float64 { return math.Sqrt(n * math.Pi / 4 / 0.3) }

var layouts = []layout{
	{"even", func(random func() float64, _, n float64) (x, y, radius float64) {
		return side(n) * random(), side(n) * random(), 0.5
	}},
	{"one planet among dust", func(random func() float64, i, n float64) (x, y, radius float64) {
		if i == 0 {
			return side(n) / 2, side(n) / 2, side(n) / 4
		}
		return side(n) * random(), side(n) * random(), 0.5
	}},
	{"radii from 0.001 to 3", func(random func() float64, _, n float64) (x, y, radius float64) {
		return side(n) * random(), side(n) * random(), 3 * math.Pow(3000, -random())
	}},
	{"two clusters 1e12 apart", func(random func() float64, i, n float64) (x, y, radius float64) {
		return 1e12*math.Mod(i, 2) + side(n/2)*random(), side(n/2) * random(), 0.5
	}},
	{"a single column", func(random func() float64, _, n float64) (x, y, radius float64) {
		return 0, 2 * n * random(), 0.5
	}},
}

// search is the work of finding all the contacts of a layout.
type search struct {
	scene.Scene
	found     int
	allocated uint64
}

func newSearch(l layout, n int) *search {
	s, random := new(search), rand.New(rand.NewPCG(2, 2))
	for i := range n {
		s.Bodies = append(s.Bodies, scene.NewBody(l.place(random.Float64, float64(i), float64(n))))
	}
	return s
}

func (s *search) trial() (float64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	seconds, err := measure.Timed(func() error {
		found, err := s.Contacts(context.Background(), scene.NewLimits())
		s.found = len(found)
		return err
	})()
	runtime.ReadMemStats(&after)
	s.allocated = after.TotalAlloc - before.TotalAlloc
	return seconds, err
}

// contacts compares the broad phase with its peers, and with itself at a tenth of the size.
func contacts() error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if err := contactsAgainstPeers(); err != nil {
		return err
	}
	measure.Table("layout", "10,000", "100,000", "time", "memory")
	for _, l := range layouts {
		small, large := newSearch(l, 10_000), newSearch(l, 100_000)
		best, err := measure.Race(15, small.trial, large.trial)
		if err != nil {
			return err
		}
		measure.Row(l.name, measure.Duration(best[0]), measure.Duration(best[1]), measure.Ratio(best[1], best[0]), measure.Ratio(float64(large.allocated), float64(small.allocated)))
	}
	return nil
}

func contactsAgainstPeers() error {
	const repeats = 5
	s := newSearch(layouts[0], 100_000)
	flatbush, box2d := &players.Peer{Name: "Flatbush", Command: []string{"node", "peers/flatbush.js"}}, &players.Peer{Name: "Box2D", Command: []string{"box2d_tree"}}
	ours := func() (float64, error) {
		best, err := measure.Race(repeats, s.trial)
		if err != nil {
			return 0, err
		}
		return best[0], nil
	}
	best, err := measure.Race(3, ours, flatbush.Trial(s.Bodies, repeats), box2d.Trial(s.Bodies, repeats))
	if err != nil {
		return err
	}
	for _, p := range []*players.Peer{flatbush, box2d} {
		if p.Results[0] != float64(s.found) {
			return fmt.Errorf("%s found %v contacts, and Carom %d", p.Name, p.Results[0], s.found)
		}
	}
	measure.Table("work", "Carom", flatbush.Name, box2d.Name, "speed")
	measure.Row(fmt.Sprintf("the %d contacts of 100,000 circles", s.found), measure.Duration(best[0]), measure.Duration(best[1]), measure.Duration(best[2]), measure.Ratio(min(best[1], best[2]), best[0]))
	return nil
}
