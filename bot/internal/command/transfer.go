package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// These move a character between tables and files.

// otherTables returns the caller's other tables in this server, or the one that from names.
func otherTables(r *request) ([]table.Seen, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool {
		return s.Guild != r.Place.Guild || s.Channel == r.table || len(copyable(s)) == 0
	})
	if err != nil || !r.has("from") || r.Focused == "from" {
		return tables, err
	}
	seen, err := matchTable(r.text("from"), tables)
	if err != nil {
		return nil, err
	}
	return []table.Seen{seen}, nil
}

// copyable is the viewer's own characters and, for a GM, the table's lasting NPCs.
func copyable(s table.Seen) sheet.Cast {
	return s.Cast.Where(func(c *sheet.Character) bool { return c.Owner == s.User.ID || (c.NPC && !c.Extra && s.IsGM()) })
}

func namesAt(tables []table.Seen) (names []string) {
	listed := map[string]bool{}
	for _, s := range tables {
		for _, name := range copyable(s).Names() {
			if folded := typed.Fold(name); !listed[folded] {
				names, listed[folded] = append(names, name), true
			}
		}
	}
	return names
}

func copyableNames(r *request, _ table.Seen) []chat.Choice {
	tables, _ := otherTables(r) // a suggestion can do without, and the command will report it
	return named(namesAt(tables)...)
}

func copyableTables(r *request, _ table.Seen) []chat.Choice {
	tables, _ := otherTables(r) // a suggestion can do without
	return tableChoices(tables)
}

func copyCharacter(r *request) (chat.Reply, error) {
	tables, err := otherTables(r)
	if err != nil {
		return chat.Reply{}, err
	}
	names := namesAt(tables)
	if len(names) == 0 {
		return chat.Reply{}, refusal.Unknown.Say("copy.none")
	}
	at, err := typed.Match("noun.character", r.text("character"), names)
	if err != nil {
		return chat.Reply{}, err
	}
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool { return copyable(s).Named(names[at]) == nil })
	// A campaign's tables all have the one sheet.
	first := tables[0]
	sameSheet := func(s table.Seen) bool {
		return s.InCampaign() && s.Within == first.Within && copyable(s).Named(names[at]).ID == copyable(first).Named(names[at]).ID
	}
	if slices.ContainsFunc(tables[1:], func(s table.Seen) bool { return !sameSheet(s) }) {
		var links []chat.ChannelID
		for _, s := range tables {
			links = append(links, s.Channel)
		}
		return chat.Reply{}, refusal.Ambiguous.Say("copy.which", names[at], links)
	}
	// TablesOf gives outlines, which lack the whole sheet.
	source, err := r.Referee.Look(r.ctx, referee.Visit{Table: tables[0].Channel, User: r.User})
	if err != nil {
		return chat.Reply{}, err
	}
	who := copyable(source).Named(names[at])
	if who == nil {
		return chat.Reply{}, refusal.Stale.Say("copy.gone", names[at], source.Channel)
	}
	return adopt(r, source.Sheet(who.ID).Clone())
}

// adopt brings a character to the table, under the name option if there is one, and shows its sheet.
func adopt(r *request, who *sheet.Character, remarks ...words.Phrase) (chat.Reply, error) {
	return r.changeAndShow(func(a *table.Action) (*sheet.Character, error) {
		a.Told = append(a.Told, remarks...)
		return who, a.Roster().Bring(who, r.text("name"))
	})
}

func exportCharacter(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := s.Find(r.who())
		if err != nil {
			return nil, err
		}
		if who.Masked {
			return nil, refusal.Forbidden.Say("export.hidden", who.Name)
		}
		saved, err := archive.WriteCharacter(s.Sheet(who.ID), r.Referee.Portraits(r.ctx))
		messages := view.Lines(r.lang, words.Say("export.character", who.Name), words.If(who.NPC && !s.IsGM(), "export.lacks_notes"))
		messages[0].Files = []chat.File{saved}
		return messages, err
	})
}

func importCharacter(r *request) (chat.Reply, error) {
	data, err := r.Fetch(r.ctx, r.Files["file"], archive.MaxFile)
	if err != nil {
		return chat.Reply{}, err
	}
	// Only a GM's stat block is an NPC's. Roster.Bring checks again, with the table locked.
	seen, err := r.Referee.Look(r.ctx, r.visit())
	if err != nil {
		return chat.Reply{}, err
	}
	file, err := archive.ReadSheets(chat.File{Name: r.Files["file"].Name, Data: data}, seen.IsGM())
	if err != nil {
		return chat.Reply{}, err
	}
	r.portraits = file.Portraits
	if len(file.Cast) > 1 {
		return adoptAll(r, file)
	}
	return adopt(r, file.Cast[0], file.Remarks...)
}

// adoptAll brings in all of a file's characters, or none.
func adoptAll(r *request, file archive.Sheets) (chat.Reply, error) {
	if r.has("name") {
		return chat.Reply{}, refusal.Ambiguous.Say("sheets.one_name", len(file.Cast))
	}
	return r.actAndShow(func(a *table.Action) error {
		a.Told = append(a.Told, file.Remarks...)
		for _, who := range file.Cast {
			if err := a.Roster().Bring(who, ""); err != nil {
				return refusal.At(words.Say("sheets.none_imported", who.Name), err)
			}
		}
		return nil
	}, func(l *lang.Language, _ table.Seen) []chat.Message {
		return view.Say(l, "sheets.imported", len(file.Cast), file.Cast.Names())
	})
}
