package table

import (
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
)

// Give hands a character to a substitute, with its seat, pools and doubles.
// Its sealed order goes unseen.
func (a *Action) Give(ref Ref, to chat.User) error {
	c, err := a.Character(ref)
	switch {
	case err != nil:
		return err
	case to.Bot:
		return refusal.Illegal.Say("A bot can't play a character. Give %s to a person.", c.Name)
	case c.Owner == to.ID:
		return refusal.Illegal.Say("%s already plays %s.", to.ID, c.Name)
	}
	// An NPC fights on for the side that it had.
	if seat := a.Scene.Seat(c.ID); seat != nil && c.NPC && a.Scene.Underway() {
		seat.Faction = a.Field().Side(seat)
	}
	// Everyone can read a player's notes.
	if c.NPC && c.Notes != "" {
		a.tell("🔒 The notes of **%s** were for GMs, so they are not handed over. `/character edit` can put back what everyone may read:\n> %s", c.Name, c.Notes)
		c.Notes = ""
	}
	c.Owner, c.NPC, c.Extra, c.Active = to.ID, false, false, false
	delete(a.table.secrets.Orders, c.ID)
	next := chat.Markup("")
	if seat := a.Scene.Seat(c.ID); seat != nil {
		seat.Return()
		seat.Style, seat.Voted = "", false
		if a.Scene.Underway() && a.Field().GivesOrders(seat) {
			next = " They start with no order sealed."
		}
	}
	if active := a.Cast.Active(to.ID); a.inScene(c) && !a.inScene(active) {
		a.Cast.Activate(c)
	}
	a.Log.Note(journal.TypeCharacter, "%s hands **%s** to %s.%s", a.actor(), c.Name, person(to), next).Pings = []chat.UserID{to.ID}
	return nil
}

// Deletable returns a character that the visitor may delete now.
func (v Visitor) Deletable(ref Ref) (*sheet.Character, error) {
	c, err := v.Character(ref)
	if err == nil && (v.inScene(c) || (v.Scene.Underway() && v.Scene.Runner() != nil && v.Scene.Runner().Character == c.ID)) {
		err = refusal.Illegal.Say("%s is in the %s. Delete them once it is over, or once they have left it.", c.Name, v.Scene.Kind)
	}
	return c, err
}

// Delete removes a character.
func (a *Action) Delete(ref Ref) error {
	c, err := a.Deletable(ref)
	if err != nil {
		return err
	}
	stranded := chat.Markup("")
	if a.Scene.Live() {
		if riders := a.Scene.Where(func(s *scene.Seat) bool { return s.Running() && s.With == c.ID }); len(riders) > 0 {
			stranded = chat.Format(" That leaves %s without a seat.", a.Field().Names(riders))
		}
	}
	a.remove(c)
	a.dismissExtras()
	a.Log.Note(journal.TypeCharacter, "%s deletes **%s**.%s", a.actor(), c.Name, stranded)
	return nil
}

func (a *Action) remove(c *sheet.Character) {
	if a.Scene != nil {
		a.Scene.Remove(c.ID)
	}
	if i := a.Initiative; i != nil {
		i.withdraw(c.Name)
	}
	a.Cast = a.Cast.Where(func(other *sheet.Character) bool { return other != c })
}
