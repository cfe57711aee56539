package collision

// Swipe is the path of a mouse or finger during one frame. The pointer is an immovable circle.
type Swipe struct {
	From, To Vec
	Duration float64 // positive
	Radius   float64
}

// Velocity returns the pointer's velocity.
func (s Swipe) Velocity() Vec {
	path := s.To.Sub(s.From)
	return Vec{X: path.X / s.Duration, Y: path.Y / s.Duration}
}

func (s Swipe) body() Body {
	return Body{Center: s.From, Radius: s.Radius, Velocity: s.Velocity(), Immovable: true}
}

// StrikeOptions shape a blow. Start from [NewStrikeOptions].
type StrikeOptions struct {
	Tolerance   float64 // the gap up to which pointer and ball touch
	Restitution float64 // from 0 to 1
	Friction    float64 // Coulomb's coefficient
}

// NewStrikeOptions returns the defaults, which take restitution and friction from the ball.
func NewStrikeOptions(swipe Swipe, ball Body) StrikeOptions {
	return StrikeOptions{
		Tolerance:   DefaultTolerance(swipe.body(), ball),
		Restitution: ball.Restitution,
		Friction:    ball.Friction,
	}
}

// Blow is what a swipe does to a ball.
type Blow struct {
	// Ball has its velocity and spin after the blow. Its centre is unchanged: moving it is the
	// caller's next step.
	Ball    Body
	Hit     bool
	Impact  Impact  // with the pointer as A; zero unless Hit
	Impulse float64 // on the ball, along Impact.Normal
}

// Strike sweeps the pointer along its path while the ball moves too, so that a fast swipe cannot
// skip the ball and a faster one catches it from behind. A pointer that starts inside the ball
// strikes only if it approaches the centre.
func Strike(swipe Swipe, ball Body, opts StrikeOptions) Blow {
	pointer := swipe.body()
	sweep := TimeOfImpact(pointer, ball, SweepOptions{Tolerance: opts.Tolerance, Duration: swipe.Duration})
	blow := Blow{Ball: ball, Hit: sweep.Hit, Impact: sweep.Impact}
	if blow.Hit {
		blow.Impulse, _ = bounce(&pointer, &blow.Ball, sweep.Impact.Normal, opts.Restitution, opts.Friction)
	}
	return blow
}
