package command

import (
	"hash/crc32"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
)

func characterCommand() command {
	build := text("abilities", "Final ratings, such as Driving 24, Shooting 12, Health 10")
	notes := text("notes", "Drives, Sources of Stability, powers, weaknesses: any text")
	newName := text("name", "Another name for them here")
	who := character(controlled)
	return command{
		name: "character", about: "Make, change, hand over and export characters",
		subs: []command{
			sub("create", "Make a character. Without abilities, the ready-made Fury", createCharacter,
				text("name", "Their name").required(), build, vehicleOption(), boolean("npc", "GM: make an NPC"), notes),
			sub("show", "Show a sheet", showCharacter, character(anyCharacter)),
			sub("list", "List this table's characters", listCharacters),
			sub("play", "Choose the character that your commands mean", playCharacter, text("character", "One of yours").required().suggesting(ownCharacters)),
			sub("edit", "Change a name, ratings or notes", editCharacter, text("name", "A new name"), build, notes, integer("skill", "GM: set the adrenaline skill outright"), who),
			sub("vehicle", "Change vehicle", changeVehicle, vehicleOption().required(), who),
			sub("pool", "Spend without a roll, take damage, or regain", changePool,
				text("ability", "Which pool").required().suggesting(abilities()), integer("change", "Negative to spend or lose, positive to regain").required(), reason(), who),
			sub("refresh", "Refill a pool, or all but Cover and Network", refresh, text("ability", "Just this pool").suggesting(abilities()), who),
			sub("give", "Hand a character to someone else", giveCharacter, user("user", "Their new player").required(), who),
			sub("copy", "Copy your character here from elsewhere in this server", copyCharacter,
				text("character", "Which one").required().suggesting(copyableNames), text("from", "Which table, if several have that name").suggesting(copyableTables), newName),
			sub("export", "Save a sheet as a file", exportCharacter, character(anyCharacter)),
			sub("import", "Load a sheet from a file", importCharacter, file("file", "A file from /character export").required(), newName),
			sub("delete", "Delete a character", deleteCharacter, who),
		},
		buttons: map[button.Verb]handler{button.Edit: editCharacter, button.Delete: deleteCharacter},
	}
}

func (c *call) details() table.Details {
	d := table.Details{Name: c.text("name"), Abilities: c.text("abilities"), Vehicle: c.text("vehicle"), Skill: c.optional("skill")}
	if notes, given := c.Options["notes"]; given {
		d.Notes = &notes
	}
	return d
}

// changeAndShow commits a change to one character, and shows its sheet.
func (c *call) changeAndShow(change func(*table.Action) (*sheet.Character, error)) (chat.Reply, error) {
	var changed *sheet.Character
	return c.actAndShow(func(a *table.Action) (err error) {
		changed, err = change(a)
		return err
	}, func(s table.Seen) []chat.Message { return view.Sheet(s, changed) })
}

func createCharacter(c *call) (chat.Reply, error) {
	return c.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return a.Create(c.details(), c.flag("npc")) })
}

func showCharacter(c *call) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := s.Find(c.who())
		if err != nil {
			return nil, err
		}
		return view.Sheet(s, who), nil
	})
}

func listCharacters(c *call) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) { return view.Cast(s), nil })
}

func playCharacter(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error { return a.Play(c.who()) })
}

// editCharacter opens a form unless it is told what to change.
func editCharacter(c *call) (chat.Reply, error) {
	if d := c.details(); d != (table.Details{}) {
		return c.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return a.Edit(c.who(), d) })
	}
	return c.ask(func(s table.Seen) (chat.Form, error) {
		who, err := s.Character(c.who())
		if err != nil {
			return chat.Form{}, err
		}
		return view.EditForm(s, who, c.ID), nil
	})
}

func changeVehicle(c *call) (chat.Reply, error) {
	return c.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return a.Edit(c.who(), c.details()) })
}

func changePool(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.ChangePool(c.who(), c.text("ability"), c.number("change"), c.text("for"))
	})
}

func refresh(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Refresh(c.who(), c.text("ability")) })
}

func giveCharacter(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Give(c.who(), c.Users["user"]) })
}

func deleteCharacter(c *call) (chat.Reply, error) {
	if c.Kind == chat.Press {
		visit := c.visit()
		visit.Shown = 0 // checked below, after the refusal that says more
		return report(c.commit(visit, func(a *table.Action) error {
			if who := a.Cast.Get(c.id.Who); who != nil && nameMark(who) != c.id.N {
				return refusal.Stale.Say("That question was about a character who is gone or renamed. Use `/character delete` again.")
			}
			if err := a.CheckShown(c.Shown); err != nil {
				return err
			}
			return a.Delete(c.who())
		}))
	}
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := s.Deletable(c.who())
		if err != nil {
			return nil, err
		}
		return view.Confirm(button.ID{Verb: button.Delete, Table: c.table, Who: who.ID, N: nameMark(who)}, "Delete **%s**? `/character export` saves a copy first.", who.Name), nil
	})
}

// nameMark tells whether a character is still the one that a question named.
func nameMark(c *sheet.Character) int { return int(crc32.ChecksumIEEE([]byte(c.Name)) >> 2) }
