package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom/carom/collision/internal/contact"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// springs holds the contacts between captured bodies, each in a slot.
type springs struct {
	Parts
	bodies *bodies
	blocks []block
	rows   []springRow // by slot
	layout layout
	count  int
	rough  bool    // some spring has friction
	apart  []int32 // the slots of the pairs that were not in contact when they got them
	spent  int     // how many clusters had used up their budgets at the last edge
	fast   []uint8 // by block
}

// springRow is what no kernel needs of a spring.
type springRow struct {
	contact.Row
	used   bool
	excess float64 // the depth that it began with and no load explains
}

func (s *springs) begin() {
	s.blocks, s.rows, s.apart = s.blocks[:0], s.rows[:0], s.apart[:0]
	s.count = 0
	s.spent = s.Clusters.SpentCount()
	s.rough = false
	s.layout.reset(s.World.Len())
}

// takes is false for a support, and for a pair whose first touch must be an exact impact.
func (s *springs) takes(p *contact.Pair) bool {
	w := s.World
	return p.Mutual && w.Body(p.First()).IsCaptured() && (p.Lasts() || !w.Pairs.IsSensitive(p.Link))
}

// add gives a spring to each of some pairs.
func (s *springs) add(rows []contact.Row) {
	w := s.World
	if !w.Pairs.HasRoomForContacts(s.count+len(rows)) || !w.Meter.Spend(work.Pose*len(rows)) {
		return
	}
	for _, row := range rows {
		s.layout.add(s.Table.At(row).Ends())
	}
	s.place(rows, s.layout.deal(s.grow))
	s.count += len(rows)
}

func (s *springs) grow(blocks int) {
	end := len(s.blocks) + blocks
	s.blocks = slices.Grow(s.blocks, blocks)[:end]
	s.rows = slices.Grow(s.rows, lanes*blocks)[:lanes*end]
	s.blocks[end-1] = block{}
	for slot := lanes * (end - 1); slot < lanes*end; slot++ {
		s.vacate(int32(slot))
	}
}

// vacate gives a slot to the body that stays zero.
func (s *springs) vacate(slot int32) {
	b, l := at(s.blocks, slot)
	b.vacate(l, s.World.Len())
	s.rows[slot].used = false
}

func (b *block) vacate(l, bodies int) {
	b.a[l], b.b[l] = int32(bodies), int32(bodies)
	b.reach[l] = 0
	b.normalImpulse[l], b.tangentImpulse[l] = 0, 0
}

func (s *springs) place(rows []contact.Row, slots []int32) {
	solids, rules := s.bodies.solids, s.World.Rules
	for k, slot := range slots {
		p := s.Table.At(rows[k])
		i, j := p.Ends()
		first, second := &solids[i], &solids[j]
		material := rules.Combine(first.material, second.material)
		mass := 1 / (first.inverseMass + second.inverseMass)
		shareA, shareB := float64(first.inverseMass*mass), float64(second.inverseMass*mass)
		excess := s.Clusters.UnexplainedDepth(p.Link, p.Gap)

		b, l := at(s.blocks, slot)
		b.a[l], b.b[l] = i, j
		b.shareA[l], b.shareB[l] = shareA, shareB
		b.normalImpulse[l], b.tangentImpulse[l] = 0, 0
		b.reach[l] = first.radius + second.radius - excess
		b.maxDepth[l] = maxDepth(shareA, shareB, p.Size)
		b.twistA[l], b.twistB[l] = first.turn*shareA, second.turn*shareB
		b.tangentShare[l] = 1 / (float64(shareA*first.rimYield) + float64(shareB*second.rimYield))
		b.friction[l] = material.Friction
		b.impactSpeed[l] = s.impactSpeed(p.Link, material, p.Lasts())
		s.rough = s.rough || material.Friction > 0
		if !p.Lasts() {
			s.apart = append(s.apart, slot)
		}

		p.Spring = slot
		s.rows[slot] = springRow{Row: rows[k], used: true, excess: excess}
	}
}

// The parts of a radius to which a spring may be pressed: between equal masses, and at the least.
// A spring damps only the lighter of its bodies, so a heavy one would rebound from a deep one.
const evenDepthShare, leastDepthShare = 0.1, 0.02

// maxDepth returns the depth at which a pair's approach is an impact, however slow, given how its bodies share an impulse.
func maxDepth(shareA, shareB, radius float64) float64 {
	evenness := 2 * formula.Smaller(shareA, shareB)
	return float64(formula.Larger(evenDepthShare*evenness, leastDepthShare) * radius)
}

// impactSpeed returns the closing speed above which a pair has an exact impact. It has its first at any
// speed. Once it is in contact within a cluster, it takes a rebound above the threshold.
func (s *springs) impactSpeed(l world.Link, material shape.Material, lasts bool) float64 {
	w := s.World
	i, j := l.Ends()
	if lasts && material.Restitution == 0 || s.Clusters.Spent(l) {
		return math.Inf(1)
	}
	noise := world.NoiseOf(material, w.Body(i), w.Body(j))
	if !lasts {
		return noise
	}
	if k := s.Clusters.Shared(i, j); k != nil {
		return (s.Clusters.ThresholdWithin(k, l, material) + noise) / material.Restitution
	}
	var c world.Contact
	w.Pairs.Measure(&c, l)
	return s.Clusters.Threshold(&c) + noise
}

// Land tells a pair's spring, if it has one, of an impact that did not bounce.
func (s *Solver) Land(link world.Link) {
	if slot := s.Table.Spring(link); slot != contact.NoSpring {
		b, l := at(s.springs.blocks, slot)
		b.impactSpeed[l] = s.springs.impactSpeed(link, s.World.Pairs.Material(link), true)
	}
}

// ImpactSpeed returns the closing speed above which a pair of movable bodies has an impact and not only
// a spring. It is 0 for a pair without one.
func (s *Solver) ImpactSpeed(link world.Link) float64 {
	slot := s.Table.Spring(link)
	if slot == contact.NoSpring {
		return 0
	}
	b, l := at(s.springs.blocks, slot)
	return b.impactSpeed[l]
}

// SinkingSpeed returns the closing speed at which a pair with a gap would sink too far within a substep.
func (s *Solver) SinkingSpeed(l world.Link, gap float64) float64 {
	w := s.World
	a := w.Body(l.First()).InverseMass()
	b := w.Body(l.Second()).InverseMass()
	return sinkingSpeed(gap, maxDepth(a/(a+b), b/(a+b), w.Pairs.Size(l)), perSpan(w))
}

func (s *springs) link(slot int) world.Link { return s.Table.At(s.rows[slot].Row).Link }

func (s *springs) dropAbsent() {
	s.World.Meter.Spend(work.Scan * len(s.rows))
	for slot, r := range s.rows {
		if r.used && !s.World.Pairs.InPlay(s.link(slot)) {
			s.vacate(int32(slot))
		}
	}
}

func (s *springs) prepare(bodies *bodies) {
	if s.spent != s.Clusters.SpentCount() {
		s.spent = s.Clusters.SpentCount()
		s.endBounces()
	}
	for i := 0; i < len(s.blocks) && s.World.Torus.Wraps(); i++ {
		bodies.addImages(&s.blocks[i].ends)
	}
	kernel.prepare(s.blocks, bodies.discs, bodies.centers, perSpan(s.World))
	bodies.dropImages()
}

// endBounces leaves to their springs the pairs whose clusters have used up their budgets.
func (s *springs) endBounces() {
	for slot, r := range s.rows {
		if r.used && s.Clusters.Spent(s.link(slot)) {
			b, l := at(s.blocks, int32(slot))
			b.impactSpeed[l] = math.Inf(1)
		}
	}
}

// loadByDepth gives each spring that holds the impulse of its depth.
func (s *springs) loadByDepth(stiffness float64) {
	for i := range s.blocks {
		b := &s.blocks[i]
		for l := range lanes {
			if b.target[l] != never {
				b.normalImpulse[l] = positive(-b.gap[l]) * stiffness
			}
		}
	}
}

// appendSuspects appends the pairs that may have an impact in the substep.
func (s *springs) appendSuspects(links []world.Link, discs []formula.Disc) []world.Link {
	s.fast = world.Resized(s.fast, len(s.blocks))
	kernel.findFast(s.blocks, discs, perSpan(s.World), s.fast)
	for i, found := range s.fast {
		for ; found != 0; found &= found - 1 {
			links = append(links, s.link(lanes*i+bits.TrailingZeros8(found)))
		}
	}
	return links
}

// reportPresses gives the table the impulses of the pairs that began apart.
func (s *springs) reportPresses() {
	for _, slot := range s.apart {
		if b, l := at(s.blocks, slot); b.normalImpulse[l] > 0 {
			s.Table.Press(s.rows[slot].Row, b.normalImpulse[l]*b.shareA[l]/s.World.Body(b.a[l]).InverseMass())
		}
	}
}

func (s *springs) handIn() {
	rate := perSpan(s.World)
	for slot, r := range s.rows {
		if b, l := at(s.blocks, int32(slot)); r.used {
			s.Table.HandIn(r.Row, b.gap[l]-r.excess, loadOf(b.normalImpulse[l], b.tangentImpulse[l], rate))
		}
	}
}
