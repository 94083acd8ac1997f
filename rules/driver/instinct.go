package driver

import (
	"math"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// A reading is what an NPC notices in a race that is head to head, each thing
// scaled to about −1 to 1. The first is always 1.
type reading [10]float64

func (r racer) read() reading {
	own, rival := r.Racers[r.me], r.Racers[r.rivals[0]]
	within := func(x, scale int) float64 { return min(max(float64(x)/float64(scale), -2), 2) }
	whether := func(is bool) float64 {
		if is {
			return 1
		}
		return 0
	}
	return reading{
		1,
		within(own.Pool-10, 10),
		within(own.Pool-rival.Pool, 5),
		within(r.lead(), 2),
		within(r.Length-own.Position-5, 5),
		within(r.Difficulty-5, 2),
		whether(r.lead() >= -1 && r.lead() <= 1),
		whether(rival.Pool < r.Difficulty-2), // the rival may well fail
		whether(r.Difficulty <= fury.StandardDifficulty),
		whether(r.Difficulty > 6), // the bare die is no use
	}
}

// An instinct weighs a reading.
type instinct [len(reading{})]float64

func (in *instinct) of(seen reading) (urge float64) {
	for i, weight := range in {
		urge += weight * seen[i]
	}
	return urge
}

// instincts give the points to spend beyond a sure roll, and the urge to do each
// of the other things.
type instincts struct{ extra, coast, raise, swerve, ram, push instinct }

// steadyInstincts come from TestFitInstincts, which plays them against fixed
// habits. Rules of thumb that budget evenly lose to a habit that Raises early.
// The columns are those of a reading.
var steadyInstincts = instincts{
	extra:  instinct{0.95, 1.08, 0.01, -0.13, -0.75, 0.13, -0.09, -0.09, 0.19, -0.36},
	coast:  instinct{0.17, -0.17, -0.22, 1.38, 1.60, 0.62, -5.13, 2.11, -0.09, -0.07},
	raise:  instinct{0.95, -0.08, -2.90, -1.88, -0.98, -1.46, 0.85, -0.02, 0.31, 0.47},
	swerve: instinct{-1.22, -0.98, -0.73, 0.25, -1.33, 0.84, -2.24, 1.31, 0.06, -0.54},
	ram:    instinct{1.83, -0.78, -0.79, 0.21, 0.37, -0.45, -0.33, 1.22, -0.14, -0.12},
	push:   instinct{-2.19, -0.07, -1.43, -2.92, 0.28, 0.56, 3.16, 2.09, 0.38, -0.40},
}

// recklessInstincts ignore the position.
var recklessInstincts = instincts{coast: instinct{-9}, raise: instinct{0.5}, swerve: instinct{-0.2}, ram: instinct{1}}

// byInstinct chooses an order other than a Dash, in a race that is head to head.
func (r racer) byInstinct() race.Order {
	seen := r.read()
	feels := func(in *instinct) bool { return r.rng.Float64() < likelihood(2*in.of(seen)) }
	// Where the bare die is no use, or one Raise makes it so, waiting must not go on for long.
	bare := r.faces(race.Order{})
	restless := bare == 0 && r.rng.IntN(4) == 0 || bare == 1 && r.rng.IntN(12) == 0
	// A stranded rival is sure to fail, so to beat its margin in a Ram is to crash it.
	ram := race.Order{Move: race.Ram, Target: r.rivals[0], Spend: min(r.pool(), r.sure(race.Order{}).Spend)}
	stranded := r.Racers[ram.Target].Pool == 0 && r.Difficulty > 6 && r.legal(ram)
	if stranded && ram.Spend > 0 {
		return ram
	}
	push := race.Order{Move: race.Push, Push: r.pushes[0]}
	if r.Difficulty > 7 && !stranded {
		push.Push++ // fewer points would no longer buy a fair chance
	}
	if r.pool() == 0 && r.legal(push) && (restless || stranded || feels(&r.instincts.push)) {
		return push
	}
	if !restless && feels(&r.instincts.coast) {
		return race.Order{}
	}

	extra := int(math.Round(2*r.instincts.extra.of(seen))) + pick(r.jitter, r.rng)
	paid := func(o race.Order) race.Order {
		o.Spend = min(max(r.sure(race.Order{Raise: o.Raise}).Spend+extra, 0), r.rules.MaxSpend(r.me, o.Move))
		return o
	}
	o := paid(race.Order{})
	if r.faces(o) == 0 {
		o.Spend = min(r.sure(o).Spend, r.pool()) // enough to count, or else the way to a Push
	}
	try := func(in *instinct, changed race.Order) {
		changed = paid(changed)
		if feels(in) && r.faces(changed) >= 4 && r.legal(changed) {
			o = changed
		}
	}
	try(&r.instincts.raise, race.Order{Raise: true})
	try(&r.instincts.swerve, race.Order{Raise: o.Raise, Move: race.Swerve})
	try(&r.instincts.ram, race.Order{Raise: o.Raise, Move: race.Ram, Target: r.rivals[0]})
	return o
}
