package service

import (
	"slices"

	"github.com/carom/carom/collision/scene"
)

// Upper bounds on the JSON of the parts of an answer, ids aside. They let an answer that would be
// too large be refused, or cut short, before it takes the memory.
const (
	numberBytes  = 26
	contactBytes = 165 + 7*numberBytes
	eventBytes   = 120 + 6*numberBytes
	bodyBytes    = 190 + 9*numberBytes
	frameBytes   = 24 + numberBytes
	stepBytes    = 130 + numberBytes

	// These count only for a request that uses them, so that they cut no other run short.
	traitBytes    = len(`"deceleration":`) + numberBytes
	anglesBytes   = len(`"angles":[],`)
	contactsBytes = len(`"contacts":[],`)
	movedBytes    = len(`"walls":[],"polygons":[],`)
	pointBytes    = 10 + 2*numberBytes
	polygonBytes  = 150 + 10*numberBytes
	wallBytes     = 185 + 15*numberBytes
)

// idBytes bounds the JSON of an id with its key.
func idBytes(id *string) int {
	if id == nil {
		return 0
	}
	size := len(`"a_id":"",`) + len(*id)
	for _, c := range []byte(*id) {
		if c < ' ' {
			size += len(`u0000`)
		} else if c == '"' || c == '\\' {
			size++
		}
	}
	return size
}

// bytes bounds the JSON of a body in an answer, its id aside.
func (t *Traits) bytes() int {
	size := bodyBytes
	for _, given := range [...]bool{
		t.Angle != nil, t.AX != nil, t.AY != nil, t.Damping != nil, t.Deceleration != nil, t.MaxSpeed != nil, t.Fragile != nil, t.KickSpeed != nil,
	} {
		if given {
			size += traitBytes
		}
	}
	return size
}

// bodiesBytes bounds the JSON of the bodies in an answer, and that of the longest of their ids.
func bodiesBytes(bodies *input[Body]) (size, longestID int) {
	if bodies.item != nil && bodies.length > 0 { // every row has the same fields
		id := idBytes(bodies.item.ID)
		return bodies.length * (bodies.item.bytes() + id), id
	}
	for i := range bodies.list {
		id := idBytes(bodies.list[i].ID)
		size, longestID = size+bodies.list[i].bytes()+id, max(longestID, id)
	}
	return size, longestID
}

// obstaclesBytes is bodiesBytes for the walls and polygons, which an answer has only if one moves.
func (r *Scene) obstaclesBytes() (size, longestID int) {
	moves := false
	for i := range r.Walls {
		id := idBytes(r.Walls[i].ID)
		size, longestID, moves = size+wallBytes+id, max(longestID, id), moves || r.Walls[i].moves()
	}
	for i := range r.Polygons {
		p := &r.Polygons[i]
		id := idBytes(p.ID)
		size, longestID, moves = size+polygonBytes+len(p.Points)*pointBytes+id, max(longestID, id), moves || p.moves()
	}
	if !moves {
		return 0, longestID
	}
	return movedBytes + size, longestID
}

// fitAnswer lowers the limits on frames, events and contacts to what the bytes of one answer can
// hold. A table counts as its list would, so that a run stops at the same step in either form.
func (r *StepRequest) fitAnswer(l *Limits, opts *scene.StepOptions, bodies *input[Body], world *scene.Scene) (scene.Limits, error) {
	ofBodies, bodyID := bodiesBytes(bodies)
	ofObstacles, obstacleID := r.obstaclesBytes()
	limits, room, ids := l.scene(), l.AnswerBytes-stepBytes-ofBodies-ofObstacles, 2*max(bodyID, obstacleID)
	resultBytes := eventBytes + ids
	if opts.WithContacts { // the limit on results holds for each of the two lists
		room, resultBytes = room-contactsBytes, resultBytes+contactBytes+ids
	}
	if opts.FrameEvery > 0 && room >= 0 {
		numbers, size := frameSize(world.Bodies, opts.FrameBodies)
		frames := opts.Steps/opts.FrameEvery + 1
		if numbers > 0 { // empty frames cannot be cut short
			frames = min(frames, limits.FrameNumbers/numbers, room/2/size)
			limits.FrameNumbers = frames * numbers
		}
		room -= frames * size
	}
	if room < 0 {
		return limits, l.AnswerTooLarge()
	}
	limits.Results = min(limits.Results, room/resultBytes)
	return limits, nil
}

// frameSize returns the count of numbers in one frame, and a bound on its JSON.
func frameSize(bodies []scene.Body, chosen *[]int) (numbers, size int) {
	count := len(bodies)
	var angles bool
	if chosen == nil {
		angles = anyBody(bodies, hasAngle)
	} else {
		count, angles = len(*chosen), slices.ContainsFunc(*chosen, func(i int) bool { return bodies[i].HasAngle })
	}
	if angles {
		return 3 * count, frameBytes + anglesBytes + 3*count*numberBytes
	}
	return 2 * count, frameBytes + 2*count*numberBytes
}
