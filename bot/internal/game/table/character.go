package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
)

// Sheets makes and changes characters.
type Sheets struct {
	scope
	roster Roster
	gm     GM
	// discardOrder drops what is sealed for a character who changes hands.
	discardOrder func(sheet.ID)
}

// Details are the parts of a Fury sheet that someone types. Those left empty
// stay as they are.
type Details struct {
	Name, Abilities, Vehicle string
	Notes                    *string
	Skill                    *int
	// Portrait is empty to remove one.
	Portrait *portrait.ID
	Marks
}

// Create makes a Fury. Without abilities it is the ready-made one.
func (a Sheets) Create(d Details, npc bool) (*sheet.Character, error) {
	npc = npc || d.any()
	if npc {
		if (d.Hidden != nil && *d.Hidden) || (d.Notes != nil && *d.Notes != "") {
			a.gm.keepSecret()
		}
		if err := a.CheckGM("deed.make_npc"); err != nil {
			return nil, err
		}
	}
	name, err := sheet.Name("what.name", a.MentionsToNames(d.Name))
	if err != nil {
		return nil, err
	}
	if own := a.Cast.Of(a.User.ID).Named(name); own != nil {
		return nil, refusal.Illegal.Say("character.already_yours", own.Name)
	}
	c := sheet.New(name)
	c.NPC, c.Fury = npc, true
	if d.Portrait != nil {
		c.Portrait = *d.Portrait
	}
	if err := cmp.Or(a.roster.mark(c, d.Marks), a.setNotes(c, d.Notes)); err != nil {
		return nil, err
	}
	if d.Abilities != "" {
		block, err := readBlock(c, d.Abilities)
		if err != nil {
			return nil, err
		}
		c.Rebuild(nil)
		if err := a.takeBlock(c, block); err != nil {
			return nil, err
		}
		if err := c.CheckBuild(); err != nil && !npc {
			return nil, err
		}
	}
	if err := cmp.Or(a.setVehicle(c, d.Vehicle), a.roster.enrol(c)); err != nil {
		return nil, err
	}
	forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.creates", a.actor(), c.Name), c)
	return c, nil
}

func (a scope) setVehicle(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	vehicle, err := typed.Vehicle(a.MentionsToNames(text))
	c.SetVehicle(sheet.Vehicle(vehicle))
	return err
}

func (a Sheets) setNotes(c *sheet.Character, notes *string) (err error) {
	if notes != nil {
		c.Notes, err = sheet.Notes(a.MentionsToNames(*notes))
	}
	return err
}

// Play makes one of the actor's characters their active one.
func (a Sheets) Play(ref sheet.Ref) error {
	c, err := a.Find(ref)
	if err != nil {
		return err
	}
	if c.NPC || c.Owner != a.User.ID {
		return refusal.Forbidden.Say("character.not_yours", c.Name)
	}
	a.roster.activate(c)
	if seated := a.CharacterOf(a.User.ID); seated != c {
		a.tell("character.plays_later", seated.Name, c.Name)
	}
	a.Log.NoteSilently(journal.TypeCharacter, "character.plays", a.actor(), c.Name)
	return nil
}
