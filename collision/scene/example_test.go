package scene_test

import (
	"context"
	"fmt"
	"log"

	"github.com/carom/carom/collision/scene"
)

func ExampleScene_Contacts() {
	s := scene.Scene{
		Bodies: []scene.Body{scene.NewBody(0, 1, 1), scene.NewBody(1.5, 1, 1)},
		Walls:  []scene.Wall{scene.NewWall(-1, 0, 1, 0)},
	}
	contacts, err := s.Contacts(context.Background(), scene.NewLimits())
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range contacts {
		fmt.Println(c.A, c.With, c.B, c.State, c.Depth)
	}
	// Output:
	// 0 body 1 overlapping 0.5
	// 0 wall 0 touching 0
}

func ExampleScene_Cast() {
	s := scene.Scene{Bodies: []scene.Body{scene.NewBody(5, 0, 1)}}
	landings, err := s.Cast(context.Background(), []scene.Cast{scene.NewCast(0, 0, 8, 0)}, scene.NewLimits())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(landings[0].Hit, landings[0].Fraction, landings[0].Point)
	// Output: true 0.5 {4 0}
}

func ExampleScene_Step() {
	cue := scene.NewBody(2, 5, 1)
	cue.Velocity.X = 4
	s := scene.Scene{Bodies: []scene.Body{cue, scene.NewBody(8, 5, 1)}, Bounds: scene.NewBounds(0, 0, 12, 10)}

	out, err := s.Step(context.Background(), scene.NewStepOptions(2), scene.NewLimits())
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range out.Events {
		fmt.Println(e.Time, e.Type, e.A, e.With, e.B)
	}
	fmt.Println(out.Bodies[1].Center)
	// Output:
	// 1 impact 0 body 1
	// 1.75 impact 1 bounds 2
	// {10 5}
}
