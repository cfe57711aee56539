// Bench measures Carom beside its peers, on the same inputs in one run, and prints ratios as
// Markdown. Start it with bench/run, which builds the programs that it calls.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

type suite struct {
	name string
	run  func() error
}

var suites = []suite{
	{"wire", wire},
	{"contacts", contacts},
	{"tick", tick},
	{"calls", calls},
	{"rules", rules},
	{"shots", shots},
	{"joints", joints},
	{"module", module},
	{"scale", scale},
	{"step", step},
	{"limits", limits},
	{"restart", restart},
}

var (
	sceneNames = flag.String("scenes", "", "tick: the `names` of the scenes to play, with commas between (default all)")
	formNames  = flag.String("forms", "cbor-table,json-list,connect,load", "tick, joints: the `forms` in which Node calls Carom, with commas between; empty for none")
	timeCap    = flag.Duration("cap", 10*time.Second, "tick, calls, rules, joints, scale: the time after which a run begins no more ticks")
	child      = flag.Bool("child", false, "for the benchmark's own use: play the world on standard input")
	rounds     = flag.Int("rounds", 3, "tick, calls, rules, shots, joints, scale, step: how often to repeat each run")
)

func main() {
	log.SetFlags(0)
	chosen := parseArguments(os.Args[1:])
	if *rounds < 1 || *timeCap <= 0 {
		log.Fatal("-rounds and -cap must be positive")
	}
	if *child {
		chosen = nil
		if err := playAsChild(); err != nil {
			log.Fatal(err)
		}
	}
	for _, s := range chosen {
		fmt.Printf("\n## %s\n", s.name)
		if err := s.run(); err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
}

// parseArguments sets the flags, which may stand among the names of suites, and returns the suites to run.
func parseArguments(args []string) []suite {
	var chosen []suite
	for {
		_ = flag.CommandLine.Parse(args) // it exits on an error
		if flag.NArg() == 0 {
			break
		}
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == flag.Arg(0) })
		if i < 0 {
			log.Fatalf("there is no suite %q; bench/README.md lists them", flag.Arg(0))
		}
		chosen, args = append(chosen, suites[i]), flag.Args()[1:]
	}
	if len(chosen) == 0 {
		return suites
	}
	return chosen
}
