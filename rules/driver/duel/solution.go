package duel

import (
	_ "embed"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

//go:generate go test -v -timeout 0 -run TestSolutionIsWritten -solve
//go:generate go test -v -timeout 0 -skip TestSolutionIsWritten -solve

// solution has a signed byte for each position: its worth, in 127ths. It is read
// where it lies in the program's file, so none of it is in memory until it is used.
//
//go:embed solution.bin
var solution string

const (
	// MaxDifficulty is the highest Difficulty that has been solved. A higher one
	// is taken to be worth the same.
	MaxDifficulty = 20

	cars  = Length * (FullPool + 1)
	pairs = cars * (cars + 1) / 2
	slots = pairs * (MaxDifficulty - race.MinDifficulty + 1)

	// haste discounts each round, so that a driver who is winning gets on with it.
	haste = 0.999
	// thrift is a price on each point, so that none is spent where it makes no difference.
	thrift = 1e-5
)

func (c Car) index() int { return c.Space*(FullPool+1) + c.Pool }

// slot returns where a position's worth is kept. A position shares its slot with
// its flipped one, and the sign tells them apart.
func (p Position) slot() (slot int, sign float64) {
	a, b, sign := p.Own.index(), p.Rival.index(), 1.0
	if a < b {
		a, b, sign = b, a, -1
	}
	return (min(max(p.Difficulty, race.MinDifficulty), MaxDifficulty)-race.MinDifficulty)*pairs + a*(a+1)/2 + b, sign
}

// Worth returns Own's chance of winning less Rival's, if both drive perfectly.
func (p Position) Worth() float64 {
	slot, sign := p.slot()
	return sign * float64(int8(solution[slot])) * (1.0 / 127)
}

// A planner works out rounds from the solution.
type planner struct {
	round
	solver
}

var planners = sync.Pool{New: func() any { return new(planner) }}

// plan returns how Own should choose among its options.
func (pl *planner) plan(p Position) mix {
	pl.set(p)
	repeat := p.Worth()
	pl.worth = func(next Position) float64 {
		if next == p {
			return min(repeat, haste*repeat)
		}
		return haste*next.Worth() - thrift*float64(max(p.Own.Pool-next.Own.Pool, 0))
	}
	_, own, rival := pl.solve(&pl.round, []int{0}, []int{0})
	if p.Difficulty <= fury.StandardDifficulty || !free(pl.own, own.played(), p.Own) {
		return own
	}

	// If neither pays and both fail, the round repeats. A patient rival could
	// repeat it until the rounding of its worth had added up to a whole race, so
	// that worth is found afresh: the most that Own can be sure of.
	low, high := -1.0, min(p.Worth()+0.03, 1)
	for repeat = max(p.Worth()-0.03, low); high-low > 0.001; repeat = (low + high) / 2 {
		value, tried, answer := pl.solve(&pl.round, own.played(), rival.played())
		rival = answer
		if value >= repeat-tiny {
			low, own = repeat, tried
		} else {
			high = repeat
		}
	}
	return own
}

// free reports whether any of the options played leaves a car's pool as it is.
func free(options []option, played []int, c Car) bool {
	return slices.ContainsFunc(played, func(i int) bool { return options[i].left == c.Pool })
}

// Order draws Own's order. A Ram's Target is 1. The Difficulty must not be above
// MaxDifficulty.
func (p Position) Order(rng *rand.Rand) race.Order {
	pl := planners.Get().(*planner)
	defer planners.Put(pl)
	m := pl.plan(p)
	return pl.own[m.draw(rng)].order()
}

func (m mix) draw(rng *rand.Rand) (option int) {
	left := rng.Float64()
	for i, chance := range m.chances {
		if chance > tiny && left >= 0 {
			option, left = m.options[i], left-chance
		}
	}
	return option
}
