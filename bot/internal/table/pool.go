package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
)

// ChangePool moves a pool up or down, with no dice. Only a GM's
// grant passes the rating.
func (a Sheets) ChangePool(ref sheet.Ref, abilityName string, change int, reason string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	ability, abilityErr := c.Ability(abilityName)
	reason, reasonErr := a.Prose("what.reason", reason)
	if err := cmp.Or(abilityErr, reasonErr, refusal.Range("what.change", change, -sheet.MaxScore, sheet.MaxScore)); err != nil {
		return err
	}
	from := c.Pool(ability)
	to := from + change
	switch {
	case change == 0:
		return refusal.Illegal.Say("pool.no_change")
	case change < 0 && to < sheet.Floor(ability):
		return refusal.Illegal.Say("pool.cannot_lose", c.Name, from, ability, -change)
	case change > 0 && !a.IsGM():
		if err := a.checkUnlocked(c, "deed.raise_pools"); err != nil {
			return err
		}
		if to = min(to, c.Rating(ability)); to <= from {
			return refusal.Illegal.Say("pool.at_rating", c.Name, ability, c.Rating(ability))
		}
	case to > sheet.MaxScore:
		return refusal.Limit.Say("pool.limit", sheet.MaxScore, to)
	}
	c.SetPool(ability, to)
	c.Fury = true
	harm := words.Phrase{}
	if ability == fury.Health {
		harm = sheet.HarmWords(to, c.NPC)
	}
	a.notePool(c, words.Sentences(words.Say("pool.changed", ability, words.Signed(to-from), words.Reason(reason), words.Number(from), words.Number(to)), harm))
	return nil
}

// notePool announces a change of pools, and who made it if not the character's player.
func (a Sheets) notePool(c *sheet.Character, change words.Phrase) {
	if c.Owner == a.User.ID {
		a.Log.Note(journal.TypePool, "pool.own", c.Name, change)
	} else {
		a.Log.Note(journal.TypePool, "pool.by_gm", a.actor(), c.Name, change)
	}
}

// Refresh fills one pool or, if none is named, all but Cover and Network.
func (a Sheets) Refresh(ref sheet.Ref, abilityName string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	if err := a.checkUnlocked(c, "deed.raise_pools"); err != nil {
		return err
	}
	if abilityName == "" {
		if !c.RefreshAll() {
			return refusal.Illegal.Say("pool.all_full", c.Name)
		}
		a.notePool(c, words.Say("pool.all_refreshed"))
		return nil
	}
	ability, err := c.Ability(abilityName)
	if err != nil {
		return err
	}
	gain := c.Refresh(ability)
	if gain == 0 {
		return refusal.Illegal.Say("pool.full", c.Name, ability)
	}
	a.notePool(c, words.Say("pool.refreshed", ability, gain, c.Pool(ability)))
	return nil
}

// Testing is a GUMSHOE test as someone makes it.
type Testing struct {
	Character  sheet.Ref
	Ability    string
	Spend      int
	Difficulty *int
	For        string
	Private    bool
}

// Test makes a GUMSHOE test.
func (a Sheets) Test(t Testing) error {
	c, err := a.Character(t.Character)
	if err != nil {
		return err
	}
	difficulty := *cmp.Or(t.Difficulty, new(fury.StandardDifficulty))
	ability, abilityErr := c.Ability(t.Ability)
	reason, reasonErr := a.Prose("what.reason", t.For)
	if err := cmp.Or(abilityErr, reasonErr, scene.CheckDifficulty(difficulty)); err != nil {
		return err
	}
	if err := c.Pay(ability, t.Spend); err != nil {
		return err
	}
	c.Fury, c.Offstage = true, false
	e := &journal.Test{Name: c.Name, For: reason}
	e.Trial = journal.Try(c, ability, t.Spend, difficulty, a.Log.RollFor(t.Private, journal.TypeTest, e))
	if t.Private && t.Spend > 0 {
		a.Log.Jot(journal.TypePool, "pool.private_spend", c.Name, t.Spend, ability)
	}
	return nil
}
