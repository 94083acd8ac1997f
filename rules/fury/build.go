package fury

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// BuildPoints is how many points a Fury may spend beyond the free ratings.
const BuildPoints = 50

// A Build gives final ratings, the free points included. An ability that is
// left out is rated 0.
type Build map[Ability]int

// ReadyMade returns the Fury that a player gets without building one.
func ReadyMade() Build {
	return Build{
		Driving: 20, Athletics: 10, Health: 10, Shooting: 8, Stability: 7,
		"Hand-to-Hand": 6, "Mechanics": 6, "Sense Trouble": 6, "Preparedness": 4,
	}
}

// A Reason is one way in which a build can be illegal.
type Reason string

// Each comment says what a Problem's Have and Need hold.
const (
	UnknownAbility Reason = "unknown ability" // its rating; 0
	BelowFree      Reason = "below free"      // its rating; the free rating, which may be 0
	AboveDriving   Reason = "above Driving"   // its rating; Driving
	SecondTooLow   Reason = "second too low"  // the best rating after Driving; half of Driving, rounded up
	OverBudget     Reason = "over budget"     // the points spent; the budget
)

// A Problem is one broken rule, with its numbers.
type Problem struct {
	Reason     Reason
	Ability    Ability // empty for OverBudget
	Have, Need int
}

// A BuildError says all that is wrong with a build, and how to put it right.
type BuildError struct {
	Problems []Problem
	Fix      Build // a legal build; no other is fewer points away
}

func (e *BuildError) Error() string {
	parts := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		parts[i] = strings.TrimSpace(fmt.Sprintf("%s %s (%d against %d)", p.Ability, p.Reason, p.Have, p.Need))
	}
	return "illegal build: " + strings.Join(parts, "; ")
}

// Spent returns how many of the BuildPoints the build uses.
func (b Build) Spent() int {
	spent := 0
	for _, a := range Abilities() {
		spent += max(b.bounded(a)-a.Free(), 0)
	}
	return spent
}

// Check returns nil for a legal build, and otherwise a *BuildError.
func (b Build) Check() error { return b.CheckWithin(BuildPoints) }

// CheckWithin is Check for a Fury with a budget of its own, which is at least BuildPoints.
func (b Build) CheckWithin(budget int) error {
	var problems []Problem
	known := Abilities()
	for _, a := range slices.Sorted(maps.Keys(b)) {
		if !slices.Contains(known, a) {
			problems = append(problems, Problem{UnknownAbility, a, b[a], 0})
		}
	}
	for _, a := range known {
		switch {
		case b[a] < a.Free():
			problems = append(problems, Problem{BelowFree, a, b[a], a.Free()})
		case b[a] > max(b[Driving], Driving.Free()):
			// A Driving below its free rating is reported once, not against every ability.
			problems = append(problems, Problem{AboveDriving, a, b[a], b[Driving]})
		}
	}
	if second, need := b.others()[0], half(max(b[Driving], Driving.Free())); b[second] < need {
		problems = append(problems, Problem{SecondTooLow, second, b[second], need})
	}
	if spent := b.Spent(); spent > budget {
		problems = append(problems, Problem{OverBudget, "", spent, budget})
	}
	if problems == nil {
		return nil
	}
	return &BuildError{Problems: problems, Fix: b.fix(budget)}
}

// others returns every ability but Driving, the highest rated first.
func (b Build) others() []Ability {
	others := slices.DeleteFunc(Abilities(), func(a Ability) bool { return a == Driving })
	slices.SortStableFunc(others, func(x, y Ability) int { return b.bounded(y) - b.bounded(x) })
	return others
}

// bounded returns a rating cut to a size whose sums cannot overflow.
func (b Build) bounded(a Ability) int {
	const bound = 1 << 24
	return min(max(b[a], -bound), bound)
}

func half(driving int) int { return driving - driving/2 }
