// Package race plays the races of 2 Nights 2 Agents. Each round every running
// racer seals an Order, and Resolve turns the orders and the dice into the next
// State and an account of how it came about.
//
// Racers are known by their index in State.Racers, which is their joining order.
package race

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/rules/fury"
)

const (
	// StandardLength is the length of the Track unless the GM names another.
	StandardLength = 10
	// MinDifficulty is as far as the racers can lower Difficulty by agreement.
	MinDifficulty = 2
)

// A Racer is one vehicle and its driver.
type Racer struct {
	Position        int
	Pool, Rating    int // Driving
	Speed, Maneuver int
	Hurt            bool // +1 Difficulty
	Attacked        bool // this round: +1 Difficulty, and no Push the Limit
	Out             bool // crashed or gone
	Setbacks        int  // how many saves it has failed this round
}

// State is all that is public about a race.
type State struct {
	Length, Difficulty int
	Racers             []Racer
	// Features gives, by space, what is added to the Difficulty of a racer who
	// starts a round there. It may be negative, and never affects a Push.
	Features map[int]int
}

// Running returns the racers who are not out.
func (s State) Running() []int {
	var running []int
	for i := range s.Racers {
		if s.runs(i) {
			running = append(running, i)
		}
	}
	return running
}

func (s State) runs(racer int) bool {
	return racer >= 0 && racer < len(s.Racers) && !s.Racers[racer].Out
}

// DashLine returns the position from which a racer may Dash.
func (s State) DashLine() int { return max(s.Length-3, 1) }

// Deadlocked reports whether no running racer could succeed even with a 6 and
// their whole pool. An attack's penalty doesn't count, as it ends with the round.
func (s State) Deadlocked() bool {
	running := s.Running()
	for _, i := range running {
		r := s.Racers[i]
		r.Attacked = false
		if (fury.Test{Spend: r.Pool, Difficulty: s.difficulty(r, s.Difficulty, NoMove)}).Chance() > 0 {
			return false
		}
	}
	return len(running) > 0
}

// difficulty returns what the racer must meet when the race stands at shared.
func (s State) difficulty(r Racer, shared int, move Move) int {
	shared += s.Features[r.Position]
	for _, harder := range [...]bool{r.Hurt, r.Attacked, move == Dash} {
		if harder {
			shared++
		}
	}
	return shared
}

// A Standing is a racer's place, from 1. Equals share a place.
type Standing struct {
	Racer, Place int
}

// Standings ranks everyone: the winners, then the running by position, then
// those who are out by position.
func (s State) Standings(winners []int) []Standing {
	rank := func(i int) (group, position int) {
		switch {
		case slices.Contains(winners, i):
			return 0, 0
		case s.runs(i):
			return 1, s.Racers[i].Position
		}
		return 2, s.Racers[i].Position
	}
	compare := func(a, b Standing) int {
		groupA, positionA := rank(a.Racer)
		groupB, positionB := rank(b.Racer)
		return cmp.Or(groupA-groupB, positionB-positionA)
	}
	standings := make([]Standing, len(s.Racers))
	for i := range standings {
		standings[i].Racer = i
	}
	slices.SortStableFunc(standings, compare)
	for i := range standings {
		standings[i].Place = i + 1
		if i > 0 && compare(standings[i-1], standings[i]) == 0 {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}
