package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// inScene reports whether a character is a participant in a scene under way.
func (o *Open) inScene(c *sheet.Character) bool {
	seat := o.Scene.Seat(c.ID)
	return o.Scene.Underway() && seat != nil && seat.Out != scene.Left
}

// checkUnlocked refuses a player's change to a participant in mid-scene.
func (v Visitor) checkUnlocked(c *sheet.Character, what chat.Markup) error {
	if v.inScene(c) && !v.IsGM() {
		return refusal.Forbidden.Say("%s is in the %s, and until it ends only a GM can %s.", c.Name, v.Scene.Kind, what)
	}
	return nil
}

// Edit changes a character. A player's edit must leave a legal Fury.
func (a *Action) Edit(ref Ref, d Details) (*sheet.Character, error) {
	c, err := a.Character(ref)
	if err != nil {
		return nil, err
	}
	notes := c.Notes
	if err := cmp.Or(a.rename(c, d.Name), a.rerate(c, d.Abilities), a.reskill(c, d.Skill), a.swapVehicle(c, d.Vehicle), a.setNotes(c, d.Notes)); err != nil {
		return nil, err
	}
	if c.Notes != notes {
		a.Log.Jot(journal.TypeCharacter, "%s changes the notes of **%s**.", a.actor(), c.Name)
	}
	return c, nil
}

func (a *Action) rename(c *sheet.Character, text string) error {
	if text == "" || text == c.Name {
		return nil
	}
	name, err := sheet.Name("A name", a.Unmention(text))
	if err := cmp.Or(err, a.Cast.CheckFree(name, c)); err != nil {
		return err
	}
	a.Log.Note(journal.TypeCharacter, "**%s** is now called **%s**.", c.Name, name)
	if a.Initiative != nil {
		for i, d := range a.Initiative.Declared {
			if d.Name == c.Name {
				a.Initiative.Declared[i].Name = name
			}
		}
	}
	a.Scene.Rename(c.Name, name)
	c.Name = name
	return nil
}

func (a *Action) rerate(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	build, err := typed.Build(text)
	if err != nil {
		return err
	}
	var changes []chat.Markup
	for _, ability := range fury.Abilities() {
		if rating, named := build[ability]; named && rating != c.Rating(ability) {
			changes = append(changes, chat.Format("%s from %d to %d", ability, c.Rating(ability), rating))
		}
	}
	if len(changes) == 0 {
		return nil
	}
	c.Rate(build)
	c.Fury = true
	a.Log.Note(journal.TypeCharacter, "%s changes the ratings of **%s**: %s.", a.actor(), c.Name, changes)
	if a.IsGM() {
		return nil
	}
	return cmp.Or(a.checkUnlocked(c, "change their ratings"), c.CheckBuild())
}

func (a *Action) reskill(c *sheet.Character, skill *int) error {
	if skill == nil {
		return nil
	}
	a.Log.Note(journal.TypeCharacter, "%s sets the adrenaline skill of **%s** to %d.", a.actor(), c.Name, *skill)
	return cmp.Or(a.CheckGM("set an adrenaline skill outright"), c.SetSkill(skill))
}

func (a *Action) swapVehicle(c *sheet.Character, text string) error {
	old := c.Vehicle
	if err := a.setVehicle(c, text); err != nil || c.Vehicle == old {
		return err
	}
	c.Fury = true
	gets := chat.Format("**%s** has", c.Name)
	if c.Owner != a.User.ID {
		gets = chat.Format("%s gives **%s**", a.actor(), c.Name)
	}
	a.Log.Note(journal.TypeCharacter, "🚗 %s a new vehicle: %s (Speed %d, Maneuver %d).", gets, c.Vehicle.Name, c.Vehicle.Speed, c.Vehicle.Maneuver)
	return a.checkUnlocked(c, "change their vehicle")
}
