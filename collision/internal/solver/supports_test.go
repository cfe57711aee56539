package solver

import (
	"testing"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/worldtest"
)

func TestTheLoadOfAWedgeDoesNotThrowABodyOnceOneSideLetsGo(t *testing.T) {
	floor := &support{outward: vec{Y: -1}}
	jaw := &support{outward: vec{X: 0.001, Y: 1}}
	s := supports{Parts: Parts{World: worldtest.New(t)}, together: [][]*support{{floor, jaw}}}
	discs := []formula.Disc{{Velocity: vec{X: 1}}}
	s.warmStart(discs, 1)
	worldtest.Near(t, "load on the floor", floor.normalImpulse, 1000, 0.01)

	s.lone, s.together = []*support{floor}, nil
	s.warmStart(discs, 1)
	worldtest.NearVec(t, "velocity", discs[0].Velocity, vec{}, 1e-5)
}
