package driver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// styles returns those that drive by rule.
func styles() []Style { return []Style{Steady, Cautious, Reckless} }

// anyStyle is seldom an ace, whose orders take a thousand times as long.
func anyStyle(rng *rand.Rand) Style {
	if rng.IntN(40) == 0 {
		return Ace
	}
	return pick(styles(), rng)
}

// anyRacer has an empty pool often enough to meet Push the Limit.
func anyRacer(length int, rng *rand.Rand) race.Racer {
	return race.Racer{
		Position: rng.IntN(length), Pool: rng.IntN(pick([]int{1, 8, 25, 100}, rng)), Rating: rng.IntN(30),
		Speed: rng.IntN(7), Maneuver: rng.IntN(3),
		Hurt: rng.IntN(5) == 0, Attacked: rng.IntN(5) == 0, Out: rng.IntN(6) == 0,
	}
}

func TestRaceOrdersAreLegalAndSpareAllies(t *testing.T) {
	rng := seeded(2)
	for range 5000 {
		s := race.State{Length: 2 + rng.IntN(pick([]int{10, 99}, rng)), Difficulty: 2 + rng.IntN(pick([]int{4, 20}, rng))}
		s.Features = map[int]int{}
		for range rng.IntN(3) {
			s.Features[rng.IntN(s.Length)] = rng.IntN(9) - 4
		}
		var allies []bool
		for range 1 + rng.IntN(6) {
			s.Racers, allies = append(s.Racers, anyRacer(s.Length, rng)), append(allies, rng.IntN(2) == 0)
		}
		for _, me := range s.Running() {
			o := Race(anyStyle(rng), s, me, allies, rng)
			if err := s.Check(me, o); err != nil || o.Move == race.Ram && allies[o.Target] {
				t.Fatalf("racer %d of %+v, allies %v, gave %+v: %v", me, s, allies, o, err)
			}
		}
	}
}

func TestChaseOrdersAreLegal(t *testing.T) {
	rng := seeded(3)
	for range 2500 {
		s := chase.State{Difficulty: 2 + rng.IntN(pick([]int{4, 20}, rng))}
		for range 2 + rng.IntN(5) {
			r := anyRacer(9, rng)
			s.Drivers = append(s.Drivers, chase.Driver{
				Lead: r.Position + 1, Pool: r.Pool, Rating: r.Rating, Maneuver: r.Maneuver,
				Hurt: r.Hurt, Attacked: r.Attacked, Out: r.Out,
			})
		}
		s.Runner = rng.IntN(len(s.Drivers))
		for _, me := range s.Running() {
			o := Chase(anyStyle(rng), s, me, rng)
			if err := s.Check(me, o); err != nil {
				t.Fatalf("driver %d of %+v gave %+v: %v", me, s, o, err)
			}
		}
	}
}

// habits counts the orders that an NPC has given.
type habits struct {
	moves  map[race.Move]int
	spends map[int]int
	raises int
}

func newHabits() *habits { return &habits{moves: map[race.Move]int{}, spends: map[int]int{}} }

func (h *habits) note(o race.Order) race.Order {
	h.moves[o.Move]++
	h.spends[o.Spend]++
	if o.Raise {
		h.raises++
	}
	return o
}

func (h *habits) wantVariety(t *testing.T, style Style) {
	t.Helper()
	if len(h.moves) < 5 || h.raises == 0 || len(h.spends) < 5 {
		t.Errorf("%s leaves part of the rules unused: %+v", style, *h)
	}
}

func TestEveryStyleRacesWithTheWholeRuleSet(t *testing.T) {
	stunts := map[Style]int{}
	for _, style := range styles() {
		h, rng := newHabits(), seeded(4)
		watched := func(s race.State, me int, rng *rand.Rand) race.Order { return h.note(npc(style)(s, me, rng)) }
		for i := range 1000 {
			// It takes a hard road to empty a careful driver's pool.
			s := grid(2, race.StandardLength)
			s.Difficulty += i % 4
			play(s, []player{watched, npc(Steady)}, rng)
		}
		h.wantVariety(t, style)
		stunts[style] = h.raises + h.moves[race.Ram] + h.moves[race.Swerve]
	}
	if stunts[Cautious] >= stunts[Steady] || stunts[Steady] >= stunts[Reckless] {
		t.Errorf("Raises, Rams and Swerves by style = %v, want the fewest from cautious and the most from reckless", stunts)
	}
}

func TestEveryStyleChasesWithTheWholeRuleSet(t *testing.T) {
	for _, style := range styles() {
		h, rng, endings := newHabits(), seeded(5), map[chase.Ending]int{}
		for range 1000 {
			driver := chase.Driver{Lead: chase.StandardLead, Pool: 20, Rating: 20}
			r := chase.Result{State: chase.State{Difficulty: 4, Drivers: []chase.Driver{driver, driver}}}
			for round := 0; round < maxRounds && !r.Over; round++ {
				orders := []race.Order{h.note(Chase(style, r.State, 0, rng)), h.note(Chase(style, r.State, 1, rng))}
				r = chase.Resolve(r.State, orders, roller(rng))
			}
			endings[r.Ending]++
		}
		h.wantVariety(t, style)
		if _, stuck := endings[""]; stuck || len(endings) != 4 {
			t.Errorf("%s chases ended %v, want all four endings and none unfinished", style, endings)
		}
	}
}

func TestNPCsFinishWithoutAVoteToLower(t *testing.T) {
	rng := seeded(6)
	for _, length := range []int{2, 5, 10, 20, 50} {
		for _, difficulty := range []int{2, 4, 8, 12} {
			for range 20 {
				s := grid(6, length)
				s.Difficulty = difficulty
				if r := play(s, slices.Repeat([]player{npc(Steady), npc(Cautious), npc(Reckless)}, 2), rng); !r.Over {
					t.Fatalf("a race at Difficulty %d is stuck at %+v", difficulty, r.State)
				}
			}
		}
	}
}

func TestSpendsFitThePoolAndBuyAChance(t *testing.T) {
	rng := seeded(7)
	for range 5000 {
		style, pool, difficulty := pick(Styles(), rng), rng.IntN(25), 2+rng.IntN(12)
		for _, spend := range []int{
			SaveSpend(style, pool, difficulty, true, rng),
			SaveSpend(style, pool, difficulty, false, rng),
			ShotSpend(style, pool, difficulty, rng),
		} {
			hopeless := fury.Test{Spend: spend, Difficulty: difficulty}.Chance() == 0
			if spend < 0 || spend > pool || spend >= difficulty || spend > 0 && hopeless {
				t.Fatalf("%s spends %d of %d at Difficulty %d", style, spend, pool, difficulty)
			}
		}
		if n := PushNumber(style, rng); n < fury.MinPush || n > fury.MaxPush {
			t.Fatalf("%s pushes against %d", style, n)
		}
		if spend := SaveSpend(Cautious, 20, difficulty, true, rng); spend != difficulty-1 {
			t.Fatalf("cautious spends %d against a crash at Difficulty %d, which is not certain", spend, difficulty)
		}
	}
}

func BenchmarkRaceOfTwenty(b *testing.B) {
	s, rng := grid(20, race.StandardLength), seeded(1)
	for b.Loop() {
		Race(Reckless, s, 0, nil, rng)
	}
}
