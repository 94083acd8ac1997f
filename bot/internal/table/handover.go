package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/words"
)

// Give hands a character to a substitute, with its seat, pools and doubles.
// Its sealed order goes unseen.
func (a Sheets) Give(ref sheet.Ref, to chat.User) error {
	c, err := a.Character(ref)
	switch {
	case err != nil:
		return err
	case !a.inScene(c) && a.checkIdle(c) != nil:
		return a.checkIdle(c)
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
	before := a.Cast.Active(to.ID)
	// Everyone can read a player's notes.
	if c.NPC && c.Notes != "" {
		a.tell("give.notes_stay", c.Name, c.Notes)
		c.Notes = ""
	}
	a.addToNotes(c, c.DropOwnAbilities())
	extra := c.Extra
	c.Hidden, c.Met, c.Mook = false, false, false
	c.Owner, c.NPC, c.Extra, c.Active = to.ID, false, false, false
	delete(a.table.secrets.Orders, c.ID)
	next := words.Phrase{}
	if seat := a.Scene.Seat(c.ID); seat != nil {
		seat.Return()
		seat.Style, seat.Voted = "", false
		if a.Scene.Underway() && a.Field().GivesOrders(seat) {
			next = words.Say("give.no_order")
		}
	}
	if before != nil && a.inScene(c) && !a.inScene(before) {
		a.Cast.Activate(c)
		next = words.Sentences(next, words.Say("give.now_active", c.Name, before.Name))
	} else if before != nil {
		a.Cast.Activate(before)
	}
	a.Log.Announce(journal.TypeCharacter, words.Sentences(words.Say("give.hands", a.actor(), c.Name, person(to)), next)).Pings = []chat.UserID{to.ID}
	if !extra {
		return nil
	}
	return a.Campaign().share(c)
}

// Deletable returns a character that the visitor may delete now.
func (v Visitor) Deletable(ref sheet.Ref) (*sheet.Character, error) {
	c, err := v.Character(ref)
	if err == nil && (v.inScene(c) || (v.Scene.Underway() && slices.Contains(v.Scene.Runners(), v.Scene.Seat(c.ID)))) {
		err = refusal.Illegal.Say("character.delete_in_scene", c.Name, v.Scene.Kind)
	}
	if err == nil {
		err = v.checkIdle(c)
	}
	return c, err
}

// Delete removes a character.
func (a Sheets) Delete(ref sheet.Ref) error {
	c, err := a.Deletable(ref)
	if err != nil {
		return err
	}
	stranded := words.Phrase{}
	if a.Scene.Live() {
		if riders := a.Scene.Where(func(s *scene.Seat) bool { return s.Running() && s.With == c.ID }); len(riders) > 0 {
			stranded = words.Say("character.strands", a.Field().Names(riders))
		}
	}
	a.discard(c)
	a.Lobby().dismissExtras()
	a.Log.Announce(journal.TypeCharacter, words.Sentences(words.Say("character.deletes", a.actor(), c.Name), stranded)).Naming(c)
	return nil
}

// discard removes a character from the table, and from the cast.
func (a Sheets) discard(c *sheet.Character) {
	if a.remove(c); c.Shared != 0 {
		a.Campaign().draft().Remove(c.Shared)
	}
}
