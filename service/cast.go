package service

import (
	"context"
	"fmt"

	"github.com/carom/carom/collision/scene"
)

// CastRequest holds a scene, which stands still, and the casts to make in it.
type CastRequest struct {
	Scene
	// The rays and swept circles. There may be at most 100,000, unless the server sets another limit.
	Casts []Cast `json:"casts" validate:"required"`
}

// Cast is a ray, or a circle swept from (x, y) to (x + dx, y + dy).
type Cast struct {
	// The x coordinate of the start.
	X *float64 `json:"x" validate:"required,gte=-1e50,lte=1e50"`
	// The y coordinate of the start.
	Y *float64 `json:"y" validate:"required,gte=-1e50,lte=1e50"`
	// How far the cast travels along x.
	DX *float64 `json:"dx" validate:"required,gte=-1e50,lte=1e50"`
	// How far the cast travels along y.
	DY *float64 `json:"dy" validate:"required,gte=-1e50,lte=1e50"`
	// The radius of the swept circle, which is 0 for a ray and otherwise at least 1e-50.
	Radius float64 `json:"radius,omitzero" validate:"gte=0,zero_or_gte=1e-50,lte=1e50" default:"0"`
	// The categories that the cast can hit, as a bit mask of 32 bits. It can always hit the bounds.
	Mask *Whole `json:"mask,omitzero" validate:"omitnil,whole,gte=0,lte=4294967295" default:"4294967295"`
	// The index of a body to pass through, such as the one that shoots.
	Ignore *Whole `json:"ignore,omitzero" validate:"omitnil,whole,gte=0,lte=1e15"`
}

// CastAnswer says where each cast stopped.
type CastAnswer struct {
	// One result for each cast, in order.
	Results []CastResult `json:"results"`
	// The results as a table. It is present if the request has answer_columns, and the list is then empty.
	Table *Table `json:"table,omitzero"`
}

// CastResult is the outcome of one cast.
type CastResult struct {
	// Whether a solid, a wall, a polygon or a part of the bounds is in the way.
	Hit bool `json:"hit"`
	// The first thing that the cast hit. It is present only if hit is true.
	Impact *CastImpact `json:"impact,omitzero"`
}

// CastImpact is where a cast stopped.
type CastImpact struct {
	// The fraction of (dx, dy) that the cast travelled, from 0 to 1.
	Fraction float64 `json:"fraction"`
	// The distance that the cast travelled.
	Distance float64 `json:"distance"`
	Target
	// Where the cast's centre stopped.
	Center Vector `json:"center"`
	// The point of contact, on the target's surface.
	Point Vector `json:"point"`
	// The unit vector that points out of the target's surface at that point.
	SurfaceNormal Vector `json:"surface_normal"`
}

// Cast sends rays and circles through a scene.
func (s *Service) Cast(ctx context.Context, r *CastRequest) (*CastAnswer, error) {
	return checked(s, r, func(r *CastRequest, answer *CastAnswer) error {
		world := borrowScene()
		defer returnScene(world)
		bodies, err := r.physical(world, &s.limits)
		if err != nil {
			return err
		}
		results, err := newOutput[CastResult](r.AnswerColumns)
		if err != nil {
			return err
		}
		casts, err := r.casts(bodies.length)
		if err != nil {
			return err
		}
		landings, err := world.Cast(ctx, casts, s.limits.scene())
		if err != nil {
			return s.limits.explain(err, "/casts", "send fewer or shorter casts")
		}
		newImpact := room[CastImpact](results.packed())
		answer.Results, answer.Table, err = results.collect(len(landings), &s.limits, func(i int, result *CastResult) error {
			l := &landings[i]
			if *result = (CastResult{Hit: l.Hit}); l.Hit {
				result.Impact = newImpact()
				*result.Impact = CastImpact{
					Fraction: plain(l.Fraction), Distance: plain(float64(l.Fraction * casts[i].Motion.Len())), Target: r.target(l.With, l.B),
					Center: vectorOf(l.Center), Point: vectorOf(l.Point), SurfaceNormal: vectorOf(l.Normal),
				}
			}
			return nil
		})
		return err
	})
}

func (r *CastRequest) casts(bodies int) ([]scene.Cast, error) {
	casts := make([]scene.Cast, len(r.Casts))
	for i, c := range r.Casts {
		if c.Ignore != nil && *c.Ignore >= Whole(bodies) {
			return nil, notABody(fmt.Sprintf("/casts/%d/ignore", i), *c.Ignore, bodies)
		}
		casts[i] = scene.NewCast(*c.X, *c.Y, *c.DX, *c.DY)
		casts[i].Radius = c.Radius
		overrideWhole(&casts[i].Mask, c.Mask)
		overrideWhole(&casts[i].Ignore, c.Ignore)
	}
	return casts, nil
}
