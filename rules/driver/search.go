package driver

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// A road is a race or a chase, as an ace tries out its next round.
type road interface {
	// guess returns an order that another driver might give.
	guess(driver int) race.Order
	// try plays the round by the real rules.
	try(orders []race.Order, roll dice.Roller) trial
	// work returns what one try costs.
	work() int
}

// A trial is one way that a round can go.
type trial struct {
	own race.Roll
	// bars are the margins that the ace's own is compared with. While it stays on
	// the same side of each, and of 0, a different spend changes only its pool.
	bars []int
	// chance estimates the ace's chance of winning from there, with a given pool.
	chance func(pool int) float64
}

// An effort counts the work of choosing orders. It is counted, and not timed, so
// that a seed always gives the same orders. Its unit is about half a microsecond.
type effort struct {
	search int // after this much, a search makes no further guess
	used   int
}

const (
	fullSearch  = 3500
	lightSearch = 700 // for Odds
	mostGuesses = 36
)

// A search looks one round ahead for an ace.
type search struct {
	turn
	road    road
	effort  *effort
	running []int
	drivers int // including those who are out
	target  int // of any Ram; −1 for none
}

// best returns the order that does best, over every face of the ace's own die
// and a sample of what the others may order and roll.
func (s search) best() race.Order {
	choices := s.choices()
	scores := make([][]float64, len(choices))
	for i, choice := range choices {
		scores[i] = make([]float64, len(choice))
	}
	orders, faces, decks := make([]race.Order, s.drivers), make([]int, s.drivers), make([][]int, s.drivers)
	limit := s.effort.used + s.effort.search
	for guess := 0; guess < mostGuesses && s.effort.used < limit; guess++ {
		for _, i := range s.running {
			if i == s.me {
				continue
			}
			if guess%6 == 0 { // so that each rival shows each face about equally
				decks[i] = s.rng.Perm(6)
			}
			s.effort.used += 2 + s.drivers/4
			orders[i], faces[i] = s.road.guess(i), decks[i][guess%6]+1
		}
		for i, choice := range choices {
			s.score(choice, orders, faces, scores[i])
		}
	}
	best, most := race.Order{}, -1.0
	for i, choice := range choices {
		for j, o := range choice {
			if scores[i][j] > most+1e-9 {
				best, most = o, scores[i][j]
			}
		}
	}
	return best
}

// choices returns the orders worth trying, in groups that differ only in spend.
func (s search) choices() [][]race.Order {
	var choices [][]race.Order
	for _, move := range []race.Move{race.NoMove, race.Swerve, race.Ram, race.Dash} {
		for _, raise := range []bool{false, true} {
			o := race.Order{Move: move, Raise: raise}
			if move == race.Ram {
				o.Target = s.target
			}
			if !s.legal(o) {
				continue
			}
			var group []race.Order
			sure, most := s.sure(o).Spend, s.rules.MaxSpend(s.me, move)
			for ; o.Spend <= most; o.Spend++ {
				if s.faces(o) > 0 && (o.Spend <= sure+6 || o.Spend == most) {
					group = append(group, o)
				}
			}
			if group != nil {
				choices = append(choices, group)
			}
		}
	}
	for n := fury.MinPush; n <= fury.MaxPush; n++ {
		if o := (race.Order{Move: race.Push, Push: n}); s.legal(o) {
			choices = append(choices, []race.Order{o})
		}
	}
	if s.faces(race.Order{}) == 0 {
		// Waiting is not always on offer, or two aces could wait for each other for ever.
		wait := race.Order{}
		if choices == nil {
			wait.Spend = s.pool() // only an empty pool can Push
		}
		if choices == nil || s.rng.IntN(3) > 0 {
			choices = append(choices, []race.Order{wait})
		}
	}
	return choices
}

// score adds to the score of each order in a group, for one guess at the others.
func (s search) score(group, orders []race.Order, faces []int, scores []float64) {
	try := func(o race.Order, face int) trial {
		orders[s.me], faces[s.me] = o, face
		s.effort.used += s.road.work()
		drawn := -1
		return s.road.try(orders, func(sides int) int {
			drawn++
			if drawn < len(s.running) {
				return faces[s.running[drawn]]
			}
			return s.rng.IntN(sides) + 1 // a roll-off
		})
	}
	first := try(group[0], 1)
	side := func(margin int) (side int) {
		for _, bar := range first.bars {
			side += cmp.Compare(margin, bar) + 1
		}
		if margin >= 0 {
			side++
		}
		return side
	}
	trials := make([]trial, 2*len(first.bars)+2)
	trials[side(first.own.Margin)] = first
	for i, o := range group {
		s.effort.used += 1 + min(len(s.running), mainRivals)/3
		last, chance := -1, 0.0
		for face := 1; face <= 6; face++ {
			if at := side(first.own.Margin + o.Spend - group[0].Spend + face - 1); at != last {
				if trials[at].chance == nil {
					trials[at] = try(o, face)
				}
				own := &trials[at].own
				last, chance = at, trials[at].chance(own.Pool+own.Order.Spend-o.Spend)
			}
			scores[i] += chance
		}
	}
}

func certainly(chance float64) func(int) float64 { return func(int) float64 { return chance } }

// likelihood turns an advantage into a chance: even at 0, and about 85% at 1.
func likelihood(advantage float64) float64 {
	return 0.5 + 0.5*advantage/math.Sqrt(1+advantage*advantage)
}

func roller(rng *rand.Rand) dice.Roller { return func(sides int) int { return rng.IntN(sides) + 1 } }

func distinct(xs []int) []int {
	slices.Sort(xs)
	return slices.Compact(xs)
}
