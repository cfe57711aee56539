// Bench measures Carom beside its peers, on the same inputs in one run, and prints ratios as
// Markdown. Start it with bench/run, which builds the programs that it calls.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
)

type suite struct {
	name string
	run  func() error
}

var suites = []suite{
	{"wire", wire},
	{"contacts", contacts},
	{"step", step},
	{"limits", limits},
	{"restart", restart},
}

func main() {
	log.SetFlags(0)
	chosen := suites
	if len(os.Args) > 1 {
		chosen = nil
	}
	for _, name := range os.Args[1:] {
		i := slices.IndexFunc(suites, func(s suite) bool { return s.name == name })
		if i < 0 {
			log.Fatalf("there is no suite %q; docs/performance.md lists them", name)
		}
		chosen = append(chosen, suites[i])
	}
	for _, s := range chosen {
		fmt.Printf("\n## %s\n", s.name)
		if err := s.run(); err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
}
