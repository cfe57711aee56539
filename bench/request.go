package main

import "encoding/json"

// stepRequest is a request to /v1/scene/step. Like a game's, it leaves the defaults out.
type stepRequest struct {
	Bodies          []bodyJSON    `json:"bodies,omitzero"`
	Walls           []wallJSON    `json:"walls,omitzero"`
	Polygons        []polygonJSON `json:"polygons,omitzero"`
	Tiles           []tilesJSON   `json:"tiles,omitzero"`
	Joints          []jointJSON   `json:"joints,omitzero"`
	Bounds          boundsJSON    `json:"bounds"`
	Gravity         vectorJSON    `json:"gravity,omitzero"`
	Damping         float64       `json:"damping,omitzero"`
	DT              float64       `json:"dt"`
	Steps           int           `json:"steps,omitzero"`
	Deceleration    float64       `json:"deceleration,omitzero"`
	Skid            float64       `json:"skid,omitzero"`
	BounceThreshold *float64      `json:"bounce_threshold,omitzero"`
	UntilRest       bool          `json:"until_rest,omitzero"`
	FrameEvery      int           `json:"frame_every,omitzero"`
	EventTypes      []string      `json:"event_types,omitzero"`
}

type bodyJSON struct {
	X           float64  `json:"x"`
	Y           float64  `json:"y"`
	Radius      float64  `json:"radius"`
	VX          float64  `json:"vx,omitzero"`
	VY          float64  `json:"vy,omitzero"`
	Mass        *float64 `json:"mass,omitzero"`
	Restitution *float64 `json:"restitution,omitzero"`
	Friction    float64  `json:"friction,omitzero"`
	Immovable   bool     `json:"immovable,omitzero"`
	Inertia     float64  `json:"inertia,omitzero"`
	Kind        string   `json:"kind,omitzero"`
}

type wallJSON struct {
	X1 float64 `json:"x1"`
	Y1 float64 `json:"y1"`
	X2 float64 `json:"x2"`
	Y2 float64 `json:"y2"`
}

type polygonJSON struct {
	Points []vectorJSON `json:"points"`
}

type tilesJSON struct {
	X    float64  `json:"x,omitzero"`
	Y    float64  `json:"y,omitzero"`
	Size float64  `json:"size"`
	Rows []string `json:"rows"`
}

// jointJSON is a rod to another body, or to a fixed point.
type jointJSON struct {
	A      int      `json:"a"`
	B      *int     `json:"b,omitzero"`
	X      *float64 `json:"x,omitzero"`
	Y      *float64 `json:"y,omitzero"`
	Length float64  `json:"length"`
}

type boundsJSON struct {
	MinX float64 `json:"min_x"`
	MinY float64 `json:"min_y"`
	MaxX float64 `json:"max_x"`
	MaxY float64 `json:"max_y"`
}

type vectorJSON struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// request asks for some steps of the world, with no events listed.
func (w *world) request(steps int) *stepRequest {
	r := &stepRequest{
		Bounds:  boundsJSON{w.Bounds.Min.X, w.Bounds.Min.Y, w.Bounds.Max.X, w.Bounds.Max.Y},
		Gravity: vectorJSON(w.Gravity), Damping: w.Damping, DT: dt, Steps: steps, EventTypes: []string{},
	}
	for _, b := range w.Bodies {
		r.Bodies = append(r.Bodies, bodyJSON{
			X: b.Center.X, Y: b.Center.Y, Radius: b.Radius, VX: b.Velocity.X, VY: b.Velocity.Y,
			Mass: unlessOne(b.Mass), Restitution: unlessOne(b.Restitution), Friction: b.Friction, Immovable: b.Immovable,
		})
	}
	for _, wall := range w.Walls {
		r.Walls = append(r.Walls, wallJSON{wall.From.X, wall.From.Y, wall.To.X, wall.To.Y})
	}
	for _, polygon := range w.Polygons {
		var points []vectorJSON
		for _, point := range polygon.Points {
			points = append(points, vectorJSON(point))
		}
		r.Polygons = append(r.Polygons, polygonJSON{points})
	}
	for _, layer := range w.Tiles {
		r.Tiles = append(r.Tiles, tilesJSON{layer.Origin.X, layer.Origin.Y, layer.Size, layer.Rows})
	}
	for _, j := range w.Joints {
		rod := jointJSON{A: j.A, B: &j.B, Length: j.MaxLength}
		if j.B < 0 {
			rod.B, rod.X, rod.Y = nil, &j.Point.X, &j.Point.Y
		}
		r.Joints = append(r.Joints, rod)
	}
	return r
}

func unlessOne(x float64) *float64 {
	if x == 1 {
		return nil
	}
	return &x
}

func (r *stepRequest) encode() []byte { return encodeJSON(r) }

func encodeJSON(request any) []byte {
	text, err := json.Marshal(request)
	if err != nil {
		panic(err) // a scene has a number that is not finite
	}
	return text
}
