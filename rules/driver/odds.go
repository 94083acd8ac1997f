package driver

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/race"
)

// Odds is what simulated races or chases say of a field. They have no adrenaline,
// no attacks, no allies and no vote to lower.
type Odds struct {
	// Wins is each entrant's chance, from 0 to 1. A dead heat is shared. In a chase
	// the pursuers win together, so each has the chance that the runner is caught.
	Wins []float64
	// NoWinner is the chance that everyone crashes, or that it outlasts MaxRounds.
	NoWinner float64
	// Rounds is the median length.
	Rounds int
	// Races is how many were simulated: fewer, the larger and longer they are.
	Races int
	// AcesAsSteady is set where the aces' thinking would have left too few races,
	// so that they were driven as Steady, which understates their chances.
	AcesAsSteady bool
}

// MaxRounds is where a simulation gives up on a race or a chase.
const MaxRounds = 400

const (
	oddsWork  = 600_000 // in units of effort
	mostRaces = 10_000
	fewRaces  = 40
)

// RaceOdds simulates a race from s. styles is indexed as s.Racers, and may be
// short; an empty style, as for a person, drives as Steady.
func RaceOdds(s race.State, styles []Style, rng *rand.Rand) Odds {
	odds := simulate(len(s.Racers), styles, func(styles []Style, e *effort, limit int) (shares []float64, rounds int) {
		r, orders := race.Result{State: s}, make([]race.Order, len(styles))
		for ; !r.Over && rounds < MaxRounds && e.used < limit; rounds++ {
			running := r.State.Running()
			aces := len(slices.DeleteFunc(slices.Clone(running), func(i int) bool { return styles[i] != Ace }))
			for _, i := range running {
				style := styles[i]
				if style == Ace && aces > 1 {
					style = restlessAce
				}
				orders[i] = raceOrder(style, r.State, i, nil, e, rng)
				e.used += 2 + len(running)/4 + len(s.Features)/8
			}
			r = race.Resolve(r.State, orders, roller(rng))
			e.used += 1 + len(styles)/2
		}
		shares = make([]float64, len(styles))
		for _, i := range r.Winners {
			shares[i] = 1 / float64(len(r.Winners))
		}
		return shares, rounds
	})
	odds.level(func(a, b int) bool { return s.Racers[a] == s.Racers[b] && styleAt(styles, a) == styleAt(styles, b) })
	return odds
}

// ChaseOdds simulates a chase from s, as RaceOdds does a race.
func ChaseOdds(s chase.State, styles []Style, rng *rand.Rand) Odds {
	return simulate(len(s.Drivers), styles, func(styles []Style, e *effort, limit int) (shares []float64, rounds int) {
		r, orders, n := chase.Result{State: s}, make([]race.Order, len(styles)), len(styles)
		for ; !r.Over && rounds < MaxRounds && e.used < limit; rounds++ {
			for _, i := range r.State.Running() {
				orders[i] = chaseOrder(styles[i], r.State, i, e, rng)
				e.used += 6 + n
			}
			r = chase.Resolve(r.State, orders, roller(rng))
		}
		shares = make([]float64, n)
		for i := range shares {
			if r.Over && r.Ending.Caught() != (i == s.Runner) {
				shares[i] = 1
			}
		}
		return shares, rounds
	})
}

// A simulation plays one race or chase, and stops short if the effort used
// reaches the limit.
type simulation func(styles []Style, e *effort, limit int) (shares []float64, rounds int)

func simulate(entrants int, given []Style, play simulation) Odds {
	styles := make([]Style, entrants)
	for i := range styles {
		styles[i] = styleAt(given, i)
	}
	// The first fifth of the work shows whether the whole will yield enough races.
	t := tally{wins: make([]float64, entrants)}
	t.add(play, styles, oddsWork/5)
	tooSlow := len(t.rounds) < fewRaces/5 && slices.Contains(styles, Ace)
	if tooSlow {
		t = tally{wins: make([]float64, entrants)}
		for i := range styles {
			if styles[i] == Ace {
				styles[i] = Steady
			}
		}
	}
	t.add(play, styles, oddsWork-oddsWork/5)

	odds := Odds{Wins: t.wins, Races: len(t.rounds), AcesAsSteady: tooSlow}
	if odds.Races > 0 {
		slices.Sort(t.rounds)
		odds.Rounds, odds.NoWinner = t.rounds[odds.Races/2], float64(t.noWinner)/float64(odds.Races)
		for i := range odds.Wins {
			odds.Wins[i] /= float64(odds.Races)
		}
	}
	return odds
}

func styleAt(styles []Style, i int) Style {
	if i < len(styles) && slices.Contains(Styles(), styles[i]) {
		return styles[i]
	}
	return Steady
}

type tally struct {
	wins     []float64
	rounds   []int // of each race
	noWinner int
}

// add simulates until the work is used up, and drops the race that it cut short.
func (t *tally) add(play simulation, styles []Style, work int) {
	e := &effort{search: lightSearch}
	for len(t.rounds) < mostRaces {
		shares, rounds := play(styles, e, work)
		if e.used >= work {
			return
		}
		t.rounds = append(t.rounds, rounds)
		for i, share := range shares {
			t.wins[i] += share
		}
		if !slices.ContainsFunc(shares, func(share float64) bool { return share > 0 }) {
			t.noWinner++
		}
	}
}

// level gives entrants who are alike the mean of their chances, which differ only by luck.
func (o Odds) level(alike func(a, b int) bool) {
	wins := slices.Clone(o.Wins)
	for a := range wins {
		sum, count := 0.0, 0.0
		for b := range wins {
			if alike(a, b) {
				sum, count = sum+wins[b], count+1
			}
		}
		o.Wins[a] = sum / count
	}
}
