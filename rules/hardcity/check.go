// Package hardcity holds the rules of Hard City: checks of Action dice against
// Danger dice and their exact odds, injuries, conditions, initiative, and the
// tracker for extended checks.
package hardcity

import (
	"slices"

	"github.com/jehu/jehu/rules/dice"
)

// An Outcome is how a check went.
type Outcome string

// The outcomes, by the highest Action die left.
const (
	Success Outcome = "success" // 6
	Partial Outcome = "partial" // 4 or 5
	Failure Outcome = "failure" // 2 or 3
	Botch   Outcome = "botch"   // 1, or no die at all
)

// Passed reports whether the character did what they set out to, at a cost or not.
func (o Outcome) Passed() bool { return o == Success || o == Partial }

// A Pool is how many d6 of each colour a check rolls.
type Pool struct {
	Action, Danger int
}

// A Result is a judged check.
type Result struct {
	Action, Danger []int  // the faces, in the order rolled
	Cancelled      []bool // for each Action die, whether a Danger die took it
	Matched        []bool // for each Danger die, whether it took an Action die
	Best           int    // the highest Action die left, or 0
	Outcome        Outcome
	Boons          int // one for each 6 left after the first
}

// Roll draws the Action dice, then the Danger dice, and judges them.
func (p Pool) Roll(roll dice.Roller) Result {
	action := roll.Roll(p.Action, 6)
	return Judge(action, roll.Roll(p.Danger, 6))
}

// Judge reads a roll. Each Danger die cancels the first Action die of its face
// that is still standing.
func Judge(action, danger []int) Result {
	r := Result{
		Action: slices.Clone(action), Danger: slices.Clone(danger),
		Cancelled: make([]bool, len(action)), Matched: make([]bool, len(danger)),
	}
	for d, face := range danger {
		for a := range action {
			if action[a] == face && !r.Cancelled[a] {
				r.Cancelled[a], r.Matched[d] = true, true
				break
			}
		}
	}
	for a, face := range action {
		if r.Cancelled[a] {
			continue
		}
		if face == 6 && r.Best == 6 {
			r.Boons++
		}
		r.Best = max(r.Best, face)
	}
	switch {
	case r.Best == 6:
		r.Outcome = Success
	case r.Best >= 4:
		r.Outcome = Partial
	case r.Best >= 2:
		r.Outcome = Failure
	default:
		r.Outcome = Botch
	}
	return r
}
