package world

// Pairs judges two things of a world: how they touch, how fast they close, and what they are made of.
type Pairs struct {
	w       *World
	passing map[Link]bool
}

// LetPass lets something immovable pass over a body, until StopPassing.
func (p *Pairs) LetPass(l Link) {
	if p.passing == nil {
		p.passing = map[Link]bool{}
	}
	p.passing[l] = true
}

// Passes reports whether a pair has been let pass.
func (p *Pairs) Passes(l Link) bool { return len(p.passing) > 0 && p.passing[l] }

// StopPassing makes every pair solid again.
func (p *Pairs) StopPassing() { clear(p.passing) }
