package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

// These move a character between tables and files.

// elsewhere returns the caller's other tables in this server, or the one that from names.
func (c *call) elsewhere() ([]table.Seen, error) {
	tables, err := c.Referee.TablesOf(c.ctx, c.User)
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool {
		return s.Guild != c.Place.Guild || s.Channel == c.table || len(copyable(s)) == 0
	})
	if err != nil || !c.has("from") || c.Focused == "from" {
		return tables, err
	}
	seen, err := matchTable(c.text("from"), tables)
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

func copyableNames(c *call, _ table.Seen) []chat.Choice {
	tables, _ := c.elsewhere() // a suggestion can do without, and the command will report it
	return named(namesAt(tables)...)
}

func copyableTables(c *call, _ table.Seen) []chat.Choice {
	tables, _ := c.elsewhere() // as above
	return tableChoices(tables)
}

func copyCharacter(c *call) (chat.Reply, error) {
	tables, err := c.elsewhere()
	if err != nil {
		return chat.Reply{}, err
	}
	names := namesAt(tables)
	if len(names) == 0 {
		return chat.Reply{}, refusal.Unknown.Say("You have no character at another table of this server. From another server, use `/character export` and `/character import`.")
	}
	at, err := typed.Match("character", c.text("character"), names)
	if err != nil {
		return chat.Reply{}, err
	}
	tables = slices.DeleteFunc(tables, func(s table.Seen) bool { return copyable(s).Named(names[at]) == nil })
	if len(tables) > 1 {
		var links []chat.Markup
		for _, s := range tables {
			links = append(links, view.Link(s.Channel))
		}
		return chat.Reply{}, refusal.Ambiguous.Say("You have a %s in %s. Say which with `from:`.", names[at], links)
	}
	// The list holds only outlines.
	source, err := c.Referee.Look(c.ctx, referee.Visit{Table: tables[0].Channel, User: c.User})
	if err != nil {
		return chat.Reply{}, err
	}
	who := copyable(source).Named(names[at])
	if who == nil {
		return chat.Reply{}, refusal.Stale.Say("%s has just left %s, so nothing was copied.", names[at], view.Link(source.Channel))
	}
	return c.adopt(who.Clone())
}

func (c *call) adopt(who *sheet.Character) (chat.Reply, error) {
	return c.changeAndShow(func(a *table.Action) (*sheet.Character, error) { return who, a.Adopt(who, c.text("name")) })
}

func exportCharacter(c *call) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := s.Find(c.who())
		if err != nil {
			return nil, err
		}
		saved, err := archive.WriteCharacter(s.Sheet(who))
		messages := view.Say("Here is **%s**. `/character import` loads this file at any table.", who.Name)
		messages[0].Files = []chat.File{saved}
		return messages, err
	})
}

func importCharacter(c *call) (chat.Reply, error) { return heavy(adoptFile)(c) }

func adoptFile(c *call) (chat.Reply, error) {
	data, err := c.Fetch(c.ctx, c.Files["file"], archive.MaxFile)
	if err != nil {
		return chat.Reply{}, err
	}
	who, err := archive.ReadCharacter(data)
	if err != nil {
		return chat.Reply{}, err
	}
	return c.adopt(who)
}
