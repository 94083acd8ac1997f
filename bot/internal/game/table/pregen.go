package table

import (
	"github.com/jehu/jehu/bot/internal/game/campaign"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Pregens returns the characters that wait for a player, less any that a GM has put in a scene.
func (v Visitor) Pregens() sheet.Cast {
	return v.Cast.Where(func(c *sheet.Character) bool {
		return c.WaitsForPlayer() && !v.seated(c.ID) && v.campaign.Elsewhere(c.ID, v.Channel, campaign.InLobby, campaign.Running, campaign.Out) == ""
	})
}

// CheckTaker refuses someone who has taken one of the Pregens already, and anyone once they are all gone.
func (v Visitor) CheckTaker() error {
	if taken := v.Cast.Of(v.User.ID).Where(func(c *sheet.Character) bool { return c.Pregen }); len(taken) > 0 {
		return refusal.Illegal.Say("pregen.one_each", taken[0].Name)
	}
	if len(v.Pregens()) == 0 {
		return refusal.Stale.Say("pregen.none_left")
	}
	return nil
}

// Take makes one of the Pregens the actor's own.
func (a Roster) Take(id sheet.ID) error {
	if err := a.CheckTaker(); err != nil {
		return err
	}
	c := a.Pregens().Get(a.CurrentID(id))
	if c == nil {
		return refusal.Stale.Say("pregen.gone")
	}
	before := a.CharacterOf(a.User.ID)
	a.setOwner(c, a.User.ID)
	a.findCast()
	// As with a new character, it doesn't take over its player's commands in mid-scene.
	if before == nil || !a.running(before) {
		a.activate(c)
	}
	a.Log.Note(journal.TypeCharacter, "pregen.taken", a.actor(), c.Name)
	return nil
}

// StartWith follows Found, in place of Start. It fills the campaign from a starter,
// and tells the GM that file's first entry. Known is as for Import.
func (a Campaign) StartWith(starter CampaignFile, known sheet.Cast, change CampaignChange) error {
	if _, err := a.fill(starter, known); err != nil {
		return err
	}
	// An earlier starter's characters are no longer on offer, and no longer count as anyone's one.
	for _, c := range a.Cast {
		c.Pregen = c.Pregen && starter.Cast.Get(c.ID) != nil
	}
	if entries := starter.Book.Entries; len(entries) > 0 {
		a.Told = append(a.Told, a.Pages().AsPosted(entries[0]).Phrase(), words.Say("starter.rest"))
	}
	return a.amend(change)
}

// offerPregens invites the table to take the characters that wait for a player, if there are any.
func (a Campaign) offerPregens() {
	if names := a.Pregens().Names(); len(names) > 0 {
		a.Log.Note(journal.TypeTable, "pregen.waiting", names).Pregens = true
	}
}
