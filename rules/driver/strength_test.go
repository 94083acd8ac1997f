package driver

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// A player gives racer me's order.
type player func(s race.State, me int, rng *rand.Rand) race.Order

func npc(style Style) player {
	return func(s race.State, me int, rng *rand.Rand) race.Order { return Race(style, s, me, nil, rng) }
}

// always spends the same each round, or what is left of it.
func always(spend int) player {
	return func(s race.State, me int, _ *rand.Rand) race.Order { return s.Fit(me, race.Order{Spend: spend}) }
}

func threeThenDash(s race.State, me int, rng *rand.Rand) race.Order {
	if s.Racers[me].Position >= s.DashLine() {
		return race.Order{Move: race.Dash, Spend: s.Racers[me].Pool}
	}
	return always(3)(s, me, rng)
}

// random draws the move, then each of its details, evenly from what is legal.
func random(s race.State, me int, rng *rand.Rand) race.Order {
	o := race.Order{Move: pick(append(s.Moves(me), race.NoMove), rng)}
	if o.Move == race.Push {
		o.Push = fury.MinPush + rng.IntN(fury.MaxPush-fury.MinPush+1)
		return o
	}
	if o.Move == race.Ram {
		o.Target = pick(s.Targets(me), rng)
	}
	o.Spend, o.Raise = rng.IntN(s.MaxSpend(me, o.Move)+1), rng.IntN(2) == 0
	return o
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func grid(racers, length int) race.State {
	driving, car := fury.ReadyMade()[fury.Driving], fury.Car()
	racer := race.Racer{Pool: driving, Rating: driving, Speed: car.Speed, Maneuver: car.Maneuver}
	return race.State{Length: length, Difficulty: fury.StandardDifficulty, Racers: slices.Repeat([]race.Racer{racer}, racers)}
}

// maxRounds stops a race that goes nowhere. Nobody wins it.
const maxRounds = 300

// play runs a race, with no vote to lower, and returns its last round.
func play(s race.State, players []player, rng *rand.Rand) race.Result {
	var r race.Result
	orders := make([]race.Order, len(players))
	for round := 0; round < maxRounds && !r.Over; round++ {
		for i, p := range players {
			orders[i] = p(s, i, rng)
		}
		r = race.Resolve(s, orders, roller(rng))
		s = r.State
	}
	return r
}

// winRate returns the percentage of standard two-car races that a style wins outright.
func winRate(style Style, against player, races int) float64 {
	rng, start, wins := seeded(1), grid(2, race.StandardLength), 0
	for range races {
		if r := play(start, []player{npc(style), against}, rng); slices.Equal(r.Winners, []int{0}) {
			wins++
		}
	}
	return 100 * float64(wins) / float64(races)
}

// With -v, this prints the table in docs/rivals.md.
func TestStrength(t *testing.T) {
	for _, c := range []struct {
		name    string
		against player
		least   float64 // for Steady
	}{
		{"always spend 0", always(0), 98},
		{"always spend 3", always(3), 78},
		{"spend 3, then Dash with everything at 7", threeThenDash, 55},
		{"random legal orders", random, 78},
	} {
		styles, races := []Style{Steady}, 4000
		if testing.Verbose() {
			styles, races = append(styles, Cautious, Reckless), 20_000
		}
		row := "| " + c.name + " |"
		for _, style := range styles {
			rate := winRate(style, c.against, races)
			row += fmt.Sprintf(" %.1f%% |", rate)
			if style == Steady && rate < c.least {
				t.Errorf("steady wins %.1f%% against %q, want at least %.0f%%", rate, c.name, c.least)
			}
		}
		t.Log(row)
	}
}
