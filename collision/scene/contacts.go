package scene

import (
	"context"

	"github.com/carom/carom/collision"
	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/shape"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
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
		Scene: s, barriers: s.barriers(), meter: work.NewMeter(ctx, limits.Work), found: make([]world.Link, 0, len(s.Bodies)), room: limits.Results,
	}
	search.tree = s.bodyTree(func(b *Body) bool {
		search.mixed = search.mixed || b.Kind != Solid
		return true
	})
	search.alongBarriers()
	search.amongBodies()
	contacts := search.describe()
	if err := search.meter.Err(); err != nil {
		return nil, err
	}
	return contacts, nil
}

// fetchSize is how many pairs are read from memory together.
const fetchSize = 64

type contactSearch struct {
	*Scene
	barriers []shape.Barrier
	tree     *broadphase.Tree
	meter    *work.Meter
	found    []world.Link
	room     int
	mixed    bool // not every body is a solid
	fetched  [fetchSize][2]Body
}

// fetch copies the bodies of some links. They lie scattered in memory, and a loop that does nothing
// else lets the CPU wait for many of them at once.
func (s *contactSearch) fetch(links []world.Link) {
	for i, l := range links {
		a, b := l.Ends()
		s.fetched[i][0] = s.Bodies[a]
		if int(b) < len(s.Bodies) {
			s.fetched[i][1] = s.Bodies[b]
		}
	}
}

// describe measures what was found, and drops the candidates that do not collide after all.
func (s *contactSearch) describe() []Contact {
	if !s.meter.Spend(work.Distance * len(s.found)) {
		return nil
	}
	found := new(world.LinkSorter).Sort(s.found, len(s.Bodies))
	contacts, count := make([]Contact, len(found)), 0
	for i, l := range found {
		if i%fetchSize == 0 {
			s.fetch(found[i:min(i+fetchSize, len(found))])
		}
		var c collision.Contact
		a, b := &s.fetched[i%fetchSize][0], &s.fetched[i%fetchSize][1]
		if _, other := l.Ends(); int(other) >= len(s.Bodies) {
			c = s.measure(&a.Body, &s.barriers[int(other)-len(s.Bodies)])
		} else if a.meets(b) {
			c = collision.Measure(a.Body, b.Body, s.bodyTolerance(&a.Body, &b.Body))
		}
		if listed := &contacts[count]; c.State.Colliding() {
			listed.Pair, listed.Normal, listed.MTV, listed.Point = s.pair(l), c.Normal, c.MTV, c.Point
			listed.Depth, listed.State, listed.AInB, listed.BInA = c.Depth, c.State, c.AInB, c.BInA
			count++
		}
	}
	if count > s.room {
		s.meter.Stop(ErrResults)
	}
	return contacts[:count]
}

func (s *contactSearch) add(l world.Link) {
	if len(s.found) >= s.room {
		s.meter.Stop(ErrResults)
		return
	}
	s.found = append(s.found, l)
}

// amongBodies adds candidates. Nearly all collide unless filters part them, so they are left for
// describe to test, except when they come in such numbers that memory would suffer.
func (s *contactSearch) amongBodies() {
	tested := len(s.found)
	s.tree.Pairs(s.meter, func(i, j int32) {
		l := world.LinkOf(min(i, j), max(i, j))
		if s.mixed {
			l = s.link(i, j)
		}
		if s.found = append(s.found, l); len(s.found)-tested > 2*len(s.Bodies) {
			s.sift(tested)
			tested = len(s.found)
		}
	})
}

// sift keeps, of the candidates from start on, those that collide.
func (s *contactSearch) sift(start int) {
	candidates := s.found[start:]
	s.found = s.found[:start]
	for _, l := range candidates {
		i, j := l.Ends()
		a, b := &s.Bodies[i], &s.Bodies[j]
		if s.meter.Spend(work.Filter) && a.meets(b) && s.meter.Spend(work.Distance) &&
			collision.Detect(a.Body, b.Body, s.bodyTolerance(&a.Body, &b.Body)).Colliding() {
			s.add(l)
		}
	}
}

func (s *contactSearch) alongBarriers() {
	for k := range s.barriers {
		b := &s.barriers[k]
		b.Trace(s.tree, s.paddedBarrier(b), s.meter, func(i int32) {
			a := &s.Bodies[i]
			if filter := shape.Filter(a.Filter); a.movable() && b.Stops(filter) || a.Kind != Solid && b.Trips(filter) {
				_, distance, _ := b.Locate(a.Center, a.Velocity)
				if s.meter.Spend(work.Distance) && distance-(a.Radius+b.Radius) <= s.barrierTolerance(a.Center, a.Radius, b) {
					s.add(world.LinkOf(i, int32(len(s.Bodies)+k)))
				}
			}
		})
	}
}

// measure is collision.Measure for a body and a barrier.
func (s *Scene) measure(a *collision.Body, b *shape.Barrier) collision.Contact {
	normal, distance, _ := b.Locate(a.Center, a.Velocity)
	gap, tolerance := distance-(a.Radius+b.Radius), s.barrierTolerance(a.Center, a.Radius, b)
	slack := min(tolerance, formula.Tolerance(a.Center, vec{X: b.Extent()}, a.Radius+b.Radius))
	c := collision.Contact{
		State: collision.Separate, Distance: distance, Gap: gap, Depth: max(0, -gap), Normal: normal,
		PointA: a.Center.Add(normal.Scale(a.Radius)), PointB: a.Center.Add(normal.Scale(distance - b.Radius)),
		AInB: distance-(b.Radius-a.Radius) <= slack,
		BInA: b.Within(a.Center, a.Radius, slack),
	}
	c.MTV, c.Point = normal.Scale(c.Depth), c.PointA.Add(c.PointB).Scale(0.5)
	if gap < -tolerance {
		c.State = collision.Overlapping
	} else if gap <= tolerance {
		c.State = collision.Touching
	}
	return c
}
