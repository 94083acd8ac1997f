package sheet

import (
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Harm is what the character's Health means.
func (c *Character) Harm() fury.Harm {
	if harm := fury.HarmAt(c.Pool(fury.Health)); harm != fury.Hurt || !c.Mook {
		return harm
	}
	return fury.SeriouslyWounded
}

// HarmWords says what the character's Health means, if anything.
func (c *Character) HarmWords() words.Phrase { return HarmWords(c.Pool(fury.Health), c.NPC, c.Mook) }

// Down reports whether the character is too badly wounded to be in a scene.
func (c *Character) Down() bool { return c.Harm() == fury.SeriouslyWounded || c.Harm() == fury.Dead }

// Penalty is what being hurt adds to the Difficulty of the character's tests.
func (c *Character) Penalty() int {
	if c.Harm() == fury.Fine {
		return 0
	}
	return 1
}

// HarmWords says what a Health pool means, if anything.
func HarmWords(health int, npc, mook bool) words.Phrase {
	switch harm := fury.HarmAt(health); {
	case harm != fury.Fine && mook:
		return words.Say("harm.mook")
	case harm == fury.Hurt:
		return words.Say("harm.hurt")
	case harm == fury.SeriouslyWounded:
		return words.Say("harm.serious")
	case harm == fury.Dead && npc:
		return words.Say("harm.npc_dead")
	case harm == fury.Dead:
		return words.Say("harm.dead")
	}
	return words.Phrase{}
}

// State is the character's harm in a word or two.
func (c *Character) State() words.Phrase {
	if c.Mook && c.Down() {
		return words.Say("harm.out")
	}
	return words.Term("harm", string(c.Harm()))
}
