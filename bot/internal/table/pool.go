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
	if err := cmp.Or(c.CheckFury(), abilityErr, reasonErr, refusal.Range("what.change", change, -sheet.MaxScore, sheet.MaxScore)); err != nil {
		return err
	}
	from, was := c.Pool(ability), c.Harm()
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
		harm = c.HarmWords()
	}
	a.notePool(c, was, words.Sentences(words.Say("pool.changed", ability, words.Signed(to-from), words.Reason(reason), words.Number(from), words.Number(to)), harm))
	return nil
}

// notePool announces a change of pools, and who made it if not the character's player.
// Of a hidden NPC's, players learn only that its harm is no longer what it was.
func (a Sheets) notePool(c *sheet.Character, was fury.Harm, change words.Phrase) {
	if c.Owner == a.User.ID {
		a.Log.Note(journal.TypePool, "pool.own", c.Name, change)
	} else {
		a.Log.Note(journal.TypePool, "pool.by_gm", a.actor(), c.Name, change).About(c, words.If(c.Harm() != was, "hidden.harm", c.Name, c.State()))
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
	was := c.Harm()
	if abilityName == "" {
		if pools, moxie := c.RefreshAll(), c.RefreshMoxie(); !c.Fury && c.Noir && !pools && !moxie {
			return refusal.Illegal.Say("pool.moxie_full", c.Name)
		} else if !pools && !moxie {
			return refusal.Illegal.Say("pool.all_full", c.Name)
		}
		a.notePool(c, was, words.Sentences(words.If(c.Fury || !c.Noir, "pool.all_refreshed"), words.If(c.Noir, "pool.moxie_refreshed", c.Moxie)))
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
	a.notePool(c, was, words.Say("pool.refreshed", ability, gain, c.Pool(ability)))
	return nil
}

// Testing is a GUMSHOE test as someone makes it.
type Testing struct {
	Character  sheet.Ref
	Ability    string
	Spend      int
	Difficulty *int
	For        string
	To         journal.Audience
	// secret withholds the Difficulty.
	secret bool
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
	if err := cmp.Or(c.CheckFury(), abilityErr, reasonErr, scene.CheckDifficulty(difficulty), a.CheckAudience(t.To)); err != nil {
		return err
	}
	// Someone who is seriously wounded can still fight to stay conscious.
	if c.Harm() == fury.Dead || (c.Down() && ability != fury.Health) {
		return refusal.Illegal.Say("test.down", c.Name, c.State())
	}
	if err := c.Pay(ability, t.Spend); err != nil {
		return err
	}
	c.Fury, c.Offstage = true, false
	e := &journal.Test{Name: c.Name, For: reason}
	e.Trial = journal.Try(c, ability, t.Spend, difficulty, a.Log.RollFor(t.To, a.actor(), journal.TypeTest, e))
	e.Terms, c.Met = journal.SecretIf(t.secret), c.Hidden && (c.Met || t.To == journal.ToTable)
	// A player's pools are open anyway. An NPC's spend would tell what the GM was testing.
	if t.To == journal.ToSelf && t.Spend > 0 {
		a.Log.Jot(journal.TypePool, "pool.private_spend", c.Name, t.Spend, ability).Secrecy = journal.SecretIf(c.NPC)
	}
	return nil
}

// Heal spends Medic: 2 Health a point, or 1 on oneself.
func (a Sheets) Heal(ref, target sheet.Ref, spend int) error {
	medic, err := a.Character(ref)
	if err != nil {
		return err
	}
	patient, err := a.Find(target)
	if err != nil {
		return err
	}
	rate, lost := 2, patient.Rating(fury.Health)-patient.Pool(fury.Health)
	if patient == medic {
		rate = 1
	}
	switch err := cmp.Or(medic.CheckFury(), patient.CheckFury(), refusal.Range("what.heal", spend, 1, sheet.MaxScore)); {
	case err != nil:
		return err
	case medic.Down():
		return refusal.Illegal.Say("test.down", medic.Name, medic.State())
	case patient.Harm() == fury.Dead:
		return refusal.Illegal.Say("heal.dead", patient.Name)
	case a.elsewhere(patient) != "":
		return a.checkIdle(patient)
	case patient.Hidden: // what it lacks is a secret, so the whole spend is paid
	case lost <= 0:
		return refusal.Illegal.Say("heal.unhurt", patient.Name)
	default:
		spend = min(spend, (lost+rate-1)/rate)
	}
	if err := medic.Pay("Medic", spend); err != nil {
		return err
	}
	gain := max(0, min(lost, rate*spend))
	patient.SetPool(fury.Health, patient.Pool(fury.Health)+gain)
	medic.Met, patient.Met = medic.Hidden, patient.Hidden
	a.Log.Note(journal.TypePool, "heal.done", medic.Name, spend, patient.Name, words.Signed(gain), words.Number(patient.Pool(fury.Health))).
		About(patient, words.Say("heal.hidden", medic.Name, spend, patient.Name, patient.State()))
	return nil
}
