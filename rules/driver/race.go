package driver

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/rules/race"
)

// Race chooses a legal order for racer me. allies is indexed as s.Racers, and
// may be short or nil; the NPC never Rams an ally.
func Race(style Style, s race.State, me int, allies []bool, rng *rand.Rand) race.Order {
	return raceOrder(style, s, me, allies, &effort{search: fullSearch}, rng)
}

func raceOrder(style Style, s race.State, me int, allies []bool, e *effort, rng *rand.Rand) race.Order {
	switch r := newRacer(style, s, me, allies, rng); {
	case !r.legal(race.Order{}):
		return race.Order{}
	case !style.searches():
		return r.byRule()
	case len(r.rivals) == 0:
		// With only allies left there is nobody to outwit.
		return newRacer(Steady, s, me, allies, rng).byRule()
	default:
		return r.ace(style == Ace, e)
	}
}

type racer struct {
	turn
	race.State
	rivals []int
	// toll is what the features before the Dash line will cost. At about 2 spaces a
	// round, the NPC will stop on half of them.
	toll int
}

func newRacer(style Style, s race.State, me int, allies []bool, rng *rand.Rand) racer {
	rivals := make([]int, 0, len(s.Racers))
	for i := range s.Racers {
		if !s.Racers[i].Out && i != me && (i >= len(allies) || !allies[i]) {
			rivals = append(rivals, i)
		}
	}
	return racer{turn: turn{style.temper(), s, me, rng}, State: s, rivals: rivals}
}

// byRule chooses by rules of thumb. The plan is to reach the Dash line with just
// enough left for a sure Dash.
func (r racer) byRule() race.Order {
	if o, ok := r.dash(); ok {
		return o
	}
	if r.instincts != nil && r.headToHead() {
		return r.byInstinct()
	}
	if o, ok := r.push(-r.lead() >= r.nerve-2); ok {
		return o
	}

	reserve := r.reserve()
	r.toll = r.features(r.Racers[r.me].Position+1, r.DashLine()-1) / 2
	budget := r.budget(r.me, reserve)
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
	toGo := r.DashLine() - r.Racers[r.me].Position
	affordable := r.budget(r.me, reserve+1) >= r.Difficulty-1 && r.pool()-o.Spend > reserve
	o = r.withRaise(o, r.pool()-reserve-1, affordable && budget >= theirs && toGo <= 4)
	// A Swerve that wins the margin gains 4 spaces; the rest cost about 2 points each.
	o = r.withSwerve(o, reserve+2*max(toGo-4, 0), toGo > 2)
	if target, ok := r.target(); ok {
		o = r.withRam(o, target, o.Raise || o.Spend > min(r.budget(target, reserve), r.Difficulty-1))
	}
	return o
}

// headToHead reports whether the NPC and one rival are alone on a plain final
// stretch, no longer than the standard Track.
func (r racer) headToHead() bool {
	if len(r.rivals) != 1 {
		return false
	}
	start := r.Length - race.StandardLength
	for i, x := range r.Racers {
		if !x.Out && (x.Position < start || i != r.me && i != r.rivals[0]) {
			return false
		}
	}
	for space, change := range r.Features {
		if change != 0 && space >= min(r.Racers[r.me].Position, r.Racers[r.rivals[0]].Position) {
			return false
		}
	}
	return true
}

// features sums the changes of Difficulty from one space to another, both included.
func (r racer) features(from, to int) (sum int) {
	for space, change := range r.Features {
		if from <= space && space <= to {
			sum += change
		}
	}
	return sum
}

// reserve returns what a sure Dash will cost, from the worse of the first two
// spaces that it may start on.
func (r racer) reserve() int {
	own := r.Racers[r.me]
	from := max(r.DashLine(), own.Position+1)
	cost := r.Difficulty + max(r.Features[from], r.Features[from+1])
	if own.Hurt {
		cost++
	}
	return max(cost, 0)
}

// budget returns what a racer can spend this round, and still hold the reserve
// at the Dash line.
func (r racer) budget(i, reserve int) int {
	at := r.Racers[i].Position
	rounds, here := max((r.DashLine()-at+1)/2, 1), r.Features[at]
	pool := r.Racers[i].Pool - here - r.toll
	if pool < reserve+rounds {
		// Too poor to save for a Dash: drive all the way.
		return max((pool+rounds)/(rounds+1)+here, 0)
	}
	return max((pool-reserve)/rounds+here, 0)
}

// dash returns a Dash with the whole pool, if it is safe enough or waiting is worse.
func (r racer) dash() (race.Order, bool) {
	o := race.Order{Move: race.Dash, Spend: r.pool()}
	if r.Racers[r.me].Position < r.DashLine() {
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
	// A risk is worth taking only with a rival close behind, or where the bare die
	// is no use and one good roll would still fall short of the finish.
	pressed := own >= r.nerve && r.lead() < 7-r.nerve
	stuck := own >= r.nerve-1 && r.faces(race.Order{}) == 0 && r.Length-r.Racers[r.me].Position > 2
	return o, own == 6 || pressed || stuck || own > 0 && threat >= r.nerve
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
	targets := slices.DeleteFunc(slices.Clone(r.rivals), func(i int) bool {
		return r.Check(r.me, race.Order{Move: race.Ram, Target: i}) != nil
	})
	if len(targets) == 0 {
		return 0, false
	}
	r.rng.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return slices.MinFunc(targets, func(a, b int) int { return r.Racers[a].Pool - r.Racers[b].Pool }), true
}
