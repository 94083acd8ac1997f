package driver

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/race"
)

// A pursuit is a chase as an ace searches it.
type pursuit struct {
	chase.State
	me  int
	rng *rand.Rand
}

// mainPursuers is how many of the nearest pursuers a runner's search allows for.
const mainPursuers = 3

// aceInChase searches a smaller chase: the runner against the nearest pursuers,
// or against the ace alone, since no other pursuer touches the ace's Lead.
func aceInChase(t turn, s chase.State, e *effort) race.Order {
	seats, me := []int{s.Runner, t.me}, 1
	if t.me == s.Runner {
		pursuers := s.Pursuers()
		slices.SortStableFunc(pursuers, func(a, b int) int {
			return cmp.Or(s.Drivers[a].Lead-s.Drivers[b].Lead, s.Drivers[b].Pool-s.Drivers[a].Pool)
		})
		seats, me = append(seats[:1], pursuers[:min(len(pursuers), mainPursuers)]...), 0
	}
	small := chase.State{Difficulty: s.Difficulty, Terrain: s.Terrain}
	for _, i := range seats {
		small.Drivers = append(small.Drivers, s.Drivers[i])
	}
	// A pursuer who is left out may still be too nimble to Swerve against.
	for _, i := range s.Pursuers() {
		if me == 0 && s.Drivers[i].Maneuver > s.Drivers[s.Runner].Maneuver && !slices.Contains(seats, i) {
			small.Drivers[len(seats)-1].Maneuver = s.Drivers[i].Maneuver
		}
	}
	t.rules, t.me = small, me
	o := search{t, pursuit{small, me, t.rng}, e, small.Running(), len(seats), 1 - me}.best()
	if o.Move == race.Ram {
		o.Target = seats[o.Target]
	}
	return o
}

func (p pursuit) guess(i int) race.Order { return Chase(Steady, p.State, i, p.rng) }

func (p pursuit) work() int { return 3*len(p.Drivers) - 1 }

func (p pursuit) try(orders []race.Order, roll dice.Roller) trial {
	r := chase.Resolve(p.State, orders, roll)
	tried := trial{own: r.Drivers[p.me].Roll}
	for i, d := range r.Drivers {
		if i != p.me && d.Ran {
			tried.bars = append(tried.bars, d.Margin)
		}
	}
	tried.bars = distinct(tried.bars)
	s, running := r.State, p.me == p.Runner
	switch {
	case r.Over && r.Ending.Caught() == running:
		tried.chance = certainly(0)
	case r.Over:
		tried.chance = certainly(1)
	default:
		pursuers := s.Pursuers()
		tried.chance = func(pool int) float64 {
			s.Drivers[p.me].Pool = pool
			escape := 1.0
			for _, i := range pursuers {
				escape *= escapeChance(s, s.Drivers[s.Runner], s.Drivers[i])
			}
			if running {
				return escape
			}
			return 1 - escape
		}
	}
	return tried
}

// escapeChance estimates how often the runner would get away from one pursuer.
// Four points are worth about 1 of Lead, and the terrain's favour about 2.
func escapeChance(s chase.State, runner, pursuer chase.Driver) float64 {
	edge := 0
	switch s.Terrain {
	case chase.Open:
		edge = runner.Speed - pursuer.Speed
	case chase.Cramped:
		edge = runner.Maneuver - pursuer.Maneuver
	}
	return likelihood(0.3*(float64(pursuer.Lead)-4.5) + 0.08*float64(runner.Pool-pursuer.Pool) + 0.6*float64(min(max(edge, -1), 1)))
}
