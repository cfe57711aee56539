package scene_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

var (
	searchSeeds  = flag.String("scenes", "0:260", "the seeds that TestSearch tries, as `FIRST:END` without END itself")
	faultsFolder = flag.String("faults", "", "a `folder` in which TestSearch writes the input of each tick that fails")
)

const (
	// A tick may take workMultiple times the work of its scene's median tick, and jamWork more for each body.
	// That is the run of impacts in which an elastic body finds that it is jammed, and takes about a millisecond.
	workMultiple = 20
	jamWork      = 1_500_000
	// mostTickWork stops a tick that would be endless, after some hundredths of a second.
	mostTickWork = 30_000_000
)

// keptSeeds are tried in each search that starts at 0. Each has a scene that needs a rule which the first seeds do not.
var keptSeeds = []int{
	626, 938, // a wedged body may sink a little into what is immovable
	1055,      // a solve knows when its contacts move nothing
	552,       // a solve that cannot converge ends
	980, 2165, // a driver that is deep in a jointed body, or is leaving it, passes over it
	511,        // so does one that separation leaves deep in a body
	1750,       // a moving anchor asks for substeps
	1656,       // a pair that has landed is left to its spring
	1399, 2556, // a driver passes over a net that it has stretched too far
	7744, 13818, // a support holds on to a body that arrives as its load allowed
	8177, 11751, // both sides of an exact fit bear a body in its throat
	17104, // friction does not feed on the pull of a moving anchor
	6610,  // the springs of bodies that cannot fit are in balance
}

// TestSearch plays scenes in which bodies have no room, or only just enough, and checks every tick
// against physics. A seed decides the whole scene, so this repeats one and keeps its failing tick:
//
//	go test ./collision/scene -run TestSearch -scenes 1234:1235 -faults /tmp/faults
func TestSearch(t *testing.T) {
	var first, end int
	_, err := fmt.Sscanf(*searchSeeds, "%d:%d", &first, &end)
	if err != nil || first < 0 || end <= first {
		t.Fatalf("-scenes is %q, want FIRST:END with 0 <= FIRST < END", *searchSeeds)
	}
	seeds := slices.DeleteFunc(slices.Clone(keptSeeds), func(seed int) bool { return first > 0 || seed < end })
	for seed := first; seed < end; seed++ {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		kind := sceneKinds[seed%len(sceneKinds)]
		name := fmt.Sprintf("%s-%d", kind.name, seed)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := newGame(seed, kind.build)
			f := game.play(t.Context())
			if f == nil {
				return
			}
			t.Errorf("%s: tick %d: %v", f.check, f.tick, f.err)
			if *faultsFolder != "" {
				writeTick(t, filepath.Join(*faultsFolder, name+".json"), f.input, game)
			}
		})
	}
}

// fault is a tick that failed a check.
type fault struct {
	check string
	tick  int // from 0
	input *scene.Scene
	err   error
}

// play steps a game with one call a tick, and returns its first fault, or nil.
func (g *game) play(ctx context.Context) *fault {
	limits := scene.NewLimits()
	limits.Work = mostTickWork
	g.opts.WithLoads = true
	referee := newReferee(g)
	now := &g.Scene
	var inputs []*scene.Scene
	var works []int64
	for tick := range g.ticks {
		out, work, err := g.step(ctx, now, limits)
		if err != nil {
			return &fault{check: "step", tick: tick, input: now, err: err}
		}
		next := postedBack(now, out)
		referee.observe(tick, next, out)
		for _, check := range tickChecks {
			err := check.run(referee)
			if err != nil {
				return &fault{check: check.name, tick: tick, input: now, err: err}
			}
		}
		inputs = append(inputs, now)
		works = append(works, work)
		now = next
	}
	return costlyTick(inputs, works)
}

// costlyTick returns the first tick whose work is out of proportion to the others', or nil.
func costlyTick(inputs []*scene.Scene, works []int64) *fault {
	median := slices.Sorted(slices.Values(works))[len(works)/2]
	bound := workMultiple*median + jamWork*int64(len(inputs[0].Bodies))
	for tick, work := range works {
		if work > bound {
			err := fmt.Errorf("it took %d units, want at most %d; the median is %d", work, bound, median)
			return &fault{check: "work", tick: tick, input: inputs[tick], err: err}
		}
	}
	return nil
}

// writeTick writes the input of a step, in the form that encoding/json gives the library's types.
func writeTick(t *testing.T, path string, s *scene.Scene, g *game) {
	t.Helper()
	if g.torus != nil {
		s = new(*s)
		s.Bounds = g.torus
	}
	leaders := map[int]int{} // by follower, since a Leader has no exported field
	for i, b := range s.Bodies {
		if leader, ok := b.Follows.Index(); ok {
			leaders[i] = leader
		}
	}
	text, err := json.MarshalIndent(map[string]any{"Scene": s, "Options": g.opts, "Leaders": leaders}, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	err = os.MkdirAll(filepath.Dir(path), 0o755)
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(path, text, 0o644)
	if err != nil {
		t.Fatal(err)
	}
}
