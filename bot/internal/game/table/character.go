package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// Details are the parts of a Fury sheet that someone types. Those left empty
// stay as they are.
type Details struct {
	Name, Abilities, Vehicle string
	Notes                    *string
	Skill                    *int
	Marks
}

// Create makes a Fury. Without abilities it is the ready-made one.
func (a Sheets) Create(d Details, npc bool) (*sheet.Character, error) {
	if npc = npc || d.any(); npc {
		if (d.Hidden != nil && *d.Hidden) || (d.Notes != nil && *d.Notes != "") {
			a.GM().keepSecret()
		}
		if err := a.CheckGM("deed.make_npc"); err != nil {
			return nil, err
		}
	}
	name, err := sheet.Name("what.name", a.Unmention(d.Name))
	if err != nil {
		return nil, err
	}
	if own := a.Cast.Of(a.User.ID).Named(name); own != nil {
		return nil, refusal.Illegal.Say("character.already_yours", own.Name)
	}
	c := sheet.New(name)
	c.NPC, c.Fury = npc, true
	if err := cmp.Or(a.GM().mark(c, d.Marks), a.setNotes(c, d.Notes)); err != nil {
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
	if err := cmp.Or(a.setVehicle(c, d.Vehicle), a.Roster().enrol(c)); err != nil {
		return nil, err
	}
	forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.creates", a.actor(), c.Name), c)
	return c, nil
}

func (a Sheets) setVehicle(c *sheet.Character, text string) error {
	if text == "" {
		return nil
	}
	vehicle, err := typed.Vehicle(a.Unmention(text))
	c.SetVehicle(sheet.Vehicle(vehicle))
	return err
}

func (a Sheets) setNotes(c *sheet.Character, notes *string) (err error) {
	if notes != nil {
		c.Notes, err = sheet.Notes(a.Unmention(*notes))
	}
	return err
}

// Adopt brings in a character from a file or from another table, under another
// name if one is given. Only a GM brings an NPC, an illegal build or a pool
// above its rating. A hidden NPC has yet to be met here.
func (a Sheets) Adopt(c *sheet.Character, name string) (err error) {
	if name != "" {
		if c.Name, err = sheet.Name("what.name", a.Unmention(name)); err != nil {
			return err
		}
	}
	if other := a.Cast.Named(c.Name); other != nil {
		return refusal.Illegal.Say("character.adopt_clash", other.Name)
	}
	c.Owner, c.Extra, c.Met = "", false, false
	if !a.IsGM() {
		if c.NPC {
			return a.CheckGM("deed.adopt_npc")
		}
		if err := c.CheckBuild(); err != nil {
			return err
		}
		a.cutToTheRules(c)
	}
	forGMs(a.Log.NoteSilently(journal.TypeCharacter, "character.adopts", a.actor(), c.Name), c)
	return a.Roster().enrol(c)
}

// cutToTheRules takes from a newcomer what only a GM can grant, and says so.
func (a Sheets) cutToTheRules(c *sheet.Character) {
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

// Play makes one of the actor's characters their active one.
func (a Sheets) Play(ref sheet.Ref) error {
	c, err := a.Find(ref)
	if err != nil {
		return err
	}
	if c.NPC || c.Owner != a.User.ID {
		return refusal.Forbidden.Say("character.not_yours", c.Name)
	}
	a.Roster().activate(c)
	if seated := a.CharacterOf(a.User.ID); seated != c {
		a.tell("character.plays_later", seated.Name, c.Name)
	}
	a.Log.NoteSilently(journal.TypeCharacter, "character.plays", a.actor(), c.Name)
	return nil
}

// Borrow brings in a copy of a character from a thread's parent or, if stock, makes
// the ready-made one that would have stood for it.
func (a Sheets) Borrow(c *sheet.Character, stock bool) (*sheet.Character, error) {
	switch {
	case !stock:
		return c, a.Adopt(c, "")
	case c.NPC:
		return a.Create(Details{Name: c.Name}, true)
	}
	return a.Roster().characterOrNew(sheet.Ref{})
}
