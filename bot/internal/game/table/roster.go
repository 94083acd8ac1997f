package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Roster adds characters to the table or its campaign, and removes them.
type Roster struct {
	scope
	// stamp is the request's id, from which new characters' ids are made.
	stamp chat.Snowflake
}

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
	a.shareCounters(c.ID)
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
		for _, gm := range a.ActingGMs() {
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
func (a Roster) discard(c *sheet.Character) {
	a.unseat(c)
	a.Locals = a.Locals.Without(c.ID)
	if a.campaign != nil {
		a.campaign.Remove(c.ID)
	}
	a.findCast()
}

// dismissExtras removes the NPCs that were made for a scene and have no seat.
func (a Roster) dismissExtras() {
	a.Locals = a.Locals.Where(func(c *sheet.Character) bool { return !c.Extra || c.Threat || a.Scene.Seat(c.ID) != nil })
	a.findCast()
}

// cutToTheRules takes from a newcomer what only a GM can grant, and says so.
func (a Roster) cutToTheRules(c *sheet.Character) {
	var cuts []words.Phrase
	if c.Skill != nil {
		cuts = append(cuts, words.Say("character.skill_dropped", *c.Skill))
		c.Skill = nil
	}
	for _, ability := range fury.Abilities() {
		if pool, rating := c.Pool(ability), c.Rating(ability); pool > rating {
			cuts = append(cuts, words.Say("character.pool_cut", ability, pool, rating))
			c.SetPool(ability, rating)
		}
	}
	if len(cuts) > 0 {
		a.tell("character.cut", cuts)
	}
}

// Bring stores a copy of a character from a file or from another table, under
// another name if one is given. A hidden NPC has yet to be met here.
func (a Roster) Bring(c *sheet.Character, name string) (err error) {
	if name != "" {
		c.Name, err = sheet.Name("what.name", a.MentionsToNames(name))
		if err != nil {
			return err
		}
	}
	if other := a.Cast.Named(c.Name); other != nil {
		return refusal.Illegal.Say("character.adopt_clash", other.Name)
	}
	c.Owner, c.Extra, c.Met = "", false, false
	// No story here knows it by a former name, and no player took it from this table's starter.
	c.Formerly, c.Pregen = nil, c.Pregen && c.NPC
	if err := a.vet(c); err != nil {
		return err
	}
	forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.adopts", a.actor(), c.Name), c)
	return a.enrol(c)
}

// vet holds to the rules a character who was made where these GMs had no say, whether
// it is copied here or brought into the cast. Only a GM brings an NPC, an illegal
// build, awarded points, a skill or a pool above its rating.
func (a Roster) vet(c *sheet.Character) error {
	if a.IsGM() {
		return nil
	}
	if c.NPC {
		return a.CheckGM("deed.adopt_npc")
	}
	if c.Awarded > 0 {
		a.tell("award.left_behind", c.Name, c.Awarded)
		c.Awarded = 0
	}
	if err := c.CheckBuild(); err != nil {
		return err
	}
	a.cutToTheRules(c)
	return nil
}

// ReadyMade makes the ready-made character for an actor who has none.
func (a Roster) ReadyMade() (*sheet.Character, error) { return a.characterOrNew(sheet.Ref{}) }
