// Package driver decides for self-driving NPCs. It is handed race.State and
// chase.State, which hold no orders, so an NPC knows only what every player knows.
//
// Its randomness is the caller's, and must not be the table's open dice.
package driver

import "math/rand/v2"

// A Style is an NPC's way of driving. An unknown one drives as Steady.
type Style string

// The styles.
const (
	Steady   Style = "steady"
	Cautious Style = "cautious"
	Reckless Style = "reckless"
)

// A temper is all that sets one style apart from another.
type temper struct {
	raise, ram, swerve int // how often, in percent, it takes a good opening
	wild               int // how often, in percent, it takes a poor one
	nerve              int // the fewest faces of the die that it will risk a crash on
	thrift             int // the fewest faces that it buys when no crash is at stake
	jitter             []int
	pushes             []int
}

func (s Style) temper() temper {
	switch s {
	case Cautious:
		return temper{
			raise: 20, ram: 10, swerve: 10, nerve: 6, thrift: 5,
			jitter: []int{-2, -1, -1, 0, 0, 0}, pushes: []int{2, 2, 2, 3},
		}
	case Reckless:
		return temper{
			raise: 70, ram: 85, swerve: 70, wild: 20, nerve: 4, thrift: 3,
			jitter: []int{-1, 0, 1, 1, 2, 3}, pushes: []int{3, 4, 4, 5, 6},
		}
	}
	return temper{
		raise: 40, ram: 65, swerve: 45, nerve: 5, thrift: 4,
		jitter: []int{-1, 0, 0, 0, 0, 1, 1}, pushes: []int{2, 2, 3, 3},
	}
}

func pick[T any](from []T, rng *rand.Rand) T { return from[rng.IntN(len(from))] }
