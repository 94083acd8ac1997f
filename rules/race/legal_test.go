package race_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/rules/internal/ruletest"
	"github.com/jehu/jehu/rules/race"
)

func TestCheck(t *testing.T) {
	// A row is: position | order | the refusal with its numbers, if there is one.
	for rule, position := range map[string]string{
		"a spend runs from 0 to the pool": `
			A.......... | spend=20 raise
			B.......... | spend=21 | pool too small 20 21
			C.......... | spend=-1 | negative spend -1 0`,
		"only a running racer gives an order, with a known move": `
			A.......... out |     | not running 0 0
			B..........     | fly | unknown move 0 0`,
		"a Swerve costs 3 besides the spend": `
			A.......... pool=5 | swerve spend=2
			B.......... pool=5 | swerve spend=3 | pool too small 5 6
			C.......... pool=2 | swerve         | pool too small 2 3`,
		"a Swerve needs the Maneuver of every running rival": `
			A.......... maneuver=3     | swerve
			B..........                | swerve | outmaneuvered 2 3
			C.......... maneuver=6 out |        | not running 0 0`,
		"no Swerve on a Track of 5": `A..... | swerve | track too short 5 6`,
		"a Swerve on a Track of 6":  `A...... | swerve`,
		"a Ram reaches 1 space either way": `
			A.......... | ram=B
			.B......... | ram=A
			..C........ | ram=A | out of reach 2 1
			D.......... | ram=C | out of reach 2 1`,
		"a Ram needs a running rival": `
			A..........     | ram=A | bad target 0 0
			B..........     | ram=D | bad target 0 0
			C..........     | ram=Z | bad target 0 0
			D.......... out |       | not running 0 0`,
		"a Dash starts 3 from the end": `
			.......A... | dash
			......B.... | dash | dash too early 6 7`,
		"and never from the start line": `
			.A. | dash
			B.. | dash | dash too early 0 1`,
		"a Push needs an empty pool and a number from 2 to 6, and is the whole action": `
			A.......... pool=0          | push=2
			B.......... pool=1          | push=4       | pool not empty 1 0
			C.......... pool=0          | push=1       | bad push number 1 2
			D.......... pool=0          | push=7       | bad push number 7 6
			E.......... pool=0          | push=4 raise | push not alone 0 0
			F.......... pool=0 attacked | push=4       | push after attack 0 0`,
	} {
		t.Run(rule, func(t *testing.T) {
			rows := ruletest.Rows(position)
			for i, row := range rows {
				if got := ruletest.Refusal(drawn(rows).Check(i, row.Order.Order())); got != row.Want {
					t.Errorf("%c: got %q, want %q", 'A'+i, got, row.Want)
				}
			}
		})
	}
}

func TestChance(t *testing.T) {
	rows := ruletest.Rows(`
		A..........             |                | 3
		B..........             | spend=9        | 6
		C..........             | spend=2 raise  | 4
		D..........             | spend=1 swerve | 4
		.......E... hurt        | dash raise     | 0
		F.......... hurt pool=0 | push=2         | 5
		G.......... out         | spend=3        | 0`)
	for i, row := range rows {
		if got := fmt.Sprint(drawn(rows).Chance(i, row.Order.Order())); got != row.Want {
			t.Errorf("%c: %s faces, want %s", 'A'+i, got, row.Want)
		}
	}
}

func TestDeadlockIsWhenNoWholePoolAndSixWouldSucceed(t *testing.T) {
	for rival, want := range map[string]bool{
		"pool=1": true, "pool=2": false, "pool=2 hurt": true, "pool=2 attacked": false, "pool=9 out": true,
	} {
		s := drawn(ruletest.Rows("A.......... pool=0\nB.......... " + rival))
		s.Difficulty = 8
		if s.Deadlocked() != want {
			t.Errorf("with a rival %q at Difficulty 8, Deadlocked = %t", rival, !want)
		}
	}
}

func TestStandingsRankWinnersThenRunningThenCrashed(t *testing.T) {
	s := drawn(ruletest.Rows(`
		.........A. out
		...B.......
		.......C...
		........D..
		...E.......
		F..........`))
	var got []string
	for _, standing := range s.Standings([]int{2}) {
		got = append(got, fmt.Sprintf("%d%c", standing.Place, 'A'+standing.Racer))
	}
	if want := "1C 2D 3B 3E 5F 6A"; strings.Join(got, " ") != want {
		t.Errorf("standings = %v, want %s", got, want)
	}
}

func anyRace(t *rapid.T) race.State {
	s := race.State{Length: rapid.IntRange(2, 12).Draw(t, "length"), Difficulty: rapid.IntRange(2, 8).Draw(t, "difficulty")}
	for range rapid.IntRange(2, 6).Draw(t, "racers") {
		s.Racers = append(s.Racers, ruletest.AnyRacer(t, s.Length))
	}
	return s
}

func TestEveryOfferedChoiceIsAccepted(t *testing.T) {
	ruletest.Check(t, func(t *rapid.T) {
		s := anyRace(t)
		ruletest.OffersMatchCheck(t, s, ruletest.AnyOrders(t, len(s.Racers)))
	})
}

func TestAnyRoundAddsUpAndLeavesItsInputAlone(t *testing.T) {
	ruletest.Check(t, func(t *rapid.T) {
		s := anyRace(t)
		orders := ruletest.AnyOrders(t, len(s.Racers))
		racers, sealed := slices.Clone(s.Racers), slices.Clone(orders)
		r := race.Resolve(s, orders, ruletest.AnyDice(t))
		if !slices.Equal(racers, s.Racers) || !slices.Equal(sealed, orders) {
			t.Fatal("Resolve changed its input")
		}
		if r.NextDifficulty < s.Difficulty || r.NextDifficulty > r.Raised {
			t.Fatalf("Difficulty went %d, %d, %d", s.Difficulty, r.Raised, r.NextDifficulty)
		}
		for i, x := range r.Racers {
			before, after := s.Racers[i], r.State.Racers[i]
			if after.Pool < 0 || after.Pool > max(before.Pool, before.Rating) || after.Position < 0 {
				t.Fatalf("racer %d went from %+v to %+v", i, before, after)
			}
			if x.Ran == before.Out || after.Out != (before.Out || x.Crash != "") || after.Attacked || after.Setbacks != 0 {
				t.Fatalf("racer %d went from %+v to %+v by %+v", i, before, after, x)
			}
			if x.Ran && (x.Total != x.Die+x.Order.Spend || x.Margin != x.Total-x.Difficulty || x.Success != (x.Margin >= 0)) {
				t.Fatalf("racer %d's roll does not add up: %+v", i, x)
			}
			if after.Out && slices.Contains(r.Winners, i) {
				t.Fatalf("racer %d is out and wins", i)
			}
		}
		if !r.Over && len(r.State.Running()) < 2 {
			t.Fatal("the race goes on with fewer than two")
		}
	})
}

func ExampleState_Check() {
	s := race.State{Length: 10, Difficulty: 4, Racers: []race.Racer{{Pool: 4}, {Pool: 4}}}
	fmt.Println(s.Moves(0), s.MaxSpend(0, race.Swerve))
	fmt.Println(s.Check(0, race.Order{Spend: 2, Move: race.Swerve}))
	fmt.Println(s.Check(0, race.Order{Move: race.Ram, Target: 0}))
	// Output:
	// [swerve ram] 1
	// illegal order: pool too small (4 against 5)
	// illegal order: bad target
}
