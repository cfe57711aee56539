package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/scene"
)

const dt = 1.0 / 60

// box is a simulation of discs of mass 1 in a rectangle with a corner at the origin.
type box struct {
	bodies                                  []scene.Body
	width, height                           float64
	gravity, restitution, friction, damping float64
	steps                                   int
}

// gas fills 30% of a square with elastic discs, on a shaken grid, that fly every way at one speed.
func gas(n int, speed float64) *box {
	b := &box{width: side(float64(n)), height: side(float64(n)), restitution: 1, steps: 60}
	random, columns := rand.New(rand.NewPCG(3, 3)), int(math.Ceil(math.Sqrt(float64(n))))
	cell := b.width / float64(columns)
	place := func(index int) float64 { return float64(index)*cell + 0.5 + random.Float64()*(cell-1) }
	for i := range n {
		body := scene.NewBody(place(i%columns), place(i/columns), 0.5)
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		body.Velocity = collision.Vec{X: speed * cos, Y: speed * sin}
		b.bodies = append(b.bodies, body)
	}
	return b
}

func gasWithBullet(n int) *box {
	b := gas(n, 5)
	bullet := &b.bodies[n/2]
	bullet.Radius, bullet.Velocity = 0.05, bullet.Velocity.Scale(200)
	return b
}

func gasWithPlanet(n int) *box {
	b := gas(n, 5)
	planet := scene.NewBody(b.width/2, b.height/2, b.width/8)
	b.bodies = slices.DeleteFunc(b.bodies, func(body scene.Body) bool { return body.Center.Sub(planet.Center).Len() < planet.Radius+0.5 })
	b.bodies = append(b.bodies, planet)
	return b
}

// pile drops 200 balls into a box and gives them 20 s to settle.
func pile() *box {
	b := &box{width: 14, height: 40, gravity: -9.81, restitution: 0.3, friction: 0.3, damping: 0.3, steps: 1200}
	random := rand.New(rand.NewPCG(4, 4))
	for i := range 200 {
		b.bodies = append(b.bodies, scene.NewBody(0.9+1.2*float64(i%11)+0.1*random.Float64(), 1+1.2*float64(i/11), 0.35+0.2*random.Float64()))
	}
	return b
}

// request returns the whole simulation as one request, with one more option.
func (b *box) request(option string) []byte {
	material := ""
	if b.restitution != 1 || b.friction != 0 {
		material = fmt.Sprintf(`,"restitution":%v,"friction":%v`, b.restitution, b.friction)
	}
	var bodies [][]byte
	for _, d := range b.bodies {
		bodies = append(bodies, fmt.Appendf(nil, `{"x":%v,"y":%v,"radius":%v,"vx":%v,"vy":%v%s}`, d.Center.X, d.Center.Y, d.Radius, d.Velocity.X, d.Velocity.Y, material))
	}
	return fmt.Appendf(nil,
		`{"bodies":[%s],"bounds":{"min_x":0,"min_y":0,"max_x":%v,"max_y":%v},"gravity":{"x":0,"y":%v},"damping":%v,"dt":%v,"steps":%d,%s}`,
		bytes.Join(bodies, []byte(",")), b.width, b.height, b.gravity, b.damping, dt, b.steps, option)
}

func (b *box) posting(carom *server, answer *bytes.Buffer) trial {
	post := carom.posting("/v1/scene/step", b.request(`"event_types":[]`), answer)
	return func() (float64, error) {
		seconds, err := post()
		if err == nil && !bytes.Contains(answer.Bytes(), []byte(`"stopped":"done"`)) {
			return 0, fmt.Errorf("not every step was taken: %.100s", answer)
		}
		return seconds, err
	}
}

// step compares the stepper, behind HTTP, with engines in process, and with itself at ten times the size.
func step() error {
	carom, err := launch(firstCore, "carom")
	if err != nil {
		return err
	}
	defer carom.kill()
	table("scene", "engine", "time", "against Carom", "energy drift", "worst overlap, in radii")
	for _, c := range []struct {
		name string
		box  *box
	}{{"gas at speed 5", gas(10_000, 5)}, {"gas at speed 50", gas(10_000, 50)}, {"pile", pile()}} {
		if err := c.box.againstPeers(c.name, carom); err != nil {
			return err
		}
	}
	table("scene", "10,000", "100,000", "time")
	for _, c := range []struct {
		name string
		box  func(n int) *box
	}{{"gas", func(n int) *box { return gas(n, 5) }}, {"with a bullet", gasWithBullet}, {"with a planet", gasWithPlanet}} {
		best, err := race(5, c.box(10_000).posting(carom, new(bytes.Buffer)), c.box(100_000).posting(carom, new(bytes.Buffer)))
		if err != nil {
			return err
		}
		row(c.name, duration(best[0]), duration(best[1]), ratio(best[1], best[0]))
	}
	return nil
}

func (b *box) againstPeers(name string, carom *server) error {
	var answer bytes.Buffer
	engines := []*peer{{name: "Carom"}, {name: "Rapier", command: []string{"node", "peers/rapier.js"}}, {name: "Box2D", command: []string{"box2d_world"}}}
	trials := []trial{b.posting(carom, &answer)}
	for _, p := range engines[1:] {
		trials = append(trials, p.trial(b.bodies, b.steps, dt, b.gravity, b.restitution, b.friction, b.damping, b.width, b.height))
	}
	best, err := race(5, trials...)
	if err != nil {
		return err
	}
	var end struct {
		Bodies []struct{ X, Y, VX, VY float64 }
	}
	if err := json.Unmarshal(answer.Bytes(), &end); err != nil {
		return err
	}
	for _, d := range end.Bodies {
		engines[0].results = append(engines[0].results, d.X, d.Y, d.VX, d.VY)
	}
	for i, engine := range engines {
		energy, overlap, err := b.judge(engine.results)
		if err != nil {
			return err
		}
		row(name, engine.name, duration(best[i]), ratio(best[i], best[0]), energy, fmt.Sprintf("%.2g", overlap))
	}
	return nil
}

// judge looks at the final x, y, vx and vy of each disc.
func (b *box) judge(state []float64) (energy string, overlap float64, err error) {
	end := scene.Scene{Bounds: scene.NewBounds(0, 0, b.width, b.height)}
	var before, gained float64
	for i, start := range b.bodies {
		end.Bodies = append(end.Bodies, scene.NewBody(state[4*i], state[4*i+1], start.Radius))
		velocity := collision.Vec{X: state[4*i+2], Y: state[4*i+3]}
		before += start.Velocity.Dot(start.Velocity)
		gained += velocity.Dot(velocity) - start.Velocity.Dot(start.Velocity)
	}
	if energy = "–"; before > 0 {
		energy = fmt.Sprintf("%+.2g", gained/before)
	}
	found, err := end.Contacts(context.Background(), scene.NewLimits())
	for _, c := range found {
		radius := end.Bodies[c.A].Radius
		if c.With == scene.WithBody {
			radius = min(radius, end.Bodies[c.B].Radius)
		}
		overlap = max(overlap, c.Depth/radius)
	}
	return energy, overlap, err
}
