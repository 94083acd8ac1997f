package sheet

import (
	"github.com/jehu/jehu/bot/internal/text/refusal"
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

// OutOfAction reports whether the harm of either game keeps the character from acting in all of them.
func (c *Character) OutOfAction() bool { return c.TakenOut || c.Down() }

// CheckNotTakenOut refuses a character whom injuries have taken out. It may be nil.
func (c *Character) CheckNotTakenOut() error {
	if c != nil && c.TakenOut {
		return refusal.Illegal.Say("check.taken_out", c.Name)
	}
	return nil
}

// CheckAble refuses a character who is OutOfAction. It may be nil.
func (c *Character) CheckAble() error {
	if c != nil && c.Down() && !c.TakenOut {
		return refusal.Illegal.Say("harm.cannot_act", c.Name, c.State())
	}
	return c.CheckNotTakenOut()
}

// CheckTest is CheckAble for a test. Someone who is seriously wounded can still
// test Health, to stay conscious.
func (c *Character) CheckTest(ability fury.Ability) error {
	if c != nil && (c.Harm() == fury.Dead || (c.Down() && ability != fury.Health)) {
		return refusal.Illegal.Say("test.down", c.Name, c.State())
	}
	return c.CheckNotTakenOut()
}

// StabilityWords says what the GUMSHOE SRD makes of the character's Stability, if anything.
func (c *Character) StabilityWords() words.Phrase {
	switch pool := c.Pool(fury.Stability); {
	case pool > 0 || (pool == 0 && c.Rating(fury.Stability) == 0):
		return words.Phrase{}
	case pool > -6:
		return words.Say("stability.shaken")
	case pool > -12:
		return words.Say("stability.ill")
	}
	return words.Say("stability.insane")
}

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
	if c.TakenOut && !c.Down() {
		return words.Say("cast.taken_out")
	}
	return words.Term("harm", string(c.Harm()))
}
