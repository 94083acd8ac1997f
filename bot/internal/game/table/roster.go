package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Roster adds characters to the table or its campaign, and removes them.
type Roster struct{ *Action }

func (a *Action) Roster() Roster { return Roster{a} }

// enrol stores a new character: in the campaign, unless there is none, or this is
// a private thread, or the character is only made for one scene.
func (a Roster) enrol(c *sheet.Character) error {
	c.ID, c.Active = a.unusedID(), false
	if !c.NPC {
		c.Owner = a.User.ID
	}
	a.makeWay(c.Name)
	if err := a.Cast.CheckFree(c.Name, nil); err != nil {
		return err
	}
	before := a.CharacterOf(a.User.ID)
	if err := a.Locals.Add(c); err != nil {
		return err
	}
	if err := a.settleIn(c); err != nil {
		return err
	}
	a.findCast()
	switch {
	case c.NPC:
	case before != nil && a.running(before):
		// A new character doesn't take over its player's commands in mid-scene.
		a.activate(before)
		a.tell("character.not_active", before.Name, c.Name)
	default:
		a.activate(c)
	}
	return nil
}

// unusedID depends on no count of characters, which would tell of hidden ones.
func (a Roster) unusedID() sheet.ID {
	for n := 0; ; n++ {
		if id := sheet.IDFrom(a.Channel, a.stamp, a.Seq, n); a.everyone().Get(id) == nil {
			return id
		}
	}
}

// settleIn moves one of the table's own characters into the campaign, if that is
// where it belongs. What a private thread makes stays there until it is brought in.
func (a Roster) settleIn(c *sheet.Character) error {
	switch {
	case a.campaign == nil || c.Extra:
		return nil
	case a.Private:
		a.KeptHere.Characters = append(a.KeptHere.Characters, c.ID)
		return nil
	}
	return a.share(c)
}

// share moves one of the table's own characters into the campaign's cast.
func (a Roster) share(c *sheet.Character) error {
	a.makeWay(c.Name)
	if err := a.campaign.Add(c); err != nil {
		return err
	}
	a.Locals = a.Locals.Without(c.ID)
	a.markPlayed(c.ID)
	if a.Private && c.Met {
		c.Met = false
		a.meet(c)
	}
	a.findCast()
	return nil
}

// activate makes a character the one that its player's commands mean here and,
// unless only this table of the campaign has it, wherever they have used no other.
func (a Roster) activate(c *sheet.Character) {
	if a.campaign == nil {
		a.Locals.Activate(c)
	} else if a.members().Get(c.ID) != nil {
		a.members().Activate(c)
	}
	a.markPlayed(c.ID)
	a.setLastUsed(c)
}

// characterOrNew makes a ready-made character, named after the actor, for one
// who names none and has none.
func (a Roster) characterOrNew(ref sheet.Ref) (*sheet.Character, error) {
	if ref != (sheet.Ref{}) || a.CharacterOf(a.User.ID) != nil {
		return a.Character(ref)
	}
	c := sheet.New(a.Cast.FreeName(a.actor()))
	return c, a.enrol(c)
}

// makeWay renames any NPC whom the actor has yet to meet, and whose name they are
// about to take, since a refusal would give it away. The GMs are told.
func (a Roster) makeWay(name string) {
	if a.IsGM() {
		return
	}
	for _, stored := range []sheet.Cast{a.Locals, a.members()} {
		npc := stored.Where((*sheet.Character).Unmet).Named(name)
		if npc == nil {
			continue
		}
		npc.Name = a.everyone().Numbered(name, 2)
		for _, gm := range a.Masters() {
			a.Warnings = append(a.Warnings, Warning{To: gm, Says: words.Say("hidden.renamed", a.placeFor(gm), name, npc.Name)})
		}
	}
}

// checkNameFree makes way for a character's new name, or refuses it.
func (a Roster) checkNameFree(name string, c *sheet.Character) error {
	a.makeWay(name)
	if a.members().Get(c.ID) != nil {
		return cmp.Or(a.Cast.CheckFree(name, c), a.members().CheckFree(name, c))
	}
	return a.Cast.CheckFree(name, c)
}

// discard deletes a character, wherever it is stored.
func (o *Open) discard(c *sheet.Character) {
	o.unseat(c)
	o.Locals = o.Locals.Without(c.ID)
	if o.campaign != nil {
		o.campaign.Remove(c.ID)
	}
	o.findCast()
}

// dismissExtras removes the NPCs that were made for a scene and have no seat.
func (o *Open) dismissExtras() {
	o.Locals = o.Locals.Where(func(c *sheet.Character) bool { return !c.Extra || c.Threat || o.Scene.Seat(c.ID) != nil })
	o.findCast()
}
