package service

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/collision/scene"
)

// Touch is a pair that is in contact.
type Touch struct {
	// The index of a body.
	A *Whole `json:"a" validate:"required,whole,gte=0,lte=1e15"`
	// The sort of thing that b is.
	With *With `json:"with" validate:"required,oneof=body wall bounds polygon tiles"`
	// The index of a body, a wall, a side or corner of the bounds, a polygon, or a layer of tiles.
	B *Whole `json:"b" validate:"required,whole,gte=0,lte=1e15"`
}

func (r *StepRequest) touching(world *scene.Scene) ([]scene.Pair, error) {
	counts := [...]int{scene.WithBody: len(world.Bodies), scene.WithWall: len(world.Walls), scene.WithPolygon: len(world.Polygons), scene.WithTiles: len(world.Tiles)}
	if b := world.Bounds; b != nil {
		counts[scene.WithBounds] = 4 + 4*int(bit(b.CornerRadius > 0))
	}
	pairs := make([]scene.Pair, len(r.Touching))
	for i, t := range r.Touching {
		with := scene.With(slices.Index(words[reflect.TypeFor[With]()], string(*t.With)))
		switch {
		case *t.A >= Whole(len(world.Bodies)):
			return nil, notABody(fmt.Sprintf("/touching/%d/a", i), *t.A, len(world.Bodies))
		case *t.B >= Whole(counts[with]):
			return nil, refuse(fmt.Sprintf("/touching/%d/b", i), "with %q, b must be less than %d, not %s; to remove a body, make it inactive", *t.With, counts[with], formatNumber(*t.B))
		case with == scene.WithBody && *t.A == *t.B:
			return nil, refuse(fmt.Sprintf("/touching/%d/b", i), "a body cannot touch itself")
		}
		pairs[i] = scene.Pair{A: int(*t.A), With: with, B: int(*t.B)}
	}
	return pairs, nil
}

func touchesOf(pairs []scene.Pair) []Touch {
	touches := make([]Touch, len(pairs))
	for i, p := range pairs {
		touches[i] = Touch{A: new(Whole(p.A)), With: new(With(p.With.String())), B: new(Whole(p.B))}
	}
	return touches
}
