package fury_test

import (
	"fmt"
	"testing"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/internal/ruletest"
)

func TestChanceCountsTheFacesThatSucceed(t *testing.T) {
	for spend := range 10 {
		for difficulty := range 14 {
			test, faces := fury.Test{Spend: spend, Difficulty: difficulty}, 0
			for die := 1; die <= 6; die++ {
				if test.Roll(ruletest.Dice(t, die)).Success {
					faces++
				}
			}
			if test.Chance() != faces {
				t.Errorf("%+v: Chance = %d, but %d faces succeed", test, test.Chance(), faces)
			}
		}
	}
}

func TestPushRefreshesTwiceItsNumberUpToTheRating(t *testing.T) {
	for _, c := range []struct{ number, rating, die, refresh int }{{4, 20, 4, 8}, {4, 20, 3, 0}, {6, 9, 6, 9}, {2, 20, 6, 4}} {
		if r := fury.PushTheLimit(c.number, c.rating, ruletest.Dice(t, c.die)); r.Refresh != c.refresh || r.Success != (c.refresh > 0) {
			t.Errorf("%+v: got %+v", c, r)
		}
	}
}

func TestHarmThresholds(t *testing.T) {
	for health, want := range map[int]fury.Harm{
		1: fury.Fine, 0: fury.Hurt, -5: fury.Hurt, -6: fury.SeriouslyWounded, -11: fury.SeriouslyWounded, -12: fury.Dead,
	} {
		if got := fury.HarmAt(health); got != want {
			t.Errorf("Health %d is %s, want %s", health, got, want)
		}
	}
}

func ExampleTest() {
	test := fury.Test{Spend: 2, Difficulty: fury.StandardDifficulty}
	fmt.Printf("%d in 6: %+v\n", test.Chance(), test.Roll(func(int) int { return 2 }))
	// Output: 5 in 6: {Die:2 Total:4 Margin:0 Success:true}
}

func ExampleHitThreshold() {
	fmt.Println(fury.UsualHitThreshold(7), fury.HitThreshold(fury.UsualHitThreshold(8), false), fury.HitThreshold(4, true))
	// Output: 3 4 5
}

func ExampleWeapon_Damage() {
	for _, weapon := range fury.Weapons() {
		fmt.Println(weapon.Name, weapon.Damage(func(int) int { return 1 }))
	}
	// Output:
	// light firearm {1 0 1}
	// heavy firearm {1 1 2}
	// knife {1 -1 0}
	// unarmed {1 -2 0}
}

func ExampleCrashDamage() {
	for _, vehicle := range fury.Vehicles() {
		fmt.Print(fury.CrashDamage(vehicle.Speed, func(int) int { return 3 }).Total, " ")
	}
	// Output: 4 4 5 5 6 6 6 7 7
}
