package duel

import (
	"math"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

// A study is the solution's play in every position that some opponent can bring about.
type study struct {
	positions []Position // in the order of sweep, from the highest Difficulty down
	plans     []mix      // by key
	pl        planner
}

const keys = (MaxDifficulty + 1) * cars * cars

func key(p Position) int { return (p.Difficulty*cars+p.Own.index())*cars + p.Rival.index() }

func newStudy(t *testing.T) *study {
	s, seen, queue := &study{plans: make([]mix, keys)}, make([]bool, keys), []Position{opening()}
	seen[key(opening())] = true
	reach := func(p Position) float64 {
		if p.Difficulty > MaxDifficulty {
			t.Fatalf("the standard race can reach %+v, which isn't solved", p)
		}
		if !seen[key(p)] {
			seen[key(p)], queue = true, append(queue, p)
		}
		return 0
	}
	for i := 0; i < len(queue); i++ {
		plan := s.pl.plan(queue[i])
		s.plans[key(queue[i])], s.pl.worth = plan, reach
		for k, own := range plan.options {
			for rival := 0; rival < len(s.pl.rival) && plan.chances[k] > tiny; rival++ {
				s.pl.payoff(own, rival)
			}
		}
	}
	for difficulty := MaxDifficulty; difficulty >= race.MinDifficulty; difficulty-- {
		sweep(difficulty, func(p Position) {
			if seen[key(p)] {
				s.positions = append(s.positions, p)
			}
		})
	}
	return s
}

// bestResponse finds the rival's best option in each position, and its score from
// the start: wins, and half of the races that end with no single winner. It uses no
// discount, and knows the solution's every plan.
func (s *study) bestResponse() (score float64, answers []int) {
	// Starting from a loss for the rival makes a race that never ends no win.
	worths, answers := slices.Repeat([]float64{1}, keys), make([]int, keys)
	var r round
	onward := func(p Position) float64 {
		if p == r.Position {
			return 0
		}
		return worths[key(p)]
	}
	repeats := func(p Position) float64 {
		if p == r.Position {
			return 1
		}
		return worths[key(p)]
	}
	improve := func(p Position) (step float64) {
		r.set(p)
		plan, before := s.plans[key(p)], worths[key(p)]
		for rival, o := range r.rival {
			payoff := func(own int) float64 { return r.payoff(own, rival) }
			r.worth = onward
			worth := expect(plan, payoff)
			if o.left == p.Rival.Pool {
				// The rival gives this order for as long as the round repeats.
				r.worth = repeats
				leaves := 1 - (expect(plan, payoff) - worth)
				if leaves < tiny {
					continue
				}
				worth /= leaves
			}
			if worth < worths[key(p)]-tiny {
				worths[key(p)], answers[key(p)] = worth, rival
			}
		}
		return before - worths[key(p)]
	}
	const settled = 1e-5
	for rest := s.positions; len(rest) > 0; {
		level := slices.IndexFunc(rest, func(p Position) bool { return p.Difficulty != rest[0].Difficulty })
		if level < 0 {
			level = len(rest)
		}
		for change := 1.0; change > settled; {
			change = 0
			for _, p := range rest[:level] {
				change = max(change, improve(p))
			}
		}
		rest = rest[level:]
	}
	return (1 - worths[key(opening())]) / 2, answers
}

// duels plays standard races through race.Resolve, and returns racer 1's score, and
// the share of races that were still in a stand-off after so many rounds.
func duels(races, rounds int, own, rival func(Position) race.Order) (score, unfinished float64) {
	rng := seeded(2)
	for range races {
		r := race.Result{State: opening().state()}
		for round := 0; round < rounds && !r.Over; round++ {
			p := positionOf(r.State)
			answer := rival(p)
			answer.Target = 0
			r = race.Resolve(r.State, []race.Order{own(p), answer}, func(sides int) int { return rng.IntN(sides) + 1 })
		}
		switch {
		case !r.Over:
			unfinished++
		case len(r.Winners) == 1:
			score += float64(r.Winners[0])
		default:
			score += 0.5
		}
	}
	return score / float64(races), unfinished / float64(races)
}

func TestSolutionHoldsAgainstItsBestResponse(t *testing.T) {
	if !*solveAgain {
		t.Skip("takes a minute: run go generate")
	}
	s, rng := newStudy(t), seeded(1)
	exact, answers := s.bestResponse()
	const races = 40_000
	simulated, _ := duels(races, 100_000,
		func(p Position) race.Order { return p.Order(rng) },
		func(p Position) race.Order { return p.flipped().options(nil)[answers[key(p)]].order() })
	t.Logf("over %d positions, the best response scores %.2f%%, and %.2f%% in %d races", len(s.positions), 100*exact, 100*simulated, races)
	if exact > 0.53 || exact < 0.5 {
		t.Errorf("the best response scores %.2f%%, want 50%% to 53%%", 100*exact)
	}
	if math.Abs(simulated-exact) > 4*0.5/math.Sqrt(races) {
		t.Errorf("the best response scores %.2f%% through race.Resolve, and %.2f%% in theory", 100*simulated, 100*exact)
	}
}
