package driver

import (
	"math/rand/v2"

	"github.com/jehu/jehu/rules/fury"
)

// PushNumber chooses the number to Push the Limit against.
func PushNumber(style Style, rng *rand.Rand) int { return pick(style.temper().pushes, rng) }

// SaveSpend chooses what to spend on an adrenaline save. A crash is worth the
// whole pool; a setback is one space, and is never worth more than a third of it.
func SaveSpend(style Style, pool, difficulty int, crashStakes bool, rng *rand.Rand) int {
	t := style.temper()
	if crashStakes {
		return buy(t.nerve+rng.IntN(3), pool, difficulty)
	}
	return buy(t.thrift-rng.IntN(2), pool/3, difficulty)
}

// ShotSpend chooses what to spend on an attack. A fight is short, so every style
// but Cautious buys a sure hit while its pool lasts.
func ShotSpend(style Style, pool, difficulty int, rng *rand.Rand) int {
	if style == Cautious {
		return buy(4+rng.IntN(2), pool, difficulty)
	}
	return buy(6, pool, difficulty)
}

// buy returns the spend that makes a test succeed on so many faces, or as many
// as the budget allows. It is 0 where the whole budget would buy no chance at all.
func buy(faces, budget, difficulty int) int {
	spend := max(min(difficulty-7+min(faces, 6), budget), 0)
	if (fury.Test{Spend: spend, Difficulty: difficulty}).Chance() == 0 {
		return 0
	}
	return spend
}
