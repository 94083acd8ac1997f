package adrenaline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jehu/jehu/rules/adrenaline"
)

func TestNumbers(t *testing.T) {
	gang := func(bosses, bikers int) int {
		return adrenaline.FactionPool([]adrenaline.Type{{Skill: 2, Speed: 2, Running: bosses}, {Skill: 1, Speed: 3, Running: bikers}})
	}
	horde := slices.Repeat([]adrenaline.Type{{Skill: 4, Speed: 5, Running: 1}}, 5)
	for _, c := range []struct {
		rule      string
		got, want int
	}{
		{"the published hero rolls 8", adrenaline.DriverPool(4, 4), 8},
		{"the published passenger rolls 3", adrenaline.PassengerPool(3), 3},
		{"the published boss with four bikers rolls 8", gang(1, 4), 8},
		{"and still 8 with five", gang(1, 5), 8},
		{"a type with nobody running adds nothing", gang(0, 1), 4},
		{"a faction's pool is cut to 40", adrenaline.FactionPool(horde), 40},
		{"skill is a fifth of the rating, rounded down", adrenaline.Skill(19), 3},
		{"and at most 4", adrenaline.Skill(30), 4},
		{"a passenger's score is the same from Shooting", adrenaline.PassengerScore(15), 3},
		{"and at least 2", adrenaline.PassengerScore(8), 2},
		{"a default save spends enough to be certain", adrenaline.DefaultSpend(20, 4), 3},
		{"or all there is", adrenaline.DefaultSpend(2, 5), 2},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", c.rule, c.got, c.want)
		}
	}
}

func TestDoublesAreDisjointPairs(t *testing.T) {
	for _, c := range []struct{ faces, want []int }{
		{nil, nil},
		{[]int{1, 2, 3, 4, 5, 6}, nil},
		{[]int{4, 4, 4}, []int{4}},
		{[]int{4, 4, 4, 4}, []int{4, 4}},
		{[]int{6, 1, 6, 1, 6, 3}, []int{1, 6}},
	} {
		rolled := slices.Clone(c.faces)
		if got := adrenaline.Doubles(rolled); !slices.Equal(got, c.want) || !slices.Equal(rolled, c.faces) {
			t.Errorf("Doubles(%v) = %v, leaving %v; want %v", c.faces, got, rolled, c.want)
		}
	}
}

func Example() {
	fmt.Println(adrenaline.DriverPool(adrenaline.Skill(20), 2), "dice")
	fmt.Println(adrenaline.Doubles([]int{5, 2, 5, 5, 2, 6}))
	// Output:
	// 6 dice
	// [2 5]
}
