package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func outlineOf(coordinates ...float64) scene.Polygon {
	p := scene.NewPolygon()
	for pair := range slices.Chunk(coordinates, 2) {
		p.Points = append(p.Points, xy(pair[0], pair[1]))
	}
	return p
}

func crateAt(minX, minY, maxX, maxY float64) scene.Polygon {
	return outlineOf(minX, minY, maxX, minY, maxX, maxY, minX, maxY)
}

func cluttered(s *scene.Scene, polygons ...scene.Polygon) *scene.Scene {
	s.Polygons = append(s.Polygons, polygons...)
	return s
}

func bearing(angle float64) vec { return xy(math.Cos(angle), math.Sin(angle)) }

// gallery returns arcs, walls and star-shaped polygons, some in motion, within rounded bounds.
func (s source) gallery() *scene.Scene {
	world := boxed(among(), -12, -10, 12, 10)
	world.Bounds.CornerRadius = pick(s, 2.0, 6, 10)
	for range 4 {
		from, to, center := s.offset(9), s.offset(9), s.offset(9)
		w, p := scene.NewWall(from.X, from.Y, to.X, to.Y), scene.NewPolygon()
		w.Bulge, w.Radius, w.Filter = pick(s, 0, 1, s.between(-3, 3), s.between(-1, 1)), pick(s, 0, 0.3), s.filter()
		w.Velocity, w.Spin = pick(s, vec{}, s.offset(9)), pick(s, 0, 3.0)
		for i, n := 0.0, pick(s, 4.0, 7, 15); i < n; i++ {
			p.Points = append(p.Points, center.Add(bearing(2*math.Pi*i/n).Scale(s.between(0.5, 3))))
		}
		if p.Radius, p.Filter, p.Spin = pick(s, 0, 0.3), s.filter(), pick(s, 0, 3.0); s.oneIn(2) {
			slices.Reverse(p.Points)
		}
		world.Walls, world.Polygons = append(world.Walls, w), append(world.Polygons, p)
	}
	return world
}

// gapToWall measures an arc by angles, which the library never does.
func gapToWall(point vec, w scene.Wall) float64 {
	if w.Bulge == 0 {
		return toWall(point, w).Len() - w.Radius
	}
	chord, half := w.To.Sub(w.From), 2*math.Atan(math.Abs(w.Bulge))
	out, radius := xy(chord.Y, -chord.X).Scale(math.Copysign(1/chord.Len(), w.Bulge)), chord.Len()/2/math.Sin(half)
	offset := point.Sub(w.From.Add(chord.Scale(0.5)).Sub(out.Scale(radius * math.Cos(half))))
	if offset.Dot(out) >= offset.Len()*math.Cos(half) {
		return math.Abs(offset.Len()-radius) - w.Radius
	}
	return min(point.Sub(w.From).Len(), point.Sub(w.To).Len()) - w.Radius
}

func gapToPolygon(point vec, p scene.Polygon) float64 {
	distance, angle := math.Inf(1), 0.0
	for i, from := range p.Points {
		to := p.Points[(i+1)%len(p.Points)]
		a, b := from.Sub(point), to.Sub(point)
		distance, angle = min(distance, toWall(point, scene.Wall{From: from, To: to}).Len()), angle+math.Atan2(a.X*b.Y-a.Y*b.X, a.Dot(b))
	}
	return math.Copysign(distance, math.Pi-math.Abs(angle)) - p.Radius
}

// eachGap visits the distance from a point to each wall, part of the bounds and polygon that passes a test.
func eachGap(s *scene.Scene, point vec, passes func(scene.Filter) bool, visit func(scene.With, int, float64)) {
	for i, w := range s.Walls {
		if passes(w.Filter) {
			visit(scene.WithWall, i, gapToWall(point, w))
		}
	}
	for i, gap := range toSides(point, s.Bounds) {
		visit(scene.WithBounds, i, gap)
	}
	for i, sign := range []vec{xy(-1, -1), xy(1, -1), xy(1, 1), xy(-1, 1)} {
		b := s.Bounds
		if past := xy(point.X*sign.X-b.Max.X+b.CornerRadius, point.Y*sign.Y-b.Max.Y+b.CornerRadius); past.X > 0 && past.Y > 0 {
			visit(scene.WithBounds, 4+i, b.CornerRadius-past.Len())
		}
	}
	for i, p := range s.Polygons {
		if passes(p.Filter) {
			visit(scene.WithPolygon, i, gapToPolygon(point, p))
		}
	}
}

func TestContactsWithFiguresEqualBruteForce(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, random source) {
		s := random.gallery()
		var want []scene.Contact
		for a := range 100 {
			b := filtered(random.filter(), scene.NewBody(random.between(-12, 12), random.between(-10, 10), pick(random, 0, 0.2, 1)))
			s.Bodies = append(s.Bodies, b)
			eachGap(s, b.Center, func(f scene.Filter) bool { return admits(f, b.Filter) }, func(sort scene.With, i int, gap float64) {
				if gap < b.Radius {
					want = append(want, scene.Contact{Pair: scene.Pair{A: a, With: sort, B: i}, Depth: b.Radius - gap})
				}
			})
		}
		got := slices.DeleteFunc(contactsOf(t, s), func(c scene.Contact) bool { return c.With == scene.WithBody })
		near(t, "contacts", float64(len(got)), float64(len(want)), 0)
		for i, c := range got {
			if c.Pair != want[i].Pair {
				t.Fatalf("got %+v, want %+v", c, want[i])
			}
			if b := s.Bodies[c.A]; c.With == scene.WithPolygon { // the way out of a hollow may be longer
				atMost(t, "depth at the nearest edge", want[i].Depth, c.Depth+1e-9)
				near(t, "gap after the MTV", gapToPolygon(b.Center.Sub(c.MTV), s.Polygons[c.B]), b.Radius, 1e-8)
			} else {
				near(t, "depth", c.Depth, want[i].Depth, 1e-9)
			}
		}
	})
}

func TestCastsAtFiguresEqualMarching(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, random source) {
		s := random.gallery()
		for range 30 {
			c := scene.Cast{From: random.offset(10), Motion: random.offset(15), Radius: pick(random, 0, 0.4), Mask: random.filter().Mask, Ignore: -1}
			want := 0.0
			for gap := 1.0; gap > 1e-11 && want <= 1; want += max(0, gap) / c.Motion.Len() {
				gap = math.Inf(1)
				eachGap(s, c.From.Add(c.Motion.Scale(want)), func(f scene.Filter) bool { return f.Category&c.Mask != 0 },
					func(_ scene.With, _ int, g float64) { gap = min(gap, g-c.Radius) })
				gap = min(gap, 0.5) // a corner comes into view only when abreast
			}
			if got := castIn(t, s, c)[0]; got.Hit != (want <= 1) || got.Hit && math.Abs(got.Fraction-want) > 1e-7 {
				t.Fatalf("%+v landed as %+v, want %v", c, got, want)
			}
		}
	})
}

func TestARayFromAPolygonsEdgeHitsOnlyIfItHeadsInward(t *testing.T) {
	s := cluttered(among(), crateAt(-1, -1, 1, 1))
	for _, p := range []vec{xy(1, 0), xy(-1, 0), xy(0, 1), xy(0, -1), xy(-1, -1), xy(1, 1)} {
		if got := castIn(t, s, scene.NewCast(p.X, p.Y, p.X, p.Y), scene.NewCast(p.X, p.Y, -p.X, -p.Y)); got[0].Hit || !got[1].Hit || got[1].Fraction != 0 {
			t.Errorf("from %v: %+v", p, got)
		}
	}
	if got := castIn(t, cluttered(s, crateAt(1, -1, 3, 1)), scene.NewCast(1, 0, 0, 5))[0]; !got.Hit || got.Fraction != 0 {
		t.Errorf("along a seam: %+v", got)
	}
}

func TestQueriesSeeOnlyTheFrontOfAOneWayWall(t *testing.T) {
	for bulge, y := range map[float64]float64{0: 0, 0.4: -2, -0.4: 2} {
		s := walled(among(scene.NewBody(0, y+1, 1), scene.NewBody(0, y-1, 1), scene.NewBody(0, y+0.5, 1)), [4]float64{-5, 0, 5, 0})
		s.Walls[0].OneWay, s.Walls[0].Bulge = true, bulge
		if got := slices.DeleteFunc(contactsOf(t, s), func(c scene.Contact) bool { return c.With == scene.WithBody }); len(got) != 1 || got[0].A != 0 {
			t.Errorf("bulge %v: %+v", bulge, got)
		}
		s.Bodies = nil
		got := castIn(t, s, scene.NewCast(0, y+4, 0, -8), scene.NewCast(0, y-4, 0, 8), scene.Cast{From: xy(0, y+0.5), Motion: xy(0, -8), Radius: 1, Mask: 1})
		if near(t, "fraction", got[0].Fraction, 0.5, 1e-12); got[1].Hit || got[2].Hit {
			t.Errorf("bulge %v: %+v", bulge, got)
		}
	}
}

func TestCastsAmongLongSlantingWallsNeedLittleWork(t *testing.T) {
	const count = 3000
	random, s := newSource(1), among()
	var casts []scene.Cast
	for i := range count {
		walled(s, [4]float64{float64(i), 0, float64(i + count), count})
		y := random.between(0, count)
		casts = append(casts, scene.NewCast(y+random.between(0, count), y, 5, -5))
	}
	const work = count * count // trying a wall takes dozens of units
	if _, err := s.Cast(t.Context(), casts, scene.Limits{Work: work}); err != nil {
		t.Fatal(err)
	}
}

func TestSensorsCrossFigures(t *testing.T) {
	wall := func(change func(*scene.Wall)) *scene.Scene {
		return &scene.Scene{Walls: []scene.Wall{with(scene.NewWall(-5, 0, 5, 0), change)}}
	}
	bowl, blade := wall(func(w *scene.Wall) { w.Bulge = 1 }), math.Asin(0.25)
	notched := cluttered(among(), outlineOf(0, 0, 9, 0, 9, 6, 6, 6, 6, 2, 3, 2, 3, 6, 0, 6))
	for name, c := range map[string]struct {
		*scene.Scene
		sensor body
		times  []float64 // of entering and leaving in turn
	}{
		"arc":         {bowl, moving(0, 0, 1, 0, -1), []float64{4, 6}},
		"arc twice":   {bowl, moving(-6, -3, 0.5, 1, 0), []float64{6 - math.Sqrt(21.25), 6 - math.Sqrt(11.25), 6 + math.Sqrt(11.25), 6 + math.Sqrt(21.25)}},
		"point, arc":  {bowl, moving(-6, -3, 0, 1, 0), []float64{2, 2, 10, 10}},
		"polygon":     {notched, moving(-1, 1, 0.5, 1, 0), []float64{0.5, 10.5}},
		"notch":       {notched, moving(-1, 4, 0.5, 1, 0), []float64{0.5, 4.5, 6.5, 10.5}},
		"point":       {notched, moving(-1, 4, 0, 1, 0), []float64{1, 4, 7, 10}},
		"moving wall": {wall(func(w *scene.Wall) { w.Velocity = xy(0, 1) }), scene.NewBody(0, 4, 1), []float64{3, 5}},
		"mill":        {wall(func(w *scene.Wall) { w.Spin = 0.5 }), scene.NewBody(0, 4, 1), []float64{math.Pi - 2*blade, math.Pi + 2*blade, 3*math.Pi - 2*blade, 3*math.Pi + 2*blade}},
	} {
		t.Run(name, func(t *testing.T) {
			c.Bodies = []body{ofKind(scene.Sensor, c.sensor)}
			for _, count := range []int{1, 2, 7, 12, 100} {
				events := run(t, c.Scene, steps(count, 12/float64(count))).Events
				if len(events) != len(c.times) {
					t.Fatalf("in %d steps: %+v", count, events)
				}
				for i, e := range events {
					if near(t, "time", e.Time, c.times[i], 1e-4); e.Type != []scene.EventType{scene.Enter, scene.Exit}[i%2] {
						t.Fatalf("in %d steps: %+v", count, events)
					}
				}
			}
		})
	}
}

func TestPolygonCheck(t *testing.T) {
	for name, p := range map[string]scene.Polygon{
		"edges":               outlineOf(0, 0, 2, 2, 2, 0, 0, 2),
		"at a shared point":   outlineOf(0, 0, 1, 1, 2, 2, 2, 0, 1, 1, 0, 2),
		"at a point, an edge": outlineOf(0, 0, 3, 3, 3, -1, 1, 1, 0, 2),
		"twice round":         outlineOf(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
	} {
		if p.Check() == nil {
			t.Errorf("%s: a crossing passed", name)
		}
	}
	s := cluttered(among(),
		outlineOf(0, 0, 4, 0, 4, 4, 2, 0, 0, 4), outlineOf(0, 0, 1, 1, 2, 0, 2, 2, 1, 1, 0, 2), // touching
		outlineOf(0, 0, 1, 1, 3, 3, 2, 2), outlineOf(1, 1, 1, 1, 1, 1), // no area
		outlineOf(0, 0, 1, 0, 0, 1, 0, 0),
		outlineOf(0, 0, 6, 0, 6, 6, 0, 6, 0, 0, 2, 2, 2, 4, 4, 4, 4, 2, 2, 2), // a hole
	)
	for i := range s.Polygons {
		s.Polygons[i].Spin, s.Polygons[i].Velocity = 7, xy(3, 1)
	}
	for range 20 {
		for i := range s.Polygons {
			if err := s.Polygons[i].Check(); err != nil {
				t.Fatalf("polygon %d: %v", i, err)
			}
		}
		s.Polygons = run(t, s, steps(200, tick)).Polygons
	}
}
