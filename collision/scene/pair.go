package scene

import "github.com/carom/carom/collision/internal/world"

// Pair names two things that meet. Between a solid and a sensor or sink, A is the solid; between
// other bodies, A is less than B.
type Pair struct {
	A    int // the index of a body
	With With
	B    int // the index of a body, a wall or a side of the bounds
}

// With is the sort of thing that a body meets.
type With uint8

// The sorts, in the order in which pairs are listed.
const (
	WithBody With = iota
	WithWall
	WithBounds
)

// String returns "body", "wall" or "bounds".
func (w With) String() string {
	switch w {
	case WithWall:
		return "wall"
	case WithBounds:
		return "bounds"
	default:
		return "body"
	}
}

// link puts two bodies in the order that Pair describes.
func (s *Scene) link(a, b int32) world.Link {
	solidA, solidB := s.Bodies[a].Kind == Solid, s.Bodies[b].Kind == Solid
	if solidA == solidB && a < b || solidA && !solidB {
		return world.LinkOf(a, b)
	}
	return world.LinkOf(b, a)
}

func (s *Scene) pair(l world.Link) Pair {
	a, b := l.Ends()
	with, index := s.thing(b)
	return Pair{A: int(a), With: with, B: index}
}

// thing turns a number in the row of all things into a sort and an index.
func (s *Scene) thing(number int32) (With, int) {
	switch barrier := int(number) - len(s.Bodies); {
	case barrier < 0:
		return WithBody, int(number)
	case barrier < len(s.Walls):
		return WithWall, barrier
	default:
		return WithBounds, barrier - len(s.Walls)
	}
}
