package driver

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/rules/race"
)

// Race chooses a legal order for racer me. allies is indexed as s.Racers, and
// may be short or nil; the NPC never Rams an ally.
func Race(style Style, s race.State, me int, allies []bool, rng *rand.Rand) race.Order {
	r := racer{turn: turn{style.temper(), s, me, rng}, State: s}
	if !r.legal(race.Order{}) {
		return race.Order{}
	}
	r.rivals = slices.DeleteFunc(s.Running(), func(i int) bool { return i == me || i < len(allies) && allies[i] })
	if o, ok := r.dash(); ok {
		return o
	}
	if o, ok := r.push(-r.lead() >= r.nerve-2); ok {
		return o
	}

	// The plan is to reach the Dash line with just enough left for a sure Dash.
	reserve := r.sure(race.Order{Move: race.Dash}).Spend
	budget := r.budget(me, reserve)
	theirs := 0
	for _, i := range r.rivals {
		theirs = max(theirs, r.budget(i, reserve))
	}
	if r.lead() >= 2 {
		budget = min(budget, r.sure(race.Order{}).Spend)
	}
	o := r.cruise(budget)
	if spare := r.pool() - reserve; spare >= budget && r.faces(race.Order{Spend: spare}) > 0 {
		o.Spend = min(o.Spend, spare)
	}
	// A Raise that succeeds stays, so it waits until the NPC can afford it all the way.
	toGo := s.DashLine() - s.Racers[me].Position
	affordable := r.budget(me, reserve+1) >= s.Difficulty-1 && r.pool()-o.Spend > reserve
	o = r.withRaise(o, r.pool()-reserve-1, affordable && budget >= theirs && toGo <= 4)
	// A Swerve that wins the margin gains 4 spaces; the rest cost about 2 points each.
	o = r.withSwerve(o, reserve+2*max(toGo-4, 0), toGo > 2)
	if target, ok := r.target(); ok {
		o = r.withRam(o, target, o.Raise || o.Spend > min(r.budget(target, reserve), s.Difficulty-1))
	}
	return o
}

type racer struct {
	turn
	race.State
	rivals []int
}

// budget returns what a racer can spend each round on the way to the Dash line,
// at a little under 2 spaces a round, and still hold the reserve.
func (r racer) budget(i, reserve int) int {
	rounds := max((r.DashLine()-r.Racers[i].Position+1)/2, 1)
	pool := r.Racers[i].Pool
	if pool < reserve+rounds {
		// Too poor to save for a Dash: drive all the way.
		return (pool + rounds) / (rounds + 1)
	}
	return (pool - reserve) / rounds
}

// dash returns a Dash with the whole pool, if it is safe enough or waiting is worse.
func (r racer) dash() (race.Order, bool) {
	o := race.Order{Move: race.Dash, Spend: r.pool()}
	if !r.legal(o) {
		return o, false
	}
	own, threat := r.faces(o), 0
	for _, i := range r.rivals {
		if r.Racers[i].Position >= r.DashLine() {
			threat = max(threat, r.Chance(i, race.Order{Move: race.Dash, Spend: r.Racers[i].Pool}))
		}
	}
	if threat == 0 {
		// With nobody to outbid, a point or two against Raises is plenty.
		o.Spend = min(o.Spend, r.sure(race.Order{Move: race.Dash}).Spend+min(len(r.rivals), 3))
	}
	// A risk is worth taking only with a rival close behind.
	return o, own == 6 || own >= r.nerve && r.lead() < 7-r.nerve || own > 0 && threat >= r.nerve
}

// lead returns how far the NPC is ahead of its best-placed rival.
func (r racer) lead() int {
	front := 0
	for _, i := range r.rivals {
		front = max(front, r.Racers[i].Position)
	}
	return r.Racers[r.me].Position - front
}

// target returns the rival within reach who is best to Ram: the one with the
// fewest points to answer with, and any of them among equals.
func (r racer) target() (int, bool) {
	targets := slices.DeleteFunc(r.Targets(r.me), func(i int) bool { return !slices.Contains(r.rivals, i) })
	if len(targets) == 0 {
		return 0, false
	}
	r.rng.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return slices.MinFunc(targets, func(a, b int) int { return r.Racers[a].Pool - r.Racers[b].Pool }), true
}
