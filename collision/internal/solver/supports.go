package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// supports holds the pairs of a captured body and something immovable.
type supports struct {
	Parts
	bodies  *bodies
	rows    []support // by body, and then by link
	spare   []support
	added   []newSupport
	perSpan float64

	// Of the present edge.
	holding  []*support
	lone     []*support   // those of the bodies that have one
	together [][]*support // those of each other body
	landings []float64    // by body: the speed at which its hop may land
}

// newSupport is a pair that has no row yet, with its movable end.
type newSupport struct {
	body int32
	world.Link
}

func compareSupports(p, q newSupport) int {
	if p.body != q.body {
		return cmp.Compare(p.body, q.body)
	}
	return cmp.Compare(p.Link, q.Link)
}

func (s *supports) begin() {
	s.rows, s.added, s.landings = s.rows[:0], s.added[:0], s.landings[:0]
	s.perSpan = perSpan(s.World)
	if s.World.Shapes.Bends {
		s.landings = world.Cleared(s.landings, s.World.Len())
	}
}

// add adds a pair from the next edge on, unless it has it already.
func (s *supports) add(l world.Link, body int32) { s.added = append(s.added, newSupport{body, l}) }

// takeAdded merges the new pairs into the rows.
func (s *supports) takeAdded() {
	slices.SortFunc(s.added, compareSupports)
	old := s.rows
	merged := s.spare[:0]
	for _, pair := range slices.Compact(s.added) {
		for len(old) > 0 && compareSupports(newSupport{old[0].body, old[0].Link}, pair) <= 0 {
			merged = append(merged, old[0])
			old = old[1:]
		}
		if len(merged) == 0 || merged[len(merged)-1].Link != pair.Link {
			merged = append(merged, support{})
			s.set(&merged[len(merged)-1], pair)
		}
	}
	merged = append(merged, old...)
	s.rows, s.spare = merged, s.rows
	s.added = s.added[:0]
}

func (s *supports) set(r *support, pair newSupport) {
	body := &s.bodies.solids[pair.body]
	r.Link = pair.Link
	r.body = pair.body
	r.settled = s.Table.Lasts(r.Link)
	r.friction = s.World.Pairs.Material(r.Link).Friction
	r.mostLoad = never
	r.tangentShare = 1 / body.rimYield
	r.twist = body.turn
}

// prepare measures each support, and lists those that hold.
func (s *supports) prepare() {
	if len(s.added) > 0 {
		s.takeAdded()
	}
	s.World.Meter.Spend(work.Measure * len(s.rows))
	s.holding = s.holding[:0]
	for start, end := 0, 0; start < len(s.rows); start = end {
		for ; end < len(s.rows) && s.rows[end].body == s.rows[start].body; end++ {
			s.measure(&s.rows[end])
		}
		for i := start; i < end; i++ {
			if r := &s.rows[i]; r.holds && (end == start+1 || !s.isCovered(r, s.rows[start:end])) {
				s.holding = append(s.holding, r)
			} else {
				r.release()
			}
		}
	}
	s.group()
	clear(s.landings)
}

// group sorts the supports that hold into the lone ones, and those that share a body.
func (s *supports) group() {
	s.lone, s.together = s.lone[:0], s.together[:0]
	for start, end := 0, 0; start < len(s.holding); start = end {
		for end < len(s.holding) && s.holding[end].body == s.holding[start].body {
			end++
		}
		if end == start+1 {
			s.lone = append(s.lone, s.holding[start])
		} else {
			s.together = append(s.together, s.holding[start:end])
		}
	}
}

func (s *supports) measure(r *support) {
	w := s.World
	if r.stops { // what the barrier gave while it moved cannot be taken back
		r.release()
	}
	r.stops = w.StopTime(r.Second()) <= w.Edge()
	hopped := w.Shapes.Bends && r.normalImpulse > 0 && w.Pairs.Bends(&r.Contact)
	near := w.Pairs.Measure(&r.Contact, r.Link)
	needsImpact := !r.settled && (r.stops || w.Pairs.IsSensitive(r.Link))
	r.holds = near && !needsImpact && !s.Table.Passes(r.Link) && !s.closesFast(r)
	r.outward, r.surface = r.Normal, r.Surface
	if first, other := r.Ends(); w.IsBody(other) {
		if other == r.body {
			other = first
			r.outward = r.Normal.Scale(-1)
		}
		b := w.Body(other)
		r.surface = b.Velocity().Sub(formula.Perp(r.outward).Scale(b.Spin() * b.Radius()))
	}
	r.target = positive(r.Gap) * s.perSpan
	if hopped && w.Pairs.Bends(&r.Contact) { // its hop ends here
		r.target = 0
	} else if hopped { // it has left the curve, which can take nothing back
		r.normalImpulse, r.tangentImpulse = 0, 0
	}
	if r.settled && w.Now() == 0 {
		r.noteLoad(1)
	}
}

// closesFast reports whether a support is left to an exact impact.
func (s *supports) closesFast(r *support) bool {
	pairs := &s.World.Pairs
	closing := pairs.Closing(&r.Contact)
	if closing <= min(r.normalImpulse, r.target+float64(world.ElasticNoise*r.normalImpulse)) { // it arrives as its load allowed
		return false
	}
	closing -= pairs.Noise(r.Link)
	if closing <= 0 || closing <= s.Clusters.Threshold(&r.Contact) {
		return false
	}
	return !pairs.Bends(&r.Contact) || closing > s.glancing(&r.Contact, true)
}

// isCovered reports whether another support of the same body stands in for one: a surface that hides the end of a
// wall, or the nearer side of a passage.
func (s *supports) isCovered(r *support, all []support) bool {
	pairs := &s.World.Pairs
	if !s.World.Meter.Spend(len(all)) {
		return false
	}
	isEnd := r.Part == shape.End && !s.World.IsBody(r.Second())
	for i := range all {
		other := &all[i]
		if other == r || !other.holds {
			continue
		}
		if isEnd && pairs.Hides(&other.Contact, &r.Contact) {
			return true
		}
		if pairs.OnlyGrazes(&r.Contact, &other.Contact) && !s.alignInThroat(r, other, all) {
			return true
		}
	}
	return false
}

// alignInThroat aligns a body's supports if it is in the throat between two of them, and reports whether it is.
func (s *supports) alignInThroat(far, near *support, all []support) bool {
	pairs := &s.World.Pairs
	across := pairs.Across(&far.Contact, &near.Contact)
	if !far.Align(across) {
		return false
	}
	for i := range all {
		if r := &all[i]; r.Align(across) {
			r.outward = pairs.Inward(&r.Contact).Scale(-1)
		}
	}
	return true
}

// appendDriven appends the bodies that a support drives, and returns the fastest that any does.
func (s *supports) appendDriven(bodies []int32) (_ []int32, fastest float64) {
	for _, r := range s.holding {
		if speed := -r.bound(); speed > float64(world.ElasticNoise*formula.Extent(r.surface)) { // a belt only slides
			bodies = append(bodies, r.body)
			fastest = max(fastest, speed)
		}
	}
	return bodies, fastest
}

// dropPassing lets go of the supports that have begun to pass over their bodies.
func (s *supports) dropPassing() {
	s.holding = slices.DeleteFunc(s.holding, func(r *support) bool {
		if s.Table.Passes(r.Link) {
			r.release()
		}
		return !r.holds
	})
	s.group()
}

// warmStart solves anew a body that has several supports, or had at the last edge. In a narrow wedge their impulses
// are huge and nearly cancel. So they are no guess once a normal has turned at all, or one side has let go.
func (s *supports) warmStart(discs []formula.Disc, factor float64) {
	for _, r := range s.lone {
		r.warmStart(&discs[r.body], factor)
		if r.shared {
			r.solve(&discs[r.body])
			r.shared = false
		}
	}
	for _, rows := range s.together {
		d := &discs[rows[0].body]
		for _, r := range rows {
			r.normalImpulse = 0
			r.shared = true
			r.warmStart(d, factor)
		}
		solveTogether(rows, d, s.World.Meter)
	}
}

// limitGrip keeps the friction of each moving surface to what its present load allows. Where it drags a body into a
// wedge, more friction makes more load. The springs end that by giving way, but a rigid solve would have no answer.
func (s *supports) limitGrip() {
	for _, r := range s.holding {
		if r.surface != (vec{}) {
			r.mostLoad = r.normalImpulse
		}
	}
}

// iterate solves the supports of each body together, so that it ends up approaching none of them.
func (s *supports) iterate(discs []formula.Disc) {
	s.World.Meter.Spend(work.Support * len(s.holding))
	for _, r := range s.lone {
		r.solve(&discs[r.body])
	}
	for _, rows := range s.together {
		solveTogether(rows, &discs[rows[0].body], s.World.Meter)
	}
}

// appendSuspects appends the pairs that may have an impact in the substep.
func (s *supports) appendSuspects(links []world.Link, discs []formula.Disc) []world.Link {
	w := s.World
	for i := range s.rows {
		r := &s.rows[i]
		velocity := discs[r.body].Velocity
		closing := velocity.Sub(r.surface).Dot(r.outward)
		allowed := (r.Gap - r.Tolerance) * s.perSpan
		switch {
		case w.Shapes.Bends && !w.IsBody(r.Second()) && !w.Barrier(r.Second()).IsConvex():
			closing = velocity.Len() + w.Barrier(r.Second()).Speed()
			allowed = min(allowed, math.Abs(r.Gap)*s.perSpan)
		case r.holds:
			speeds := formula.Extent(velocity) + formula.Extent(r.surface) + r.normalImpulse
			allowed = r.target + float64(world.PointNoise*speeds)
		}
		if closing > allowed || r.stops {
			links = append(links, r.Link)
		}
	}
	return links
}

// reportPresses gives the table the impulses of the supports that began apart.
func (s *supports) reportPresses() {
	w := s.World
	for _, r := range s.holding {
		if r.normalImpulse == 0 || !r.settled && r.normalImpulse <= w.Pairs.Noise(r.Link) {
			continue
		}
		if r.settled || s.press(r) {
			r.noteLoad(w.Substep())
		}
	}
}

// press reports the impulse of a support that began apart, and whether that is now in contact.
func (s *supports) press(r *support) (lasts bool) {
	row := s.Table.Row(r.Link)
	if !s.Table.At(row).Lasts() && s.onSurface(&r.Contact) {
		s.Table.SlideOn(row)
		r.settled = true
		return true
	}
	s.Table.Press(row, r.normalImpulse/s.World.Body(r.body).InverseMass())
	return s.Table.At(row).Lasts()
}

// react gives the table a multiple of the impulses that the supports hold now.
func (s *supports) react(factor float64) {
	if !s.Table.SumsReactions() {
		return
	}
	for _, r := range s.holding {
		speed := r.outward.Scale(r.normalImpulse).Add(formula.Perp(r.outward).Scale(r.tangentImpulse))
		s.Table.React(r.Link, speed.Scale(factor/s.Clusters.InverseMass(r.body)))
	}
}

func (s *supports) handIn() {
	for _, r := range s.holding {
		s.Table.HandIn(s.Table.Row(r.Link), r.Gap, loadOf(r.normalImpulse, r.tangentImpulse, s.perSpan))
	}
}
