package solver

import "math/bits"

// Rows of one colour share no body, unless it is this last one, for which none was left.
const colours = 64

// palette holds, by body, a bit for each colour that its rows have.
type palette []uint64

// take returns the first colour that neither of two bodies has, and gives it to both.
func (p palette) take(a, b int32) int {
	colour := bits.TrailingZeros64(^(p[a] | p[b]))
	p[a], p[b] = p[a]|1<<colour, p[b]|1<<colour
	return colour
}
