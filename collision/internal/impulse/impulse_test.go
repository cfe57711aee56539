package impulse_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom/carom/collision/internal/formula"
	"github.com/carom/carom/collision/internal/impulse"
	"github.com/carom/carom/collision/internal/work"
)

type (
	disc = formula.Disc
	vec  = formula.Vec
)

var (
	right = xy(1, 0)
	exact = impulse.Goal{Iterations: 10_000}
)

func xy(x, y float64) vec { return vec{X: x, Y: y} }

func ball(mass, vx, vy float64) disc {
	return disc{Velocity: xy(vx, vy), Radius: 1, InverseMass: 1 / mass}
}

func spinning(spin float64, d disc) disc { d.Spin = spin; return d }

type contact struct {
	a, b                  int32
	normal                vec
	restitution, friction float64
}

type problem struct {
	discs    []disc
	contacts []contact
}

func (p problem) pose(s *impulse.Solver) {
	s.Reset(len(p.discs))
	for _, c := range p.contacts {
		a, b := &p.discs[c.a], &p.discs[c.b]
		s.Add(&impulse.Contact{
			A: c.a, B: c.b, DiscA: a, DiscB: b, Normal: c.normal,
			Closing: formula.Closing(a, b, c.normal), Restitution: c.restitution, Friction: c.friction,
		})
	}
}

// solved returns the discs with the solver's changes.
func (p problem) solved(s *impulse.Solver) []disc {
	discs := append([]disc(nil), p.discs...)
	for i, change := range s.Changes() {
		change.Apply(&discs[i])
	}
	return discs
}

func unlimited(t *testing.T) *work.Meter { return work.NewMeter(t.Context(), math.MaxInt64) }

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-10) {
		t.Fatalf("%s = %v, want %v", name, got, want)
	}
}

func nearDiscs(t *testing.T, got, want []disc) {
	t.Helper()
	for i, w := range want {
		near(t, fmt.Sprint("vx ", i), got[i].Velocity.X, w.Velocity.X)
		near(t, fmt.Sprint("vy ", i), got[i].Velocity.Y, w.Velocity.Y)
		near(t, fmt.Sprint("spin ", i), got[i].Spin, w.Spin)
	}
}

func energy(discs []disc) (sum float64) {
	for _, d := range discs {
		sum += (d.Velocity.Dot(d.Velocity)/2 + d.Spin*d.Radius*d.Spin*d.Radius/4) / d.InverseMass
	}
	return sum
}

// chain returns a row of discs of mass 1, of which the first runs into the rest.
func chain(count int) problem {
	p := problem{discs: []disc{ball(1, float64(count), 0)}}
	for i := range int32(count - 1) {
		p.discs, p.contacts = append(p.discs, ball(1, 0, 0)), append(p.contacts, contact{a: i, b: i + 1, normal: right})
	}
	return p
}

func TestStop(t *testing.T) {
	var s impulse.Solver // shared, so that what one problem leaves behind would show
	for name, c := range map[string]struct {
		problem
		want     []disc
		impulses []float64
	}{
		"a chain moves as one": {chain(3), []disc{ball(1, 1, 0), ball(1, 1, 0), ball(1, 1, 0)}, []float64{2, 1}},
		"a contact never pulls": {
			problem{[]disc{ball(1, 4, 0), ball(3, 0, 0), ball(1, 2, 0)}, []contact{{0, 1, right, 0, 0}, {1, 2, right, 0, 0}}},
			[]disc{ball(1, 1, 0), ball(3, 1, 0), ball(1, 2, 0)}, []float64{3, 0},
		},
		"a paddle does not yield": {
			problem{[]disc{{Velocity: right}, ball(2, 0, 0), ball(5, 0, 0)}, []contact{{0, 1, right, 0, 0}, {1, 2, right, 0, 0}}},
			[]disc{{Velocity: right}, ball(2, 1, 0), ball(5, 1, 0)}, []float64{7, 5},
		},
		"a groove bears a ball": {
			problem{[]disc{ball(2, 0, -4), {}}, []contact{{0, 1, xy(0.6, -0.8), 0, 0}, {0, 1, xy(-0.6, -0.8), 0, 0}}},
			[]disc{{}}, []float64{5, 5},
		},
		"friction does not act": {
			problem{[]disc{ball(2, 3, -4), {}}, []contact{{0, 1, xy(0, -1), 0, 1}}}, []disc{ball(2, 3, 0)}, []float64{8},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.pose(&s)
			near(t, "the error", s.Stop(exact, unlimited(t)), 0)
			nearDiscs(t, c.solved(&s), c.want)
			for i, want := range c.impulses {
				near(t, "impulse", s.Impulse(i), want)
			}
		})
	}
}

func TestALoadCrossesAChainInLinearTime(t *testing.T) {
	var s impulse.Solver
	p := chain(100)
	p.pose(&s)
	s.Stop(impulse.Goal{Iterations: 2000}, unlimited(t)) // plain sweeps would need over 10,000
	if speed := p.solved(&s)[99].Velocity.X; math.Abs(speed-1) > 1e-5 {
		t.Errorf("the last disc's speed is %v, want 1", speed)
	}
}

func TestASolveThatIsCutShortSaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		goal impulse.Goal
		work int64
	}{
		"by sweeps":   {impulse.Goal{Iterations: 3}, math.MaxInt64},
		"by work":     {exact, 3000},
		"by Fine":     {impulse.Goal{Fine: 1, Iterations: 10_000}, math.MaxInt64},
		"by patience": {impulse.Goal{Coarse: 1, Patience: 100, Iterations: 10_000}, math.MaxInt64},
	} {
		var s impulse.Solver
		chain(50).pose(&s)
		if wrong := s.Stop(c.goal, work.NewMeter(t.Context(), c.work)); wrong < 0.01 {
			t.Errorf("%s: the error is only %v", name, wrong)
		}
	}
}

func TestBounceSplitsABlowEvenly(t *testing.T) {
	root3 := math.Sqrt(3)
	// Stopping the approach takes an impulse of √3 from each contact.
	for _, restitution := range []float64{0, 0.5, 1} {
		p := problem{
			[]disc{ball(1, 5, 0), ball(1, 0, 0), ball(1, 0, 0)},
			[]contact{{0, 1, xy(root3/2, 0.5), restitution, 0}, {0, 2, xy(root3/2, -0.5), restitution, 0}},
		}
		var s impulse.Solver
		p.pose(&s)
		s.Bounce(exact, unlimited(t))
		k := 1 + restitution
		nearDiscs(t, p.solved(&s), []disc{ball(1, 5-3*k, 0), ball(1, 1.5*k, root3/2*k), ball(1, 1.5*k, -root3/2*k)})
	}
}

func randomDisc(random *rand.Rand) disc {
	return spinning(random.NormFloat64(), ball(0.2+5*random.Float64(), random.NormFloat64(), random.NormFloat64()))
}

func randomNormal(random *rand.Rand) vec {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	return xy(cos, sin)
}

func TestBounceOfOneContactIsTheFormula(t *testing.T) {
	var s impulse.Solver
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		a, b, c := randomDisc(random), randomDisc(random), contact{0, 1, randomNormal(random), random.Float64(), random.Float64()}
		p := problem{[]disc{a, b}, []contact{c}}
		p.pose(&s)
		s.Bounce(exact, unlimited(t))
		formula.Bounce(&a, &b, c.normal, c.restitution, c.friction)
		nearDiscs(t, p.solved(&s), []disc{a, b})
	}
}

func randomRing(random *rand.Rand, material func() (restitution, friction float64)) (p problem) {
	for i := range int32(4) {
		restitution, friction := material()
		p.discs = append(p.discs, randomDisc(random))
		p.contacts = append(p.contacts, contact{i, (i + 1) % 4, randomNormal(random), restitution, friction})
	}
	return p
}

func TestUnequalRestitutionsAddNoEnergy(t *testing.T) {
	var s impulse.Solver
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		p := randomRing(random, func() (_, _ float64) { return float64(random.IntN(2)), 0 })
		p.pose(&s)
		s.Bounce(exact, unlimited(t))
		near(t, "energy gained", max(0, energy(p.solved(&s))-energy(p.discs)), 0)
	}
}

func TestAnElasticBounceKeepsEnergyEvenIfCutShort(t *testing.T) {
	var s impulse.Solver
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		p := randomRing(random, func() (_, _ float64) { return 1, 0 })
		p.pose(&s)
		s.Bounce(impulse.Goal{Iterations: 2}, unlimited(t))
		near(t, "energy", energy(p.solved(&s)), energy(p.discs))
	}
}

func TestFrictionInABounceIsBoundedByTheWholeImpulse(t *testing.T) {
	for name, c := range map[string]struct {
		restitution, friction, impulse float64
		want                           disc
	}{
		"a ball slides":            {0, 0.1, 8, spinning(-0.8, ball(2, 2.6, 0))},
		"a rebound rubs it more":   {0.5, 0.1, 12, spinning(-1.2, ball(2, 2.4, 2))},
		"it rolls at two thirds":   {0, 1, 8, spinning(-2, ball(2, 2, 0))},
		"its slip is not reversed": {1, 1, 16, spinning(-2, ball(2, 2, 4))},
	} {
		t.Run(name, func(t *testing.T) {
			var s impulse.Solver
			p := problem{[]disc{ball(2, 3, -4), {}}, []contact{{0, 1, xy(0, -1), c.restitution, c.friction}}}
			p.pose(&s)
			s.Bounce(exact, unlimited(t))
			nearDiscs(t, p.solved(&s), []disc{c.want})
			near(t, "impulse", s.Impulse(0), c.impulse)
		})
	}
}

func TestAnUnfinishedBounceWithFrictionAddsNoEnergy(t *testing.T) {
	var s impulse.Solver
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		p := problem{discs: []disc{randomDisc(random), {}}}
		for range 3 {
			p.contacts = append(p.contacts, contact{0, 1, randomNormal(random), random.Float64(), 9})
		}
		p.pose(&s)
		s.Bounce(impulse.Goal{Iterations: 1 + random.IntN(9)}, unlimited(t))
		near(t, "energy gained", max(0, energy(p.solved(&s)[:1])-energy(p.discs[:1])), 0)
	}
}
