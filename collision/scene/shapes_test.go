package scene_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func arcWall(x1, y1, x2, y2, bulge float64) scene.Wall {
	return with(scene.NewWall(x1, y1, x2, y2), func(w *scene.Wall) { w.Bulge = bulge })
}

// hoop is a ring about the origin, of two halves whose fronts face inward.
func hoop(radius float64) []scene.Wall {
	return []scene.Wall{arcWall(-radius, 0, radius, 0, 1), arcWall(radius, 0, -radius, 0, 1)}
}

func slab(minX, minY, maxX, maxY float64) scene.Polygon {
	return scene.NewPolygon(xy(minX, minY), xy(maxX, minY), xy(maxX, maxY), xy(minX, maxY))
}

// paving is a map of unit tiles, whose top is at y = 0.
func paving(columns, rows int) (tiles []scene.Polygon) {
	for i := range columns * rows {
		x, y := float64(i%columns), -float64(i/columns)
		tiles = append(tiles, slab(x, y-1, x+1, y))
	}
	return tiles
}

func rink(halfWidth, halfHeight, corner float64) *scene.Bounds {
	return with(scene.NewBounds(-halfWidth, -halfHeight, halfWidth, halfHeight), func(b **scene.Bounds) { (*b).CornerRadius = corner })
}

func oneWay(w scene.Wall) scene.Wall { w.OneWay = true; return w }

func driven(w scene.Wall, m scene.Motion) scene.Wall { w.Motion = m; return w }

func polar(radius, angle float64) vec { return xy(radius*math.Cos(angle), radius*math.Sin(angle)) }

// postedBack returns the scene that goes on from an outcome.
func postedBack(s *scene.Scene, out scene.Outcome) *scene.Scene {
	next := after(s, out)
	if out.Walls != nil || out.Polygons != nil {
		next.Walls, next.Polygons = out.Walls, out.Polygons
	}
	return next
}

func TestOneBounceOffEachShape(t *testing.T) {
	t.Parallel()
	bowl := []scene.Wall{arcWall(-5, 0, 5, 0, 1)}
	notched := []scene.Polygon{scene.NewPolygon(xy(0, 0), xy(6, 0), xy(6, 6), xy(4, 6), xy(4, 2), xy(2, 2), xy(2, 6), xy(0, 6))}
	for name, c := range map[string]struct {
		scene.Scene
		ball     body
		time     float64
		velocity vec
	}{
		"inside an arc":       {scene.Scene{Walls: bowl}, moving(2.4, 0, 1, 0, -1), 3.2, xy(-0.96, 0.28)},
		"outside an arc":      {scene.Scene{Walls: bowl}, moving(3.6, -9, 1, 0, 1), 4.2, xy(0.96, -0.28)},
		"the end of an arc":   {scene.Scene{Walls: bowl}, moving(5.6, 3, 1, 0, -1), 2.2, xy(0.96, 0.28)},
		"a round arena":       {scene.Scene{Bounds: rink(5, 5, 5)}, moving(2.4, 0, 1, 0, -1), 3.2, xy(-0.96, 0.28)},
		"an arena's junction": {scene.Scene{Bounds: rink(5, 5, 5)}, moving(0, 0, 1, 1, 0), 4, xy(-1, 0)},
		"a junction, aslant":  {scene.Scene{Bounds: rink(5, 5, 5)}, moving(1, -3, 1, 1, 1), 3, xy(-1, 1)},
		"a ring's junction":   {scene.Scene{Walls: hoop(5)}, moving(1, -3, 1, 1, 1), 3, xy(-1, 1)},
		"a notch":             {scene.Scene{Polygons: notched}, moving(3, 7, 0.5, 0, -1), 4.5, xy(0, 1)},
		"a vertex":            {scene.Scene{Polygons: notched}, moving(6.6, 9, 1, 0, -1), 2.2, xy(0.96, 0.28)},
		"a seam":              {scene.Scene{Polygons: paving(4, 2)}, moving(0, 2.5, 0.5, 1, -1), 2, xy(1, 1)},
		"a point on a seam":   {scene.Scene{Polygons: paving(4, 2)}, moving(2, 2, 0, 0, -1), 2, xy(0, 1)},
		"a one-way arc":       {scene.Scene{Walls: []scene.Wall{oneWay(bowl[0])}}, moving(2.4, 0, 1, 0, -1), 3.2, xy(-0.96, 0.28)},
	} {
		t.Run(name, func(t *testing.T) {
			c.Bodies = []body{c.ball}
			out := run(t, &c.Scene, steps(1, c.time+0.5))
			nearVec(t, "velocity", out.Bodies[0].Velocity, c.velocity, 1e-9)
			if name != "a ring's junction" { // walls report one by one
				near(t, "impacts", float64(out.Impacts), 1, 0)
			}
			near(t, "time", out.Events[0].Time, c.time, 1e-9)
		})
	}
}

func TestSlidingRoundACurveKeepsTheSpeed(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		scene.Scene
		time float64
	}{
		"arc":     {scene.Scene{Walls: []scene.Wall{arcWall(0, -5, 0, 5, 1)}}, 6},
		"ring":    {scene.Scene{Walls: hoop(5)}, 15},
		"arena":   {scene.Scene{Bounds: rink(5, 5, 5)}, 15},
		"rink":    {scene.Scene{Bounds: rink(8, 5, 3)}, 15},
		"stadium": {scene.Scene{Bounds: rink(8, 5, 5)}, 15},
	} {
		for _, restitution := range []float64{0, 0.5, 1} {
			for _, dt := range []float64{tick, 0.25, 3} {
				t.Run(fmt.Sprint(name, restitution, dt), func(t *testing.T) {
					c.Bodies = []body{bouncing(restitution, moving(0, -4, 1, 4, 0))}
					out := run(t, &c.Scene, steps(int(c.time/dt), dt))
					near(t, "speed", out.Bodies[0].Velocity.Len(), 4, 1e-9)
					atMost(t, "impacts", float64(out.Impacts), 1)
					if name == "ring" || name == "arena" {
						nearVec(t, "center", out.Bodies[0].Center, polar(4, out.Time-math.Pi/2), min(0.03, dt*dt/2))
					}
				})
			}
		}
	}
}

func TestTilesActAsOne(t *testing.T) {
	t.Parallel()
	for _, friction := range []float64{0, 0.5} {
		ball := with(bouncing(0, moving(0.5, 0.3, 0.3, 5, 0)), func(b *body) { b.Friction, b.Spin = friction, -5/0.3 })
		out := run(t, &scene.Scene{Bodies: []body{ball}, Polygons: paving(12, 2)}, falling(120))
		nearVec(t, "center", out.Bodies[0].Center, xy(10.5, 0.3), 1e-9)
		near(t, "impacts", float64(out.Impacts), 0, 0)
	}
	for _, start := range []vec{xy(5.1, -1.2), xy(5, -1), xy(5, -0.5), xy(5.1, 0.1), xy(5, 0)} {
		out := run(t, &scene.Scene{Bodies: []body{scene.NewBody(start.X, start.Y, 0.3)}, Polygons: paving(12, 5)}, steps(1, tick))
		nearVec(t, fmt.Sprint("moved out from ", start), out.Bodies[0].Center, xy(start.X, 0.3), 1e-8)
	}
}

func TestOneWayWallsPassWhatComesFromBehind(t *testing.T) {
	t.Parallel()
	for _, bulge := range []float64{0, 0.3, -0.3} {
		s := among(bouncing(0, moving(0, -4, 0.5, 0, 13)))
		s.Walls = []scene.Wall{oneWay(arcWall(-5, 0, 5, 0, bulge))}
		out := run(t, s, falling(200))
		nearVec(t, "center", out.Bodies[0].Center, xy(0, 0.5-5*bulge), 1e-6)
		near(t, "impacts", float64(out.Impacts), 1, 0)
	}
}

func TestAPileNeverFallsThroughAOneWayWall(t *testing.T) {
	t.Parallel()
	for _, bulge := range []float64{0, 0.3, -0.2} {
		for _, count := range []int{22, 55} {
			t.Run(fmt.Sprint(bulge, count), func(t *testing.T) {
				s, _ := pile(0.3)
				s.Bounds.Min.Y = -20
				s.Walls = []scene.Wall{oneWay(arcWall(-1, -2, 15, -2, bulge))}
				s.Bodies[count-1].Mass = 200
				for i, b := range run(t, trimmed(s, count), falling(150)).Bodies {
					atMost(t, fmt.Sprint("the depth of ", i), -b.Center.Y, 2+8*max(0, bulge))
				}
			})
		}
	}
}

// A disc ends up rolling on a belt with a third of the belt's speed.
func TestBeltsDrag(t *testing.T) {
	t.Parallel()
	wall := scene.NewWall(-50, 0, 50, 0)
	box := slab(-50, -1, 50, 0)
	wall.BeltSpeed, box.BeltSpeed = 3, -3
	for _, s := range []scene.Scene{{Walls: []scene.Wall{wall}}, {Polygons: []scene.Polygon{box}}} {
		s.Bodies = []body{with(scene.NewBody(0, 0.5, 0.5), func(b *body) { b.Friction = 1 })}
		out := run(t, &s, falling(60))
		nearVec(t, "velocity", out.Bodies[0].Velocity, xy(1, 0), 1e-6)
		near(t, "spin", out.Bodies[0].Spin, 4, 1e-6)
		near(t, "moved figures", float64(len(out.Walls)+len(out.Polygons)), 0, 0)
	}
}

func TestMovingFiguresStrikeAtAnySpeed(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{1e-3, 1, 1e3, 1e7} {
		travel := scene.Motion{Velocity: xy(0, speed)}
		turn := scene.Motion{Spin: speed, Pivot: &vec{}}
		struck := 1 - math.Asin(0.5/3)
		for _, c := range []struct {
			scene.Motion
			time     float64
			velocity vec
		}{{travel, 3*math.Sin(1) - 0.5, xy(0, 2)}, {turn, struck, polar(2*math.Sqrt(9-0.25), struck+math.Pi/2)}} {
			box := with(slab(0, -1, 4, 0), func(p *scene.Polygon) { p.Motion = c.Motion })
			for _, s := range []scene.Scene{{Walls: []scene.Wall{driven(scene.NewWall(0, 0, 4, 0), c.Motion)}}, {Polygons: []scene.Polygon{box}}} {
				s.Bodies = []body{scene.NewBody(3*math.Cos(1), 3*math.Sin(1), 0.5)}
				out := run(t, &s, steps(1, 20/speed))
				near(t, "impacts", float64(out.Impacts), 1, 0)
				near(t, "time", out.Events[0].Time*speed, c.time, 1e-8)
				nearVec(t, "velocity", out.Bodies[0].Velocity.Scale(1/speed), c.velocity, 1e-7)
			}
		}
	}
}

// A bead on a turning rod goes out along it as the hyperbolic cosine of the angle.
func TestAFlipperFlingsADeadBall(t *testing.T) {
	t.Parallel()
	for _, count := range []int{1, 10, 100} {
		s := among(bouncing(0, scene.NewBody(1, 0.2, 0.2)))
		s.Walls = []scene.Wall{driven(scene.NewWall(0, 0, 9, 0), scene.Motion{Spin: 10, Pivot: &vec{}})}
		out := run(t, s, steps(count, 0.1/float64(count)))
		near(t, "way along it", out.Bodies[0].Center.Dot(polar(1, 1)), math.Cosh(1)+0.2*math.Sinh(1), 0.02)
		near(t, "height above it", out.Bodies[0].Center.Dot(polar(1, 1+math.Pi/2)), 0.2, 1e-3)
		atMost(t, "impacts", float64(out.Impacts), 1)
		nearVec(t, "tip", out.Walls[0].To, polar(9, 1), 1e-12)
	}
}

func TestAPistonPassesOverWhatItPins(t *testing.T) {
	t.Parallel()
	motion := scene.Motion{Velocity: xy(1, 0)}
	piston := with(slab(-1, -3, 0, 3), func(p *scene.Polygon) { p.Motion = motion })
	for name, s := range map[string]scene.Scene{
		"wall":    {Walls: []scene.Wall{driven(scene.NewWall(0, -3, 0, 3), motion)}},
		"polygon": {Polygons: []scene.Polygon{piston}},
	} {
		s.Walls = append(s.Walls, scene.NewWall(3, -9, 3, 9))
		for _, restitution := range []float64{0, 0.5, 1} {
			for _, count := range []int{1, 7, 300} {
				t.Run(fmt.Sprint(name, restitution, count), func(t *testing.T) {
					s.Bodies = []body{bouncing(restitution, scene.NewBody(1, 0, 0.5))}
					b := run(t, &s, steps(count, 5/float64(count))).Bodies[0]
					atMost(t, "x", b.Center.X, 2.5+1e-6)
					atMost(t, "speed", b.Velocity.Len(), 1+1e-6)
				})
			}
		}
	}
}

func TestALiftCarriesABall(t *testing.T) {
	t.Parallel()
	for _, velocity := range []vec{xy(0, 2), xy(0, -2), xy(1, 1)} {
		for _, bulge := range []float64{0, 0.4} {
			s := among(bouncing(0.3, moving(0, 0.5-5*bulge, 0.5, velocity.X, velocity.Y)))
			s.Walls = []scene.Wall{driven(oneWay(arcWall(-5, 0, 5, 0, bulge)), scene.Motion{Velocity: velocity})}
			out := run(t, s, falling(120))
			nearVec(t, "way", out.Bodies[0].Center.Sub(s.Bodies[0].Center), velocity.Scale(2), 1e-6)
			near(t, "impacts", float64(out.Impacts), 0, 0)
		}
	}
}

func TestAPointThatSlidesAlongASideFollowsARoundCorner(t *testing.T) {
	t.Parallel()
	for _, corner := range []float64{0.1, 0.3, 2} {
		// It goes along the floor, round a quarter of a circle, and then 1 up the side.
		s := among(moving(0, -5, 0, 1, 0))
		s.Bounds = rink(5, 5, corner)
		b := run(t, s, steps(1, 5-corner+corner*math.Pi/2+1)).Bodies[0]
		nearVec(t, "center", b.Center, xy(5, -5+corner+1), 0.01)
		nearVec(t, "velocity", b.Velocity, xy(0, 1), 0.01)
	}
}

func TestQueriesSeeOnlyTheFrontOfAOneWayWall(t *testing.T) {
	t.Parallel()
	for bulge, y := range map[float64]float64{0: 0, 0.4: -2, -0.4: 2} {
		s := walled(among(scene.NewBody(0, y+1, 1), scene.NewBody(0, y-1, 1), scene.NewBody(0, y+0.5, 1)), [4]float64{-5, 0, 5, 0})
		s.Walls[0].OneWay = true
		s.Walls[0].Bulge = bulge
		if got := slices.DeleteFunc(contactsOf(t, s), func(c scene.Contact) bool { return c.With == scene.WithBody }); len(got) != 1 || got[0].A != 0 {
			t.Errorf("bulge %v: %+v", bulge, got)
		}
		s.Bodies = nil
		got := castIn(t, s, scene.NewCast(0, y+4, 0, -8), scene.NewCast(0, y-4, 0, 8), scene.Cast{From: xy(0, y+0.5), Motion: xy(0, -8), Radius: 1, Mask: 1})
		near(t, "fraction", got[0].Fraction, 0.5, 1e-12)
		if got[1].Hit || got[2].Hit {
			t.Errorf("bulge %v: %+v", bulge, got)
		}
	}
}

func TestRollingFromAWallOntoACurveThatContinuesItIsNoImpact(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{0.5, 1, 2} {
		s := among(bouncing(0.5, gripping(0.5, moving(-0.3, 0.5, 0.5, speed, 0))))
		s.Walls = []scene.Wall{scene.NewWall(-5, 0, 0, 0), arcWall(0, 0, 4, -4, 1-math.Sqrt2)}
		near(t, "impacts", float64(run(t, s, falling(60)).Impacts), 0, 0)
	}
}
