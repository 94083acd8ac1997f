package hardcity_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/jehu/jehu/rules/hardcity"
)

func counts(o hardcity.Odds) string {
	return fmt.Sprint(o.Rolls, o.Botch, o.Failure, o.Partial, o.Success, o.Boon)
}

func TestKnownOdds(t *testing.T) {
	for pool, want := range map[hardcity.Pool]string{
		{Action: 1, Danger: 0}: "6 1 2 2 1 0",
		{Action: 2, Danger: 1}: "216 16 56 88 56 5",
		{Action: 3, Danger: 2}: "7776 336 1662 3342 2436 410",
		{Action: 4, Danger: 4}: "1679616 104231 365398 701942 508045 117525",
	} {
		if got := counts(pool.Odds()); got != want {
			t.Errorf("%+v: got %s, want %s", pool, got, want)
		}
	}
}

func TestOddsEqualJudgingEveryRoll(t *testing.T) {
	for size, rolls := 0, 1; size <= 6; size, rolls = size+1, rolls*6 {
		for action := range size + 1 {
			pool := hardcity.Pool{Action: action, Danger: size - action}
			seen, boons := map[hardcity.Outcome]int{}, 0
			for digits := range rolls {
				r := pool.Roll(func(int) int {
					face := digits%6 + 1
					digits /= 6
					return face
				})
				seen[r.Outcome]++
				boons += min(r.Boons, 1)
			}
			want := fmt.Sprint(rolls, seen[hardcity.Botch], seen[hardcity.Failure], seen[hardcity.Partial], seen[hardcity.Success], boons)
			if got := counts(pool.Odds()); got != want {
				t.Errorf("%+v: got %s, want %s", pool, got, want)
			}
		}
	}
}

// Brute force can't reach large pools, so this counts a second way: face by
// face, over every number of each colour that could show it.
func TestLargeOddsEqualACountByFaces(t *testing.T) {
	for _, pool := range []hardcity.Pool{{Action: 12, Danger: 12}, {Action: 20, Danger: 5}, {Action: 5, Danger: 20}} {
		memo := map[[3]int]*big.Int{}
		var botches func(face, action, danger int) *big.Int
		botches = func(face, action, danger int) *big.Int {
			key := [3]int{face, action, danger}
			if face == 1 {
				return big.NewInt(1)
			}
			if memo[key] == nil {
				total := new(big.Int)
				for d := range danger + 1 {
					for a := range min(action, d) + 1 {
						ways := new(big.Int).Binomial(int64(action), int64(a))
						ways.Mul(ways, new(big.Int).Binomial(int64(danger), int64(d)))
						total.Add(total, ways.Mul(ways, botches(face-1, action-a, danger-d)))
					}
				}
				memo[key] = total
			}
			return memo[key]
		}
		if got, want := pool.Odds().Botch, botches(6, pool.Action, pool.Danger); got.Cmp(want) != 0 {
			t.Errorf("%+v: %v botches, want %v", pool, got, want)
		}
	}
}

func BenchmarkOddsTwentyAgainstTwenty(b *testing.B) {
	for b.Loop() {
		hardcity.Pool{Action: 20, Danger: 20}.Odds()
	}
}

func ExamplePool_Odds() {
	odds := hardcity.Pool{Action: 3, Danger: 2}.Odds()
	fmt.Printf("%v of %v rolls succeed: %.0f%%\n", odds.Success, odds.Rolls, 100*odds.Share(odds.Success))
	// Output: 2436 of 7776 rolls succeed: 31%
}
