// Package formula holds each piece of the physics once, for the pair queries and the scene alike.
//
// Every result has the same bits on every CPU. To keep it so, use only + − * /, math.Sqrt and
// math.FMA, and wrap each product that reaches a sum in float64(…): that conversion is what stops
// a compiler from fusing the two into one instruction with one rounding.
package formula

import "math"

// Vec is a point or a direction in the plane.
type Vec struct{ X, Y float64 }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Len returns the length of v, even where its square would underflow or overflow.
func (v Vec) Len() float64 {
	if square := v.Dot(v); square > smallSquare && square < largeSquare || v == (Vec{}) {
		return math.Sqrt(square)
	}
	v, exp := normalize(v)
	return ldexp(math.Sqrt(v.Dot(v)), exp)
}

// OrdinaryLen is a cheap Len, which is right only if v is neither tiny nor huge.
func OrdinaryLen(v Vec) (length float64, ordinary bool) {
	square := v.Dot(v)
	return math.Sqrt(square), square > smallSquare && square < largeSquare
}

// Polar returns the direction and the length of v. The zero vector has the zero direction.
func Polar(v Vec) (unit Vec, length float64) {
	v, exp := rescale(v)
	length = math.Sqrt(v.Dot(v))
	if length == 0 {
		return Vec{}, 0
	}
	return Vec{v.X / length, v.Y / length}, ldexp(length, exp)
}

// Perp returns v turned by a quarter, from +x toward +y.
func Perp(v Vec) Vec { return Vec{-v.Y, v.X} }

// Cross returns v × w to within two roundings, however nearly parallel they are (Kahan's method).
func Cross(v, w Vec) float64 {
	product := float64(v.Y * w.X)
	return math.FMA(v.X, w.Y, -product) + math.FMA(-v.Y, w.X, product)
}

// Extent returns the larger magnitude of v's coordinates. Magnitudes are in the order of their bits,
// and whole numbers compare without a branch.
func Extent(v Vec) float64 {
	return math.Float64frombits(max(magnitude(v.X), magnitude(v.Y)) >> 1)
}

// LargerExtent returns the larger Extent of two vectors.
func LargerExtent(v, w Vec) float64 {
	return math.Float64frombits(max(magnitude(v.X), magnitude(v.Y), magnitude(w.X), magnitude(w.Y)) >> 1)
}

// magnitude returns a number's bits, with the sign shifted out.
func magnitude(x float64) uint64 { return math.Float64bits(x) << 1 }

// rescale splits v exactly into w·2^exp, so that products of w's square with other squares
// neither underflow nor overflow. Vectors of ordinary size come back as they are.
func rescale(v Vec) (w Vec, exp int) {
	if square := v.Dot(v); square > smallSquare && square < largeSquare || v == (Vec{}) {
		return v, 0
	}
	return normalize(v)
}

func normalize(v Vec) (w Vec, exp int) {
	_, exp = math.Frexp(Extent(v))
	return Vec{math.Ldexp(v.X, -exp), math.Ldexp(v.Y, -exp)}, exp
}

// ldexp is math.Ldexp with the usual case inlined.
func ldexp(x float64, exp int) float64 {
	if exp == 0 {
		return x
	}
	return math.Ldexp(x, exp)
}
