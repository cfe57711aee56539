package main

import (
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

// game holds a world's bodies from one call of Carom's library to the next.
type game struct {
	scene    scene.Scene
	options  scene.StepOptions
	steering float64
	events   []scene.Event // of the last step
}

func newGame(w *world) *game {
	g := &game{scene: w.Scene, options: scene.NewStepOptions(dt), steering: w.Steering}
	g.scene.Bodies = slices.Clone(w.Bodies)
	g.options.Gravity, g.options.Damping, g.options.Events = w.Gravity, w.Damping, 0
	return g
}

// steer rounds as peers/driver.js does, so that Carom gets the same bits from both.
func (g *game) steer() {
	if g.steering == 0 {
		return
	}
	for i := range g.scene.Bodies {
		b := &g.scene.Bodies[i]
		if b.Immovable {
			continue
		}
		b.Velocity = collision.Vec{}
		if distance := math.Sqrt(float64(b.Center.X*b.Center.X) + float64(b.Center.Y*b.Center.Y)); distance > 0 {
			b.Velocity = b.Center.Scale(-g.steering / distance)
		}
	}
}

func (g *game) step() error {
	outcome, err := g.scene.Step(context.Background(), g.options, scene.NewLimits())
	if err == nil {
		g.scene.Bodies, g.scene.Touching, g.events = outcome.Bodies, outcome.Touching, outcome.Events
	}
	return err
}

// inProcess is the player that calls the library once a tick.
func inProcess(w *world, timeCap time.Duration) (*run, error) {
	return newGame(w).play(w, timeCap, func() {}), nil
}

// play calls afterTick outside the time that it measures. The garbage collector shares its core.
func (g *game) play(w *world, timeCap time.Duration, afterTick func()) *run {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC() // what earlier runs left must neither cost nor delay a collection
	gauge, r := newGauge(w), new(run)
	for !r.finished(w) && r.Ticks.total() < timeCap.Seconds() {
		start := time.Now()
		g.steer()
		steered := time.Now()
		if err := g.step(); err != nil {
			r.Failure = err.Error()
			break
		}
		stepped := time.Now()
		r.Centers = appendCenters(r.Centers[:0], g.scene.Bodies)
		r.Ticks = append(r.Ticks, time.Since(start).Seconds())
		r.Steps = append(r.Steps, stepped.Sub(steered).Seconds())
		r.Overlaps = append(r.Overlaps, gauge.overlap(r.Centers))
		r.Stretch = max(r.Stretch, w.stretch(r.Centers))
		afterTick()
	}
	for _, b := range g.scene.Bodies {
		r.Velocities = append(r.Velocities, b.Velocity)
	}
	return r
}

func appendCenters(centers []collision.Vec, bodies []scene.Body) []collision.Vec {
	for i := range bodies {
		centers = append(centers, bodies[i].Center)
	}
	return centers
}
