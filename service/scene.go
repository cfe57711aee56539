package service

import (
	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

// Scene is a set of bodies among fixed walls. Masks decide who meets whom, but immovable solids and
// walls never meet one another, and only movable solids meet the bounds.
type Scene struct {
	// The circles, which answers name by index. At most 100,000, unless the server sets another limit.
	// Required, unless body_table is given.
	Bodies []Body `json:"bodies,omitzero" validate:"required_without=BodyTable"`
	// The circles as a table, in place of bodies.
	BodyTable *BodyTable `json:"body_table,omitzero"`
	// The walls, which answers name by index. At most 100,000, unless the server sets another limit.
	Walls []Wall `json:"walls,omitzero"`
	// A rectangle that keeps every movable solid inside.
	Bounds *Bounds `json:"bounds,omitzero"`
	Precision
	Projection
}

// Wall is a fixed, two-sided segment, or a capsule around one.
type Wall struct {
	// The x of one end.
	X1 *float64 `json:"x1" validate:"required,gte=-1e50,lte=1e50"`
	// The y of that end.
	Y1 *float64 `json:"y1" validate:"required,gte=-1e50,lte=1e50"`
	// The x of the other end.
	X2 *float64 `json:"x2" validate:"required,gte=-1e50,lte=1e50"`
	// The y of the other end.
	Y2 *float64 `json:"y2" validate:"required,gte=-1e50,lte=1e50"`
	// Half the thickness: 0, or else at least 1e-50.
	Radius float64 `json:"radius,omitzero" validate:"gte=0,zero_or_gte=1e-50,lte=1e50" default:"0"`
	Material
	Filter
	// A name of the caller's choosing, echoed in answers.
	ID *string `json:"id,omitzero" validate:"omitnil,max=128"`
}

// Bounds is a rectangle, at least as wide and as high as every movable solid. Its sides are numbered
// 0 to 3: min_x, min_y, max_x, max_y.
type Bounds struct {
	// Side 0.
	MinX *float64 `json:"min_x" validate:"required,gte=-1e50,lte=1e50"`
	// Side 1.
	MinY *float64 `json:"min_y" validate:"required,gte=-1e50,lte=1e50"`
	// Side 2.
	MaxX *float64 `json:"max_x" validate:"required,gte=-1e50,lte=1e50"`
	// Side 3.
	MaxY *float64 `json:"max_y" validate:"required,gte=-1e50,lte=1e50"`
	Material
}

func (r *Scene) input(limits *Limits) (*input[Body], error) {
	if t := r.BodyTable; t != nil {
		return tableInput(r.Bodies, &t.Table, t.Defaults, "/body_table", limits)
	}
	return listInput(r.Bodies, "/bodies"), nil
}

// physical returns the library's scene, and the bodies that it was made from.
func (r *Scene) physical(limits *Limits) (*scene.Scene, *input[Body], error) {
	bodies, err := r.input(limits)
	if err != nil {
		return nil, nil, err
	}
	s := &scene.Scene{Bodies: make([]scene.Body, bodies.length), Walls: make([]scene.Wall, len(r.Walls)), Tolerance: r.Tolerance}
	for i := range s.Bodies {
		bodies.at(i).inScene(&s.Bodies[i])
	}
	for i := range r.Walls {
		s.Walls[i] = r.Walls[i].physical()
	}
	if b := r.Bounds; b != nil {
		s.Bounds = scene.NewBounds(*b.MinX, *b.MinY, *b.MaxX, *b.MaxY)
		b.apply(&s.Bounds.Restitution, &s.Bounds.Friction)
		return s, bodies, checkBounds(s)
	}
	return s, bodies, nil
}

func (w *Wall) physical() scene.Wall {
	wall := scene.NewWall(*w.X1, *w.Y1, *w.X2, *w.Y2)
	wall.Radius = w.Radius
	w.Material.apply(&wall.Restitution, &wall.Friction)
	w.Filter.apply(&wall.Filter)
	return wall
}

func checkBounds(s *scene.Scene) error {
	low, high := s.Bounds.Min, s.Bounds.Max
	switch {
	case high.X < low.X:
		return refuse("/bounds/max_x", "max_x must be at least min_x, %v, not %v", low.X, high.X)
	case high.Y < low.Y:
		return refuse("/bounds/max_y", "max_y must be at least min_y, %v, not %v", low.Y, high.Y)
	}
	room := min(high.X-low.X, high.Y-low.Y)
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.Kind != scene.Solid || b.Immovable || b.Inactive || 2*b.Radius <= room {
			continue
		}
		// An exact fit written in decimals may be too tight by rounding.
		if slack := collision.DefaultTolerance(collision.Body{Center: low, Radius: b.Radius}, collision.Body{Center: high}); 2*b.Radius > room+slack {
			return refuse("/bounds", "the bounds are %v across, too narrow for body %d, which is %v across", room, i, 2*b.Radius)
		}
	}
	return nil
}
