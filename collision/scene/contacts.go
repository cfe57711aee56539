package scene

import (
	"context"
	"slices"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
)

// Contact is a pair that touches or overlaps. Its fields mean what those of [collision.Contact] do.
type Contact struct {
	Pair
	Normal, MTV, Point collision.Vec
	Depth              float64
	State              collision.State
	AInB, BInA         bool
}

// Contacts returns every colliding pair once, sorted by A, then With, then B. It fails with
// [ErrWork], [ErrResults] or the error of ctx.
func (s *Scene) Contacts(ctx context.Context, limits Limits) ([]Contact, error) {
	search := contactSearch{
		Scene: s, barriers: s.barriers(), tree: s.bodyTree(func(*Body) bool { return true }),
		meter: work.NewMeter(ctx, limits.Work), found: make([]link, 0, len(s.Bodies)), room: limits.Results,
	}
	search.amongBodies()
	search.alongWalls()
	search.alongBounds()
	if err := search.meter.Err(); err != nil {
		return nil, err
	}
	return search.describe(sortLinks(search.found, len(s.Bodies))), nil
}

// fetchSize is how many pairs are read from memory together.
const fetchSize = 64

type contactSearch struct {
	*Scene
	barriers []barrier
	tree     *broadphase.Tree
	meter    *work.Meter
	found    []link
	room     int
	fetched  [fetchSize][2]Body
}

// fetch copies the bodies of some links. They lie scattered in memory, and a loop that does nothing
// else lets the CPU wait for many of them at once.
func (s *contactSearch) fetch(links []link) {
	for i, l := range links {
		a, b := l.ends()
		s.fetched[i][0] = s.Bodies[a]
		if int(b) < len(s.Bodies) {
			s.fetched[i][1] = s.Bodies[b]
		}
	}
}

func (s *contactSearch) describe(found []link) []Contact {
	contacts := make([]Contact, len(found))
	for i, l := range found {
		if i%fetchSize == 0 {
			s.fetch(found[i:min(i+fetchSize, len(found))])
		}
		var c collision.Contact
		a, b := &s.fetched[i%fetchSize][0].Body, &s.fetched[i%fetchSize][1].Body
		if _, other := l.ends(); int(other) < len(s.Bodies) {
			c = collision.Measure(*a, *b, s.bodyTolerance(a, b))
		} else {
			c = s.measure(a, &s.barriers[int(other)-len(s.Bodies)])
		}
		listed := &contacts[i]
		listed.Pair, listed.Normal, listed.MTV, listed.Point = s.pair(l), c.Normal, c.MTV, c.Point
		listed.Depth, listed.State, listed.AInB, listed.BInA = c.Depth, c.State, c.AInB, c.BInA
	}
	return contacts
}

func (s *contactSearch) add(l link) {
	if len(s.found) >= s.room {
		s.meter.Stop(ErrResults)
		return
	}
	s.found = append(s.found, l)
}

func (s *contactSearch) amongBodies() {
	candidates := make([]link, 0, fetchSize)
	s.tree.Pairs(s.meter, func(i, j int32) {
		if candidates = append(candidates, linkOf(i, j)); len(candidates) == fetchSize {
			s.testBodies(candidates)
			candidates = candidates[:0]
		}
	})
	s.testBodies(candidates)
}

func (s *contactSearch) testBodies(candidates []link) {
	s.fetch(candidates)
	for i, l := range candidates {
		a, b := &s.fetched[i][0], &s.fetched[i][1]
		if s.meter.Spend(filterCost) && a.meets(b) && s.meter.Spend(testCost) &&
			collision.Detect(a.Body, b.Body, s.bodyTolerance(&a.Body, &b.Body)).Colliding() {
			s.add(s.link(l.ends()))
		}
	}
}

// alongWalls follows each wall through the tree, since a long slanting one has a huge box.
func (s *contactSearch) alongWalls() {
	for k := range s.Walls {
		wall := &s.barriers[k]
		s.tree.Sweep(wall.core.From, wall.core.To.Sub(wall.core.From), s.wallGirth(wall), s.meter, func(i int32) float64 {
			if b := &s.Bodies[i]; !b.fixed() && b.admits(wall.Filter) {
				s.test(int(i), k)
			}
			return 1
		})
	}
}

func (s *contactSearch) alongBounds() {
	for i := range s.Bodies {
		for k := len(s.Walls); k < len(s.barriers) && s.Bodies[i].movable(); k++ {
			s.test(i, k)
		}
	}
}

func (s *contactSearch) test(body, barrier int) {
	a, b := &s.Bodies[body], &s.barriers[barrier]
	_, distance, _ := b.locate(a.Center, a.Velocity)
	if s.meter.Spend(testCost) && distance-(a.Radius+b.radius) <= s.barrierTolerance(a.Center, a.Radius, b) {
		s.add(linkOf(int32(body), int32(len(s.Bodies)+barrier)))
	}
}

// measure is collision.Measure for a body and a barrier.
func (s *Scene) measure(a *collision.Body, b *barrier) collision.Contact {
	normal, distance, _ := b.locate(a.Center, a.Velocity)
	gap, tolerance := distance-(a.Radius+b.radius), s.barrierTolerance(a.Center, a.Radius, b)
	slack := min(tolerance, formula.Tolerance(a.Center, vec{X: b.core.Extent}, a.Radius+b.radius))
	holds := func(end vec) bool { return end.Sub(a.Center).Len()-(a.Radius-b.radius) <= slack }
	c := collision.Contact{
		State: collision.Separate, Distance: distance, Gap: gap, Depth: max(0, -gap), Normal: normal,
		PointA: a.Center.Add(normal.Scale(a.Radius)), PointB: a.Center.Add(normal.Scale(distance - b.radius)),
		AInB: distance-(b.radius-a.Radius) <= slack,
		BInA: !b.isSide() && holds(b.core.From) && holds(b.core.To),
	}
	c.MTV, c.Point = normal.Scale(c.Depth), c.PointA.Add(c.PointB).Scale(0.5)
	if gap < -tolerance {
		c.State = collision.Overlapping
	} else if gap <= tolerance {
		c.State = collision.Touching
	}
	return c
}

// sortLinks deals the links out by their first body, which leaves only short runs to sort.
func sortLinks(links []link, bodies int) []link {
	ends := make([]int32, bodies+1)
	for _, l := range links {
		ends[l>>32+1]++
	}
	for a := range bodies {
		ends[a+1] += ends[a]
	}
	sorted := make([]link, len(links))
	for _, l := range links {
		sorted[ends[l>>32]] = l
		ends[l>>32]++
	}
	var start int32
	for _, end := range ends {
		if end-start > 1 {
			slices.Sort(sorted[start:end])
		}
		start = end
	}
	return sorted
}
