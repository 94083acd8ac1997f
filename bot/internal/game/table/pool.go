package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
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
	if err := cmp.Or(c.CheckPools(), abilityErr, reasonErr, refusal.Range("what.change", change, -sheet.MaxScore, sheet.MaxScore)); err != nil {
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
		to = min(to, c.Rating(ability))
		if to <= from {
			return refusal.Illegal.Say("pool.at_rating", c.Name, ability, c.Rating(ability))
		}
	case to > sheet.MaxScore:
		return refusal.Limit.Say("pool.limit", sheet.MaxScore, to)
	}
	c.SetPool(ability, to)
	c.PlayAsFury()
	a.Use(c)
	harm := words.Phrase{}
	switch ability {
	case fury.Health:
		harm = c.HarmWords()
	case fury.Stability:
		harm = c.StabilityWords()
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
	switch err := cmp.Or(medic.CheckPools(), patient.CheckPools(), refusal.Range("what.heal", spend, 1, sheet.MaxScore)); {
	case err != nil:
		return err
	case medic.TakenOut:
		return medic.CheckNotTakenOut()
	case medic.Down():
		return refusal.Illegal.Say("test.down", medic.Name, medic.State())
	case patient.Harm() == fury.Dead:
		return refusal.Illegal.Say("heal.dead", patient.Name)
	case a.poolsElsewhere(patient) != "":
		return a.checkNotAt(a.poolsElsewhere(patient), patient, "campaign.do_it_there")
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
	a.UseOpenly(medic)
	a.meet(patient)
	a.Log.Note(journal.TypePool, "heal.done", medic.Name, spend, patient.Name, words.Signed(gain), words.Number(patient.Pool(fury.Health))).
		About(patient, words.Say("heal.hidden", medic.Name, spend, patient.Name, patient.State()))
	return nil
}
