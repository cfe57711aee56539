package formula

import "math"

// Ring is the points of a polygon, in either order. The last joins the first.
type Ring []Vec

// Edge returns the edge that starts at a point.
func (r Ring) Edge(i int) (from, to Vec) {
	if i+1 == len(r) {
		return r[i], r[0]
	}
	return r[i], r[i+1]
}

// Sense returns 1 if the ring runs from +x toward +y, or else −1.
func (r Ring) Sense() float64 {
	var area float64
	for i := 2; i < len(r); i++ {
		area += Perp(r[i-1].Sub(r[0])).Dot(r[i].Sub(r[0]))
	}
	return math.Copysign(1, area)
}

// Contains reports whether a point is inside. One on an edge that two rings share is in just one of them.
func (r Ring) Contains(point Vec) (inside bool) {
	for i := range r {
		low, high := r.Edge(i)
		if low.Y > high.Y {
			low, high = high, low
		}
		if low.Y <= point.Y && point.Y < high.Y && Cross(high.Sub(low), point.Sub(low)) > 0 {
			inside = !inside
		}
	}
	return inside
}

// Crossed returns two edges that cross, each by its first point. Edges that only touch do not count,
// nor do those that cross by so little that moving the ring could have done it.
func (r Ring) Crossed() (first, second int, found bool) {
	const drift = 1e-9 // of the coordinates
	var extent float64
	for _, point := range r {
		extent = max(extent, Extent(point))
	}
	straddles := func(from, to, a, b Vec) bool {
		along, _ := Polar(to.Sub(from))
		sideA, sideB := Cross(along, a.Sub(from)), Cross(along, b.Sub(from))
		return min(sideA, sideB) < -drift*extent && max(sideA, sideB) > drift*extent
	}
	for i := range r {
		from, to := r.Edge(i)
		low, high := Vec{min(from.X, to.X), min(from.Y, to.Y)}, Vec{max(from.X, to.X), max(from.Y, to.Y)}
		for j := i + 2; j < len(r); j++ {
			a, b := r.Edge(j)
			apart := a.X < low.X && b.X < low.X || a.X > high.X && b.X > high.X || a.Y < low.Y && b.Y < low.Y || a.Y > high.Y && b.Y > high.Y
			if !apart && straddles(from, to, a, b) && straddles(a, b, from, to) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}
