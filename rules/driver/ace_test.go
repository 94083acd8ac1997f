package driver

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/driver/duel"
	"github.com/jehu/jehu/rules/race"
)

var fieldRaces = flag.Int("races", 0, "how many races to run in each field, in place of the few that a quick test needs")

// A field is a race or a chase in which one seat is tried with each style, and
// the rest drive as steady.
type field struct {
	name  string
	races int // enough to tell the styles apart
	wins  func(style Style, rng *rand.Rand) bool
}

func raceField(name string, races int, s race.State, changes ...func(*race.State)) field {
	for _, change := range changes {
		change(&s)
	}
	return field{name, races, func(style Style, rng *rand.Rand) bool {
		players := slices.Repeat([]player{npc(Steady)}, len(s.Racers))
		players[0] = npc(style)
		return slices.Equal(play(s, players, rng).Winners, []int{0})
	}}
}

func pack(drivers int) chase.State {
	driver := chase.Driver{Lead: chase.StandardLead, Pool: 20, Rating: 20, Speed: 2, Maneuver: 2}
	return chase.State{Difficulty: 4, Drivers: slices.Repeat([]chase.Driver{driver}, drivers)}
}

func chaseField(name string, races, seat int, s chase.State, changes ...func(*chase.State)) field {
	for _, change := range changes {
		change(&s)
	}
	return field{name, races, func(style Style, rng *rand.Rand) bool {
		r, orders := chase.Result{State: s}, make([]race.Order, len(s.Drivers))
		for round := 0; round < maxRounds && !r.Over; round++ {
			for i := range orders {
				orders[i] = Chase(Steady, r.State, i, rng)
				if i == seat {
					orders[i] = Chase(style, r.State, i, rng)
				}
			}
			r = chase.Resolve(r.State, orders, roller(rng))
		}
		return r.Over && r.Ending.Caught() == (seat != s.Runner)
	}}
}

func fields() []field {
	return []field{
		raceField("Two cars, the standard race", 150, grid(2, 10)),
		raceField("Two cars, Track of 5", 40, grid(2, 5)),
		raceField("Two cars, Track of 20", 20, grid(2, 20)),
		raceField("Two cars, Track of 50", 15, grid(2, 50)),
		raceField("Two cars, Difficulty 6", 60, grid(2, 10), func(s *race.State) { s.Difficulty = 6 }),
		raceField("Two cars, Track of 12 with +2 on spaces 4 and 5, −1 on 7 and +1 on 9", 20, grid(2, 12), func(s *race.State) {
			s.Features = map[int]int{4: 2, 5: 2, 7: -1, 9: 1}
		}),
		raceField("A van with Driving 16, against a sports car", 100, grid(2, 10), func(s *race.State) {
			s.Racers[0] = race.Racer{Pool: 16, Rating: 16, Speed: 2, Maneuver: 1}
			s.Racers[1].Speed, s.Racers[1].Maneuver = 3, 3
		}),
		raceField("Hurt, with Driving 30, against a car", 30, grid(2, 10), func(s *race.State) {
			s.Racers[0].Pool, s.Racers[0].Rating, s.Racers[0].Hurt = 30, 30, true
		}),
		raceField("Three cars", 20, grid(3, 10)),
		raceField("Six cars, Track of 15", 100, grid(6, 15)),
		raceField("Twenty cars", 20, grid(20, 10)),
		chaseField("Chase, as the runner", 80, 0, pack(2)),
		chaseField("Chase, as the pursuer", 30, 1, pack(2)),
		chaseField("Chase, running from three", 100, 0, pack(4)),
		chaseField("Chase, as one of two pursuers of a faster runner in the open", 250, 1, pack(3), func(s *chase.State) {
			s.Terrain, s.Drivers[0].Speed = chase.Open, 4
		}),
	}
}

func (f field) rate(style Style, races int) float64 {
	rng, wins := seeded(1), 0
	for range races {
		if f.wins(style, rng) {
			wins++
		}
	}
	return float64(wins) / float64(races)
}

// With -v -races 1000, this prints the table in docs/rivals.md.
func TestAceBeatsSteadyInEveryField(t *testing.T) {
	for _, f := range fields() {
		races := max(f.races, *fieldRaces)
		ace, steady := f.rate(Ace, races), f.rate(Steady, 4*races)
		t.Logf("| %s | %.0f%% | %.0f%% |", f.name, 100*ace, 100*steady)
		luck := 0.0
		if *fieldRaces > 0 { // a long run must put it beyond doubt
			luck = math.Sqrt((ace*(1-ace) + steady*(1-steady)/4) / float64(races))
		}
		if ace-steady <= 2*luck {
			t.Errorf("%s: ace wins %.1f%% and steady %.1f%%, want ace ahead by more than %.1f", f.name, 100*ace, 100*steady, 200*luck)
		}
	}
}

func TestAcePlaysTheSolutionOnAnyPlainFinalStretch(t *testing.T) {
	s := grid(3, 25)
	s.Features, s.Racers[0].Out = map[int]int{3: 2}, true
	s.Racers[1].Position, s.Racers[2].Position, s.Racers[1].Pool = 16, 15, 18
	for seed := range uint64(50) {
		want := duel.Position{Own: duel.Car{Pool: 20}, Rival: duel.Car{Space: 1, Pool: 18}, Difficulty: 4}.Order(seeded(seed))
		if got := Race(Ace, s, 2, nil, seeded(seed)); got != want {
			t.Fatalf("ace gave %+v, and the solution %+v", got, want)
		}
	}
}

func TestAcesAmongAcesFinish(t *testing.T) {
	rng, ace := seeded(2), npc(Ace.Among([]Style{Steady, Ace}))
	for i := range 40 {
		s := grid(2, race.StandardLength)
		s.Difficulty += i % 8
		if r := play(s, []player{ace, ace}, rng); !r.Over {
			t.Fatalf("two aces are stuck at %+v", r.State)
		}
	}
	if Ace.Among([]Style{Steady, ""}) != Ace || Reckless.Among([]Style{Ace}) != Reckless {
		t.Error("Among changes a style other than an ace's among aces")
	}
}

func TestAceSavesForCertainAgainstACrashAndPushesLow(t *testing.T) {
	rng := seeded(3)
	for range 100 {
		if spend, push := SaveSpend(Ace, 20, 5, true, rng), PushNumber(Ace, rng); spend != 4 || push != 2 {
			t.Fatalf("ace spends %d against a crash at Difficulty 5 and Pushes against %d, want 4 and 2", spend, push)
		}
	}
}

// BenchmarkAce gives the mean time of a decision over a range of positions, and
// that of the slowest position.
func BenchmarkAce(b *testing.B) {
	inRace := func(racers, length, pool int) func(*rand.Rand) func() {
		return func(rng *rand.Rand) func() {
			s := grid(racers, length)
			s.Difficulty += rng.IntN(4)
			at := rng.IntN(length - 2)
			for i := range s.Racers {
				s.Racers[i].Position, s.Racers[i].Pool = at+rng.IntN(3), pool-rng.IntN(10)
			}
			return func() { Race(Ace, s, 0, nil, rng) }
		}
	}
	inChase := func(drivers int) func(*rand.Rand) func() {
		return func(rng *rand.Rand) func() {
			s, lead := pack(drivers), 1+rng.IntN(7)
			for i := range s.Drivers {
				s.Drivers[i].Lead, s.Drivers[i].Pool = lead+rng.IntN(3), 20-rng.IntN(10)
			}
			return func() { Chase(Ace, s, 0, rng) }
		}
	}
	for _, c := range []struct {
		name     string
		position func(*rand.Rand) (decide func())
	}{
		{"solved", inRace(2, 10, 20)}, {"two on 30", inRace(2, 30, 100)}, {"six", inRace(6, 10, 20)}, {"twenty", inRace(20, 10, 100)},
		{"chase of two", inChase(2)}, {"chase of six", inChase(6)}, {"chase of twenty", inChase(20)},
	} {
		b.Run(c.name, func(b *testing.B) {
			rng, decisions := seeded(1), make([]func(), 40)
			for i := range decisions {
				decisions[i] = c.position(rng)
			}
			// A position's time is its least, which leaves out the machine's other work.
			times, n := make([]time.Duration, len(decisions)), 0
			for b.Loop() {
				i, start := n%len(times), time.Now()
				decisions[i]()
				if took := time.Since(start); times[i] == 0 || took < times[i] {
					times[i] = took
				}
				n++
			}
			b.ReportMetric(slices.Max(times).Seconds()*1000, "slowest-ms")
		})
	}
}
