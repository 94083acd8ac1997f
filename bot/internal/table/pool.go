package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
)

// ChangePool moves a pool up or down, with no dice. Only a GM's
// grant passes the rating.
func (a *Action) ChangePool(ref Ref, abilityName string, change int, reason string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	ability, abilityErr := typed.Ability(abilityName)
	reason, reasonErr := a.words("A reason", reason)
	if err := cmp.Or(abilityErr, reasonErr, refusal.Range("A change", change, -sheet.MaxScore, sheet.MaxScore)); err != nil {
		return err
	}
	from := c.Pool(ability)
	to := from + change
	switch {
	case change == 0:
		return refusal.Illegal.Say("A change of 0 changes nothing. Use a negative number to spend or take damage, and a positive one to regain.")
	case change < 0 && to < sheet.Floor(ability):
		return refusal.Illegal.Say("%s has only %d %s left, and can't lose %d.", c.Name, from, ability, -change)
	case change > 0 && !a.IsGM():
		if err := a.checkUnlocked(c, "raise their pools"); err != nil {
			return err
		}
		if to = min(to, c.Rating(ability)); to <= from {
			return refusal.Illegal.Say("%s's %s is already at its rating of %d. Only a GM can grant more.", c.Name, ability, c.Rating(ability))
		}
	case to > sheet.MaxScore:
		return refusal.Limit.Say("A pool holds at most %d, and that would make %d.", sheet.MaxScore, to)
	}
	c.SetPool(ability, to)
	c.Fury = true
	harm := chat.Markup("")
	if ability == fury.Health {
		harm = HarmWords(to, c.NPC)
	}
	a.Log.Note(journal.TypePool, "%s**%s**: %s %s%s, from %s to **%s**.%s", a.by(c), c.Name, ability, chat.Signed(to-from), because(reason), chat.Number(from), chat.Number(to), harm)
	return nil
}

// by marks a change that someone other than the character's player makes.
func (a *Action) by(c *sheet.Character) chat.Markup {
	if c.Owner == a.User.ID {
		return ""
	}
	return chat.Format("🛠️ %s, for ", a.actor())
}

// HarmWords says what a Health pool means, if anything.
func HarmWords(health int, npc bool) chat.Markup {
	switch fury.HarmAt(health) {
	case fury.Hurt:
		return " Hurt: +1 Difficulty on tests."
	case fury.SeriouslyWounded:
		return " Seriously wounded."
	case fury.Dead:
		if npc {
			return " Dead."
		}
		return " By the numbers that is dead, and what it means is up to the GM."
	}
	return ""
}

// Refresh fills one pool or, if none is named, all but Cover and Network.
func (a *Action) Refresh(ref Ref, abilityName string) error {
	c, err := a.Character(ref)
	if err != nil {
		return err
	}
	if err := a.checkUnlocked(c, "raise their pools"); err != nil {
		return err
	}
	if abilityName == "" {
		if !c.RefreshAll() {
			return refusal.Illegal.Say("%s's pools are already full. Cover and Network refresh only when named.", c.Name)
		}
		a.Log.Note(journal.TypePool, "%s**%s**: every pool is refreshed, Cover and Network aside.", a.by(c), c.Name)
		return nil
	}
	ability, err := typed.Ability(abilityName)
	if err != nil {
		return err
	}
	gain := c.Refresh(ability)
	if gain == 0 {
		return refusal.Illegal.Say("%s's %s is already full.", c.Name, ability)
	}
	a.Log.Note(journal.TypePool, "%s**%s**: %s is refreshed by %d, to **%d**.", a.by(c), c.Name, ability, gain, c.Pool(ability))
	return nil
}

// Testing is a GUMSHOE test as someone makes it.
type Testing struct {
	Character  Ref
	Ability    string
	Spend      int
	Difficulty *int
	For        string
	Private    bool
}

// Test makes a GUMSHOE test.
func (a *Action) Test(t Testing) error {
	c, err := a.Character(t.Character)
	if err != nil {
		return err
	}
	difficulty := *cmp.Or(t.Difficulty, new(fury.StandardDifficulty))
	ability, abilityErr := typed.Ability(t.Ability)
	reason, reasonErr := a.words("A reason", t.For)
	if err := cmp.Or(abilityErr, reasonErr, scene.CheckDifficulty(difficulty)); err != nil {
		return err
	}
	if err := c.Pay(ability, t.Spend); err != nil {
		return err
	}
	c.Fury = true
	e := &journal.Test{Name: c.Name, For: reason}
	e.Trial = journal.Try(c, ability, t.Spend, difficulty, a.diceFor(journal.TypeTest, e, t.Private))
	if t.Private && t.Spend > 0 {
		a.Log.Jot(journal.TypePool, "**%s** spends %d %s on a private test.", c.Name, t.Spend, ability)
	}
	return nil
}

// diceFor records an event and returns its dice: the chain's, or private ones.
func (a *Action) diceFor(t journal.Type, e journal.Event, private bool) dice.Roller {
	if !private {
		return a.Log.Roll(t, e)
	}
	a.Unlogged = append(a.Unlogged, e)
	return a.privateDice()
}
