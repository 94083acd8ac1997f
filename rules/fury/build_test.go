package fury_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/internal/ruletest"
)

// with returns the free ratings, changed as given.
func with(changes fury.Build) fury.Build {
	b := fury.Build{fury.Driving: 20, fury.Health: 4, fury.Stability: 3}
	maps.Copy(b, changes)
	return b
}

// legal states the build rule a second time, apart from Check.
func legal(b fury.Build) bool {
	total, second := 0, 0
	for a, rating := range b {
		total += rating
		if a != fury.Driving {
			second = max(second, rating)
		}
		if rating < 0 {
			return false
		}
	}
	driving := b[fury.Driving]
	return driving >= 20 && b[fury.Health] >= 4 && b[fury.Stability] >= 3 && total <= 77 && second <= driving && 2*second >= driving
}

func distance(a, b fury.Build) int {
	points := 0
	for _, ability := range fury.Abilities() {
		points += max(a[ability]-b[ability], b[ability]-a[ability])
	}
	return points
}

func TestCheckGivesEveryReason(t *testing.T) {
	for rule, c := range map[string]struct {
		build fury.Build
		want  string
	}{
		"the ready-made Fury is legal": {fury.ReadyMade(), ""},
		"points may stay unspent":      {with(fury.Build{fury.Cover: 10}), ""},
		"Health counts as second":      {with(fury.Build{fury.Health: 10}), ""},
		"an ability may equal Driving": {with(fury.Build{fury.Shooting: 20}), ""},
		"half an odd Driving rounds up": {
			with(fury.Build{fury.Driving: 21, fury.Shooting: 10}), "[{second too low Shooting 10 11}]",
		},
		"the free points can't be moved": {
			fury.Build{fury.Driving: 12, fury.Stability: 3, fury.Shooting: 14, fury.Cover: -1},
			"[{below free Cover -1 0} {below free Driving 12 20} {below free Health 0 4}]",
		},
		"several at once": {
			with(fury.Build{"Law": 2, fury.Shooting: 30, fury.Athletics: 21}),
			"[{unknown ability Law 2 0} {above Driving Athletics 21 20} {above Driving Shooting 30 20} {over budget  51 50}]",
		},
	} {
		got := ""
		if illegal, ok := errors.AsType[*fury.BuildError](c.build.Check()); ok {
			got = fmt.Sprint(illegal.Problems)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", rule, got, c.want)
		}
	}
	if spent, n := fury.ReadyMade().Spent(), len(fury.Abilities()); spent != fury.BuildPoints || n != 23 || !slices.IsSorted(fury.Abilities()) {
		t.Errorf("the ready-made Fury spends %d points on a list of %d abilities", spent, n)
	}
}

func TestEveryIllegalBuildGetsALegalFix(t *testing.T) {
	ratings := rapid.OneOf(rapid.IntRange(-2, 30), rapid.IntRange(0, 99), rapid.SampledFrom([]int{math.MinInt, math.MaxInt}))
	ruletest.Check(t, func(t *rapid.T) {
		b := with(rapid.MapOf(rapid.SampledFrom(append(fury.Abilities(), "Law")), ratings).Draw(t, "build"))
		asked := maps.Clone(b)
		if illegal, ok := errors.AsType[*fury.BuildError](b.Check()); ok {
			b = illegal.Fix
		} else if !maps.Equal(b, asked) {
			t.Fatal("Check changed the build")
		}
		if !legal(b) || b.Check() != nil {
			t.Fatalf("%v ends as %v", asked, b)
		}
	})
}

// Brute force over every legal build of five abilities. Adding a sixth can't be
// nearer, as it would do nothing that raising Athletics does not.
func TestTheFixIsTheSmallest(t *testing.T) {
	abilities := []fury.Ability{fury.Driving, fury.Health, fury.Stability, fury.Shooting, fury.Athletics}
	for _, asked := range [][5]int{
		{20, 4, 3, 0, 0}, {30, 4, 3, 9, 9}, {20, 4, 3, 25, 25}, {20, 4, 3, 26, 0}, {60, 4, 3, 0, 0}, {50, 4, 3, 24, 0},
		{10, 0, 0, 30, 30}, {48, 20, 3, 21, 5}, {25, 25, 25, 25, 25}, {40, 15, 15, 16, 16}, {47, 4, 3, 23, 0}, {49, 24, 3, 0, 0},
	} {
		off := func(i, rating int) int { return max(rating-asked[i], asked[i]-rating) }
		least := math.MaxInt
		for d := 20; d <= 70; d++ {
			for h := 4; h <= d && d+h <= 77; h++ {
				for s := 3; s <= d && d+h+s <= 77; s++ {
					for x := 0; x <= d && d+h+s+x <= 77; x++ {
						for y := 0; y <= d && d+h+s+x+y <= 77; y++ {
							if 2*max(h, s, x, y) >= d {
								least = min(least, off(0, d)+off(1, h)+off(2, s)+off(3, x)+off(4, y))
							}
						}
					}
				}
			}
		}
		b := fury.Build{}
		for i, a := range abilities {
			b[a] = asked[i]
		}
		illegal, ok := errors.AsType[*fury.BuildError](b.Check())
		if !ok || !legal(illegal.Fix) || distance(b, illegal.Fix) != least {
			t.Errorf("%v: got %#v, want a legal fix %d points away", b, illegal, least)
		}
	}
}

func ExampleBuild_Check() {
	build := fury.Build{fury.Driving: 24, fury.Health: 4, fury.Stability: 3, fury.Shooting: 11}
	if illegal, ok := errors.AsType[*fury.BuildError](build.Check()); ok {
		fmt.Println(illegal)
		fmt.Println(illegal.Fix)
	}
	// Output:
	// illegal build: Shooting second too low (11 against 12)
	// map[Driving:24 Health:4 Shooting:12 Stability:3]
}
