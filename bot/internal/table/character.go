package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// enrol gives a new character its id and a place at the table.
func (a *Action) enrol(c *sheet.Character) error {
	c.ID = sheet.ID(a.newID())
	if c.Active = false; !c.NPC {
		c.Owner = a.User.ID
	}
	if err := a.Cast.Add(c); err != nil {
		return err
	}
	// A new character doesn't take over its player's commands in mid-scene.
	if !c.NPC && (!a.Scene.Underway() || len(a.MySeats()) == 0) {
		a.Cast.Activate(c)
	}
	return nil
}

// characterOrNew makes a ready-made character, named after the actor, for one
// who names none and has none.
func (a *Action) characterOrNew(ref Ref) (*sheet.Character, error) {
	if ref != (Ref{}) || a.Cast.Active(a.User.ID) != nil {
		return a.Character(ref)
	}
	c := sheet.New(a.Cast.FreeName(a.actor()))
	return c, a.enrol(c)
}

// Details are the parts of a Fury sheet that someone types. Those left empty
// stay as they are.
type Details struct {
	Name, Abilities, Vehicle string
	Notes                    *string
	Skill                    *int
}

// Create makes a Fury. Without abilities it is the ready-made one.
func (a *Action) Create(d Details, npc bool) (*sheet.Character, error) {
	if npc {
		if err := a.CheckGM("make an NPC"); err != nil {
			return nil, err
		}
	}
	name, err := sheet.Name("A name", a.Unmention(d.Name))
	if err != nil {
		return nil, err
	}
	if own := a.Cast.Of(a.User.ID).Named(name); own != nil {
		return nil, refusal.Illegal.Say("You already have %s here. Change them with `/character edit` or `/character vehicle`, or choose another name.", own.Name)
	}
	c := sheet.New(name)
	c.NPC, c.Fury = npc, true
	if d.Abilities != "" {
		build, err := typed.Build(d.Abilities)
		if err != nil {
			return nil, err
		}
		if c.Rebuild(build); !npc {
			if err := c.CheckBuild(); err != nil {
				return nil, err
			}
		}
	}
	if err := cmp.Or(a.setVehicle(c, d.Vehicle), a.setNotes(c, d.Notes), a.enrol(c)); err != nil {
		return nil, err
	}
	a.Log.Jot(journal.TypeCharacter, "%s creates **%s**.", a.actor(), c.Name)
	return c, nil
}

func (a *Action) setVehicle(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	vehicle, err := typed.Vehicle(a.Unmention(text))
	c.Vehicle = sheet.Vehicle(vehicle)
	return err
}

func (a *Action) setNotes(c *sheet.Character, notes *string) (err error) {
	if notes != nil {
		c.Notes, err = a.words("A note", *notes)
	}
	return err
}

// Adopt brings in a character from a file or from another table, under another
// name if one is given. Only a GM brings an NPC, an illegal build or a pool
// above its rating.
func (a *Action) Adopt(c *sheet.Character, name string) (err error) {
	if name != "" {
		if c.Name, err = sheet.Name("A name", a.Unmention(name)); err != nil {
			return err
		}
	}
	if other := a.Cast.Named(c.Name); other != nil {
		return refusal.Illegal.Say("This table already has a character called %s. Give the newcomer another with `name:`, or delete the old one first.", other.Name)
	}
	if c.Owner, c.Extra = "", false; !a.IsGM() {
		if c.NPC {
			return a.CheckGM("bring in an NPC")
		}
		if err := c.CheckBuild(); err != nil {
			return err
		}
		a.cutToTheRules(c)
	}
	a.Log.Jot(journal.TypeCharacter, "%s brings in **%s**.", a.actor(), c.Name)
	return a.enrol(c)
}

// cutToTheRules takes from a newcomer what only a GM can grant, and says so.
func (a *Action) cutToTheRules(c *sheet.Character) {
	var cuts []chat.Markup
	if c.Skill != nil {
		cuts = append(cuts, chat.Format("the adrenaline skill of %d is dropped", *c.Skill))
		c.Skill = nil
	}
	for _, ability := range fury.Abilities() {
		if pool, rating := c.Pool(ability), c.Rating(ability); pool > rating {
			cuts = append(cuts, chat.Format("the %s pool is cut from %d to %d", ability, pool, rating))
			c.SetPool(ability, rating)
		}
	}
	if len(cuts) > 0 {
		a.tell("Only a GM sets a skill outright, or a pool above its rating, so %s.", cuts)
	}
}

// Play makes one of the actor's characters their active one.
func (a *Action) Play(ref Ref) error {
	c, err := a.Find(ref)
	if err != nil {
		return err
	}
	if c.NPC || c.Owner != a.User.ID {
		return refusal.Forbidden.Say("%s isn't your character. Its player or a GM can hand it over with `/character give`.", c.Name)
	}
	a.Cast.Activate(c)
	a.Log.Jot(journal.TypeCharacter, "%s now plays **%s** by default.", a.actor(), c.Name)
	return nil
}
