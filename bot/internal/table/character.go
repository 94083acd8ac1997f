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
		c.Skill = nil
		for _, ability := range fury.Abilities() {
			c.SetPool(ability, min(c.Pool(ability), c.Rating(ability)))
		}
	}
	a.Log.Jot(journal.TypeCharacter, "%s brings in **%s**.", a.actor(), c.Name)
	return a.enrol(c)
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
