package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Give hands a character to a substitute, with its seat, pools and doubles.
// Its sealed order goes unseen.
func (a Sheets) Give(ref sheet.Ref, to chat.User) error {
	c, err := a.Character(ref)
	switch {
	case err != nil:
		return err
	case !a.inScene(c) && a.protectedElsewhere(c) != "":
		return a.checkNotAt(a.protectedElsewhere(c), c, "campaign.do_it_there")
	case c.Threat:
		return c.CheckFury()
	case to.Bot:
		return refusal.Illegal.Say("give.bot", c.Name)
	case c.Owner == to.ID:
		return refusal.Illegal.Say("give.already", to.ID, c.Name)
	}
	// An NPC fights on for the side that it had.
	if seat := a.Scene.Seat(c.ID); seat != nil && c.NPC && a.Scene.Underway() {
		seat.Faction = string(a.Field().Side(seat))
	}
	before := a.CharacterOf(to.ID)
	// Everyone can read a player's notes.
	if c.NPC && !c.WaitsForPlayer() && c.Notes != "" {
		a.tell("give.notes_stay", c.Name, c.Notes)
		c.Notes = ""
	}
	extra := c.Extra
	a.setOwner(c, to.ID)
	a.discardOrder(c.ID)
	next := words.Phrase{}
	if seat := a.Scene.Seat(c.ID); seat != nil {
		seat.Return()
		seat.Style, seat.Voted = "", false
		if a.Scene.Underway() && a.Field().GivesOrders(seat) {
			next = words.Say("give.no_order")
		}
	}
	if before != nil && a.inScene(c) && !a.inScene(before) {
		a.roster.activate(c)
		next = words.Sentences(next, words.Say("give.now_active", c.Name, before.Name))
	} else if before != nil {
		a.roster.activate(before)
	}
	a.allowMention(to.ID)
	a.Log.Announce(journal.TypeCharacter, words.Sentences(words.Say("give.hands", a.actor(), c.Name, person(to)), next)).Pings = []chat.UserID{to.ID}
	if !extra {
		return nil
	}
	return a.roster.settleIn(c)
}

// setOwner makes a character a player's, and takes off its sheet whatever only an NPC may have.
func (a scope) setOwner(c *sheet.Character, owner chat.UserID) {
	a.addToNotes(c, c.DropOwnAbilities())
	c.Defence = sheet.Defence{}
	c.Hidden, c.Met, c.Mook = false, false, false
	c.Owner, c.NPC, c.Extra, c.Active = owner, false, false, false
}
