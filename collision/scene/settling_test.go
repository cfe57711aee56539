package scene_test

import (
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func TestDampedBallsInAVComeToRest(t *testing.T) {
	eachSeed(t, 40, func(t *testing.T, random source) {
		width, rate := random.between(200, 400), pick(random, 10, 15, 20, 30)
		s := walled(among(), [4]float64{-width, 400, 0, 0}, [4]float64{width, 400, 0, 0})
		restitution, friction := pick(random, 0.5, 0.8, 0.95, 1), pick(random, 0, 0, 0.3)
		for i := range 2 + random.IntN(5) {
			s.Bodies = append(s.Bodies, gripping(friction, bouncing(restitution, scene.NewBody(random.between(-100, 100), 270+22*float64(i), 10))))
		}
		// A minute of this damping leaves e^-60 of the energy.
		rested(t, s, with(pulled(60*rate, 1/float64(rate), 980), func(o *scene.StepOptions) { o.Damping = 1 }))
	})
}

func TestABallWedgedAcrossTinyGapsComesToRest(t *testing.T) {
	const width = 205.32980563764386
	// The third ball lies between a wall and the first, and misses each by less than 1e-4 of its radius.
	s := walled(among(
		scene.NewBody(9.133123383282166, 39.68967692105198, 10), scene.NewBody(0, 21.89757244811478, 10),
		moving(-10.648377998062353, 42.64184225232561, 10, 8.41650852850565, -16.396077524874684),
		scene.NewBody(18.259488792933972, 57.46861628411209, 10),
	), [4]float64{-width, 400, 0, 0}, [4]float64{width, 400, 0, 0})
	everyBody(s, func(b *body) { b.Restitution = 0.8 })
	rested(t, s, with(pulled(100, 0.1, 980), func(o *scene.StepOptions) { o.Damping = 1 }))
}

func TestAPackAtRestIsSilent(t *testing.T) {
	eachSeed(t, 25, func(t *testing.T, random source) {
		p := random.settled(t)
		near(t, "impacts", float64(p.advance(t, 20).Impacts), 0, 0)
	})
}

func TestALandingOnAPackMakesOneImpact(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, random source) {
		p := random.settled(t)
		// A ball let go just beyond the margin of the pile is heard once by what it lands on.
		cast := scene.NewCast(0, 58*p.unit, 0, -60*p.unit)
		cast.Radius = p.unit
		spot := castIn(t, p.Scene, cast)[0]
		p.Bodies = append(p.Bodies, bouncing(0, scene.NewBody(0, spot.Center.Y+0.25*p.unit, p.unit)))
		events := slices.DeleteFunc(p.advance(t, p.stepsIn(0.25)).Events, func(e scene.Event) bool { return e.Pair != scene.Pair{A: spot.B, B: p.balls} })
		near(t, "impacts of a landing", float64(len(events)), 1, 0)
	})
}
