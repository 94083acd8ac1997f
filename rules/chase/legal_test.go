package chase_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/internal/ruletest"
	"github.com/jehu/jehu/rules/race"
)

func TestCheck(t *testing.T) {
	// A row is: position | order | the refusal with its numbers, if there is one.
	for rule, position := range map[string]string{
		"only the runner may Raise": `
			A.......... | raise
			.....B..... | raise | pursuer raise 0 0`,
		"spends and Pushes are as in a race": `
			A..........        | spend=18 swerve | pool too small 20 21
			.....B.....        | push=3          | pool not empty 20 0
			.....C..... pool=0 | push=3`,
		"a pursuer's Swerve needs the runner's Maneuver, and the runner's every pursuer's": `
			A..........            | swerve | outmaneuvered 2 4
			.....B.....            | swerve
			.....C..... maneuver=4 | swerve
			.....D..... maneuver=1 | swerve | outmaneuvered 1 2`,
		"a Ram needs Lead 2 or less, and an opponent": `
			A.......... | ram=C | out of reach 3 2
			..B........ | ram=A
			...C....... | ram=A | out of reach 3 2
			..D........ | ram=B | bad target 0 0`,
		"a Sudden Escape needs every Lead at 7": `
			A.......... | dash | dash too early 6 7
			........B.. | dash | pursuer dash 0 0
			......C....`,
		"but not the Lead of a pursuer who is out": `
			A..........     | dash
			.......B...
			.C......... out | raise | not running 0 0`,
	} {
		t.Run(rule, func(t *testing.T) {
			rows := ruletest.Rows(position)
			s := drawn(rows)
			for i, row := range rows {
				if got := ruletest.Refusal(s.Check(i, row.Order.Order())); got != row.Want {
					t.Errorf("%c: got %q, want %q", 'A'+i, got, row.Want)
				}
			}
		})
	}
}

func TestChanceAndDeadlockAreAsInARace(t *testing.T) {
	s := drawn(ruletest.Rows("A.......... pool=2\n.......B... pool=1"))
	if got := s.Chance(0, race.Order{Spend: 2, Raise: true, Move: race.Dash}); got != 3 {
		t.Errorf("a raised Sudden Escape with 2 points succeeds on %d faces, want 3", got)
	}
	for difficulty, want := range map[int]bool{8: false, 9: true} {
		s.Difficulty = difficulty
		if s.Deadlocked() != want {
			t.Errorf("at Difficulty %d, Deadlocked = %t", difficulty, !want)
		}
	}
}

func anyChase(t *rapid.T) chase.State {
	s := chase.State{
		Difficulty: rapid.IntRange(2, 8).Draw(t, "difficulty"),
		Terrain:    rapid.SampledFrom([]chase.Terrain{chase.Open, chase.Normal, chase.Cramped}).Draw(t, "terrain"),
	}
	for range rapid.IntRange(2, 4).Draw(t, "drivers") {
		r := ruletest.AnyRacer(t, chase.MaxLead-1)
		s.Drivers = append(s.Drivers, chase.Driver{
			Lead: r.Position + 1, Pool: r.Pool, Rating: r.Rating, Speed: r.Speed, Maneuver: r.Maneuver,
			Hurt: r.Hurt, Attacked: r.Attacked, Out: r.Out, Setbacks: r.Setbacks,
		})
	}
	s.Runner = rapid.IntRange(0, len(s.Drivers)-1).Draw(t, "runner")
	return s
}

func TestEveryOfferedChoiceIsAccepted(t *testing.T) {
	ruletest.Check(t, func(t *rapid.T) {
		s := anyChase(t)
		ruletest.OffersMatchCheck(t, s, ruletest.AnyOrders(t, len(s.Drivers)))
	})
}

func TestAnyRoundStaysInBoundsAndLeavesItsInputAlone(t *testing.T) {
	ruletest.Check(t, func(t *rapid.T) {
		s := anyChase(t)
		orders := ruletest.AnyOrders(t, len(s.Drivers))
		drivers, sealed := slices.Clone(s.Drivers), slices.Clone(orders)
		r := chase.Resolve(s, orders, ruletest.AnyDice(t))
		if !slices.Equal(drivers, s.Drivers) || !slices.Equal(sealed, orders) {
			t.Fatal("Resolve changed its input")
		}
		for i, d := range r.State.Drivers {
			if was := s.Drivers[i]; d.Pool < 0 || d.Pool > max(was.Pool, was.Rating) || d.Lead < 0 || d.Lead > chase.MaxLead || was.Out && !d.Out {
				t.Fatalf("driver %d went from %+v to %+v", i, was, d)
			}
			if x := r.Drivers[i]; x.Ran && x.Order != s.Fit(i, orders[i]) {
				t.Fatalf("driver %d paid for %+v, which is not what Fit gives", i, x.Order)
			}
		}
		for _, e := range r.Exchanges {
			if e.RunnerWon != (e.Base > 0) || e.Base*e.Edge < 0 || e.Base*e.Ram < 0 {
				t.Fatalf("an exchange goes both ways: %+v", e)
			}
		}
		if !r.Over && (r.State.Drivers[s.Runner].Out || len(r.State.Pursuers()) == 0) {
			t.Fatal("the chase goes on with one side gone")
		}
	})
}
