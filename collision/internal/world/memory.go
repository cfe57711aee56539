package world

import "slices"

// Resized returns n elements of any value, in the memory of s if that is large enough.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Cleared is Resized with zeros.
func Cleared[T any](s []T, n int) []T {
	s = Resized(s, n)
	clear(s)
	return s
}
