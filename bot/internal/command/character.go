package command

import (
	"cmp"
	"hash/crc32"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

func characterCommand() command {
	build := text("abilities")
	notes := text("notes")
	newName := text("name")
	who := character(controlled)
	return command{
		name: "character",
		subs: []command{
			sub("create", withPortrait(createCharacter),
				text("name").required(), build, vehicleOption(), boolean("npc"), notes, boolean("hidden"), boolean("mook"), file("portrait")),
			sub("show", showCharacter, character(anyCharacter), boolean("share")),
			sub("list", listCharacters),
			sub("play", playCharacter, text("character").required().suggesting(ownCharacters)),
			sub("edit", withPortrait(editCharacter),
				text("name"), build, notes, integer("skill"), who, boolean("hidden"), boolean("mook"), file("portrait"), boolean("remove_portrait")),
			sub("vehicle", changeDetails, vehicleOption().required(), who),
			sub("pool", changePool,
				text("ability").required().suggesting(abilities()), integer("change").required(), reason(), who),
			sub("refresh", refreshCharacter, text("ability").suggesting(abilities()), who),
			sub("heal", healCharacter, text("target").required().suggesting(anyCharacter), integer("spend").required(), who),
			sub("give", giveCharacter, user("user").required(), who),
			sub("copy", copyCharacter,
				text("character").required().suggesting(copyableNames), text("from").suggesting(copyableTables), newName),
			sub("export", exportCharacter, character(anyCharacter)),
			sub("import", heavy(importCharacter), file("file").required(), newName),
			sub("delete", deleteCharacter, who),
		},
		buttons: map[button.Verb]handler{button.Sheet: sheetSteps().take, button.Edit: editCharacter, button.Delete: deleteCharacter},
	}
}

func detailsFrom(r *request) table.Details {
	d := table.Details{Name: r.text("name"), Abilities: r.text("abilities"), Vehicle: r.text("vehicle"), Skill: r.optional("skill"), Portrait: newPortrait(r), Marks: r.marks()}
	if notes, given := r.options["notes"]; given {
		d.Notes = &notes
	}
	return d
}

func (o options) marks() table.Marks {
	return table.Marks{Hidden: o.optionalFlag("hidden"), Mook: o.optionalFlag("mook")}
}

// changeAndShow commits a change to one character, and shows its sheet.
func (r *request) changeAndShow(change func(*table.Action) (*sheet.Character, error)) (chat.Reply, error) {
	var changed *sheet.Character
	return r.actAndShow(func(a *table.Action) (err error) {
		changed, err = change(a)
		return err
	}, func(l *lang.Language, s table.Seen) []chat.Message { return view.Sheet(l, s, changed.ID) })
}

func createCharacter(r *request) (chat.Reply, error) {
	return r.changeAndShow(func(a *table.Action) (*sheet.Character, error) {
		return a.Sheets().Create(detailsFrom(r), r.flag("npc"))
	})
}

// shareCharacter posts a sheet as the table may see it.
func shareCharacter(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	who, err := seen.Find(r.who())
	if err != nil {
		return chat.Reply{}, err
	}
	return r.share(func(l *lang.Language, s table.Seen) ([]chat.Message, *picture.Spec, error) {
		if s.Cast.Get(who.ID) == nil {
			return nil, nil, refusal.Forbidden.Say("hidden.unshareable", who.Name)
		}
		return view.Sheet(l, s, who.ID), nil, nil
	})
}

func healCharacter(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Sheets().Heal(r.who(), r.target(), r.number("spend")) })
}

func showCharacter(r *request) (chat.Reply, error) {
	if r.flag("share") {
		return shareCharacter(r)
	}
	return r.show(func(s table.Seen) ([]chat.Message, error) { return drawSheet(r, s, r.who()) })
}

func listCharacters(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.Cast(r.lang, s), nil })
}

func playCharacter(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Sheets().Play(r.who()) })
}

func changeDetails(r *request) (chat.Reply, error) {
	return r.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return a.Sheets().Edit(r.who(), detailsFrom(r)) })
}

func changePool(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Sheets().ChangePool(r.who(), r.text("ability"), r.number("change"), r.text("for"))
	})
}

func refreshCharacter(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Sheets().Refresh(r.who(), r.text("ability")) })
}

func giveCharacter(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Sheets().Give(r.who(), r.Users["user"]) })
}

func deleteCharacter(r *request) (chat.Reply, error) {
	if r.Kind == chat.Press {
		visit := r.visit()
		visit.Shown = 0 // checked below, after the refusal that says more
		return r.report(r.commit(visit, func(a *table.Action) error {
			if who := a.Cast.Get(a.CurrentID(r.id.Who)); who == nil || nameMark(who) != r.id.N {
				return refusal.Stale.Say("stale.delete")
			}
			if err := a.CheckShown(r.Shown); err != nil {
				return err
			}
			return a.Roster().Delete(r.who())
		}))
	}
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := s.Deletable(r.who())
		if err != nil {
			return nil, err
		}
		return view.Confirm(r.lang, button.ID{Verb: button.Delete, Table: r.table, Who: who.ID, N: nameMark(who)}, words.Say("character.confirm_delete", who.Name)), nil
	})
}

// nameMark tells whether a character is still the one that a question named. Buttons
// that are out hold it, so it can't become a button.Checksum, whose values differ.
func nameMark(c *sheet.Character) int { return int(crc32.ChecksumIEEE([]byte(c.Name)) >> 2) }

// editCharacter opens a form unless it is told what to change.
func editCharacter(r *request) (chat.Reply, error) {
	if r.Kind == chat.Submit {
		return r.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return submitEdits(r, a) })
	}
	if detailsFrom(r) != (table.Details{}) {
		return changeDetails(r)
	}
	return r.openForm(func(s table.Seen) (chat.Form, error) {
		who, err := s.Character(r.who())
		if err != nil {
			return chat.Form{}, err
		}
		if r.id.Word == view.NotesOnly {
			return view.NotesForm(r.lang, s, who, r.ID), nil
		}
		return view.EditForm(r.lang, s, who, r.ID), nil
	})
}

// submitEdits applies what its user changed in a character's form.
func submitEdits(r *request, a *table.Action) (*sheet.Character, error) {
	who, err := a.Character(r.who())
	if err != nil {
		return nil, err
	}
	r.options, err = view.Edits(r.lang, r.id, who, r.Options)
	if err := cmp.Or(err, r.checkNumbers("grit", "moxie")); err != nil {
		return nil, err
	}
	who, err = a.Sheets().Edit(r.who(), detailsFrom(r))
	if err != nil {
		return nil, err
	}
	if _, changed := r.options["trademarks"]; changed {
		return who, a.Noir().Revise(r.who(), r.detective())
	}
	if _, changed := r.options["tags"]; changed {
		return who, a.Board().Threaten(table.Threat{Name: who.Name, Tags: cmp.Or(r.text("tags"), "none"), Grit: r.optional("grit")})
	}
	return who, nil
}
