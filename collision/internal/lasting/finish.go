package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/solver"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// finisher solves the hard rows outside packs to the end, wherever one sweep has not.
type finisher struct {
	*roster
	places []place
	sets   island.Sets
	keys   []world.Link // a row's root, and its index in places
	sorter world.LinkSorter
	solver solver.Solver
}

// finish leaves no row wrong by more than a part of its slow speed, unless that takes an island
// more than so many visits to its rows.
func (f *finisher) finish(part float64, visits int) {
	f.places = f.places[:0]
	wrong := false
	for _, p := range f.hard {
		if r, pair := p.in(f.roster); r.isOn() && !r.isSpring() && !f.support.Packed(pair.First()) && !f.support.Packed(pair.Second()) {
			f.places, wrong = append(f.places, p), wrong || f.isWrong(r, part)
		}
	}
	if !wrong {
		return
	}
	keys := f.group()
	for start, end := 0, 0; start < len(keys); start = end {
		for wrong = false; end < len(keys) && keys[end].First() == keys[start].First(); end++ {
			wrong = wrong || f.isWrong(f.row(keys[end]), part)
		}
		if wrong {
			f.solve(keys[start:end], part, visits)
		}
	}
}

func (f *finisher) row(key world.Link) *row {
	r, _ := f.places[key.Second()].in(f.roster)
	return r
}

func (f *finisher) isWrong(r *row, part float64) bool {
	return math.Abs(max(-r.push, r.closing()-r.target)) > part*r.slow
}

func (f *finisher) group() []world.Link {
	f.w.Meter.Spend(work.Island * len(f.places))
	f.sets.Grow(len(f.members))
	for _, p := range f.places {
		r, _ := p.in(f.roster)
		f.sets.Add(r.a.slot)
		f.sets.Add(r.b.slot)
	}
	for _, p := range f.places {
		if r, _ := p.in(f.roster); r.shareA > 0 && r.shareB > 0 {
			f.sets.Join(r.a.slot, r.b.slot)
		}
	}
	f.keys = f.keys[:0]
	for i, p := range f.places {
		r, _ := p.in(f.roster)
		f.keys = append(f.keys, world.LinkOf(f.sets.Root(r.movable()), int32(i)))
	}
	return f.sorter.Sort(f.keys, len(f.members))
}

// isSqueezed reports whether a solve found no way for an island out of the path of something that
// drives it, or only a fast one. That is left to the impacts, which know how to pin a body.
func (f *finisher) isSqueezed(island []world.Link, wrong, slow float64) bool {
	var speed float64
	driven := false
	for _, key := range island {
		r := f.row(key)
		speed, driven = max(speed, formula.Extent(r.a.Velocity), formula.Extent(r.b.Velocity)), driven || r.driven
	}
	if !driven {
		return false
	}
	for _, change := range f.solver.Changes() {
		wrong = max(wrong, formula.Extent(change.Velocity))
	}
	return wrong > speed+slow
}

func (f *finisher) solve(island []world.Link, part float64, visits int) {
	f.w.Meter.Spend(work.Pose * len(island))
	f.solver.Reset(len(f.members))
	slow := math.Inf(1)
	for _, key := range island {
		r := f.row(key)
		f.solver.Add(&solver.Contact{
			A: r.a.slot, B: r.b.slot, DiscA: &r.a.Disc, DiscB: &r.b.Disc, Normal: r.normal,
			Closing: r.closing() - r.target, Friction: r.friction, Borne: solver.Load{Push: r.push, Grip: r.grip},
		})
		slow = min(slow, r.slow)
	}
	wrong := f.solver.Stop(solver.Goal{Coarse: part * slow / 4, Sweeps: max(leastSweeps, visits/len(island))}, f.w.Meter)
	if f.isSqueezed(island, wrong, slow) {
		return
	}
	for i, key := range island {
		load, _ := f.solver.Load(i)
		f.row(key).push, f.row(key).grip = load.Push, load.Grip
	}
	for i, change := range f.solver.Changes() {
		change.Apply(&f.members[i].Disc)
	}
}
