package world

import (
	"cmp"
	"slices"
	"sort"
)

// Ties are the groups of bodies, and the sensors and sinks that follow solids. A scene without them pays nothing.
type Ties struct {
	w         *World
	groups    []int64    // by body, or empty
	leaders   []int32    // by body, or empty: one more than the body that it follows
	followers []follower // by leader
}

type follower struct {
	body, leader int32
	offset       vec
}

func (t *Ties) reset(w *World) {
	t.w = w
	t.groups = t.groups[:0]
	t.leaders = t.leaders[:0]
	t.followers = t.followers[:0]
}

// SetGroup puts a body into a group, whose members never meet.
func (t *Ties) SetGroup(body int, group int64) {
	if len(t.groups) == 0 {
		t.groups = Cleared(t.groups, t.w.Len())
	}
	t.groups[body] = group
}

// SetLeader makes a sensor or a sink follow a solid.
func (t *Ties) SetLeader(body, leader int) {
	if len(t.leaders) == 0 {
		t.leaders = Cleared(t.leaders, t.w.Len())
	}
	t.leaders[body] = int32(leader) + 1
	t.followers = append(t.followers, follower{body: int32(body), leader: int32(leader)})
}

// Follows reports whether a body has a leader.
func (t *Ties) Follows(body int32) bool { return len(t.leaders) > 0 && t.leaders[body] != 0 }

// Part reports whether two bodies never meet, being of one group, or a follower and its leader.
func (t *Ties) Part(a, b int32) bool {
	if len(t.groups) > 0 && t.groups[a] != 0 && t.groups[a] == t.groups[b] {
		return true
	}
	return len(t.leaders) > 0 && (t.leaders[a] == b+1 || t.leaders[b] == a+1)
}

// Begin starts a step: each follower takes its offset, and its leader's velocity.
func (t *Ties) Begin() {
	t.w.Meter.Spend(followerCost * len(t.followers))
	slices.SortStableFunc(t.followers, func(f, g follower) int { return cmp.Compare(f.leader, g.leader) })
	for i := range t.followers {
		f := &t.followers[i]
		f.offset = t.w.bodies[f.body].center.Sub(t.w.bodies[f.leader].center)
		t.follow(f, t.w.bodies[f.body].center)
	}
}

const followerCost = 20

// Follow redirects the followers of the bodies that have been redirected.
func (t *Ties) Follow() {
	for k := 0; k < len(t.w.redirected) && len(t.followers) > 0; k++ {
		leader := t.w.redirected[k]
		i := sort.Search(len(t.followers), func(i int) bool { return t.followers[i].leader >= leader })
		for ; i < len(t.followers) && t.followers[i].leader == leader; i++ {
			t.catchUp(&t.followers[i])
		}
	}
}

// FollowCaptured is Follow at an edge, where the flights of the captured bodies end.
func (t *Ties) FollowCaptured() {
	t.w.Meter.Spend(len(t.followers))
	for i := range t.followers {
		if f := &t.followers[i]; t.w.bodies[f.leader].captured {
			t.catchUp(f)
		}
	}
}

func (t *Ties) catchUp(f *follower) {
	t.w.Meter.Spend(followerCost)
	t.follow(f, t.w.bodies[f.leader].At(t.w.now).Add(f.offset))
}

func (t *Ties) follow(f *follower, center vec) {
	w := t.w
	leader := &t.w.bodies[f.leader]
	if w.bodies[f.body].role == Absent {
		return
	}
	w.Place(f.body, center)
	if leader.role == Absent {
		w.Remove(f.body)
	} else {
		curve := w.Curve(f.leader)
		w.SetVelocity(f.body, leader.Velocity(), w.bodies[f.body].Spin())
		w.Bend(f.body, Curve{Acceleration: curve.Acceleration, Until: curve.Until, Final: curve.Final})
	}
}
