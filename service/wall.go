package service

import "github.com/carom/carom/collision/scene"

// Wall is a segment or an arc, or all that lies within its radius of one. By default it is straight,
// two-sided and fixed.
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
	// This makes it an arc, as in DXF. It is the tangent of a quarter of the arc's angle, so 1 is a half
	// circle. The arc's middle lies bulge·(y2 − y1, x1 − x2)/2 from the chord's.
	Bulge *float64 `json:"bulge,omitzero" validate:"omitnil,gte=-1e6,lte=1e6" default:"0"`
	// A one-way wall stops only the bodies and casts that come from its front, the side that (y1 − y2,
	// x2 − x1) points to. With y down, a platform lists its right end first. A body that starts a step
	// overlapping it ignores it until it is clear.
	OneWay *bool `json:"one_way,omitzero" default:"false"`
	Surface
	Motion
}

func (w *Wall) physical() scene.Wall {
	wall := scene.NewWall(*w.X1, *w.Y1, *w.X2, *w.Y2)
	wall.Radius = w.Radius
	override(&wall.Bulge, w.Bulge)
	override(&wall.OneWay, w.OneWay)
	w.Material.apply(&wall.Restitution, &wall.Friction)
	w.Filter.apply(&wall.Filter)
	w.Surface.apply(&wall.Surface)
	w.Motion.apply(&wall.Motion)
	return wall
}

// after returns w as it stands once it has become wall.
func (w *Wall) after(wall *scene.Wall) Wall {
	moved, from, to := *w, inputOf(wall.From), inputOf(wall.To)
	moved.X1, moved.Y1, moved.X2, moved.Y2 = from.X, from.Y, to.X, to.Y
	moved.Radius, moved.Motion = plain(w.Radius), w.Motion.after(&wall.Motion)
	echo(&moved.Restitution, &moved.Friction, &moved.Category, &moved.Mask, &moved.KickSpeed, &moved.BeltSpeed, &moved.Bulge)
	return moved
}
