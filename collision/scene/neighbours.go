package scene

import "slices"

// closeLinks returns the links that touch, or may meet within the step. It may be called only between
// stretches.
func (s *stepper) closeLinks() []link {
	a := &s.atlas
	if a.stale {
		s.survey()
	}
	if a.sifted {
		return a.close
	}
	s.meter.Spend(scanCost * len(a.links))
	movers, kept, count := s.movers, slices.Grow(a.close[:0], len(a.links))[:len(a.links)], 0
	for _, l := range a.links {
		i, j := l.ends()
		keep := 1 // without a branch on the outcome, which no CPU could guess
		if int(j) < len(movers) {
			if m, n := &movers[i], &movers[j]; !mayMeet(n.center.Sub(m.center), n.Velocity.Sub(m.Velocity), m.girth+n.girth, s.Duration) {
				keep = 0
			}
		}
		kept[count] = l
		count += keep
	}
	a.close, a.sifted = kept[:count], true
	return a.close
}

// listNeighbours deals the links out to the bodies, with a little space to grow.
func (s *stepper) listNeighbours() {
	const spare = 3
	a, counts := &s.atlas, s.roots
	clear(counts)
	for _, l := range a.links {
		i, j := l.ends()
		if counts[i]++; s.isBody(j) {
			counts[j]++
		}
	}
	a.store = slices.Grow(a.store[:0], 2*len(a.links)+spare*len(counts))
	free := a.store[:cap(a.store)]
	for i, count := range counts {
		a.neighbours[i], free = free[:0:count+spare], free[count+spare:]
	}
	a.entries = 0
	for _, l := range a.links {
		s.introduce(l.ends())
	}
}

func (s *stepper) introduce(i, thing int32) {
	a := &s.atlas
	a.neighbours[i] = append(a.neighbours[i], thing)
	if a.entries += 2; s.isBody(thing) {
		a.neighbours[thing] = append(a.neighbours[thing], i)
	}
}

// hasRoom stops the work before lists of neighbours take too much memory.
func (s *stepper) hasRoom(entries int) bool {
	if entries > maxNeighbours+neighboursPerBody*len(s.movers) {
		s.meter.Stop(ErrWork)
	}
	return s.meter.Err() == nil
}

// adjoins reports whether two bodies should be neighbours.
func (a *atlas) adjoins(i, j int32) bool {
	t, u := &a.territories[i], &a.territories[j]
	offset, reach := u.home.Sub(t.home), t.radius+u.radius
	return offset.Dot(offset) <= reach*reach && (t.role == movable || u.role == movable) && t.admits(u.Filter)
}

func (s *stepper) appendBarriersNear(found []int32, i int32) []int32 {
	if s.movers[i].role != movable {
		return found
	}
	t, box, start := &s.atlas.territories[i], &s.atlas.layerOf(i).boxes[i], len(found)
	if len(s.Walls) > 0 {
		found = s.walls.Near(found, *box, s.meter)
		s.meter.Spend(testCost * (len(found) - start))
		found = found[:start+len(slices.DeleteFunc(found[start:], func(k int32) bool {
			wall := &s.barriers[k]
			_, distance, _ := wall.locate(t.home, vec{})
			return distance > t.radius+s.stepperWallGirth(wall) || !s.Bodies[i].admits(wall.Filter)
		}))]
	}
	if b := s.Bounds; b != nil {
		for side, reaches := range [4]bool{box.Min.X <= b.Min.X, box.Min.Y <= b.Min.Y, box.Max.X >= b.Max.X, box.Max.Y >= b.Max.Y} {
			if reaches {
				found = append(found, int32(len(s.Walls)+side))
			}
		}
	}
	for k := range found[start:] {
		found[start+k] += int32(len(s.movers))
	}
	return found
}

// keepNeighbours parts a body from the neighbours that are not among things, and returns the things
// that are not its neighbours yet.
func (s *stepper) keepNeighbours(i int32, things []int32) []int32 {
	a := &s.atlas
	slices.Sort(things)
	a.neighbours[i] = slices.DeleteFunc(a.neighbours[i], func(old int32) bool {
		if _, stays := slices.BinarySearch(things, old); stays {
			return false
		}
		if a.entries -= 2; s.isBody(old) {
			s.meter.Spend(len(a.neighbours[old]) / 2)
			a.neighbours[old] = slices.DeleteFunc(a.neighbours[old], func(j int32) bool { return j == i })
		}
		return true
	})
	slices.Sort(a.neighbours[i])
	return slices.DeleteFunc(things, func(thing int32) bool {
		_, known := slices.BinarySearch(a.neighbours[i], thing)
		return known
	})
}

// linkTo is link for a body and any thing.
func (s *stepper) linkTo(i, thing int32) link {
	if t := s.atlas.territories; !s.isBody(thing) || t[thing].role == sink {
		return linkOf(i, thing)
	} else if t[i].role == sink {
		return linkOf(thing, i)
	}
	return linkOf(min(i, thing), max(i, thing))
}
