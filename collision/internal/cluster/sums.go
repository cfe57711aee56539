package cluster

import (
	"math"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/world"
)

// sums are over a cluster's bodies and their contacts.
type sums struct {
	middle, velocity   vec // of its centre of mass; while they are summed, those of its first body
	moment, momentum   vec // as its first body sees them
	mass, radii        float64
	heaviest, lightest float64
	largestForce       float64
	smallest           float64 // radius

	// With x and v taken from the centre of mass, and a for a body's acceleration.
	inertia float64 // Σ m·x²
	virial  float64 // Σ m·x·v
	heights float64 // Σ (a·x)²
	squeeze float64 // −Σ x·F, for the pulls F of springs of no length

	lossyPairs int32   // the contacts between its bodies that lose energy
	deepest    float64 // overlap of two of its bodies
	strain     float64 // the virial of their springs, over the squared frequency
}

func (s *Set) sumBodies() {
	for _, i := range s.members {
		b := s.w.Body(i)
		k := s.Of(i)
		mass := 1 / b.InverseMass()
		k.Bodies++
		k.mass += mass
		k.radii += b.Radius()
		k.moment = k.moment.Add(s.w.Torus.Nearest(b.Origin().Sub(k.middle)).Scale(mass))
		k.momentum = k.momentum.Add(b.Velocity().Sub(k.velocity).Scale(mass))
		k.heaviest = formula.Larger(mass, k.heaviest)
		k.lightest = formula.Smaller(mass, k.lightest)
		k.largestForce = formula.Larger(mass*s.field.OnMovable(i).Magnitude, k.largestForce)
		if b.Radius() > 0 {
			k.smallest = formula.Smaller(b.Radius(), k.smallest)
		}
	}
	for i := 1; i < len(s.all); i++ {
		k := &s.all[i]
		k.middle, k.velocity = k.middle.Add(k.moment.Scale(1/k.mass)), k.velocity.Add(k.momentum.Scale(1/k.mass))
	}
	for _, i := range s.members {
		b := s.w.Body(i)
		k := s.Of(i)
		arm := s.w.Torus.Nearest(b.Origin().Sub(k.middle))
		mass := 1 / b.InverseMass()
		height := s.field.OnMovable(i).Acceleration.Dot(arm)
		k.inertia += float64(mass * arm.Dot(arm))
		k.virial += float64(mass * arm.Dot(b.Velocity().Sub(k.velocity)))
		k.heights += float64(height * height)
	}
}

// sumSupport adds a contact with something immovable to its cluster.
func (s *Set) sumSupport(c *world.Contact) {
	body := s.w.Pairs.Movable(c.Link)
	k := s.Of(body)
	a, b := s.w.Pairs.Discs(c)
	inward := c.Normal.Scale(-1)
	if body != c.First() {
		b, inward = a, c.Normal
	}
	k.drive = max(k.drive, min(b.Velocity.Dot(inward), b.Velocity.Sub(k.velocity).Dot(inward)))
	k.Carried = k.Carried || b.Velocity != vec{} || b.Spin != 0
	if press := s.Press(c); press > 0 {
		along := math.Abs(s.field.On(body).Acceleration.Dot(formula.Perp(c.Normal)))
		k.Grounded = true
		k.lateral = max(k.lateral, along+float64(min(1, s.w.Pairs.Material(c.Link).Friction)*press))
	}
}

// sumPairs adds the contacts between movable bodies, once it is known which clusters are grounded.
func (s *Set) sumPairs(contacts []world.Contact) {
	bodies := s.w.Bodies()
	for i := range contacts {
		c := &contacts[i]
		if !c.Mutual {
			continue
		}
		a, b := &bodies[c.First()], &bodies[c.Second()]
		first, second := s.field.OnMovable(c.First()), s.field.OnMovable(c.Second())
		k := s.Of(c.First())
		k.Overlaps = k.Overlaps || c.Gap < -world.NearShare*c.Size
		twiceDepth := math.Abs(c.Gap) - c.Gap
		k.deepest = formula.Larger(-c.Gap, k.deepest)
		k.strain += twiceDepth * (a.Radius() + b.Radius()) / (2 * (a.InverseMass() + b.InverseMass()))

		closing := a.Velocity().Sub(b.Velocity()).Dot(c.Normal)
		if fall := float64(2 * s.w.Duration * formula.Larger(first.Magnitude, second.Magnitude)); closing > fall {
			material := s.w.Rules.Combine(a.Material(), b.Material())
			if closing > fall+world.NoiseOf(material, a, b) {
				k.closingLoss += loss(material)
			}
		}
		if !s.IsLossless(c.Link) {
			k.lossyPairs++
		}
		if first.Magnitude+second.Magnitude > 0 {
			k.press = formula.Larger(press(first, second, c.Normal, k.Grounded, k.Grounded), k.press)
		}
	}
}
