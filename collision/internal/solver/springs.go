package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom/carom/collision/internal/contactlog"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// springs holds the contacts between movable bodies. Each has a slot, which is a lane of a block.
type springs struct {
	Parts
	blocks   []block
	rows     []row   // by slot
	latest   []int32 // by body: one more than the slot of the latest spring that it is the first end of
	colours  []uint64
	arrivals []arrival
	rough    bool // some spring has friction
	spent    int  // the clusters whose budgets were used up at the last edge

	batch []coloured
	order []*world.Contact
	fast  []uint8
}

// row is what no pass needs of a spring. That of an empty lane is zero.
type row struct {
	world.Link
	earlier int32 // as in springs.latest
}

type arrival struct {
	contactlog.Arrival
	slot int32
}

type coloured struct {
	contact *world.Contact
	colour  int
}

func (s *springs) begin(contacts []world.Contact) {
	s.blocks, s.rows, s.arrivals, s.rough, s.spent = s.blocks[:0], s.rows[:0], s.arrivals[:0], false, 0
	s.latest, s.colours = world.Cleared(s.latest, s.World.Len()), world.Cleared(s.colours, s.World.Len())
	s.add(contacts, s.Log.StartsInContact)
}

// add makes springs of those contacts that are between movable bodies. Greedy colouring puts them in
// an order in which neighbours share no body.
func (s *springs) add(contacts []world.Contact, inContact func(*world.Contact) bool) {
	const colours = 64
	w := s.World
	var starts [colours + 2]int
	s.batch = s.batch[:0]
	for i := range contacts {
		c := &contacts[i]
		if a, b := c.Ends(); w.IsMovable(a) && w.IsMovable(b) && (!w.HasTraits() || !w.Pairs.IsSensitive(c.Link) || inContact(c)) {
			colour := bits.TrailingZeros64(^(s.colours[a] | s.colours[b]))
			s.colours[a], s.colours[b] = s.colours[a]|1<<colour, s.colours[b]|1<<colour
			s.batch = append(s.batch, coloured{c, colour})
			starts[colour+1]++
		}
	}
	if !w.Pairs.HasRoomForContacts(len(s.rows)+len(s.batch)) || !w.Meter.Spend(work.Pose*len(s.batch)) {
		return
	}
	for colour := range colours {
		starts[colour+1] += starts[colour]
	}
	s.order = world.Resized(s.order, len(s.batch))
	for _, c := range s.batch {
		s.order[starts[c.colour]] = c.contact
		starts[c.colour]++
	}
	for _, c := range s.order {
		made := inContact(c)
		if slot := s.place(c, made); !made {
			s.arrivals = append(s.arrivals, arrival{slot: slot})
		}
	}
}

func (s *springs) place(c *world.Contact, made bool) (slot int32) {
	w := s.World
	first, second := c.Ends()
	slot = s.freeSlot(first, second)
	s.rows, s.latest[first] = append(s.rows, row{c.Link, s.latest[first]}), slot+1

	b, l, material := &s.blocks[slot/lanes], slot%lanes, w.Pairs.Material(c.Link)
	inverseA, inverseB := s.inverseMasses(first, second)
	radiusA, radiusB := w.Body(first).Radius(), w.Body(second).Radius()
	shareA, shareB := inverseA/(inverseA+inverseB), inverseB/(inverseA+inverseB)
	b.a[l], b.b[l], b.shareA[l], b.shareB[l], b.friction[l] = first, second, shareA, shareB, material.Friction
	if material.Friction > 0 {
		b.twistA[l], b.twistB[l], s.rough = twist(shareA, radiusA), twist(shareB, radiusB), true
		b.tangentShare[l] = 1 / (float64(shareA*formula.RimYield(radiusA)) + float64(shareB*formula.RimYield(radiusB)))
	}
	b.reach[l], b.sink[l] = radiusA+radiusB, sink(w, c.Link)
	if c.Gap < 0 && w.Now() == 0 { // a depth that no load explains must give no speed
		b.reach[l] -= max(0, -c.Gap-s.Clusters.AllowedDepth(c))
	}
	b.lively[l] = s.livelySpeed(c, made)
	return slot
}

// freeSlot returns the next one in a block that holds neither of two bodies.
func (s *springs) freeSlot(first, second int32) int32 {
	if used := len(s.rows) % lanes; used > 0 {
		b := &s.blocks[len(s.blocks)-1]
		if !slices.Contains(b.a[:used], first) && !slices.Contains(b.b[:used], first) && !slices.Contains(b.a[:used], second) && !slices.Contains(b.b[:used], second) {
			return int32(len(s.rows))
		}
		s.rows = append(s.rows, make([]row, lanes-used)...)
	}
	s.blocks = append(s.blocks, block{})
	for l := range lanes {
		s.blocks[len(s.blocks)-1].vacate(l, int32(s.World.Len()))
	}
	return int32(len(s.rows))
}

// vacate gives a lane to the body that stays zero.
func (b *block) vacate(l int, nobody int32) {
	b.a[l], b.b[l], b.reach[l], b.normalImpulse[l], b.tangentImpulse[l] = nobody, nobody, 0, 0, 0
}

func (s *springs) inverseMasses(first, second int32) (a, b float64) {
	if s.Clusters.Index(first) == s.Clusters.Index(second) {
		return s.Clusters.InverseMass(first), s.Clusters.InverseMass(second)
	}
	return s.World.Body(first).InverseMass(), s.World.Body(second).InverseMass()
}

// sink returns the depth at which a pair's approach is an impact, however slow. A spring damps only the
// lighter body, so a heavy one would rebound from it, and gets less.
func sink(w *world.World, l world.Link) float64 {
	const most, least = 0.1, 0.02 // of a radius
	a, b := w.Body(l.First()).InverseMass(), w.Body(l.Second()).InverseMass()
	return max(least, most*2*min(a, b)/(a+b)) * w.Pairs.Size(l)
}

func twist(share, radius float64) float64 {
	if radius == 0 {
		return 0
	}
	return 2 * share / radius
}

// livelySpeed returns the closing speed above which a pair has an exact impact. It has its first at any
// speed. Once a contact in a cluster is made, it takes a rebound above the threshold.
func (s *springs) livelySpeed(c *world.Contact, made bool) float64 {
	w := s.World
	switch k, restitution := s.Clusters.Index(c.First()), w.Pairs.Material(c.Link).Restitution; {
	case s.Clusters.Spent(c.Link) || made && restitution == 0:
		return math.Inf(1)
	case !made:
		return w.Pairs.Noise(c.Link)
	case k != 0 && k == s.Clusters.Index(c.Second()):
		return (s.Clusters.Threshold(c) + w.Pairs.Noise(c.Link)) / restitution
	default:
		return s.Clusters.Threshold(c) + w.Pairs.Noise(c.Link)
	}
}

// Land tells a pair's spring, if it has one, of an impact that did not bounce.
func (s *Solver) Land(c *world.Contact) {
	if slot, found := s.springs.find(c.Link); found {
		s.springs.blocks[slot/lanes].lively[slot%lanes] = s.springs.livelySpeed(c, true)
	}
}

func (s *springs) find(l world.Link) (slot int32, found bool) {
	for at := s.latest[l.First()]; at != 0; at = s.rows[at-1].earlier {
		if s.rows[at-1].Link == l {
			return at - 1, true
		}
	}
	return 0, false
}

func (s *springs) dropAbsent() {
	s.World.Meter.Spend(work.Scan * len(s.rows))
	for slot, r := range s.rows {
		if r.Link != 0 && !s.World.Pairs.InPlay(r.Link) {
			s.blocks[slot/lanes].vacate(slot%lanes, int32(s.World.Len()))
		}
	}
}

func (s *springs) prepare(bodies *bodies) {
	if spent := s.Clusters.SpentCount(); spent != s.spent {
		s.spent = spent
		for slot, r := range s.rows {
			if r.Link != 0 && s.Clusters.Spent(r.Link) {
				s.blocks[slot/lanes].lively[slot%lanes] = math.Inf(1)
			}
		}
	}
	prepare(s.blocks, bodies.discs, bodies.centers, perSpan(s.World))
}

// loadByDepth gives each spring that holds the impulse of its depth.
func (s *springs) loadByDepth(stiffness float64) {
	for i := range s.blocks {
		b := &s.blocks[i]
		for l := range lanes {
			if b.target[l] == 0 {
				b.normalImpulse[l] = -b.gap[l] * stiffness
			}
		}
	}
}

func (s *springs) appendFast(links []world.Link, discs []formula.Disc) []world.Link {
	s.fast = world.Resized(s.fast, len(s.blocks))
	findFast(s.blocks, discs, perSpan(s.World), s.fast)
	for i, found := range s.fast {
		for ; found != 0; found &= found - 1 {
			links = append(links, s.rows[lanes*i+bits.TrailingZeros8(found)].Link)
		}
	}
	return links
}

func (s *springs) noteArrivals() {
	for i := range s.arrivals {
		a := &s.arrivals[i]
		if b, l := &s.blocks[a.slot/lanes], a.slot%lanes; b.normalImpulse[l] > 0 {
			s.Log.Bear(&a.Arrival, s.rows[a.slot].Link, b.normalImpulse[l]*b.shareA[l]/s.World.Body(b.a[l]).InverseMass())
		}
	}
}

func (s *springs) end(crowd *contactlog.Crowd) {
	for slot, r := range s.rows {
		if b, l := &s.blocks[slot/lanes], slot%lanes; b.a[l] != b.b[l] {
			crowd.Add(r.Link, b.gap[l], s.World.Pairs.Size(r.Link))
		}
	}
}

func (s *springs) report() {
	for i := range s.arrivals {
		s.Log.End(&s.arrivals[i].Arrival, s.rows[s.arrivals[i].slot].Link)
	}
}
