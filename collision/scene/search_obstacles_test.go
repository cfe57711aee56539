package scene_test

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// immovable is a solid wall, polygon or immovable body, as the checks of the search see it. It uses
// textbook geometry, and none of the library's.
type immovable struct {
	with  scene.With
	index int
	scene.Filter
	scene.Surface
	restitution float64
	speed       float64             // of its fastest point; a driver's is positive
	gap         func(p vec) float64 // from a point to its surface; negative inside
}

func (m *immovable) String() string { return fmt.Sprintf("%v %d", m.with, m.index) }

// pairWith names its pair with a body, as a Crush does.
func (m *immovable) pairWith(i int) scene.Pair { return scene.Pair{A: i, With: m.with, B: m.index} }

// immovablesOf returns those of a scene, in an order that a step does not change.
func immovablesOf(s *scene.Scene) (all []immovable) {
	for i, b := range s.Bodies {
		if !fixed(b) {
			continue
		}
		center := b.Center
		radius := b.Radius
		all = append(all, immovable{
			with: scene.WithBody, index: i, Filter: b.Filter, restitution: b.Restitution,
			Surface: scene.Surface{KickSpeed: b.KickSpeed},
			speed:   b.Velocity.Len(),
			gap:     func(p vec) float64 { return p.Sub(center).Len() - radius },
		})
	}
	for i := range s.Walls {
		w := &s.Walls[i]
		if w.Kind != scene.Solid {
			continue
		}
		halfLength := w.To.Sub(w.From).Len()/2 + w.Radius // the search turns a wall about its middle
		all = append(all, immovable{
			with: scene.WithWall, index: i, Filter: w.Filter, restitution: w.Restitution,
			Surface: w.Surface,
			speed:   w.Velocity.Len() + math.Abs(w.Spin)*halfLength,
			gap:     func(p vec) float64 { return gapToWall(p, *w) },
		})
	}
	for i := range s.Polygons {
		polygon := &s.Polygons[i]
		all = append(all, immovable{
			with: scene.WithPolygon, index: i, Filter: polygon.Filter, restitution: polygon.Restitution,
			Surface: polygon.Surface,
			speed:   polygon.Velocity.Len(), // the search turns no polygon
			gap:     func(p vec) float64 { return gapToPolygon(p, *polygon) },
		})
	}
	return all
}

// inSolidCell reports whether a point is in a solid cell of a layer.
func inSolidCell(p vec, layer scene.Tiles) bool {
	column := math.Floor((p.X - layer.Origin.X) / layer.Size)
	row := math.Floor((p.Y - layer.Origin.Y) / layer.Size)
	if row < 0 || row >= float64(len(layer.Rows)) {
		return false
	}
	cells := []rune(layer.Rows[int(row)])
	return column >= 0 && column < float64(len(cells)) && strings.ContainsRune(cmp.Or(layer.Solid, "#"), cells[int(column)])
}

// inWallFrame returns how far a point is along a wall's chord from its first end, and how far to its front.
func inWallFrame(p vec, w scene.Wall) vec {
	chord := w.To.Sub(w.From)
	along := chord.Scale(1 / chord.Len())
	offset := p.Sub(w.From)
	return xy(offset.Dot(along), offset.Dot(xy(-along.Y, along.X)))
}

// passedThrough reports whether every way from p to q that is no longer than reach crosses a wall.
// The points are in the wall's frame.
func passedThrough(p, q vec, w scene.Wall, reach float64) bool {
	length := w.To.Sub(w.From).Len()
	for _, end := range []vec{{}, xy(length, 0)} {
		if p.Sub(end).Len()+q.Sub(end).Len() <= reach {
			return false
		}
	}
	// This is the equation of the wall's circle, in a form that holds for a straight wall too.
	inFront := func(v vec) bool {
		return 2*w.Bulge*(v.X*(length-v.X)-v.Y*v.Y)+(1-w.Bulge*w.Bulge)*length*v.Y > 0
	}
	if inFront(p) == inFront(q) {
		return false
	}
	// Bisection finds where the move met that circle, which may be off the wall.
	for range 60 {
		middle := p.Add(q).Scale(0.5)
		if inFront(middle) == inFront(p) {
			p = middle
		} else {
			q = middle
		}
	}
	if w.Bulge == 0 {
		return p.X > 0 && p.X < length
	}
	return p.Y*w.Bulge < 0
}

func TestPassedThroughAllowsForTheWayRound(t *testing.T) {
	for name, c := range map[string]struct {
		bulge    float64
		from, to vec
		reach    float64
		want     bool
	}{
		"through a wall":       {0, xy(5, 1), xy(5, -1), 3, true},
		"round its end":        {0, xy(1, 1), xy(1, -1), 3, false},
		"past its end":         {0, xy(15, 1), xy(15, -1), 3, false},
		"through an arc":       {1, xy(5, -4), xy(5, -6), 3, true},
		"through a flat arc":   {-0.5, xy(5, 2), xy(5, 3), 3, true},
		"across its chord":     {1, xy(5, 1), xy(5, -1), 3, false},
		"across its open side": {1, xy(5, 4), xy(5, 6), 3, false},
	} {
		got := passedThrough(c.from, c.to, arcWall(0, 0, 10, 0, c.bulge), c.reach)
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
