package formula_test

import (
	"math"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
)

func TestAnArcSpansItsAngle(t *testing.T) {
	center := xy(3, -2)
	at := func(angle float64) vec { return center.Add(xy(math.Cos(angle), math.Sin(angle)).Scale(5)) }
	for _, sweep := range []float64{1, -1, math.Pi, 4, -5.5} {
		arc := formula.NewArc(at(1), at(1+sweep), math.Tan(sweep/4))
		nearVec(t, "center", arc.Center, center)
		near(t, "radius", arc.Radius, 5)
		for angle := 0.05; angle < 2*math.Pi; angle += 0.1 {
			if got := arc.Spans(at(1+math.Copysign(angle, sweep)), 0); got != (angle < math.Abs(sweep)) {
				t.Fatalf("an arc of %v spans %v: %v", sweep, angle, got)
			}
		}
	}
}

func TestEntriesIntoAnArc(t *testing.T) {
	bowl := formula.NewArc(xy(-5, 0), xy(5, 0), 1)
	inner, normal, _ := bowl.InnerEntry(xy(0, 2), xy(0, -1), 1, 0)
	near(t, "inner", inner, 6)
	nearVec(t, "normal", normal, xy(0, -1))
	outer, _, _ := bowl.OuterEntry(xy(0, -9), xy(0, 1), 1, 0)
	near(t, "outer", outer, 3)
	end, _, _ := bowl.EndEntry(1, xy(5, 3), xy(0, -1), 1, 0)
	near(t, "end", end, 2)
	if _, _, ok := bowl.OuterEntry(xy(0, 9), xy(0, -1), 1, 0); ok {
		t.Error("the open half was entered")
	}
}
