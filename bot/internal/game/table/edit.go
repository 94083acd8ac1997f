package table

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Edit changes a character. A player's edit must leave a legal Fury.
func (a Sheets) Edit(ref sheet.Ref, d Details) (*sheet.Character, error) {
	c, err := a.Character(ref)
	if err != nil {
		return nil, err
	}
	name, notes, face, hidden, mook := c.Name, c.Notes, c.Portrait, c.Hidden, c.Mook
	if err := cmp.Or(
		a.roster.mark(c, d.Marks),
		a.roster.rename(c, d.Name),
		a.setNotes(c, d.Notes),
		a.rerate(c, d.Abilities),
		a.reskill(c, d.Skill),
		a.swapVehicle(c, d.Vehicle),
	); err != nil {
		return nil, err
	}
	if d.Portrait != nil && *d.Portrait != c.Portrait {
		c.Portrait = *d.Portrait
		forGMs(a.Log.NoteSilently(journal.TypeCharacter, "portrait.changed", a.actor(), c.Name), c)
	}
	if c.Notes != notes {
		forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.notes_changed", a.actor(), c.Name), c)
	}
	if c.Hidden != hidden || c.Mook != mook {
		forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.marked", a.actor(), c.Name), c)
	}
	// What a GM has written of an NPC must not leave with the scene.
	if c.Extra && (c.Name != name || c.Notes != notes || c.Portrait != face) {
		c.Extra = false
		a.tell("npc.now_lasting", c.Name)
		return c, a.roster.settleIn(c)
	}
	return c, nil
}

func (a Roster) rename(c *sheet.Character, text string) error {
	if text == "" || text == c.Name {
		return nil
	}
	name, err := sheet.Name("what.name", a.MentionsToNames(text))
	if err != nil {
		return err
	}
	if err := a.checkNameFree(name, c); err != nil {
		return err
	}
	forGMs(a.Log.Note(journal.TypeCharacter, "character.renamed", c.Name, name), c)
	c.RememberName()
	a.Game.rename(c, name)
	a.findCast()
	return nil
}

func (a Sheets) rerate(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	block, err := readBlock(c, text)
	if err != nil {
		return err
	}
	old := c.Clone()
	if err := a.takeBlock(c, block); err != nil {
		return err
	}
	var changes []words.Phrase
	for _, ability := range slices.Concat(c.AllAbilities(), slices.DeleteFunc(old.OwnAbilities(), func(a fury.Ability) bool { return c.Rating(a) > 0 })) {
		if old.Rating(ability) != c.Rating(ability) {
			changes = append(changes, words.Say("build.change", ability, old.Rating(ability), c.Rating(ability)))
		} else if old.Pool(ability) != c.Pool(ability) {
			changes = append(changes, words.Say("build.pool_change", ability, old.Pool(ability), c.Pool(ability)))
		}
	}
	if c.Stats().Vehicle != old.Vehicle {
		changes = append(changes, words.Say("build.vehicle_change", words.Vehicle(c.Stats().Vehicle.Name)))
	}
	if len(changes) == 0 {
		return nil
	}
	c.Fury = true
	forGMs(a.Log.Note(journal.TypeCharacter, "character.rerated", a.actor(), c.Name, changes), c)
	if a.IsGM() {
		return c.CheckFury()
	}
	return cmp.Or(a.checkUnlocked(old, "deed.rerate"), c.CheckRebuild(old.Build()))
}

func (a Sheets) reskill(c *sheet.Character, skill *int) error {
	if skill == nil {
		return nil
	}
	forGMs(a.Log.Note(journal.TypeCharacter, "character.reskilled", a.actor(), c.Name, *skill), c)
	if err := a.CheckGM("deed.reskill"); err != nil {
		return err
	}
	return c.SetSkill(skill)
}

func (a Sheets) swapVehicle(c *sheet.Character, text string) error {
	old := c.Stats().Vehicle
	if err := a.setVehicle(c, text); err != nil || c.Stats().Vehicle == old {
		return err
	}
	c.PlayAsFury()
	if c.Threat {
		return c.CheckFury()
	}
	if v := c.Stats().Vehicle; c.Owner == a.User.ID {
		a.Log.Note(journal.TypeCharacter, "character.new_vehicle", c.Name, words.Vehicle(v.Name), v.Speed, v.Maneuver)
	} else {
		forGMs(a.Log.Note(journal.TypeCharacter, "character.given_vehicle", a.actor(), c.Name, words.Vehicle(v.Name), v.Speed, v.Maneuver), c)
	}
	return a.checkBetweenScenes(c, "deed.change_vehicle")
}
