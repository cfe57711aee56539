package formula

// Fit holds the lengths by which a step judges a pair.
type Fit struct {
	Reach     float64 // the distance at which it touches
	Tolerance float64 // the gap up to which it touches; never finer than rounding
	Graze     float64 // the depth beyond which it overlaps
	Fine      float64 // the gap up to which its impact joins another; never coarser than the default
}

// State says how a pair lies.
type State uint8

// The states, from the widest gap to the deepest overlap.
const (
	Separate State = iota
	Touching
	Overlapping
)

// State returns the state of a pair with a gap.
func (f Fit) State(gap float64) State {
	state := Separate // without a branch, which no CPU could guess
	if !(gap > f.Tolerance) {
		state = Touching
	}
	if !(gap >= -f.Graze) {
		state = Overlapping
	}
	return state
}
