package service

import (
	"reflect"

	"github.com/carom/carom/collision/scene"
)

// The counts in Limits bound an answer. This file lowers them where the items, with their ids, could
// pass AnswerBytes, so that a run is cut short and not refused.

// valueBytes holds any number, boolean or word in JSON, with the comma after it.
const valueBytes = 26

var (
	bodyBytes    = mostBytes(reflect.TypeFor[BodyState]())
	eventBytes   = mostBytes(reflect.TypeFor[Event]())
	contactBytes = mostBytes(reflect.TypeFor[SceneContact]())
	frameBytes   = mostBytes(reflect.TypeFor[Frame]())
	wallBytes    = mostBytes(reflect.TypeFor[Wall]())
	polygonBytes = mostBytes(reflect.TypeFor[Polygon]())
	pointBytes   = mostBytes(reflect.TypeFor[Vector]())
)

// mostBytes bounds the JSON of a type, but for the text of its ids and the items of its lists.
func mostBytes(item reflect.Type) int {
	size := len("{}")
	for _, c := range layoutOf(item) {
		size += len(`"":`) + len(c.name) + valueBytes
	}
	return size
}

// longestID bounds the JSON of any id in the scene.
func (r *Scene) longestID() (size int) {
	consider := func(id *string) {
		if id == nil {
			return
		}
		escaped := len(*id)
		for _, c := range []byte(*id) {
			if c < ' ' || c == '"' || c == '\\' {
				escaped += len("u0000")
			}
		}
		size = max(size, escaped)
	}
	if r.BodyTable != nil {
		consider(r.bodyID(0))
	}
	for i := range r.Bodies {
		consider(r.Bodies[i].ID)
	}
	for i := range r.Walls {
		consider(r.Walls[i].ID)
	}
	for i := range r.Polygons {
		consider(r.Polygons[i].ID)
	}
	return size
}

// fitAnswer returns the limits of a run of so many bodies. A table counts as its list would, so that a
// run stops at the same step in either form.
func (r *StepRequest) fitAnswer(l *Limits, opts *scene.StepOptions, bodies int) scene.Limits {
	limits, id := l.scene(), r.longestID()
	echoed := bodies*(bodyBytes+id) + len(r.Walls)*(wallBytes+id)
	for i := range r.Polygons {
		echoed += polygonBytes + id + len(r.Polygons[i].Points)*pointBytes
	}
	room := l.AnswerBytes - min(echoed, l.AnswerBytes/4*3) // few have every field, so they cannot claim it all
	if opts.FrameEvery > 0 {
		if opts.FrameBodies != nil {
			bodies = len(*opts.FrameBodies)
		}
		each := valueBytes + frameBytes/max(1, 2*bodies)
		limits.FrameNumbers = min(limits.FrameNumbers, room/2/each)
		room -= each * min(limits.FrameNumbers, 3*bodies*(opts.Steps/opts.FrameEvery+1))
	}
	each := eventBytes + 2*id
	if opts.WithContacts { // the limit on results holds for each of the two lists
		each += contactBytes + 2*id
	}
	limits.Results = min(limits.Results, room/each)
	return limits
}
