package hardcity_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jehu/jehu/rules/hardcity"
	"github.com/jehu/jehu/rules/internal/ruletest"
)

func TestJudge(t *testing.T) {
	for rule, c := range map[string]struct {
		action, danger []int
		want           string // the outcome, the best die and the boons
	}{
		"each further 6 is a boon":          {[]int{6, 6, 6}, nil, "success 6 2"},
		"a Danger die cancels only one":     {[]int{6, 6}, []int{6}, "success 6 0"},
		"and only one of its own face":      {[]int{4}, []int{5, 6}, "partial 4 0"},
		"a 2 or 3 is a failure":             {[]int{5, 2}, []int{5}, "failure 2 0"},
		"nothing but 1s left is a botch":    {[]int{1, 1, 6}, []int{6}, "botch 1 0"},
		"and so is having no die left over": {[]int{6}, []int{6, 6}, "botch 0 0"},
	} {
		r := hardcity.Judge(c.action, c.danger)
		if got := fmt.Sprintf("%s %d %d", r.Outcome, r.Best, r.Boons); got != c.want {
			t.Errorf("%s: got %q, want %q", rule, got, c.want)
		}
	}
}

func TestActionDiceAreDrawnFirst(t *testing.T) {
	r := hardcity.Pool{Action: 2, Danger: 1}.Roll(ruletest.Dice(t, 1, 2, 3))
	if got := fmt.Sprint(r.Action, r.Danger); got != "[1 2] [3]" {
		t.Errorf("rolled %s", got)
	}
}

func TestWorsenGoesAtLeastOneStepAndToTheNewSeverity(t *testing.T) {
	for _, c := range []struct {
		old, by, want hardcity.Severity
		err           error
	}{
		{hardcity.Light, hardcity.Light, hardcity.Moderate, nil},
		{hardcity.Light, hardcity.Moderate, hardcity.Moderate, nil},
		{hardcity.Light, hardcity.Serious, hardcity.Serious, nil},
		{hardcity.Moderate, hardcity.Light, hardcity.Serious, nil},
		{hardcity.Serious, hardcity.Light, hardcity.Serious, hardcity.ErrAlreadySerious},
		{hardcity.Light, "grave", hardcity.Light, hardcity.ErrUnknownSeverity},
	} {
		if got, err := c.old.Worsen(c.by); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}

// This is the example that the game's author published.
func ExampleJudge() {
	r := hardcity.Judge([]int{4, 4, 5, 6}, []int{2, 4, 5})
	fmt.Println(r.Cancelled, r.Matched, r.Outcome)
	// Output: [true false true false] [false true true] success
}

func ExampleConditions() {
	fmt.Println(hardcity.Conditions())
	// Output: [Angry Dazed Dishevelled Drunk Shaken Tired]
}

func ExampleInitiative() {
	fmt.Println(hardcity.Initiative([]hardcity.Step{hardcity.Fight, hardcity.Shoot, hardcity.Talk, hardcity.Move, hardcity.Talk}))
	// Output: [2 4 3 1 0]
}

func ExampleTracker() {
	start := hardcity.Tracker{Goal: hardcity.StandardTrack, Limit: hardcity.StandardTrack}
	won := start.Record(hardcity.Partial, 0).Record(hardcity.Success, 1)
	lost := start.Record(hardcity.Failure, 0).Record(hardcity.Botch, 0).Record(hardcity.Success, 2)
	fmt.Println(won.Successes, won.Failures, won.Won(), won.Lost())
	fmt.Println(lost.Successes, lost.Failures, lost.Won(), lost.Lost())
	// Output:
	// 3 0 true false
	// 0 3 false true
}
