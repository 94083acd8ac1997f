package race_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/internal/ruletest"
	"github.com/jehu/jehu/rules/race"
)

// drawn reads a position at Difficulty 4. Each row draws the Track from 0 to its
// end. A racer has a full pool of 20 and a car, unless the row says otherwise.
func drawn(rows []ruletest.Row) race.State {
	s := race.State{Length: len(rows[0].Track) - 1, Difficulty: 4}
	for _, row := range rows {
		w := row.Details
		s.Racers = append(s.Racers, race.Racer{
			Position: row.Place(), Pool: w.Int("pool", 20), Rating: w.Int("rating", 20),
			Speed: w.Int("speed", 2), Maneuver: w.Int("maneuver", 2),
			Hurt: w.Has("hurt"), Attacked: w.Has("attacked"), Out: w.Has("out"), Setbacks: w.Count("setback"),
		})
	}
	return s
}

func TestResolve(t *testing.T) {
	// A row is: position | order and die | position and pool afterwards, and any crash.
	for _, c := range []struct {
		rule, round string
		rollOff     []int
		next        int    // Difficulty afterwards; 4 if left out
		end         string // winners, ending and tie-break
	}{
		{rule: "a success moves 1, the highest margin 1 more, and points are paid win or lose", round: `
			A.......... | spend=3 die=4 | 2 pool=17
			B.......... | spend=1 die=3 | 1 pool=19
			C.......... | spend=2 die=1 | 0 pool=18`},
		{rule: "all who tie for the highest margin move 2, even at margin 0", round: `
			A.......... | die=4         | 2 pool=20
			B.......... | spend=3 die=1 | 2 pool=17`},
		{rule: "if nobody succeeds nobody moves", round: `
			..A........ | die=3 | 2 pool=20
			B.......... | die=1 | 0 pool=20`},
		{rule: "one who is out rolls nothing and their order is ignored", round: `
			A..........     | die=4                | 2 pool=20
			...B....... out | spend=5 raise swerve | 3 pool=20
			C..........     | die=1                | 0 pool=20`},
		{rule: "Raises count for everyone at once, and carry", next: 6, round: `
			A.......... | raise die=6         | 1 pool=20
			B.......... | raise spend=3 die=4 | 2 pool=17
			C.......... | die=5               | 0 pool=20`},
		{rule: "each raiser who fails lowers Difficulty by 1", next: 5, round: `
			A.......... | raise die=6         | 0 pool=20
			B.......... | raise die=1         | 0 pool=20
			C.......... | raise spend=1 die=6 | 2 pool=19`},
		{rule: "being hurt and having attacked each add 1 to one's own Difficulty", round: `
			A.......... hurt          | die=4 | 0 pool=20
			B.......... attacked      | die=5 | 1 pool=20
			C.......... hurt attacked | die=5 | 0 pool=20
			D..........               | die=5 | 2 pool=20`},
		{rule: "a shrunken pool pays the Swerve first and cuts the spend", round: `
			A.......... pool=4 | swerve spend=3 die=2 | 0 pool=0
			B..........        | die=4                | 4 pool=20`},
		{rule: "a Swerve that can't be paid for is dropped", round: `
			A.......... pool=2 | swerve spend=3 die=2 | 2 pool=0
			B..........        | die=1                | 0 pool=20`},
		{rule: "a move that has become illegal is dropped, and the rest of the order stands", next: 5, round: `
			A.......... | ram=B raise spend=2 die=6 | 2 pool=18
			...B....... | dash die=1                | 3 pool=20`},
		{rule: "an illegal Push is a spend of 0", round: `
			A.......... pool=0 attacked | push=6 die=5 | 2 pool=0
			B.......... pool=2          | push=6 die=1 | 0 pool=2`},
		{rule: "a Dash tests at Difficulty + 1 and wins from where it is", end: "A dashed", round: `
			.......A... | dash die=5 | 7 pool=20
			B.......... | die=1      | 0 pool=20`},
		{rule: "a lone failed Dash crashes", round: `
			.......A... | dash die=4 | 7 pool=20 failed dash
			B.......... | die=4      | 2 pool=20
			C.......... | die=1      | 0 pool=20`},
		{rule: "a Dash beats a finish, and takes no bonus from it", end: "A dashed", round: `
			.......A... | dash spend=5 die=6 | 7 pool=15
			.........B. | die=4              | 11 pool=20`},
		{rule: "the best margin wins among dashers, and the rest crash", end: "B dashed margin", round: `
			.........A. speed=4 | dash die=5 | 9 pool=20 beaten dash
			.......B...         | dash die=6 | 7 pool=20
			.......C...         | dash die=1 | 7 pool=20 failed dash`},
		{rule: "Speed parts level dashers", end: "B dashed speed", round: `
			.......A...         | dash die=5 | 7 pool=20 beaten dash
			.......B... speed=3 | dash die=5 | 7 pool=20`},
		{rule: "dashers level on Speed roll off until one is ahead", rollOff: []int{2, 5, 5, 3, 3, 1, 2}, end: "C dashed roll-off", round: `
			.......A... | dash die=5 | 7 pool=20 beaten dash
			.......B... | dash die=5 | 7 pool=20 beaten dash
			.......C... | dash die=5 | 7 pool=20`},
		{rule: "a Push refreshes twice its number up to the rating, and neither moves nor takes the bonus", round: `
			A.......... pool=0 hurt     | push=3 die=3 | 0 pool=6
			B.......... pool=0 rating=7 | push=4 die=6 | 0 pool=7
			C..........                 | die=4        | 2 pool=20`},
		{rule: "Raises leave a Push alone", next: 5, round: `
			A.......... pool=0 | push=2 die=2 | 0 pool=4
			B..........        | raise die=5  | 2 pool=20`},
		{rule: "a failed Push crashes, and the last one running wins", end: "B last running", round: `
			.....A..... pool=0 | push=3 die=2 | 5 pool=0 failed push
			B..........        | die=1        | 0 pool=20`},
		{rule: "with none left running nobody wins", end: "wipeout", round: `
			.....A..... pool=0 | push=3 die=2 | 5 pool=0 failed push
			.......B...        | dash die=2   | 7 pool=20 failed dash`},
		{rule: "the lower margin in a Ram loses 1 space, judged from before anyone moves", round: `
			...A....... | ram=B die=6 | 5 pool=20
			....B...... | die=4       | 4 pool=20`},
		{rule: "the loser of a Ram crashes on a failed roll, even the rammer", end: "B last running", round: `
			...A....... | ram=B die=1 | 2 pool=20 rammed
			...B....... | die=2       | 3 pool=20`},
		{rule: "equal margins make a Ram harmless", round: `
			...A....... | ram=B die=2 | 3 pool=20
			...B....... | die=2       | 3 pool=20`},
		{rule: "two who ram each other collide once", round: `
			...A....... | ram=B die=4 | 3 pool=20
			...B....... | ram=A die=6 | 5 pool=20`},
		{rule: "different collisions add up", round: `
			...A....... | ram=B die=5 | 4 pool=20
			...B....... | die=4       | 2 pool=20
			...C....... | ram=B die=6 | 5 pool=20`},
		{rule: "a Ram misses a pusher and a dasher", end: "D dashed", round: `
			...A.......        | ram=B die=1  | 3 pool=20
			...B....... pool=0 | push=2 die=6 | 3 pool=4
			......C....        | ram=D die=6  | 8 pool=20
			.......D...        | dash die=5   | 7 pool=20`},
		{rule: "a Ram never crashes a defaulted racer", round: `
			...A....... | ram=B die=6     | 5 pool=20
			...B....... | defaulted die=1 | 2 pool=20`},
		{rule: "a Swerve costs 3 that add nothing, and doubles everyone's gains and losses", round: `
			...A....... | swerve die=3    | 3 pool=17
			...B....... | ram=C die=6     | 7 pool=20
			...C....... | defaulted die=1 | 1 pool=20`},
		{rule: "Swerves don't stack", round: `
			A.......... | swerve die=6 | 4 pool=17
			B.......... | swerve die=4 | 2 pool=17`},
		{rule: "a setback cancels 1 space of a gain, after any doubling, and nothing else", round: `
			...A....... setback | swerve die=6 | 6 pool=17
			...B....... setback | die=1        | 3 pool=20`},
		{rule: "the Track stops at 0", round: `
			A.......... | ram=B die=6     | 2 pool=20
			B.......... | defaulted die=1 | 0 pool=20`},
		{rule: "reaching the end wins", end: "A finished", round: `
			...A.. | die=4 | 5 pool=20
			....B. | die=1 | 4 pool=20`},
		{rule: "a setback can keep a racer from the line", round: `
			........A.. setback | die=4 | 9 pool=20
			B..........         | die=1 | 0 pool=20`},
		{rule: "of several finishers the furthest wins", end: "B finished distance", round: `
			.........A. speed=5 | die=4 | 10 pool=20
			.........B.         | die=5 | 11 pool=20`},
		{rule: "level finishers are parted by margin", end: "B finished margin", round: `
			.........A. speed=5 | die=4 | 10 pool=20
			........B..         | die=5 | 10 pool=20`},
		{rule: "and then by Speed", end: "A finished speed", round: `
			........A.. speed=3 | die=5 | 10 pool=20
			........B..         | die=5 | 10 pool=20`},
		{rule: "and then it is a dead heat", end: "AB finished dead heat", round: `
			........A.. | die=5 | 10 pool=20
			........B.. | die=5 | 10 pool=20`},
	} {
		t.Run(c.rule, func(t *testing.T) {
			rows := ruletest.Rows(c.round)
			orders, roll := ruletest.Sealed(t, rows, c.rollOff...)
			r := race.Resolve(drawn(rows), orders, roll)
			for i, racer := range r.State.Racers {
				if got := strings.TrimSpace(fmt.Sprintf("%d pool=%d %s", racer.Position, racer.Pool, r.Racers[i].Crash)); got != rows[i].Want {
					t.Errorf("%c: got %q, want %q", 'A'+i, got, rows[i].Want)
				}
			}
			if want := cmp.Or(c.next, 4); r.State.Difficulty != want {
				t.Errorf("next Difficulty = %d, want %d", r.State.Difficulty, want)
			}
			end := strings.TrimSpace(fmt.Sprintf("%s %s %s", ruletest.Letters(r.Winners), r.Ending, r.TieBreak))
			if end != c.end || r.Over != (c.end != "") {
				t.Errorf("ending = %q, over = %t, want %q", end, r.Over, c.end)
			}
		})
	}
}

func ExampleResolve() {
	fury := race.Racer{Pool: 20, Rating: 20, Speed: 2, Maneuver: 2}
	s := race.State{Length: race.StandardLength, Difficulty: 4, Racers: []race.Racer{fury, fury}}
	orders := []race.Order{{Spend: 3, Raise: true}, {Spend: 1, Move: race.Ram, Target: 0}}

	r := race.Resolve(s, orders, func(int) int { return 4 })
	for _, x := range r.Racers {
		fmt.Printf("%d + %d = %d against %d: %d + %d - %d spaces\n", x.Die, x.Order.Spend, x.Total, x.Difficulty, x.Step, x.Bonus, x.Rammed)
	}
	fmt.Printf("%+v\n", r.Collisions)
	fmt.Println("Difficulty:", r.Difficulty, r.Raised, r.NextDifficulty)
	// Output:
	// 4 + 3 = 7 against 5: 1 + 1 - 0 spaces
	// 4 + 1 = 5 against 5: 1 + 0 - 1 spaces
	// [{Rammer:1 Target:0 Mutual:false Missed:false Loser:1 Crashed:false Spared:false}]
	// Difficulty: 4 5 5
}
