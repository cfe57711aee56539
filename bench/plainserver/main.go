// Plainserver serves /v1/resolve and its batch as such a service is usually written: chi, encoding/json
// and validator tags. It has Carom's fields, rules and physics, so only the plumbing differs.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-playground/validator/v10"

	"github.com/carom/carom/collision"
)

type body struct {
	X           *float64 `json:"x" validate:"required,gte=-1e50,lte=1e50"`
	Y           *float64 `json:"y" validate:"required,gte=-1e50,lte=1e50"`
	Radius      *float64 `json:"radius" validate:"required,gte=0,lte=1e50"`
	VX          float64  `json:"vx" validate:"gte=-1e50,lte=1e50"`
	VY          float64  `json:"vy" validate:"gte=-1e50,lte=1e50"`
	Spin        float64  `json:"spin" validate:"gte=-1e50,lte=1e50"`
	Mass        *float64 `json:"mass,omitempty" validate:"omitnil,gte=1e-50,lte=1e50"`
	Immovable   bool     `json:"immovable,omitempty"`
	Restitution *float64 `json:"restitution,omitempty" validate:"omitnil,gte=0,lte=1"`
	Friction    *float64 `json:"friction,omitempty" validate:"omitnil,gte=0,lte=1e50"`
	Category    *uint32  `json:"category,omitempty"`
	Mask        *uint32  `json:"mask,omitempty"`
	Kind        string   `json:"kind,omitempty" validate:"omitempty,oneof=solid sensor sink"`
	Inactive    bool     `json:"inactive,omitempty"`
	ID          string   `json:"id,omitempty" validate:"omitempty,max=128"`
}

type pair struct {
	A           *body    `json:"a" validate:"required"`
	B           *body    `json:"b" validate:"required"`
	Tolerance   *float64 `json:"tolerance" validate:"omitnil,gte=0,lte=1e50"`
	Restitution *float64 `json:"restitution" validate:"omitnil,gte=0,lte=1"`
	Friction    *float64 `json:"friction" validate:"omitnil,gte=0,lte=1e50"`
	Correction  *float64 `json:"correction" validate:"omitnil,gte=0,lte=1"`
	Slop        float64  `json:"slop" validate:"gte=0,lte=1e50"`
}

type batch struct {
	Pairs []pair `json:"pairs" validate:"required,max=100000,dive"`
}

type vector struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type answer struct {
	Colliding       bool    `json:"colliding"`
	State           string  `json:"state"`
	Normal          vector  `json:"normal"`
	Depth           float64 `json:"depth"`
	MTV             vector  `json:"mtv"`
	Point           vector  `json:"point"`
	Impulse         float64 `json:"impulse"`
	FrictionImpulse float64 `json:"friction_impulse"`
	A               *body   `json:"a"`
	B               *body   `json:"b"`
}

func override(value, given *float64) {
	if given != nil {
		*value = *given
	}
}

func (b *body) load() collision.Body {
	c := collision.NewBody(*b.X, *b.Y, *b.Radius)
	c.Velocity, c.Spin, c.Immovable = collision.Vec{X: b.VX, Y: b.VY}, b.Spin, b.Immovable
	override(&c.Mass, b.Mass)
	override(&c.Restitution, b.Restitution)
	override(&c.Friction, b.Friction)
	return c
}

func (b *body) store(c *collision.Body) *body {
	*b.X, *b.Y, b.VX, b.VY, b.Spin = c.Center.X, c.Center.Y, c.Velocity.X, c.Velocity.Y, c.Spin
	return b
}

func resolve(p *pair) answer {
	a, b := p.A.load(), p.B.load()
	opts := collision.NewResolveOptions(a, b)
	override(&opts.Tolerance, p.Tolerance)
	override(&opts.Restitution, p.Restitution)
	override(&opts.Friction, p.Friction)
	override(&opts.Correction, p.Correction)
	opts.Slop = p.Slop
	r := collision.Resolve(a, b, opts)
	return answer{
		Colliding: r.Contact.State.Colliding(), State: r.Contact.State.String(),
		Normal: vector(r.Contact.Normal), Depth: r.Contact.Depth, MTV: vector(r.Contact.MTV), Point: vector(r.Contact.Point),
		Impulse: r.Impulse, FrictionImpulse: r.FrictionImpulse, A: p.A.store(&r.A), B: p.B.store(&r.B),
	}
}

func resolveBatch(b *batch) map[string][]answer {
	results := make([]answer, len(b.Pairs))
	for i := range b.Pairs {
		results[i] = resolve(&b.Pairs[i])
	}
	return map[string][]answer{"results": results}
}

var validate = validator.New(validator.WithRequiredStructEnabled())

func handle[Request, Answer any](run func(*Request) Answer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if err := validate.Struct(&request); err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(run(&request)); err != nil {
			log.Print(err)
		}
	}
}

func main() {
	addr := flag.String("addr", "127.0.0.1:8081", "where to listen")
	flag.Parse()
	router := chi.NewRouter()
	router.Post("/v1/resolve", handle(resolve))
	router.Post("/v1/resolve/batch", handle(resolveBatch))
	router.Get("/healthz", func(http.ResponseWriter, *http.Request) {})
	log.Fatal(http.ListenAndServe(*addr, router))
}
