package scene_test

import (
	"testing"

	"github.com/carom/carom/collision/scene"
)

// These benchmarks are for profiling. The comparisons with peers are in bench/.

func BenchmarkContacts(b *testing.B) {
	for _, layout := range []string{"even", "planet"} {
		s := newSource(1).plain(layout, 100_000)
		b.Run(layout, func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Contacts(b.Context(), scene.NewLimits()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
