package formula

// Larger returns a if it is greater than b, and otherwise b. Unlike max it takes no care of NaN or of
// the sign of zero, so it is cheap, and it gives the same bits as the vector instruction.
func Larger(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

// Smaller returns a if it is less than b, and otherwise b. See Larger.
func Smaller(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}
