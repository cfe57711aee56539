package service

import (
	"fmt"

	"github.com/carom/carom/collision/scene"
)

// Frame is where the bodies were at the end of a step.
type Frame struct {
	// The time of the frame, counted from the start of the first step.
	Time float64 `json:"time"`
	// The centres as one flat list, [x0, y0, x1, y1, …]. It holds every body, or those that frame_bodies
	// lists.
	Positions []float64 `json:"positions"`
	// The angle of each of those bodies. It is present if any of them has an angle, and one that has
	// none counts as 0.
	Angles []float64 `json:"angles,omitzero"`
}

// frameBodies returns nil if frames hold every body.
func (r *StepRequest) frameBodies(bodies int) (*[]int, error) {
	if len(r.FrameBodies) == 0 {
		return nil, nil
	}
	indices := make([]int, len(r.FrameBodies))
	for i, index := range r.FrameBodies {
		if index >= Whole(bodies) {
			return nil, refuse(fmt.Sprint("/frame_bodies/", i),
				"frame_bodies must hold indices of bodies, less than %d, not %s", bodies, formatNumber(index))
		}
		indices[i] = int(index)
	}
	return &indices, nil
}

func framesOf(frames []scene.Frame) []Frame {
	listed := make([]Frame, len(frames))
	for i, frame := range frames {
		listed[i] = Frame{Time: frame.Time, Positions: allPlain(frame.Positions)}
		if len(frame.Angles) > 0 {
			listed[i].Angles = allPlain(frame.Angles)
		}
	}
	return listed
}

// allPlain is plain for a list, in place.
func allPlain(numbers []float64) []float64 {
	for i, x := range numbers {
		numbers[i] = plain(x)
	}
	return numbers
}
