package scene

import (
	"context"
)

// Job is one scene of a batch, and how to advance it.
type Job struct {
	Scene   *Scene
	Options StepOptions
}

// Result is what [Scene.Step] returns for a job.
type Result struct {
	Outcome
	Err error
}

// StepAll steps many scenes, on the caller's core and on those that it can borrow. With nil cores it uses
// them all. Each result has the bits of a call of [Scene.Step] for as many steps, at any number of cores.
//
// The limits hold for the batch. Each job is sure of an equal share, and what is left over goes to the
// unfinished ones in order. Let the jobs share their slices of walls, polygons and tiles, with equal
// bounds: unless they move, those are checked and indexed once for each core. All else is
// checked as part of its job's work, so a job that does not fit gets [ErrWork] even if it has a fault.
func StepAll(ctx context.Context, jobs []Job, limits Limits, cores Cores) []Result {
	results := make([]Result, len(jobs))
	pointers := make([]*Job, len(jobs))
	for i := range jobs {
		pointers[i] = &jobs[i]
	}
	StepEach(ctx, pointers, limits, cores, func(job int, result *Result) { results[job] = *result })
	return results
}

// StepEach is [StepAll] for a caller that does not keep the results as they are. It calls report once for each
// job, as soon as its result is final: in no fixed order, and from many goroutines at once. The result
// holds only during that call. jobs[job] is not read again, so report may set it to nil to free its memory.
func StepEach(ctx context.Context, jobs []*Job, limits Limits, cores Cores, report func(job int, result *Result)) {
	if len(jobs) == 0 {
		return
	}
	b := batch{
		ctx:        ctx,
		jobs:       jobs,
		report:     report,
		used:       make([]Limits, len(jobs)),
		unfinished: make([]*attempt, len(jobs)),
	}
	b.findShared()
	share := Limits{
		Work:         limits.Work / int64(len(jobs)),
		Results:      limits.Results / len(jobs),
		FrameNumbers: limits.FrameNumbers / len(jobs),
	}
	runInParallel(len(jobs), cores, func(next func() (int, bool)) {
		w := b.newWorker()
		defer w.stop()
		for i, ok := next(); ok; i, ok = next() {
			w.start(i, share)
		}
	})
	b.spendRemainder(limits)
}

// batch is the state of one call of StepEach. Its slices are indexed by job.
type batch struct {
	ctx        context.Context
	jobs       []*Job
	report     func(job int, result *Result)
	used       []Limits   // of its share
	unfinished []*attempt // nil if its share was enough

	shared    *Scene // a scene with the obstacles that the most jobs have; may be nil
	obstacles obstacles
	bodies    int // in all the jobs
}

// attempt is a job's run, and what has come of it so far.
type attempt struct {
	run
	ready  bool // the run has been prepared
	result Result
}

// obstacles identifies a scene's walls, polygons, tiles and bounds. Scenes with equal values have the same ones.
type obstacles struct {
	walls     identity[Wall]
	polygons  identity[Polygon]
	tiles     identity[Tiles]
	bounds    Bounds
	hasBounds bool
}

// identity is equal for two slices that are the same memory.
type identity[Item any] struct {
	first  *Item
	length int
}

func identityOf[Item any](items []Item) identity[Item] {
	if len(items) == 0 {
		return identity[Item]{}
	}
	return identity[Item]{&items[0], len(items)}
}

func (s *Scene) obstacles() obstacles {
	o := obstacles{walls: identityOf(s.Walls), polygons: identityOf(s.Polygons), tiles: identityOf(s.Tiles)}
	if s.Bounds != nil {
		o.hasBounds = true
		o.bounds = *s.Bounds
	}
	return o
}

// findShared picks the commonest obstacles, which each worker indexes only once. A job with any others
// indexes them itself, and is charged for that.
func (b *batch) findShared() {
	counts := map[obstacles]int{}
	most := 1
	for _, job := range b.jobs {
		o := job.Scene.obstacles()
		counts[o]++
		if counts[o] > most {
			b.shared = job.Scene
			b.obstacles = o
			most = counts[o]
		}
		b.bodies += len(job.Scene.Bodies)
	}
	if b.shared == nil {
		return
	}
	var c checker
	b.shared.checkObstacles(&c)
	if c.fault != nil || b.shared.hasMotion() {
		b.shared = nil
	}
}

func (b *batch) shares(job int) bool {
	return b.shared != nil && b.jobs[job].Scene.obstacles() == b.obstacles
}

// spendRemainder gives the part of the limits that the first pass did not use to the unfinished jobs, in order.
func (b *batch) spendRemainder(left Limits) {
	for _, used := range b.used {
		left = left.minus(used)
	}
	w := b.newWorker()
	defer w.stop()
	for i, a := range b.unfinished {
		if a == nil {
			continue
		}
		if left.Work > 0 {
			left = w.resume(i, a, left)
		}
		b.report(i, &a.result)
		b.unfinished[i] = nil
	}
}

func (l Limits) minus(m Limits) Limits {
	return Limits{Work: l.Work - m.Work, Results: l.Results - m.Results, FrameNumbers: l.FrameNumbers - m.FrameNumbers}
}

// worker steps the jobs of one core. It has one stepper that keeps the shared obstacles, and one for
// jobs that have their own.
type worker struct {
	*batch
	own, sharing *stepper
	current      attempt // reused, since most jobs finish within their share
}

func (b *batch) newWorker() *worker { return &worker{batch: b} }

// start runs a job on its share of the limits.
func (w *worker) start(job int, share Limits) {
	a := &w.current
	*a = attempt{run: *newRun(w.jobs[job].Scene, &w.jobs[job].Options)}
	w.advance(job, a, share)
	w.used[job] = a.used
	if a.result.Stopped == Budget || isPastLimit(a.result.Err) {
		w.unfinished[job] = new(*a)
	} else {
		w.report(job, &a.result)
	}
}

// resume goes on with a job on all that is left of the limits, and returns what is left then.
func (w *worker) resume(job int, a *attempt, left Limits) Limits {
	earlier := a.result
	left.Results += a.used.Results
	left.FrameNumbers += a.used.FrameNumbers
	w.advance(job, a, left)
	if isPastLimit(a.result.Err) && earlier.Err == nil && earlier.Steps == a.Steps {
		a.result = earlier
	}
	return left.minus(a.used)
}

func (w *worker) advance(job int, a *attempt, limits Limits) {
	r, result := &a.run, &a.result
	shares := w.shares(job)
	var preparation int64
	if !a.ready {
		preparation, result.Err = r.prepare(w.ctx, shares, limits.Work)
		if result.Err != nil {
			r.used.Work = preparation
			return
		}
		a.ready = true
		limits.Work -= preparation
	}
	result.Outcome, result.Err = r.advance(w.ctx, w.stepper(shares), shares, limits)
	r.used.Work += preparation
}

func (w *worker) stepper(shares bool) *stepper {
	s := &w.own
	if shares {
		s = &w.sharing
	}
	if *s == nil {
		*s = steppers.Get().(*stepper)
		if shares {
			w.sharing.placeFigures(w.shared, 0, w.bodies)
		}
	}
	return *s
}

func (w *worker) stop() {
	for _, s := range [...]*stepper{w.own, w.sharing} {
		if s != nil {
			steppers.Put(s)
		}
	}
}
