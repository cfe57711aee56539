package lasting

import (
	"math"

	"github.com/carom/carom/collision/internal/forces"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/island"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

type vec = formula.Vec

// Support knows what each body rests on and whether it is in a pack, and so which impacts bounce.
// It only reads the world.
type Support struct {
	w         *world.World
	field     *forces.Field
	threshold *float64

	bodies   []footing
	resting  []int32 // the contacts that last, by their place in the list that was classified
	involved []int32 // the bodies whose footing is in use
	sets     island.Sets
	tallies  []tally // by the root of a set
	largest  int     // the bodies in the largest pack
	pressure float64 // of the deepest pile: acceleration times height, over the radius squared
}

type footing struct {
	root     int32 // of its cluster, while packs are sought
	involved bool
	grounded bool // it stands on something immovable, perhaps through other bodies
	piled    bool // it is grounded, and forces press round surfaces together there
	packed   bool
	heaviest float64 // the inverse mass of the heaviest body in its pile
}

// tally sums up a set of bodies.
type tally struct {
	bodies          int32
	losses, rests   int32 // its contacts between bodies that lose energy, or else that are at rest
	grounded, round bool
	heaviest, radii float64
	origin, pull    vec     // one of its centres; the sum of its accelerations
	pulls           float64 // the sum of their strengths
	centers         vec     // the sum, from origin
	lowest, heights float64 // a body's height is from the middle, against its acceleration, and times that
}

// Reset starts a run. A nil bounce threshold gives each pair its default.
func (s *Support) Reset(w *world.World, field *forces.Field, threshold *float64) {
	s.w, s.field, s.threshold, s.involved = w, field, threshold, s.involved[:0]
	s.bodies, s.tallies = world.Cleared(s.bodies, w.Len()), world.Resized(s.tallies, w.Len())
	s.sets.Grow(w.Len())
}

// Classify starts a step from its contacts.
func (s *Support) Classify(contacts []world.Contact) {
	for _, i := range s.involved {
		s.bodies[i] = footing{}
	}
	s.involved, s.resting, s.pressure, s.largest = s.involved[:0], s.resting[:0], 0, 0
	s.w.Meter.Spend(work.Classify * len(contacts))
	if len(contacts) == 0 {
		return
	}
	s.findPacks(contacts)
	if s.field.Acts() || s.w.Shapes.Bends {
		s.findPiles(contacts)
	}
}

func (s *Support) involve(i int32) *footing {
	f := &s.bodies[i]
	if !f.involved {
		f.involved, s.involved = true, append(s.involved, i)
	}
	return f
}

// single makes a set of one body.
func (s *Support) single(i int32) {
	s.involve(i)
	s.sets.Add(i)
	s.tallies[i] = tally{heaviest: math.Inf(1), lowest: math.Inf(1)}
}

func (s *Support) tally(body int32) *tally { return &s.tallies[s.sets.Root(body)] }

// findPiles groups the contacts that last, outside the packs.
func (s *Support) findPiles(contacts []world.Contact) {
	w := s.w
	for _, i := range s.involved {
		if !s.bodies[i].packed {
			s.single(i)
		}
	}
	for i := range contacts {
		c := &contacts[i]
		if first, second := w.Movables(c.Link); !s.bodies[first].packed && s.lasts(c) {
			s.resting = append(s.resting, int32(i))
			s.sets.Join(first, second)
		}
	}
	for _, i := range s.resting {
		c := &contacts[i]
		first, second := w.Movables(c.Link)
		if t := s.tally(first); s.isPressed(c) {
			t.grounded, t.round = t.grounded || first == second, t.round || c.Part != shape.Flat
		}
	}
	for _, i := range s.resting {
		first, second := w.Movables(contacts[i].Link)
		t := s.tally(first)
		t.heaviest = min(t.heaviest, w.Body(first).InverseMass(), w.Body(second).InverseMass())
	}
	for _, i := range s.involved {
		if f := &s.bodies[i]; !f.packed {
			t := s.tally(i)
			f.grounded, f.piled, f.heaviest = t.grounded, t.grounded && t.round, t.heaviest
		}
	}
}

// isPressed reports whether either end of a contact is accelerated toward the other.
func (s *Support) isPressed(c *world.Contact) bool {
	a, b := s.field.On(c.First()), s.field.On(c.Second())
	return a.Acceleration.Dot(c.Normal) > leastSlope*a.Pull || -b.Acceleration.Dot(c.Normal) > leastSlope*b.Pull
}

// lasts reports whether the forces may load a contact before it has parted or become an impact.
func (s *Support) lasts(c *world.Contact) bool {
	slow := s.slow(c.Link)
	if !s.IsNear(c) || slow == 0 && (s.w.Speeds(c.Link) == 0 || !s.field.Acts() && !s.w.Bends(c)) {
		return false
	}
	// An overlap lasts however fast it closes. Otherwise what stands above would fall, be lifted
	// back, and boil for ever.
	closing := s.w.Closing(c)
	return c.State == formula.Overlapping || math.Abs(closing) <= slow ||
		closing <= slow+s.noise(c) && -closing <= slow+s.drag(c.Link)+s.noise(c)
}

// IsNear reports whether a contact is close enough to bear a load before it is an impact.
func (s *Support) IsNear(c *world.Contact) bool {
	return c.State != formula.Separate || c.Gap <= settledShare*c.Size && c.Gap <= s.nearGap(c)
}

func (s *Support) nearGap(c *world.Contact) float64 {
	if !s.w.IsBody(c.Second()) && s.w.Barrier(c.Second()).Spin != 0 { // the body hops along it
		return settledShare * c.Size
	}
	return max(world.NearShare*c.Size, s.slop(c.Link, c.Size))
}

// slop returns the gap or the depth that a pair of some size may keep in a pile: the fall in one
// step, if that is small.
func (s *Support) slop(l world.Link, size float64) float64 {
	return min(s.slow(l)*s.w.Duration/4, settledShare*size)
}

// IsCushioned reports whether a contact is a spring of a pack, well within its depth.
func (s *Support) IsCushioned(c *world.Contact) bool {
	return -c.Gap < EasedShare*c.Size && s.bodies[c.First()].packed && s.w.IsBody(c.Second())
}

// AllowedDepth returns the overlap that a contact may keep, and whether it is a spring of a pack.
func (s *Support) AllowedDepth(c *world.Contact) (depth float64, spring bool) {
	if !s.w.IsBody(c.Second()) {
		return 0, false
	}
	a, b := &s.bodies[c.First()], &s.bodies[c.Second()]
	switch {
	case a.packed || b.packed:
		return deepShare * c.Size, true
	case a.piled || b.piled:
		return s.slop(c.Link, c.Size), false
	default:
		return 0, false
	}
}

// Packed reports whether a thing is a body in a pack.
func (s *Support) Packed(thing int32) bool { return s.w.IsBody(thing) && s.bodies[thing].packed }

// Piled reports whether a body is in a pile.
func (s *Support) Piled(body int32) bool { return s.bodies[body].piled }

// InverseMass returns the inverse mass that a thing has for the sweeps.
func (s *Support) InverseMass(thing int32) float64 {
	if !s.w.IsMovable(thing) {
		return 0
	}
	switch f, inverseMass := &s.bodies[thing], s.w.Body(thing).InverseMass(); {
	case !f.piled || f.heaviest == 0:
		return inverseMass
	case f.packed:
		return min(inverseMass, packMassRatio*f.heaviest)
	default:
		return min(inverseMass, exactMassRatio*f.heaviest)
	}
}
