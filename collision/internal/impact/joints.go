package impact

import (
	"slices"

	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// mostTautJoints is how many an impact passes through at once. Their rows in the solver take it farther.
const mostTautJoints = 64

// withJoints appends to a round the taut rigid joints that its impacts reach, the nearest first.
func (r *Resolver) withJoints(round []world.Contact) []world.Contact {
	w := r.World
	if len(w.Joints.Live) == 0 {
		return round
	}
	impacts := len(round)
	r.inRound = world.Resized(r.inRound, len(w.Joints.All))
	for at := 0; at < len(round); at++ {
		first, second := w.Pairs.Movables(round[at].Link)
		for _, body := range slices.Compact([]int32{first, second}) {
			for _, n := range w.Joints.Of(body) {
				if len(round) >= (1+mostTautJoints)*impacts || !w.Meter.Spend(work.Measure) {
					return round
				}
				if known := int(r.inRound[n]); known < len(round) && round[known].Joint == n+1 {
					continue
				}
				if c, taut := w.Joints.AsContact(n); taut {
					r.inRound[n] = int32(len(round))
					round = append(round, c)
				}
			}
		}
	}
	return round
}

// takeJoints keeps an island's joints for its solve, and returns its contacts.
func (r *Resolver) takeJoints(island []world.Contact) []world.Contact {
	end := len(island)
	for end > 0 && island[end-1].Joint != 0 {
		end--
	}
	r.taut = island[end:]
	return island[:end]
}

// poseJoints adds them to the solve. They do not bounce, but they must pass on the rebound of the contacts.
func (r *Resolver) poseJoints(restitution float64) {
	w := r.World
	w.Meter.Spend(work.Pose * len(r.taut))
	for i := range r.taut {
		c := &r.taut[i]
		j := &w.Joints.All[c.Joint-1]
		a := w.Disc(j.A)
		_, b := w.Joints.Far(j)
		velocity := a.Velocity.Sub(b.Velocity)
		if j.HeldBack {
			velocity = a.Velocity
		}
		if restitution > 0 { // as for the contacts
			velocity = velocity.Add(r.lag(j.A)).Sub(r.lag(j.B))
		}
		r.impulses.Add(&impulse.Contact{
			A: j.A, B: j.B, DiscA: &a, DiscB: b, Normal: c.Normal, Closing: velocity.Dot(c.Normal),
			Restitution: restitution, Pulls: w.Joints.IsRod(c),
		})
	}
}

// lag is [forces.Field.Lag] with the pull of a thing's joints.
func (r *Resolver) lag(thing int32) vec {
	if thing == world.NoBody {
		return vec{}
	}
	w := r.World
	return r.Field.Lag(thing).Add(r.Solver.JointAcceleration(thing).Scale(w.Now() - w.Edge() + float64(w.Span()/2)))
}

// loadJoints notes their impulses, which come after those of so many contacts.
func (r *Resolver) loadJoints(contacts int) {
	for i := range r.taut {
		j := &r.World.Joints.All[r.taut[i].Joint-1]
		normal, _ := r.World.Joints.Measure(j)
		j.Impulse -= float64(r.impulses.Impulse(contacts+i) * r.taut[i].Normal.Dot(normal))
	}
}
