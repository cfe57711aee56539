package scene_test

import (
	"fmt"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func TestAnInverseSquarePullLevelsOffWithinTheBodysRadius(t *testing.T) {
	const pull, radius, duration = 12, 2, 1e-4
	center, outward := xy(3, -1), xy(0.6, 0.8)
	for distance, want := range map[float64]float64{0: 0, 0.01: 3, 1: 3, 2: 3, 4: 0.75, 10: 0.12} {
		spot := center.Add(outward.Scale(distance))
		s := underZones(among(scene.NewBody(spot.X, spot.Y, radius)), func(z *scene.Zone) {
			z.Center, z.Pull, z.InverseSquare = center, pull, true
		})
		got := run(t, s, steps(1, duration)).Bodies[0].Velocity.Scale(1 / duration)
		nearVec(t, fmt.Sprint("acceleration at distance ", distance), got, outward.Scale(-want), 1e-6)
	}
}
