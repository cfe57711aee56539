package scene_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"reflect"
	"slices"
	"testing"

	"github.com/carom/carom/collision/scene"
)

func joined(s *scene.Scene, joints ...scene.Joint) *scene.Scene {
	s.Joints = append(s.Joints, joints...)
	return s
}

func rope(j scene.Joint) scene.Joint { j.MinLength = 0; return j }

func spring(stiffness, damping float64, j scene.Joint) scene.Joint {
	j.Stiffness, j.Damping = stiffness, damping
	return j
}

// chain lies level from a fixed point at the origin.
func chain(links int, endMass float64) *scene.Scene {
	s := joined(among(), scene.NewTether(0, 0, 0, 0.5))
	for i := range links {
		s.Bodies = append(s.Bodies, scene.NewBody(0.5*float64(i+1), 0, 0.2))
		if i > 0 {
			joined(s, scene.NewJoint(i-1, i, 0.5))
		}
	}
	s.Bodies[links-1].Mass = endMass
	return s
}

func span(s *scene.Scene, j scene.Joint) float64 {
	if j.B >= 0 {
		j.Point = s.Bodies[j.B].Center
	}
	return s.Bodies[j.A].Center.Sub(j.Point).Len()
}

func TestAPendulumKeepsItsEnergyForAMinute(t *testing.T) {
	t.Parallel()
	s := joined(among(scene.NewBody(1, 0, 0.05)), scene.NewTether(0, 0, 0, 1))
	opts := falling(3600)
	near(t, "energy lost", -totalEnergy(run(t, s, opts).Bodies, opts.Gravity)/9.81, 0.0005, 0.0005)
}

func TestASwingingChainHardlyStretches(t *testing.T) {
	t.Parallel()
	for mass, limit := range map[float64]float64{1: 0.01, 100: 0.02, 1000: 0.02} {
		for _, kind := range []func(scene.Joint) scene.Joint{rope, func(j scene.Joint) scene.Joint { return j }} {
			s := chain(20, mass)
			opts := falling(1)
			for i := range s.Joints {
				s.Joints[i] = kind(s.Joints[i])
			}
			var worst float64
			for range 600 {
				s = advanced(t, s, opts)
				var length float64
				for _, j := range s.Joints {
					length += span(s, j)
				}
				worst = max(worst, length/10-1)
				atMost(t, "energy", totalEnergy(s.Bodies, opts.Gravity), 1e-4*totalMass(s.Bodies)*9.81*10)
			}
			atMost(t, fmt.Sprint("stretch under ", mass), worst, limit)
		}
	}
}

func TestAHangingChainRestsAndBearsItsWeights(t *testing.T) {
	t.Parallel()
	eachSeed(t, 10, func(t *testing.T, random source) {
		s := everyBody(chain(1+random.IntN(30), 1), func(b *body) { b.Center, b.Mass = xy(0, -b.Center.X), random.between(1, 5) })
		out := run(t, s, toRest(falling(3000)))
		if out.Stopped != scene.Rest {
			t.Fatalf("its top speed is still %v", topSpeed(out.Bodies))
		}
		for i, tension := range run(t, after(s, out), falling(120)).Tensions {
			near(t, "tension", tension/(9.81*totalMass(s.Bodies[i:])), 1, 0.01)
		}
	})
}

func TestSpringsAgreeWithTheClosedForm(t *testing.T) {
	t.Parallel()
	for _, frequency := range []float64{0.01, 1, 30, 1e3, 1e4} {
		for _, ratio := range []float64{0, 0.1, 0.99, 5, 1e4} {
			for _, dt := range []float64{tick, 0.3 / frequency} {
				const mass = 0.75 // of the pair
				s := joined(among(scene.NewBody(0, 0, 0.1), weighing(3, scene.NewBody(2.5, 0, 0.1))), spring(mass*frequency*frequency, 2*mass*ratio*frequency, scene.NewJoint(0, 1, 2)))
				out := run(t, s, steps(int(max(1, min(300, 7/(frequency*dt)))), dt))
				root := cmplx.Sqrt(complex(ratio*ratio-1, 0))
				fast := complex(-ratio, 0) - root
				slow := complex(-ratio, 0) + root
				phase := complex(frequency*out.Time, 0)
				want := 0.5 * real((fast*cmplx.Exp(slow*phase)-slow*cmplx.Exp(fast*phase))/(fast-slow))
				stretch := span(after(s, out), s.Joints[0]) - 2
				name := fmt.Sprint("at ", frequency, " damped by ", ratio)
				if ratio == 0 {
					near(t, "energy "+name, (energy(out.Bodies)+s.Joints[0].Stiffness*stretch*stretch/2)/(s.Joints[0].Stiffness/8), 1, 1e-6)
				}
				if ratio > 0 || real(phase) < 20 { // the phase drifts by 0.2%
					near(t, "stretch "+name, stretch, want, 0.015)
				}
			}
		}
	}
}

func TestASpringSagsByItsWeight(t *testing.T) {
	t.Parallel()
	for _, stiffness := range []float64{10, 1e3, 1e6, 1e9, 1e30} {
		s := joined(among(weighing(2, scene.NewBody(0, -1, 0.1))), spring(stiffness, 2*math.Sqrt(2*stiffness), rope(scene.NewTether(0, 0, 0, 1))))
		out := run(t, s, falling(400))
		near(t, "sag", -1-out.Bodies[0].Center.Y, 2*9.81/stiffness, 1e-4)
		near(t, "tension", out.Tensions[0], 2*9.81, 0.01)
	}
}

func TestATautJointPassesAnImpactOn(t *testing.T) {
	t.Parallel()
	for _, restitution := range []float64{1, 0.5, 0} {
		for _, links := range []int{2, 5, 20} {
			s := chain(links, 1)
			s.Joints = s.Joints[1:]
			s.Bodies = append(s.Bodies, bouncing(restitution, moving(0, 0, 0.2, 3, 0)))
			out := run(t, s, steps(1, 0.1))
			share := 3 * (1 + restitution) / float64(links+1)
			near(t, "speed of the far end", out.Bodies[links-1].Velocity.X, share, 1e-3)
			near(t, "speed of the ball", out.Bodies[links].Velocity.X, 3-share*float64(links), 1e-3)
			near(t, "impulse in the last link", out.Tensions[links-2]*0.1, -share, 1e-3)
		}
	}
}

func TestARopeSnapsTautWithoutABounce(t *testing.T) {
	t.Parallel()
	eachSeed(t, 20, func(t *testing.T, random source) {
		speed := math.Pow(10, random.between(0.5, 3))
		mass := pick(random, 0.1, 1, 30)
		s := joined(among(weighing(mass, scene.NewBody(0, 0, 0.1)), moving(1, 0, 0.1, speed, 0)), rope(scene.NewJoint(0, 1, 3)))
		for _, b := range run(t, s, steps(60, tick)).Bodies {
			near(t, "speed", b.Velocity.X, speed/(1+mass), 0.005*speed)
		}
	})
}

func TestJointsAreMendedWithoutSpeed(t *testing.T) {
	t.Parallel()
	eachSeed(t, 20, func(t *testing.T, random source) {
		s := everyBody(chain(2+random.IntN(12), 1), func(b *body) { b.Center, b.Group = random.offset(pick(random, 0, 3.0)), 1 })
		s = advanced(t, s, steps(60, tick))
		atMost(t, "speed", topSpeed(s.Bodies), 1e-9)
		for _, j := range s.Joints {
			near(t, "length", span(s, j), 0.5, 1e-4)
		}
	})
}

func TestJointsThatContradictEachOtherSettleBetween(t *testing.T) {
	t.Parallel()
	s := joined(among(scene.NewBody(0, 0, 0.1), scene.NewBody(0, 0, 0.1)), scene.NewJoint(0, 1, 1), scene.NewJoint(0, 1, 3))
	near(t, "length", span(advanced(t, s, steps(9, tick)), s.Joints[0]), 2, 1e-3)
	eachSeed(t, 10, func(t *testing.T, random source) {
		s := joined(chain(6, 1), scene.NewTether(5, random.between(4, 9), 0, 0.5), scene.NewJoint(1, 3, random.between(0.1, 3)))
		// The line is taut, so it can only bob. A fall through a tenth of a link would give this speed.
		s = advanced(t, s, falling(120))
		for range 30 {
			s = advanced(t, s, falling(10))
			atMost(t, "speed", topSpeed(s.Bodies), math.Sqrt(2*9.81*0.05))
		}
	})
}

// contraption returns a chain, a net or a cart about the origin, with every joint at its length.
func (s source) contraption() *scene.Scene {
	world := among()
	link := func(a, b int) {
		j := scene.NewJoint(a, b, world.Bodies[a].Center.Sub(world.Bodies[b].Center).Len())
		joined(world, pick(s, j, j, j, rope(j), spring(500, pick(s, 0, 5.0), j)))
	}
	columns, rows := pick(s, 2, 4, 9), pick(s, 1, 2, 4)
	for i := range columns * rows {
		b := scene.NewBody(float64(i%columns-columns/2), float64(i/columns), 0.3)
		b.Mass = pick(s, 1.0, 1, 1, 20)
		b.Restitution = pick(s, 0, 0.5, 1)
		b.Friction = pick(s, 0, 0.5)
		world.Bodies = append(world.Bodies, b)
		if i%columns > 0 {
			link(i-1, i)
		}
		if i >= columns {
			link(i-columns, i)
		}
	}
	return world
}

// pelted adds balls that come at a contraption from above.
func (s source) pelted(world *scene.Scene, fastest float64) *scene.Scene {
	for i := range pick(s, 1, 5, 25) {
		b := moving(float64(i%5-2)+s.between(-0.1, 0.1), float64(5+i/5), 0.4, s.between(-1, 1), -pick(s, 2, 2, fastest))
		b.Restitution, b.Friction = pick(s, 0.2, 1), 0.3
		world.Bodies = append(world.Bodies, b)
	}
	return world
}

func springEnergy(s *scene.Scene) (sum float64) {
	for _, j := range s.Joints {
		beyond := max(0, span(s, j)-j.MaxLength, j.MinLength-span(s, j))
		sum += j.Stiffness * beyond * beyond / 2
	}
	return sum
}

func TestJointsKeepMomentumAndGainNoEnergy(t *testing.T) {
	t.Parallel()
	eachSeed(t, 40, func(t *testing.T, random source) {
		s := random.pelted(random.contraption(), pick(random, 10.0, 100))
		start := s
		scale := 0.0
		for _, b := range s.Bodies {
			scale += b.Mass * b.Velocity.Len()
		}
		rise := greatestRise(t, s, steps(5, tick), 30, func(now *scene.Scene) float64 { s = now; return energy(s.Bodies) + springEnergy(s) })
		atMost(t, "part of the energy gained", rise/energy(start.Bodies), 0.005)
		nearVec(t, "momentum", momentum(s.Bodies), momentum(start.Bodies), 1e-9*scale)
		near(t, "angular momentum", angularMomentum(s.Bodies), angularMomentum(start.Bodies), 0.01*scale)
	})
}

// rigged returns a contraption on a floor, under fire, that may hang from above or be pulled from below.
func (s source) rigged() (*scene.Scene, scene.StepOptions) {
	world := walled(s.pelted(s.contraption(), 300), [4]float64{-1e4, -1, 1e4, -1})
	switch first := world.Bodies[0].Center; s.IntN(4) {
	case 0:
		joined(world, scene.NewTether(0, first.X, 2, 2))
	case 1:
		joined(world, rope(scene.NewTether(0, 0, -9, 1)))
	case 2:
		world.Bodies = append(world.Bodies, paddle(moving(first.X, -3, 0.1, 0, -5)))
		joined(world, scene.NewJoint(len(world.Bodies)-1, 0, 3))
	default:
		world.Bodies[0].FixedSpin = true
		world.Bodies[0].Spin = 5
		world.Bodies = append(world.Bodies, ofKind(scene.Sink, scene.NewBody(1, -1, 0.5)))
	}
	return world, falling(40)
}

func TestNothingIsPulledThroughAWallAndStepsEqualCalls(t *testing.T) {
	t.Parallel()
	eachSeed(t, 40, func(t *testing.T, random source) {
		s, opts := random.rigged()
		whole := run(t, s, opts)
		atMost(t, "energy", energy(whole.Bodies), energy(s.Bodies)+1000*totalMass(s.Bodies)) // even where an anchor hauls at the floor
		var out scene.Outcome
		for range opts.Steps {
			out = run(t, s, falling(1))
			s = after(s, out)
			if slices.ContainsFunc(s.Bodies, func(b body) bool { return movable(b) && b.Center.Y < -1+0.99*b.Radius }) {
				t.Fatal("a body is in the floor")
			}
		}
		if !reflect.DeepEqual(out.Bodies, whole.Bodies) || !slices.Equal(out.Tensions, whole.Tensions) {
			t.Fatal("steps and calls differ")
		}
	})
}

func TestAPileOnABridgeGainsNoEnergy(t *testing.T) {
	t.Parallel()
	eachSeed(t, 8, func(t *testing.T, random source) {
		// It starts as a V, whose links fall by 0.14 in 0.48.
		s := everyBody(joined(chain(19, 1), scene.NewTether(18, 9.6, 0, 0.5)), func(b *body) { b.Center = xy(0.96*b.Center.X, 0.28*(math.Abs(b.Center.X-5)-5)) })
		madeOf(0.2, 0.3, random.pelted(s, 2))
		for i := 19; i < len(s.Bodies); i++ {
			s.Bodies[i].Center = s.Bodies[i].Center.Add(xy(5, -4))
		}
		rise := greatestRise(t, s, falling(10), 40, func(s *scene.Scene) float64 { return totalEnergy(s.Bodies, xy(0, -9.81)) })
		atMost(t, "height that the gain is worth", rise/(totalMass(s.Bodies)*9.81), 0.02)
	})
}

func net(side int) *scene.Scene {
	s := among()
	for i := range side * side {
		x, y := float64(i%side)/2, -float64(i/side)/2
		s.Bodies = append(s.Bodies, moving(x, y, 0.1, -y/10, 0))
		if i%side > 0 {
			joined(s, scene.NewJoint(i-1, i, 0.5))
		}
		if i >= side {
			joined(s, scene.NewJoint(i-side, i, 0.5))
		} else {
			joined(s, scene.NewTether(i, x, 0.5, 0.5))
		}
	}
	return s
}

func BenchmarkNet(b *testing.B) {
	s := net(32)
	for b.Loop() {
		s = after(s, run(b, s, falling(1)))
	}
}

func TestABulletSetsATetheredBallCircling(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{10, 1e3, 1e4} {
		s := joined(among(scene.NewBody(0, -1, 0.1), moving(-1, -1, 0.1, speed, 0)), scene.NewTether(0, 0, 0, 1))
		s = advanced(t, s, steps(1, max(tick, 1/speed)))
		near(t, "length", span(s, s.Joints[0]), 1, 0.02)
		near(t, "energy kept", energy(s.Bodies)/(speed*speed/2), 0.98, 0.02)
	}
}

func TestAPendulumGainsNothingFromBouncingOffAWall(t *testing.T) {
	t.Parallel()
	s := walled(joined(among(scene.NewBody(1, 0, 0.1)), scene.NewTether(0, 0, 0, 1)), [4]float64{0.3, -3, 0.3, -0.2})
	near(t, "height", totalEnergy(run(t, s, falling(3600)).Bodies, xy(0, -9.81))/9.81, 0, 0.005)
}

func TestTheEndOfASwingIsNotRest(t *testing.T) {
	t.Parallel()
	eachSeed(t, 30, func(t *testing.T, random source) {
		start := polar(2, -random.between(0.5, 1.5))
		opts := with(falling(9000), func(o *scene.StepOptions) { o.Duration, o.Damping = 0.01, 2 })
		near(t, "place", rested(t, joined(among(scene.NewBody(start.X, start.Y, 0.25)), scene.NewTether(0, 0, 0, 2)), opts).Bodies[0].Center.X, 0, 0.01)
	})
}

func TestTheOneAnchorOfANetBearsItAll(t *testing.T) {
	t.Parallel()
	s := net(32)
	s.Joints = slices.DeleteFunc(s.Joints, func(j scene.Joint) bool { return j.B < 0 })
	joined(s, scene.NewTether(16, 8, 0.5, 0.5))
	s = advanced(t, s, with(falling(30), func(o *scene.StepOptions) { o.Damping = 3 }))
	near(t, "length at the anchor", span(s, s.Joints[len(s.Joints)-1]), 0.5, 0.03*0.5)
}

func TestAPaddleAtTheEdgeOfANetCostsLittle(t *testing.T) {
	t.Parallel()
	s := net(32)
	alone := workOf(t, s, falling(1))
	s.Bodies = append(s.Bodies, bouncing(0, paddle(moving(-0.2, 0, 0.1, 0.01, 0))))
	atMost(t, "work", workOf(t, s, falling(1)), 1.6*alone)
}

func TestAMovingAnchorThatHasJumpedBringsItsBodyAtOnce(t *testing.T) {
	t.Parallel()
	s := joined(among(scene.NewBody(-50, 0, 0.5), paddle(moving(0, 0, 0.1, 1, 0))), scene.NewJoint(0, 1, 1))
	nearVec(t, "centre", run(t, s, steps(1, tick)).Bodies[0].Center, xy(tick-1, 0), 1e-3)
}

func TestUndoingAnOverlapTearsNoJoint(t *testing.T) {
	t.Parallel()
	for name, joint := range map[string]scene.Joint{"a rod": scene.NewJoint(0, 1, 4), "a rope": rope(scene.NewJoint(0, 1, 4))} {
		// A post pushes the first ball to the left by 1, and the second must follow.
		s := joined(among(scene.NewBody(0, 0, 1), scene.NewBody(4, 0, 1), paddle(scene.NewBody(0.5, 0, 0.5))), joint)
		out := run(t, s, steps(1, tick))
		nearVec(t, name+": the first", out.Bodies[0].Center, xy(-1, 0), 1e-3)
		nearVec(t, name+": the second", out.Bodies[1].Center, xy(3, 0), 1e-3)
	}
}

func TestADampedSpringDiesAwayAsItsEquationSays(t *testing.T) {
	t.Parallel()
	const stiffness, damping, time = 10, 2, 0.5
	s := among(scene.NewBody(5, 0, 1))
	s.Joints = []scene.Joint{spring(stiffness, damping, scene.NewTether(0, 0, 0, 4))}
	decay := damping / 2.0
	frequency := math.Sqrt(stiffness - decay*decay)
	want := math.Exp(-decay*time) * (math.Cos(frequency*time) + decay/frequency*math.Sin(frequency*time))
	near(t, "stretch", run(t, s, steps(30, tick)).Bodies[0].Center.X-4, want, 1e-4)
}
