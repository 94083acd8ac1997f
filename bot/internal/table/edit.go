package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/words"
	"github.com/jehu/jehu/rules/fury"
)

// inScene reports whether a character is a participant in a scene under way.
func (o *Open) inScene(c *sheet.Character) bool {
	seat := o.Scene.Seat(c.ID)
	return o.Scene.Underway() && seat != nil && seat.Out != scene.Left
}

// checkUnlocked refuses a player's change to a participant in mid-scene.
func (v Visitor) checkUnlocked(c *sheet.Character, what words.Key) error {
	if v.inScene(c) && !v.IsGM() {
		return refusal.Forbidden.Say("character.locked", c.Name, v.Scene.Kind, what)
	}
	if v.elsewhere(c) != "" && !v.IsGM() {
		return v.errSeated("campaign.locked", c, v.elsewhere(c))
	}
	return nil
}

// Edit changes a character. A player's edit must leave a legal Fury.
func (a Sheets) Edit(ref sheet.Ref, d Details) (*sheet.Character, error) {
	c, err := a.Character(ref)
	if err != nil {
		return nil, err
	}
	notes := c.Notes
	if err := cmp.Or(a.rename(c, d.Name), a.rerate(c, d.Abilities), a.reskill(c, d.Skill), a.swapVehicle(c, d.Vehicle), a.setNotes(c, d.Notes)); err != nil {
		return nil, err
	}
	if c.Notes != notes {
		a.Log.Jot(journal.TypeCharacter, "character.notes_changed", a.actor(), c.Name)
	}
	return c, nil
}

func (a Sheets) rename(c *sheet.Character, text string) error {
	if text == "" || text == c.Name {
		return nil
	}
	name, err := sheet.Name("what.name", a.Unmention(text))
	if err := cmp.Or(err, a.Cast.CheckFree(name, c)); err != nil {
		return err
	}
	a.Log.Note(journal.TypeCharacter, "character.renamed", c.Name, name)
	a.Game.rename(c, name)
	return nil
}

func (a Sheets) rerate(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	build, err := typed.Build(text)
	if err != nil {
		return err
	}
	var changes []words.Phrase
	for _, ability := range fury.Abilities() {
		if rating, named := build[ability]; named && rating != c.Rating(ability) {
			changes = append(changes, words.Say("build.change", ability, c.Rating(ability), rating))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	c.Rate(build)
	c.Fury = true
	a.Log.Note(journal.TypeCharacter, "character.rerated", a.actor(), c.Name, changes)
	if a.IsGM() {
		return nil
	}
	return cmp.Or(a.checkUnlocked(c, "deed.rerate"), c.CheckBuild())
}

func (a Sheets) reskill(c *sheet.Character, skill *int) error {
	if skill == nil {
		return nil
	}
	a.Log.Note(journal.TypeCharacter, "character.reskilled", a.actor(), c.Name, *skill)
	if err := a.CheckGM("deed.reskill"); err != nil {
		return err
	}
	return c.SetSkill(skill)
}

func (a Sheets) swapVehicle(c *sheet.Character, text string) error {
	old := c.Vehicle
	if err := a.setVehicle(c, text); err != nil || c.Vehicle == old {
		return err
	}
	c.Fury = true
	if v := c.Vehicle; c.Owner == a.User.ID {
		a.Log.Note(journal.TypeCharacter, "character.new_vehicle", c.Name, v.Name, v.Speed, v.Maneuver)
	} else {
		a.Log.Note(journal.TypeCharacter, "character.given_vehicle", a.actor(), c.Name, v.Name, v.Speed, v.Maneuver)
	}
	return a.checkUnlocked(c, "deed.change_vehicle")
}
