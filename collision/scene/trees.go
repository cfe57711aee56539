package scene

import "github.com/carom/carom/collision/internal/broadphase"

// bodyTree returns the tree of the active bodies that pass a test.
func (s *Scene) bodyTree(include func(*Body) bool) *broadphase.Tree {
	boxes := make([]broadphase.Box, len(s.Bodies))
	for i := range s.Bodies {
		if b := &s.Bodies[i]; !b.Inactive && include(b) {
			boxes[i] = broadphase.Around(b.Center, s.girth(b.Center, b.Radius))
		} else {
			boxes[i] = broadphase.Nowhere()
		}
	}
	tree := new(broadphase.Tree)
	tree.Build(boxes)
	return tree
}

// wallTree returns the tree of the walls among barriers.
func (s *Scene) wallTree(barriers []barrier, girth func(*barrier) float64) *broadphase.Tree {
	boxes := make([]broadphase.Box, len(s.Walls))
	for i := range boxes {
		b := &barriers[i]
		boxes[i] = broadphase.Along(b.core.From, b.core.To, girth(b))
	}
	tree := new(broadphase.Tree)
	tree.Build(boxes)
	return tree
}
