package chase_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/internal/ruletest"
	"github.com/jehu/jehu/rules/race"
)

// drawn reads a position at Difficulty 4. The runner stands at the left edge,
// and each pursuer as many spaces from it as their Lead. A driver has a full pool
// of 20 and a car, unless the row says otherwise.
func drawn(rows []ruletest.Row) chase.State {
	s := chase.State{Difficulty: 4, Runner: slices.IndexFunc(rows, func(r ruletest.Row) bool { return r.Place() == 0 })}
	for _, row := range rows {
		w := row.Details
		s.Drivers = append(s.Drivers, chase.Driver{
			Lead: row.Place(), Pool: w.Int("pool", 20), Rating: 20, Speed: w.Int("speed", 2), Maneuver: w.Int("maneuver", 2),
			Hurt: w.Has("hurt"), Attacked: w.Has("attacked"), Out: w.Has("out"), Setbacks: w.Count("setback"),
		})
	}
	return s
}

func TestResolve(t *testing.T) {
	// A row is: position | order and die | Lead and pool afterwards, and whether and why out.
	for _, c := range []struct {
		rule, round string
		terrain     chase.Terrain
		next        int    // Difficulty afterwards; 4 if left out
		end         string // the ending and the catchers
	}{
		{rule: "a success against a failure moves the Lead 2, and otherwise the margin moves it 1, ties to the runner", round: `
			A.......... | spend=1 die=4 | 0 pool=19
			.....B..... | die=3         | 7 pool=20
			.....C..... | die=4         | 6 pool=20
			.....D..... | die=5         | 6 pool=20
			.....E..... | die=6         | 4 pool=20`},
		{rule: "the same holds when the runner fails, wherever they joined", round: `
			.....A..... | die=4 | 3 pool=20
			.....B..... | die=3 | 4 pool=20
			C.......... | die=2 | 0 pool=20
			.....D..... | die=2 | 6 pool=20`},
		{rule: "in the open, higher Speed adds 1 for the winner only", terrain: chase.Open, round: `
			A..........                    | die=5 | 0 pool=20
			.....B..... speed=1            | die=4 | 7 pool=20
			.....C..... speed=3            | die=4 | 6 pool=20
			.....D..... speed=3            | die=6 | 3 pool=20
			.....E..... speed=2 maneuver=6 | die=6 | 4 pool=20`},
		{rule: "in cramped terrain it is Maneuver", terrain: chase.Cramped, round: `
			A..........            | die=5 | 0 pool=20
			.....B..... maneuver=3 | die=6 | 3 pool=20
			.....C..... speed=6    | die=6 | 4 pool=20`},
		{rule: "in normal terrain neither counts", terrain: chase.Normal, round: `
			A.......... speed=6 maneuver=6 | die=5 | 0 pool=20
			.....B.....                    | die=4 | 6 pool=20`},
		{rule: "the runner's Raise counts for all and carries, and a pursuer's is dropped", next: 5, round: `
			A.......... | raise die=5 | 0 pool=20
			.....B..... | raise die=4 | 7 pool=20`},
		{rule: "a failed Raise undoes itself", round: `
			A.......... | raise die=4 | 0 pool=20
			.....B..... | die=5       | 3 pool=20`},
		{rule: "being hurt and having attacked each add 1 to one's own Difficulty", round: `
			A..........               | die=4 | 0 pool=20
			.....B..... hurt attacked | die=5 | 7 pool=20`},
		{rule: "any Lead at 0 catches the runner", end: "run down BC", round: `
			A.......... | die=1 | 0 pool=20
			..B........ | die=4 | 0 pool=20
			.C......... | die=4 | 0 pool=20
			.....D..... | die=4 | 3 pool=20`},
		{rule: "at 10 a pursuer drops out", round: `
			A.......... | die=4 | 0 pool=20
			.........B. | die=1 | 10 pool=20 out
			.....C..... | die=1 | 7 pool=20`},
		{rule: "with no pursuer left the runner escapes", end: "no pursuers", round: `
			A..........        | die=4        | 0 pool=20
			........B..        | die=1        | 10 pool=20 out
			.....C..... pool=0 | push=3 die=2 | 7 pool=0 out failed push
			...D....... out    | spend=4      | 3 pool=20 out`},
		{rule: "a Ram moves the Lead 1 more the winner's way, and crashes a loser who failed", round: `
			A.......... | die=5       | 0 pool=20
			..B........ | ram=A die=4 | 4 pool=20
			..C........ | ram=A die=1 | 5 pool=20 out rammed`},
		{rule: "a Ram from too far is dropped", round: `
			A.......... | die=5       | 0 pool=20
			...B....... | ram=A die=1 | 5 pool=20`},
		{rule: "the runner's Ram hits one pursuer, and a Ram back is the same collision", round: `
			A.......... | ram=C die=5 | 0 pool=20
			..B........ | die=4       | 3 pool=20
			..C........ | ram=A die=4 | 4 pool=20`},
		{rule: "a Ram can crash the runner", end: "runner crashed B", round: `
			A.......... | die=1       | 0 pool=20 out rammed
			..B........ | ram=A die=2 | 0 pool=20`},
		{rule: "a Ram spares a defaulted driver", round: `
			A.......... | ram=B die=5     | 0 pool=20
			..B........ | defaulted die=1 | 5 pool=20`},
		{rule: "a Ram misses a pusher", round: `
			A.......... pool=0 | push=2 die=6 | 0 pool=4
			..B........        | ram=A die=1  | 1 pool=20`},
		{rule: "a pursuer's Swerve doubles their own change, terrain included", terrain: chase.Open, round: `
			A..........         | die=4        | 0 pool=20
			.....B..... speed=3 | swerve die=5 | 1 pool=17
			.....C.....         | die=5        | 4 pool=20`},
		{rule: "the runner's Swerve doubles every change, once", round: `
			A.......... | swerve die=5 | 0 pool=17
			.....B..... | swerve die=1 | 9 pool=17
			.....C..... | die=6        | 3 pool=20`},
		{rule: "a Sudden Escape wins every exchange at Difficulty + 1", end: "sudden escape", round: `
			A.......... | dash die=5 | 0 pool=20
			.......B... | die=4      | 8 pool=20
			.......C... | die=1      | 9 pool=20`},
		{rule: "beaten in one exchange, it counts as a failure in all, and as a failed Raise", round: `
			A.......... | dash raise spend=1 die=6 | 0 pool=19
			.......B... | spend=1 die=6            | 5 pool=19
			.......C... | die=5                    | 5 pool=20
			.......D... | die=1                    | 8 pool=20`},
		{rule: "short of Difficulty + 1 it fails without a crash", round: `
			A.......... | dash die=4 | 0 pool=20
			.......B... | die=1      | 8 pool=20`},
		{rule: "a Push is a failed roll with the worst margin", round: `
			A.......... pool=0 | push=2 die=6 | 0 pool=4
			.....B.....        | die=4        | 3 pool=20
			.....C.....        | die=1        | 4 pool=20
			.....D..... pool=0 | push=3 die=6 | 6 pool=6`},
		{rule: "a crashed runner is caught even if all crash", end: "runner crashed", round: `
			A.......... pool=0 | push=2 die=1 | 0 pool=0 out failed push
			.....B..... pool=0 | push=2 die=1 | 6 pool=0 out failed push`},
		{rule: "a setback moves the Lead 1 against its driver, and is not doubled", round: `
			A..........         | swerve die=5 | 0 pool=17
			.....B..... setback | die=6        | 4 pool=20`},
		{rule: "the runner's setback moves every Lead", round: `
			A.......... setback | die=5 | 0 pool=20
			.....B.....         | die=4 | 5 pool=20
			.....C..... setback | die=4 | 6 pool=20`},
		{rule: "a chase that is already over rolls nothing", end: "runner crashed", round: `
			A.......... out |         | 0 pool=20 out
			.....B.....     | spend=3 | 5 pool=20`},
	} {
		t.Run(c.rule, func(t *testing.T) {
			rows := ruletest.Rows(c.round)
			s := drawn(rows)
			s.Terrain = c.terrain
			orders, roll := ruletest.Sealed(t, rows)
			r := chase.Resolve(s, orders, roll)
			for i, d := range r.State.Drivers {
				got := fmt.Sprintf("%d pool=%d", d.Lead, d.Pool)
				if d.Out {
					got = strings.TrimSpace(got + " out " + string(r.Drivers[i].Crash))
				}
				if got != rows[i].Want {
					t.Errorf("%c: got %q, want %q", 'A'+i, got, rows[i].Want)
				}
			}
			if want := cmp.Or(c.next, 4); r.State.Difficulty != want {
				t.Errorf("next Difficulty = %d, want %d", r.State.Difficulty, want)
			}
			end := strings.TrimSpace(string(r.Ending) + " " + ruletest.Letters(r.Catchers))
			if end != c.end || r.Over != (c.end != "") || r.Ending.Caught() != strings.HasPrefix(c.end, "run") {
				t.Errorf("ending = %q, over = %t, caught = %t, want %q", end, r.Over, r.Ending.Caught(), c.end)
			}
		})
	}
}

func ExampleResolve() {
	s := chase.State{Difficulty: 4, Terrain: chase.Open, Runner: 0, Drivers: []chase.Driver{
		{Pool: 20, Rating: 20, Speed: 2},
		{Pool: 20, Rating: 20, Speed: 4, Lead: 3},
	}}
	r := chase.Resolve(s, []race.Order{{Spend: 0}, {Spend: 2}}, func(int) int { return 3 })
	e := r.Exchanges[0]
	fmt.Printf("Lead %d, %+d for the rolls, %+d for Speed: %d, %s\n", e.From, e.Base, e.Edge, e.To, r.Ending)
	// Output: Lead 3, -2 for the rolls, -1 for Speed: 0, run down
}
