package main

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// shooter plays shots to rest in one engine. It returns the seconds that all took, and what each potted.
type shooter func(p *pool) (seconds float64, potted []ballSet, err error)

// ballSet has a bit for each ball.
type ballSet uint32

type shotAnswer struct {
	Stopped string
	Bodies  []struct{ Inactive bool }
}

func (a *shotAnswer) potted() (ballSet, error) {
	if a.Stopped != "rest" {
		return 0, fmt.Errorf("it stopped at %q, not at rest", a.Stopped)
	}
	var balls ballSet
	for i, b := range a.Bodies {
		if b.Inactive {
			balls |= 1 << i
		}
	}
	return balls, nil
}

// inOneBatch is the shooter that posts the table once, with a change to the cue ball for each shot.
func inOneBatch(s *server, dt, skid float64) shooter {
	return func(p *pool) (float64, []ballSet, error) {
		shared := p.request(dt)
		if shared.Skid = skid; skid > 0 {
			for i := range shared.Bodies {
				shared.Bodies[i].Inertia = 0.4
			}
		}
		shared.Bodies = append(shared.Bodies, pockets()...)
		var scenes []any
		for _, shot := range p.Shots {
			change := map[string]any{"body": 0, "vx": shot.Velocity.X, "vy": shot.Velocity.Y}
			if skid > 0 {
				change["roll_x"], change["roll_y"] = shot.Roll.X, shot.Roll.Y
			}
			scenes = append(scenes, map[string]any{"changes": []any{change}})
		}
		var text bytes.Buffer
		text.Grow(8192 * len(scenes)) // so that growing is not timed
		seconds, err := s.posting(stepBatchPath, jsonType, encodeJSON(map[string]any{"shared": shared, "scenes": scenes}), &text)()
		if err != nil {
			return 0, nil, err
		}
		var batch struct {
			Results []struct {
				Answer  shotAnswer
				Problem json.RawMessage
			}
		}
		if err := json.Unmarshal(text.Bytes(), &batch); err != nil {
			return 0, nil, err
		}
		potted := make([]ballSet, len(batch.Results))
		for i, result := range batch.Results {
			if potted[i], err = result.Answer.potted(); err != nil {
				return 0, nil, fmt.Errorf("shot %d: %w %s", i, err, result.Problem)
			}
		}
		return seconds, potted, nil
	}
}

// inSingleCalls is the shooter that posts each shot in turn, on one connection.
func inSingleCalls(s *server, dt float64) shooter {
	return func(p *pool) (float64, []ballSet, error) {
		request := p.request(dt)
		request.Bodies = append(request.Bodies, pockets()...)
		var text bytes.Buffer
		total, potted := 0.0, make([]ballSet, len(p.Shots))
		for i, shot := range p.Shots {
			request.Bodies[0].VX, request.Bodies[0].VY = shot.Velocity.X, shot.Velocity.Y
			seconds, err := s.posting(stepPath, jsonType, request.encode(), &text)()
			if err != nil {
				return 0, nil, err
			}
			var answer shotAnswer
			if err := json.Unmarshal(text.Bytes(), &answer); err != nil {
				return 0, nil, err
			}
			if potted[i], err = answer.potted(); err != nil {
				return 0, nil, fmt.Errorf("shot %d: %w", i, err)
			}
			total += seconds
		}
		return total, potted, nil
	}
}

// inPeer is the shooter for an engine of peers/shots.js.
func inPeer(key string, dt float64) shooter {
	return func(p *pool) (float64, []ballSet, error) {
		request := p.request(dt)
		request.BounceThreshold = new(0.0) // by default Box2D has no bounce under 1 m/s
		var shots []any
		for _, shot := range p.Shots {
			shots = append(shots, map[string]any{"vx": shot.Velocity.X, "vy": shot.Velocity.Y})
		}
		job := map[string]any{"engine": key, "scene": request, "pockets": pockets(), "deceleration": request.Deceleration, "shots": shots}
		output, err := runScript(nil, "peers/shots.js", job)
		if err != nil {
			return 0, nil, fmt.Errorf("%s: %w", key, err)
		}
		var result struct {
			Seconds float64
			Potted  []ballSet
		}
		err = json.Unmarshal(output, &result)
		return result.Seconds, result.Potted, err
	}
}
