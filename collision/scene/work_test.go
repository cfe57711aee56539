package scene_test

import (
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// Each search and iteration in a step has a limit. These are the scenes that would run into it.
// Their allowances are in units of work, of which a call has two billion by default.
func TestEachSearchEndsWithinItsAllowance(t *testing.T) {
	t.Parallel()
	u := inMetres
	for name, c := range map[string]struct {
		build     func(t *testing.T) *scene.Scene
		gravity   float64
		allowance int64
	}{
		"a row of 12,000 is struck": {func(*testing.T) *scene.Scene { return struckRow(12_000) }, 0, 6e8},
		"rough racks of spinning balls are struck": {func(*testing.T) *scene.Scene {
			s, random := among(), newSource(0)
			for rack := range 20 {
				for _, b := range append(u.heap(10, 4), moving(-0.75, random.between(0.5, 2), u.radius, 30, 0)) {
					b.Center.Y += 100 * float64(rack)
					b.Spin = random.between(-50, 50)
					s.Bodies = append(s.Bodies, b)
				}
			}
			return madeOf(0, 2, s)
		}, 0, 2.5e6},
		"an elastic ball is thrown across a shaft that it just fits": {func(*testing.T) *scene.Scene {
			return boxed(among(moving(1, 5, 1, 3, 1)), 0, 0, 2, 10)
		}, 0, 1e4},
		"a stack of two stands": {func(*testing.T) *scene.Scene { return madeOf(0, 0.5, u.onFloor(u.column(2)...)) }, 9.81, 2800},
		"a chain of 20,000 is too long": {func(*testing.T) *scene.Scene {
			s := chain(20_000, 1)
			for i := range s.Joints {
				s.Joints[i].MinLength, s.Joints[i].MaxLength = 0.42, 0.42
			}
			return s
		}, 0, 1e8},
		"a chain is whirled too fast to follow": {func(*testing.T) *scene.Scene {
			return with(chain(3, 1), func(s **scene.Scene) { (*s).Bodies[2].Velocity.Y = 1e8 })
		}, 0, 1e7},
		"100 bodies start overlapping":    {func(*testing.T) *scene.Scene { return among(u.square(newSource(0), 100, 1.6)...) }, 0, 1.5e6},
		"10,000 bodies start overlapping": {func(*testing.T) *scene.Scene { return among(u.square(newSource(0), 10_000, 1.9)...) }, 0, 9e8},
		"bodies that cannot fit have settled": {func(t *testing.T) *scene.Scene {
			s := madeOf(0.3, 0.3, among(u.grid(newSource(0), 36, 6, 1.5, xy(1, 1))...))
			return advanced(t, boxed(s, 0, 0, 4.7, 4.7), steps(40, tick))
		}, 0, 2e6},
		"the solves under a press undo each other": {func(*testing.T) *scene.Scene {
			u, random := inPixels, newSource(1146)
			height := random.between(3.5, 5)
			s := u.bin(0, 12)
			for range 12 {
				b := u.ball(random.between(1, 11), random.between(1, height-1))
				b.Velocity = random.offset(2 * u.speedScale())
				s.Bodies = append(s.Bodies, b)
			}
			s.Walls = []scene.Wall{driven(u.plank(-2, 14, height), scene.Motion{Velocity: xy(0, -u.speedScale())})}
			return s
		}, 0, 5e7},
		"a press is set into a pile": {func(*testing.T) *scene.Scene {
			s := madeOf(0.3, 0, u.bin(0, 40, u.heap(500, 20)...))
			s.Polygons = []scene.Polygon{with(u.block(15, 30, 25, 60), func(p *scene.Polygon) { p.Velocity.Y = -1 })}
			return s
		}, 9.81, 3e6},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, work, err := c.build(t).StepWithWork(t.Context(), pulled(1, 2*tick, c.gravity), scene.NewLimits())
			if err != nil {
				t.Fatal(err)
			}
			atMost(t, "work", float64(work), float64(c.allowance))
		})
	}
}

// struckRow returns a row of touching balls that do not bounce. The first has a speed of 1 for each.
func struckRow(count int) *scene.Scene {
	s := among()
	for i := range count {
		s.Bodies = append(s.Bodies, bouncing(0, scene.NewBody(float64(i), 0, 0.5)))
	}
	s.Bodies[0].Velocity.X = float64(count)
	return s
}

func TestAnImpactCrossesARowOfThousands(t *testing.T) {
	t.Parallel()
	for _, b := range run(t, struckRow(2200), steps(1, tick)).Bodies {
		near(t, "speed", b.Velocity.X, 1, 1e-6)
		if t.Failed() {
			return
		}
	}
}

func TestAPressOnElasticBallsCostsLittleInEachTick(t *testing.T) {
	t.Parallel()
	eachTrial(t, 60, func(t *testing.T, random source, u units) {
		s := u.bin(0, 12, u.grid(random, pick(random, 10, 20), 5, 2.4, xy(1.2, 1.2))...)
		s.Walls = []scene.Wall{u.plank(-2, 14, 11)}
		s.Walls[0].Velocity.Y = -random.between(0.6, 1.4) * u.speedScale()
		for s.Walls[0].From.Y > u.radius {
			out := runCheaply(t, s, with(steps(1, u.dt), func(o *scene.StepOptions) { o.Events = 0 }))
			atMost(t, "impacts for each ball", float64(out.Impacts/len(s.Bodies)), 1000)
			s = postedBack(s, out)
		}
	})
}

func TestNoTickOfALandingPileCostsMuchMoreThanOneAtRest(t *testing.T) {
	t.Parallel()
	u := inMetres
	s := madeOf(0.5, 0.3, u.bin(0, 60, u.grid(newSource(0), 800, 24, 2.4, xy(1.5, 2))...))
	var works []float64
	for range 180 {
		out, work, err := s.StepWithWork(t.Context(), falling(1), scene.NewLimits())
		if err != nil {
			t.Fatal(err)
		}
		s = after(s, out)
		works = append(works, float64(work))
	}
	atMost(t, "the worst tick's work over the last one's", slices.Max(works)/works[len(works)-1], 3)
}
