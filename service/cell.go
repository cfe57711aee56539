package service

import (
	"encoding/binary"
	"math"
)

// cellBytes is the size of a number in a table's data.
const cellBytes = 8

func numberAt(data []byte, offset int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(data[offset : offset+cellBytes : offset+cellBytes]))
}

// putNumber writes a number of an answer, which is never −0.
func putNumber(data []byte, offset int, x float64) {
	binary.LittleEndian.PutUint64(data[offset:offset+cellBytes:offset+cellBytes], math.Float64bits(plain(x)))
}

// bit is the number that stands for a boolean.
func bit(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
