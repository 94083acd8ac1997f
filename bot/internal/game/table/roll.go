package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/formula"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/adrenaline"
	"github.com/jehu/jehu/rules/fury"
)

// Dice makes rolls that belong to no round.
type Dice struct {
	scope
	recent *recentRolls
	noir   func() noir.Play
}

// CheckAudience refuses a roll to the GM at a table that has none.
func (v Visitor) CheckAudience(to journal.Audience) error {
	if to == journal.ToGM && v.claimable() {
		return refusal.NoGM.Say("roll.no_gm")
	}
	return nil
}

// Roll rolls any dice, and says how it read any that are ambiguous.
func (a Dice) Roll(text, reason string, to journal.Audience) error {
	text = chat.Clean(a.MentionsToNames(text))
	read, err := formula.Read(text)
	reason, reasonErr := a.Prose("what.reason", reason)
	if err := cmp.Or(err, reasonErr, a.CheckAudience(to)); err != nil {
		return err
	}
	if reason != "" && read.Comment != "" {
		reason += ", "
	}
	e := &journal.Roll{Name: a.roller(), For: reason + read.Comment}
	e.Throw(read.Formula, a.Log.RollFor(to, a.actor(), journal.TypeRoll, e))
	if to != journal.ToSelf { // nothing of a private roll is stored
		*a.recent = a.recent.with(recentRoll{a.User.ID, text})
	}
	if len(read.Remarks) > 0 {
		a.tell("roll.read_as", words.Code(e.Formula), words.Sentences(read.Remarks...))
	}
	return nil
}

// roller names whose a bare roll is: the actor's character's, or else their own.
func (a Dice) roller() string {
	if c := a.CharacterOf(a.User.ID); c != nil {
		return c.Name
	}
	return a.actor()
}

// Testing is a GUMSHOE test as someone makes it.
type Testing struct {
	Character  sheet.Ref
	Ability    string
	Spend      int
	Difficulty *int
	For        string
	To         journal.Audience
	// Tracker is the one that it counts toward, as typed.
	Tracker string
	// secret withholds the Difficulty.
	secret bool
}

// Test makes a GUMSHOE test.
func (a Dice) Test(t Testing) error {
	tracker, err := a.TrackerFor(t.Tracker, t.To)
	if err != nil {
		return err
	}
	return a.test(t, tracker)
}

// test counts toward the tracker with that whole name, if one is named.
func (a Dice) test(t Testing, tracker string) error {
	c, err := a.Character(t.Character)
	if err != nil {
		return err
	}
	difficulty := *cmp.Or(t.Difficulty, new(fury.StandardDifficulty))
	ability, abilityErr := c.Ability(t.Ability)
	reason, reasonErr := a.Prose("what.reason", t.For)
	if err := cmp.Or(c.CheckPools(), abilityErr, reasonErr, scene.CheckDifficulty(difficulty), a.CheckAudience(t.To)); err != nil {
		return err
	}
	if err := c.CheckTest(ability); err != nil {
		return err
	}
	if err := c.Pay(ability, t.Spend); err != nil {
		return err
	}
	c.PlayAsFury()
	a.Use(c)
	if t.To == journal.ToTable {
		a.meet(c)
	}
	e := &journal.Test{Name: c.Name, For: reason}
	e.Trial = journal.Try(c, ability, t.Spend, difficulty, a.Log.RollFor(t.To, a.actor(), journal.TypeTest, e))
	e.Terms = journal.SecretIf(t.secret)
	// A player's pools are open anyway. An NPC's spend would tell what the GM was testing.
	if t.To == journal.ToSelf && t.Spend > 0 {
		a.Log.NoteSilently(journal.TypePool, "pool.private_spend", c.Name, t.Spend, ability).Secrecy = journal.SecretIf(c.NPC)
	}
	a.noir().CountTest(tracker, e.Passed())
	return nil
}

// RollAdrenaline is a bare roll, for any game.
func (a Dice) RollAdrenaline(skill, speed int) error {
	if err := cmp.Or(refusal.Range("what.skill", skill, 0, sheet.MaxSkill), refusal.Range("what.speed", speed, 0, fury.MaxVehicleScore)); err != nil {
		return err
	}
	count := adrenaline.DriverPool(skill, speed)
	if count == 0 {
		return refusal.Illegal.Say("call.no_dice")
	}
	e := &journal.Adrenaline{Skill: skill, Speed: speed}
	roll := a.Log.Roll(journal.TypeAdrenaline, e)
	e.Pools = []journal.Pool{journal.RollPool(a.roller(), count, roll)}
	return nil
}
