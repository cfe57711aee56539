package forces

import (
	"math"
	"slices"

	"github.com/carom/carom/collision/internal/broadphase"
	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/work"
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
	all       []Zone
	unbounded []int32
	tree      broadphase.Tree
	boxes     []broadphase.Box
	found     []int32
}

// strongestPull keeps the pull on a point near the centre within the range of numbers.
const strongestPull = 1e50

func (z *zones) reset(all []Zone) {
	z.all, z.unbounded, z.boxes = all, z.unbounded[:0], z.boxes[:0]
	for i := range all {
		zone, box := &all[i], broadphase.Nowhere()
		if math.IsInf(zone.Radius, 1) {
			z.unbounded = append(z.unbounded, int32(i))
		} else {
			box = broadphase.Around(zone.Center, zone.Radius+float64(formula.Rounding*(zone.Radius+formula.Extent(zone.Center))))
		}
		z.boxes = append(z.boxes, box)
	}
	z.tree.Build(z.boxes)
}

// apply adds what the zones do to a body, in their order.
func (z *zones) apply(own *Own, center vec, radius float64, category uint32, meter *work.Meter) {
	z.found = z.tree.Near(append(z.found[:0], z.unbounded...), broadphase.Around(center, 0), meter)
	if !meter.Spend(work.Distance * len(z.found)) {
		return
	}
	slices.Sort(z.found)
	for _, i := range z.found {
		zone := &z.all[i]
		toward, distance := formula.Polar(zone.Center.Sub(center))
		if distance > zone.Radius || zone.Mask&category == 0 {
			continue
		}
		pull := zone.Pull
		if d := max(distance, radius); zone.InverseSquare && d > 0 {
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
}
