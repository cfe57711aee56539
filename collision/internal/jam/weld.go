package jam

import (
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// weld makes the loaded bodies of an island move as one, along the barriers that they touch. That is
// always possible, keeps the momentum of a free cluster and adds no energy, so it ends any solve
// that fails: a wedge, or a light body between two that are millions of times as heavy.
func (j *Joint) weld(island []Constraint) {
	w := j.w
	j.welded, j.normals = j.welded[:0], j.normals[:0]
	for i := range island {
		if c := &island[i]; j.Impulse(i) > 0 || j.closes(c) {
			first, second := w.Movables(c.Link)
			j.welded = append(j.welded, first, second)
		}
	}
	slices.Sort(j.welded)
	j.welded = slices.Compact(j.welded)
	if motion, shared := carrier(w, island); shared && motion.Moves() {
		for _, i := range j.welded {
			w.SetVelocity(i, motion.At(w.Body(i).At(w.Now()), w.Now()), w.Body(i).Spin())
		}
		return
	}
	var mass float64
	var momentum vec
	for _, i := range j.welded {
		mass, momentum = mass+1/w.Body(i).InverseMass(), momentum.Add(w.Velocity(i).Scale(1/w.Body(i).InverseMass()))
	}
	j.squeezes.yield(island)
	for i := range island {
		c := &island[i]
		first, second := w.Movables(c.Link)
		if _, in := slices.BinarySearch(j.welded, first); in && first == second {
			j.normals = append(j.normals, push(w, &c.Contact).Scale(-1))
		}
	}
	common := j.slide(momentum.Scale(1 / mass))
	for _, i := range j.welded {
		w.SetVelocity(i, common, w.Body(i).Spin())
	}
}

// wedge stops the bodies of an island that keeps jamming against a barrier which bends. They have no
// room to hop along it, and sliding would run them into it again and again.
func (j *Joint) wedge(island []Constraint) {
	w := j.w
	motion, shared := carrier(w, island)
	if !shared {
		j.squeezes.yield(island)
	}
	for i := 0; i < len(island) && motion.Spin == 0; i++ { // no straight flight follows a turn
		first, second := w.Movables(island[i].Link)
		w.SetVelocity(first, motion.Velocity, w.Body(first).Spin())
		w.SetVelocity(second, motion.Velocity, w.Body(second).Spin())
	}
}

// slideAlongBarriers takes from each body the velocity that leads into the fixed barriers it touches. The
// contacts of one body with barriers are next to each other.
func (j *Joint) slideAlongBarriers(island []Constraint) {
	j.normals = j.normals[:0]
	for i := range island {
		a, b := island[i].Ends()
		if j.w.IsFixed(b) && island[i].State != formula.Separate {
			j.normals = append(j.normals, island[i].Normal)
		}
		if len(j.normals) > 0 && (i+1 == len(island) || island[i+1].First() != a) {
			j.w.SetVelocity(a, j.slide(j.w.Velocity(a)), j.w.Body(a).Spin())
			j.normals = j.normals[:0]
		}
	}
}

// slide returns the velocity nearest to v that has no part along any of the normals.
func (j *Joint) slide(v vec) vec {
	allowed := func(v vec) bool {
		return j.w.Meter.Spend(len(j.normals)) &&
			!slices.ContainsFunc(j.normals, func(n vec) bool { return v.Dot(n) > float64(world.BarrierNoise*formula.Extent(v)) })
	}
	if allowed(v) {
		return v
	}
	for _, n := range j.normals {
		tangent := formula.Perp(n)
		if along := tangent.Scale(v.Dot(tangent)); v.Dot(n) > 0 && allowed(along) {
			return along
		}
	}
	return vec{}
}
