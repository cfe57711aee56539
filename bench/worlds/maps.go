package worlds

import (
	"math/rand/v2"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

// box is an upright rectangle.
type box struct{ low, high collision.Vec }

func (b box) polygon() scene.Polygon {
	return scene.NewPolygon(b.low, collision.Vec{X: b.high.X, Y: b.low.Y}, b.high, collision.Vec{X: b.low.X, Y: b.high.Y})
}

// boxOf undoes [box.polygon].
func boxOf(p *scene.Polygon) box { return box{p.Points[0], p.Points[2]} }

// Town is a square map with a box in each block. Units start at random crossings, and walk to the
// corner at the origin, so they keep meeting boxes and sliding along them.
func Town(units, boxes int) *World {
	const pitch = 5
	w, columns := &World{Ticks: 400, Steering: 3}, squareColumns(boxes)
	random, halfSide := rand.New(rand.NewPCG(5, 5)), between(0.5, 1.5)
	crossing := func(block int) collision.Vec {
		column, row := block%columns, block/columns
		return collision.Vec{X: pitch * float64(column+1), Y: pitch * float64(row+1)}
	}
	for block := range boxes {
		middle := crossing(block).Sub(collision.Vec{X: pitch / 2.0, Y: pitch / 2.0})
		half := collision.Vec{X: halfSide(random), Y: halfSide(random)}
		w.Polygons = append(w.Polygons, box{middle.Sub(half), middle.Add(half)}.polygon())
	}
	for _, block := range random.Perm(boxes)[:units] {
		start := crossing(block)
		unit := scene.NewBody(start.X, start.Y, 0.5)
		unit.Restitution = 0
		w.Bodies = append(w.Bodies, unit)
	}
	width := pitch * float64(columns+1)
	w.Bounds = scene.NewBounds(-pitch, -pitch, width, width)
	return w
}

// Gusts is a gas of 1,000 with round zones of wind strewn over it. More zones lie deeper on one another.
func Gusts(zones int) *World {
	w, random := Gas(1000, 5), rand.New(rand.NewPCG(6, 6))
	place, wind := between(0, w.Bounds.Max.X), between(-1, 1)
	for range zones {
		zone := scene.NewZone()
		zone.Center, zone.Radius = collision.Vec{X: place(random), Y: place(random)}, 2
		zone.Acceleration = collision.Vec{X: wind(random), Y: wind(random)}
		w.Zones = append(w.Zones, zone)
	}
	return w
}
