package collision_test

import (
	"math/big"
	"testing"
)

func wide() *big.Float               { return new(big.Float).SetPrec(512) }
func exact(x float64) *big.Float     { return wide().SetFloat64(x) }
func add(x, y *big.Float) *big.Float { return wide().Add(x, y) }
func sub(x, y *big.Float) *big.Float { return wide().Sub(x, y) }
func mul(x, y *big.Float) *big.Float { return wide().Mul(x, y) }
func minus(x, y float64) *big.Float  { return sub(exact(x), exact(y)) }
func rounded(x *big.Float) float64   { f, _ := x.Float64(); return f }

// The reference is the textbook quadratic, which 512 bits carry through its cancellations.
func TestGapAndTimeAgainstBigFloat(t *testing.T) {
	s := newSource()
	for range 5000 {
		a, b := s.aimed(s.power(-30, 30))
		px, py := minus(b.Center.X, a.Center.X), minus(b.Center.Y, a.Center.Y)
		vx, vy := minus(b.Velocity.X, a.Velocity.X), minus(b.Velocity.Y, a.Velocity.Y)
		reach := add(exact(a.Radius), exact(b.Radius))
		pp, pv, vv := add(mul(px, px), mul(py, py)), add(mul(px, vx), mul(py, vy)), add(mul(vx, vx), mul(vy, vy))

		gap := rounded(sub(wide().Sqrt(pp), reach))
		near(t, "gap", measure(a, b).Gap, gap, 1e-12*gap)

		root := wide().Sqrt(sub(mul(pv, pv), mul(vv, sub(pp, mul(reach, reach)))))
		time := -rounded(wide().Quo(add(pv, root), vv))
		near(t, "time", sweep(a, b).Impact.Time, time, 1e-12*time)
	}
}
