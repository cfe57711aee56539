package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/carom/carom/collision"
)

// step compares many steps in one request with engines in process, and with itself at ten times the size.
func step() error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()
	table("scene", "engine", "time", "÷ faster peer's", "energy drift", "÷ better peer's", "overlap at the end", "÷ better peer's")
	for _, c := range []struct {
		name  string
		world *world
	}{{"gas at speed 5", gas(10_000, 5)}, {"gas at speed 50", gas(10_000, 50)}, {"pile", pile(200, 10).lasting(1200)}} {
		if err := stepAgainstPeers(c.name, c.world, carom); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	table("scene", "10,000", "100,000", "time")
	for _, c := range []struct {
		name  string
		world func(count int) *world
	}{{"gas", func(count int) *world { return gas(count, 5) }}, {"with a bullet", gasWithBullet}, {"with a planet", gasWithPlanet}} {
		best, err := race(*rounds, carom.stepping(c.world(10_000), new(bytes.Buffer)), carom.stepping(c.world(100_000), new(bytes.Buffer)))
		if err != nil {
			return err
		}
		row(c.name, duration(best[0]), duration(best[1]), ratio(best[1], best[0]))
	}
	return nil
}

// stepping is the trial of one request for all of a world's ticks.
func (s *server) stepping(w *world, answer *bytes.Buffer) trial {
	post := s.posting(stepPath, jsonType, w.request(w.Ticks).encode(), answer)
	return func() (float64, error) {
		seconds, err := post()
		if err == nil && !bytes.Contains(answer.Bytes(), []byte(`"stopped":"done"`)) {
			return 0, fmt.Errorf("not every step was taken: %.100s", answer)
		}
		return seconds, err
	}
}

// stepping is the trial of the bare steps of all of a world's ticks.
func (e engine) stepping(w *world, end *ending) trial {
	return func() (float64, error) {
		r, err := e.play(w, time.Hour)
		if err != nil {
			return 0, err
		}
		if !r.finished(w) {
			return 0, fmt.Errorf("%s did %s", e.name, r.progress(w))
		}
		*end = judge(w, r.Centers, r.Velocities)
		return r.Steps.total(), nil
	}
}

func stepAgainstPeers(name string, w *world, carom *server) error {
	var answer bytes.Buffer
	names, trials, ends := []string{"Carom"}, []trial{carom.stepping(w, &answer)}, make([]ending, 1+len(linkedPeers))
	for i, p := range linkedPeers {
		names, trials = append(names, p.name), append(trials, p.stepping(w, &ends[1+i]))
	}
	best, err := race(*rounds, trials...)
	if err != nil {
		return err
	}
	if ends[0], err = judgeAnswer(w, answer.Bytes()); err != nil {
		return err
	}
	better := ending{drift: math.Inf(1), overlap: math.Inf(1)}
	for _, end := range ends[1:] {
		better = ending{drift: min(better.drift, math.Abs(end.drift)), overlap: min(better.overlap, end.overlap)}
	}
	for i, end := range ends {
		drift, driftRatio := absent, absent
		if !math.IsNaN(end.drift) {
			drift, driftRatio = fmt.Sprintf("%+.2g", end.drift), ratio(math.Abs(end.drift), better.drift)
		}
		row(name, names[i], duration(best[i]), ratio(best[i], slices.Min(best[1:])), drift, driftRatio, radii(end.overlap), ratio(end.overlap, better.overlap))
	}
	return nil
}

// ending is how true an engine's last state is.
type ending struct {
	drift   float64 // the change in kinetic energy as a part of the whole; NaN if there was none at first
	overlap float64
}

func judge(w *world, centers, velocities []collision.Vec) ending {
	var before, gained float64
	for i, b := range w.Bodies {
		before += b.Mass * b.Velocity.Dot(b.Velocity)
		gained += b.Mass * (velocities[i].Dot(velocities[i]) - b.Velocity.Dot(b.Velocity))
	}
	end := ending{drift: math.NaN(), overlap: newGauge(w).overlap(centers)}
	if before > 0 {
		end.drift = gained / before
	}
	return end
}

func judgeAnswer(w *world, text []byte) (ending, error) {
	var answer struct{ Bodies []bodyJSON }
	if err := json.Unmarshal(text, &answer); err != nil {
		return ending{}, err
	}
	var centers, velocities []collision.Vec
	for _, b := range answer.Bodies {
		centers, velocities = append(centers, collision.Vec{X: b.X, Y: b.Y}), append(velocities, collision.Vec{X: b.VX, Y: b.VY})
	}
	return judge(w, centers, velocities), nil
}
