package forces

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/torus"
	"github.com/carom/carom/collision/internal/work"
	"github.com/carom/carom/collision/internal/world"
)

// Zone is a force field. It acts on the bodies whose centres are within Radius, which may be infinite.
type Zone struct {
	Center                vec
	Radius                float64
	Mask                  uint32
	Acceleration          vec
	Pull                  float64
	InverseSquare         bool
	Damping, Deceleration *float64
}

// zones finds the zones that hold a point.
type zones struct {
	torus     *torus.Torus
	all       []Zone
	unbounded []int32
	tree      broadphase.Tree
	boxes     []broadphase.Box
	found     []int32
}

// strongestPull keeps the pull on a point near the centre within the range of numbers.
const strongestPull = 1e50

func (z *zones) reset(all []Zone, space *torus.Torus) {
	z.torus = space
	z.all = all
	z.unbounded = z.unbounded[:0]
	z.boxes = z.boxes[:0]
	for i := range all {
		zone := &all[i]
		zone.Center = space.Wrap(zone.Center)
		box := broadphase.Nowhere()
		if math.IsInf(zone.Radius, 1) {
			z.unbounded = append(z.unbounded, int32(i))
		} else {
			box = broadphase.Around(zone.Center, zone.Radius+2*zone.edge(&formula.Path{}, 0))
		}
		z.boxes = append(z.boxes, box)
	}
	z.tree.Build(z.boxes)
}

// edge returns the width of the band around a zone's edge in which rounding leaves in doubt where a body is.
// A body in the band counts as being on the side that it is moving toward.
func (z *Zone) edge(path *formula.Path, duration float64) float64 {
	const share = 0x1p-40 // of the zone's size and coordinates: about 4000 units in the last place
	return float64(share*(z.Radius+formula.Extent(z.Center))) + edgeSlack(path, duration)
}

// edgeSlack is the part of that band which is due to the rounding of the time.
func edgeSlack(path *formula.Path, duration float64) float64 {
	return float64(4 * formula.Rounding * duration * formula.Extent(path.Velocity))
}

func (z *Zone) holds(path *formula.Path, duration float64) bool {
	offset := path.From.Sub(z.Center)
	outward := offset.Dot(path.Velocity)
	if outward != 0 && math.Abs(offset.Len()-z.Radius) <= z.edge(path, duration) && !math.IsInf(z.Radius, 1) {
		return outward < 0
	}
	return offset.Len() <= z.Radius
}

// crossing returns when, up to a limit, a path next crosses the edge. The time is a little early, within the band
// of doubt, so that a flight which would end exactly on the edge still has its crossing.
func (z *Zone) crossing(path *formula.Path, limit, duration float64) (time float64, ok bool) {
	band := z.edge(path, duration)
	gap := path.GapTo(z.Center, z.Radius)
	side := 1.0
	start, _ := gap(0)
	if math.Abs(start) > band+path.Way(limit) {
		return 0, false
	} else if z.holds(path, duration) {
		side = -1
	}
	least := min(float64(band/2), float64(side*start)-float64(band/4))
	ahead := formula.Gap(func(time float64) (value, slope float64) {
		value, slope = gap(time)
		return float64(side*value) - least, side * slope
	})
	precision := band / 16 // of the root; well within the quarter of the band by which the body must move
	brackets := append(path.Turns(make([]float64, 0, 4), z.Center, limit), limit)
	for time := range ahead.Entries(brackets, 0, 0, precision) {
		return time, true
	}
	return 0, false
}

// lookAhead is the part of a period for which a flight is searched for crossings. It keeps few the copies on its way.
const lookAhead = 0.25

// nextCrossing returns the first crossing of a body's path with any zone that acts on it, or +Inf. On a torus it may
// return an earlier time, at which the search must go on.
func (z *zones) nextCrossing(w *world.World, body int32, path *formula.Path, limit float64) float64 {
	first := math.Inf(1)
	way := lookAhead * z.torus.Shortest()
	if z.torus.Wraps() && path.Way(limit) > way {
		first = path.TimeToCover(way)
		limit = min(limit, first)
	}
	padding := formula.Sag(path.Acceleration, limit) + edgeSlack(path, w.Duration)
	z.found = z.torus.Near(&z.tree, z.found[:0], broadphase.Along(path.From, path.At(limit), padding), w.Meter)
	for _, i := range z.found {
		if zone := &z.all[i]; zone.Mask&w.Filter(body).Category != 0 && w.Meter.Spend(work.Sweep) {
			z.torus.Each(z.torus.Around(path.From.Sub(zone.Center), way, zone.Radius), w.Meter, func(shift vec) {
				seen := *path
				seen.From = path.From.Sub(shift)
				if time, crosses := zone.crossing(&seen, limit, w.Duration); crosses {
					first = min(first, time)
				}
			})
		}
	}
	return first
}

// apply adds to own the forces of the zones that hold a body now, and reports whether any of them has a Pull.
// A body that lies on a trapping edge gets the acceleration along that edge, and onEdge is how far it may slide
// before its forces must be worked out again.
func (z *zones) apply(own *Own, w *world.World, body int32) (pulled bool, onEdge float64) {
	path := z.find(w, body)
	outside := *own
	pulled = z.sum(own, w, body, &path, nil, false)
	trap, found := z.findTrap(&outside, w, body, &path)
	if found && math.Abs(path.Velocity.Dot(trap.normal)) <= trap.noise(&path) {
		own.Acceleration = trap.acceleration
		return pulled, trap.slide
	}
	return pulled, 0
}

// find lists in order the zones that may act on a body now, and returns its path.
func (z *zones) find(w *world.World, body int32) formula.Path {
	path := w.Path(body, w.Now())
	place := broadphase.Around(path.From, edgeSlack(&path, w.Duration))
	z.found = append(z.found[:0], z.unbounded...)
	z.found = z.torus.Near(&z.tree, z.found, place, w.Meter)
	if !w.Meter.Spend(work.Distance * len(z.found)) {
		z.found = z.found[:0]
	}
	z.found = slices.DeleteFunc(z.found, func(i int32) bool { return z.all[i].Mask&w.Filter(body).Category == 0 })
	slices.Sort(z.found)
	return path
}

// beside returns the copy of a path that starts nearest to a zone.
func (z *zones) beside(zone *Zone, path *formula.Path) formula.Path {
	seen := *path
	seen.From = z.torus.Beside(path.From, zone.Center)
	return seen
}

// sum adds to own the forces of those of z.found that hold a body. If given is not nil, holds says
// whether that zone holds the body, wherever the body is.
func (z *zones) sum(own *Own, w *world.World, body int32, path *formula.Path, given *Zone, holds bool) (pulled bool) {
	for _, i := range z.found {
		zone := &z.all[i]
		seen := z.beside(zone, path)
		if zone == given && !holds || zone != given && !zone.holds(&seen, w.Duration) {
			continue
		}
		toward, distance := formula.Polar(zone.Center.Sub(seen.From))
		pulled = pulled || zone.Pull != 0
		pull := zone.Pull
		if d := max(distance, w.Body(body).Radius()); zone.InverseSquare && d > 0 {
			pull = max(-strongestPull, min(strongestPull, pull/d/d))
		}
		own.Acceleration = own.Acceleration.Add(zone.Acceleration).Add(toward.Scale(pull))
		if zone.Damping != nil {
			own.Damping = *zone.Damping
		}
		if zone.Deceleration != nil {
			own.Deceleration = *zone.Deceleration
		}
	}
	return pulled
}
