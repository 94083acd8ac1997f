// Package adrenaline holds the rules of Adrenaline Dice: everyone rolls a pool
// of d6 as a round opens, and each double forces someone to save.
package adrenaline

import "slices"

// MaxFactionPool is the size to which a faction's pool is cut.
const MaxFactionPool = 40

// ratingPerSkill is how much Driving one point of skill stands for.
const ratingPerSkill = 5

// Skill returns the skill that goes with a Driving rating: a fifth, at most 4.
func Skill(rating int) int { return min(max(rating/ratingPerSkill, 0), 4) }

// Rating returns the Driving rating that goes with a skill.
func Rating(skill int) int { return skill * ratingPerSkill }

// PassengerScore returns the score of a passenger who has chosen none: the
// Skill that goes with their Shooting rating, and at least 2.
func PassengerScore(shooting int) int { return max(Skill(shooting), 2) }

// DriverPool returns how many dice a driver rolls.
func DriverPool(skill, speed int) int { return max(skill+speed, 0) }

// PassengerPool returns how many dice a passenger rolls. Speed adds nothing.
func PassengerPool(score int) int { return max(score, 0) }

// A Type is the NPCs of one kind within a faction.
type Type struct {
	Skill, Speed int
	Running      int // how many of them are still in the scene
}

// FactionPool returns how many dice an NPC faction rolls. Each type counts
// once, for as long as any of its members is running.
func FactionPool(types []Type) int {
	pool := 0
	for _, t := range types {
		if t.Running > 0 {
			pool += DriverPool(t.Skill, t.Speed)
		}
	}
	return min(pool, MaxFactionPool)
}

// Doubles returns the face of each double in a roll, the lowest first. Doubles
// share no die: three of a kind is one, and four of a kind is two.
func Doubles(faces []int) []int {
	var doubles []int
	sorted := slices.Sorted(slices.Values(faces))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			doubles = append(doubles, sorted[i])
			i++
		}
	}
	return doubles
}

// DefaultSpend returns what is spent on a save that its target did not answer:
// enough to be certain, or all there is.
func DefaultSpend(pool, difficulty int) int { return max(min(pool, difficulty-1), 0) }
