package service

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/carom/carom/collision/scene"
)

// widen gives every field but the ids its longest JSON. Lists get that many items.
func widen(v reflect.Value, tag string, items int) {
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if !strings.HasSuffix(field.Name, "ID") && !strings.HasSuffix(field.Name, "Table") {
				widen(value, field.Tag.Get("validate"), items)
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		widen(v.Elem(), tag, items)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), items, items))
		for _, item := range v.Seq2() {
			widen(item, "", items)
		}
	case reflect.Float64:
		if v.SetFloat(-1.2345678901234567e-6); strings.Contains(tag, "whole") {
			v.SetFloat(4294967295)
		}
	case reflect.Int:
		v.SetInt(1e9)
	case reflect.String:
		v.SetString(slices.MaxFunc(append([]string{string(StopBudget)}, words[v.Type()]...), func(a, b string) int { return len(a) - len(b) }))
	}
}

func widest[T any](items int) *T {
	value := new(T)
	widen(reflect.ValueOf(value).Elem(), "", items)
	return value
}

func TestTheSizesAreUpperBounds(t *testing.T) {
	body, plainBody := widest[BodyState](0), widest[BodyState](0)
	plainBody.Traits = Traits{Mass: body.Mass, Immovable: body.Immovable, Material: body.Material, Filter: body.Filter, Kind: body.Kind, Inactive: body.Inactive}
	frame := widest[Frame](200)
	frame.Angles = frame.Angles[:100]
	_, withAngles := frameSize([]scene.Body{{HasAngle: true}}, new(make([]int, 100)))
	_, withoutAngles := frameSize(make([]scene.Body, 100), nil)
	walls, polygons := widest[Scene](20).Walls, widest[Scene](20).Polygons
	ofWalls, _ := (&Scene{Walls: walls}).obstaclesBytes()
	ofPolygons, _ := (&Scene{Polygons: polygons}).obstaclesBytes()

	for name, part := range map[string]struct {
		value any
		bound int
	}{
		"an empty answer":        {widest[StepAnswer](0), stepBytes + movedBytes + contactsBytes},
		"a body":                 {body, body.bytes()},
		"a body with few traits": {plainBody, plainBody.bytes()},
		"a contact":              {widest[SceneContact](0), contactBytes},
		"an event":               {widest[Event](0), eventBytes},
		"a frame":                {Frame{Time: frame.Time, Positions: frame.Positions}, withoutAngles},
		"a frame with angles":    {frame, withAngles},
		"walls":                  {walls, ofWalls},
		"polygons":               {polygons, ofPolygons},
	} {
		text, err := json.Marshal(part.value)
		if err != nil {
			t.Fatal(err)
		}
		if size := len(text) + len(","); size > part.bound {
			t.Errorf("%s takes %d bytes, and its bound is %d", name, size, part.bound)
		}
	}
}
