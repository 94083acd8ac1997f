// Package driver decides for self-driving NPCs. It is handed race.State and
// chase.State, which hold no orders, so an NPC knows only what every player knows.
//
// Its randomness is the caller's, and must not be the table's open dice.
package driver

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A Style is an NPC's way of driving. An unknown one drives as Steady.
type Style string

// The styles.
const (
	Steady   Style = "steady"
	Cautious Style = "cautious"
	Reckless Style = "reckless"
	Ace      Style = "ace"
)

// Styles lists the styles, the default first.
func Styles() []Style { return []Style{Steady, Cautious, Reckless, Ace} }

// restlessAce searches even where the race is solved.
const restlessAce Style = "restless ace"

// Among returns the style to hand to Race, given those of the other running
// racers. The solution often says to wait for the rival to move, and two aces who
// both played it would wait for ever. The result is not a style to show or store.
func (s Style) Among(others []Style) Style {
	if s == Ace && slices.Contains(others, Ace) {
		return restlessAce
	}
	return s
}

func (s Style) searches() bool { return s == Ace || s == restlessAce }

// A temper is all that sets apart the styles that drive by rule. An Ace, who
// works its orders out, has one only for saves, shots and Pushes in combat.
type temper struct {
	raise, ram, swerve int // how often, in percent, it takes a good opening
	wild               int // how often, in percent, it takes a poor one
	nerve              int // the fewest faces of the die that it will risk a crash on
	thrift             int // the fewest faces that it buys when no crash is at stake
	jitter             []int
	pushes             []int
	instincts          *instincts // for a race that is head to head; nil to keep to the rules of thumb
}

var aceTemper = &temper{nerve: 6, thrift: 4, pushes: []int{2}}

var tempers = map[Style]*temper{
	Steady: {
		raise: 40, ram: 65, swerve: 45, nerve: 5, thrift: 4,
		jitter: []int{-1, 0, 0, 0, 0, 1, 1}, pushes: []int{2, 2, 3, 3}, instincts: &steadyInstincts,
	},
	Cautious: {
		raise: 20, ram: 10, swerve: 10, nerve: 6, thrift: 5,
		jitter: []int{-2, -1, -1, 0, 0, 0}, pushes: []int{2, 2, 2, 3},
	},
	Reckless: {
		raise: 70, ram: 85, swerve: 70, wild: 20, nerve: 4, thrift: 3,
		jitter: []int{-1, 0, 1, 1, 2, 3}, pushes: []int{3, 4, 4, 5, 6}, instincts: &recklessInstincts,
	},
	Ace:         aceTemper,
	restlessAce: aceTemper,
}

func (s Style) temper() *temper { return cmp.Or(tempers[s], tempers[Steady]) }

func pick[T any](from []T, rng *rand.Rand) T { return from[rng.IntN(len(from))] }
