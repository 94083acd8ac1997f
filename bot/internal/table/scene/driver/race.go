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
	if o, ok := r.push(r.adrift()); ok {
		return o
	}

	// The plan is to reach the Dash line with just enough left for a sure Dash.
	reserve := r.sure(race.Order{Move: race.Dash}).Spend
	budget := r.budget(me, reserve)
	theirs := 0
	for _, i := range r.rivals {
		theirs = max(theirs, r.budget(i, reserve))
	}
	o := r.cruise(budget)
	o = r.withRaise(o, r.pool()-reserve-1, budget >= theirs && r.pool()-o.Spend > reserve)
	// A Swerve that wins the margin gains 4 spaces; the rest cost about 2 points each.
	toGo := s.DashLine() - s.Racers[me].Position
	o = r.withSwerve(o, reserve+2*max(toGo-4, 0), toGo > 2)
	if target, ok := r.target(); ok {
		o = r.withRam(o, target, o.Spend > min(r.budget(target, reserve), s.Difficulty-1))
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
	return o, own >= r.nerve || own > 0 && threat >= r.nerve
}

// adrift reports whether the bare die has no real hope of catching the leader.
func (r racer) adrift() bool {
	return slices.ContainsFunc(r.rivals, func(i int) bool {
		return r.Racers[i].Position-r.Racers[r.me].Position >= r.nerve-2
	})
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
