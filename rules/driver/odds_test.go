package driver

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/race"
)

func near(got, want float64, races int) bool {
	return math.Abs(got-want) <= 2/math.Sqrt(float64(races))
}

func TestRaceOddsMatchRacesPlayedOut(t *testing.T) {
	s := grid(3, race.StandardLength)
	s.Racers[2].Pool = 12
	odds := RaceOdds(s, []Style{Reckless, ""}, seeded(1))

	const races = 4000
	rng, wins := seeded(2), make([]float64, 3)
	for range races {
		winners := play(s, []player{npc(Reckless), npc(Steady), npc(Steady)}, rng).Winners
		for _, i := range winners {
			wins[i] += 1 / float64(len(winners)) / races
		}
	}
	total := odds.NoWinner
	for i, chance := range odds.Wins {
		total += chance
		if !near(chance, wins[i], races) {
			t.Errorf("racer %d has odds of %.3f, and won %.3f", i, chance, wins[i])
		}
	}
	if math.Abs(total-1) > 1e-9 || odds.Races < races || odds.AcesAsSteady {
		t.Errorf("odds = %+v, want chances that add up to 1, from at least %d races", odds, races)
	}
}

func TestOddsOfACertainRace(t *testing.T) {
	s := grid(2, race.StandardLength)
	s.Racers[0].Pool, s.Racers[1].Position = 0, s.DashLine()
	want := Odds{Wins: []float64{0, 1}, Rounds: 1, Races: mostRaces}
	if got := RaceOdds(s, nil, seeded(1)); !reflect.DeepEqual(got, want) {
		t.Errorf("odds = %+v, want %+v", got, want)
	}
}

func TestOddsOfARaceThatNobodyCanWin(t *testing.T) {
	s := grid(2, race.StandardLength)
	s.Difficulty = 40
	if got := RaceOdds(s, []Style{Ace}, seeded(1)); got.Races == 0 || got.NoWinner+got.Wins[0]+got.Wins[1] < 0.999 {
		t.Errorf("odds = %+v, want every race accounted for", got)
	}
	if got := RaceOdds(race.State{}, nil, seeded(1)); got.NoWinner != 1 {
		t.Errorf("odds of an empty race = %+v, want no winner", got)
	}
}

func TestOddsFavourAnAceAndAreLevelForEquals(t *testing.T) {
	odds := RaceOdds(grid(3, race.StandardLength), []Style{"", Ace, Steady}, seeded(1))
	if odds.AcesAsSteady || odds.Wins[1] < 0.5 || odds.Wins[0] != odds.Wins[2] {
		t.Errorf("odds = %+v, want the ace above a half and the others level", odds)
	}
	if again := RaceOdds(grid(3, race.StandardLength), []Style{"", Ace, Steady}, seeded(1)); !reflect.DeepEqual(odds, again) {
		t.Errorf("one seed gave %+v and then %+v", odds, again)
	}
}

func TestOddsOfTheLargestFieldSayThatAcesDroveSteady(t *testing.T) {
	odds := RaceOdds(grid(20, 100), slices.Repeat([]Style{Ace, Cautious}, 10), seeded(1))
	if !odds.AcesAsSteady || odds.Races < fewRaces || odds.Rounds < 25 {
		t.Errorf("odds = %+v, want at least %d long races with the aces as steady", odds, fewRaces)
	}
}

func TestChaseOddsMatchChasesPlayedOut(t *testing.T) {
	s := pack(3)
	s.Runner = 1
	const chases = 2000
	odds, want := ChaseOdds(s, nil, seeded(1)), chaseField("", 0, 1, s).rate(Steady, chases)
	if !near(odds.Wins[1], want, chases) || odds.Wins[0] != odds.Wins[2] || math.Abs(odds.Wins[0]+odds.Wins[1]-1) > 1e-9 {
		t.Errorf("odds = %+v, want %.2f for the runner and the rest for the pursuers together", odds, want)
	}
}

func BenchmarkOdds(b *testing.B) {
	all := func(style Style) []Style { return slices.Repeat([]Style{style}, 20) }
	rough, stuck := grid(20, 100), grid(20, 100)
	rough.Features, stuck.Difficulty = map[int]int{}, 20
	for space := 0; space < 100; space += 5 {
		rough.Features[space] = space%3 - 1
	}
	for _, c := range []struct {
		name string
		odds func() Odds
	}{
		{"two", func() Odds { return RaceOdds(grid(2, 10), nil, seeded(1)) }},
		{"two with an ace", func() Odds { return RaceOdds(grid(2, 10), []Style{Ace}, seeded(1)) }},
		{"two aces", func() Odds { return RaceOdds(grid(2, 10), all(Ace), seeded(1)) }},
		{"two on 20 with an ace", func() Odds { return RaceOdds(grid(2, 20), []Style{Ace}, seeded(1)) }},
		{"six with an ace", func() Odds { return RaceOdds(grid(6, 10), []Style{Ace}, seeded(1)) }},
		{"twenty with an ace", func() Odds { return RaceOdds(grid(20, 10), []Style{Ace}, seeded(1)) }},
		{"twenty on 100", func() Odds { return RaceOdds(grid(20, 100), nil, seeded(1)) }},
		{"twenty aces on 100", func() Odds { return RaceOdds(grid(20, 100), all(Ace), seeded(1)) }},
		{"twenty on 100 with features", func() Odds { return RaceOdds(rough, nil, seeded(1)) }},
		{"twenty on 100 at Difficulty 20", func() Odds { return RaceOdds(stuck, nil, seeded(1)) }},
		{"chase of two", func() Odds { return ChaseOdds(pack(2), nil, seeded(1)) }},
		{"chase of two aces", func() Odds { return ChaseOdds(pack(2), all(Ace), seeded(1)) }},
		{"chase of six with an ace", func() Odds { return ChaseOdds(pack(6), []Style{Ace}, seeded(1)) }},
		{"chase of twenty", func() Odds { return ChaseOdds(pack(20), nil, seeded(1)) }},
		{"chase of twenty aces", func() Odds { return ChaseOdds(pack(20), all(Ace), seeded(1)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var odds Odds
			for b.Loop() {
				odds = c.odds()
			}
			b.ReportMetric(float64(odds.Races), "races")
		})
	}
}
