package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func tableCommand() command {
	return command{
		name: "table", about: "Your tables, and this one's log, settings and data", inDM: true,
		subs: []command{
			sub("list", "All your tables, and whom each is waiting for", listTables).alsoInDM(),
			sub("log", "Catch up on what has happened here", readLog),
			sub("export", "Save this table as files", heavy(exportTable)),
			sub("import", "Restore an exported table here", heavy(importTable), file("file", "table.json, or a further file of its log").required()),
			sub("settings", "Show this table's settings or, as a GM, change them", setUpTable,
				text("deadline", "For new scenes, such as 24h, or none").suggesting(deadlines()),
				text("timezone", "Such as Europe/Berlin, New York or UTC+2"),
				text("quiet_hours", "When the clock stops, such as 23:00-8:00, or none"),
				text("quiet_days", "Days on which it stops, such as Sat, Sun, or none"),
				boolean("save", "New threads and posts here start with these settings and GMs")),
			sub("delete", "GM: delete all of this table's data", deleteTable),
		},
		buttons: map[button.Verb]handler{button.Tables: listTables, button.Log: readLog, button.Import: wiping(confirmImport), button.Wipe: wiping(confirmDelete)},
	}
}

func listTables(c *call) (chat.Reply, error) {
	tables, err := c.Referee.TablesOf(c.ctx, c.User)
	return update(view.Tables(tables, c.id.N)), err
}

func readLog(c *call) (chat.Reply, error) { return c.limiter.logs.run(c, logPage) }

func logPage(c *call) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		stretch, err := c.Referee.Browse(c.ctx, c.table, cmp.Or(int64(c.id.N), s.Seq+1), c.id.Flag)
		return view.Log(s, stretch), err
	})
}

// exportTable sends two files to a message, which is within Discord's limit for one request.
func exportTable(c *call) (chat.Reply, error) {
	files, leftOut, err := c.Referee.Export(c.ctx, c.visit())
	if err != nil {
		return chat.Reply{}, err
	}
	var messages []chat.Message
	for pair := range slices.Chunk(files, 2) {
		m := chat.Message{Content: "The log continues. Import these after `table.json`, in order.", Files: pair}
		if len(messages) == 0 {
			m.Content = "Here is this table. `table.md` is for reading. `table.json` is for `/table import` and `jehu verify`. Neither holds a sealed order."
			if leftOut > 0 {
				m.Content += string(chat.Format("\n⚠️ An export holds the first %d MiB of a log, so this one lacks the latest %s. Those are still in `/table log`, and in the backups of whoever hosts me.",
					referee.MaxExportedLog>>20, chat.Count(leftOut, "entry", "entries")))
			}
		}
		messages = append(messages, m)
	}
	return private(messages), nil
}

func (c *call) readTable(from chat.Attachment) (*archive.Import, error) {
	data, err := c.Fetch(c.ctx, from, archive.MaxFile)
	if err != nil {
		return nil, err
	}
	return archive.ReadTable(data)
}

// importTable asks first, unless there is nothing here to replace.
func importTable(c *call) (chat.Reply, error) {
	seen, err := c.look()
	if err != nil {
		return chat.Reply{}, err
	}
	if err := cmp.Or(seen.CheckImporter(), c.checkPostable()); err != nil {
		return chat.Reply{}, err
	}
	attachment := c.Files["file"]
	imported, err := c.readTable(attachment)
	if err != nil {
		return chat.Reply{}, err
	}
	if seen.Blank() || imported.Table == nil {
		return report(c.Referee.Import(c.ctx, c.visit(), imported, 0))
	}
	id := button.ID{Verb: button.Import, Table: c.table, N: int(seen.Seq)}
	err = c.Referee.UpdatePerson(c.ctx, c.visit(), func(p *referee.Person) {
		p.Held, p.Order, p.File = p.Held+1, nil, new(referee.HeldFile(attachment))
		id.Item = p.Held
	})
	return private(view.Confirm(id, "Replace this table with the file's? Its %s, its scene and its log will be gone for good. `/table export` saves them first.",
		chat.Count(len(seen.Cast), "character", "characters"))), err
}

func confirmImport(c *call) (chat.Reply, error) {
	person, err := c.Referee.Person(c.ctx, c.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	if person.Held != c.id.Item || person.File == nil {
		return chat.Reply{}, refusal.Stale.Say("I no longer have that file. Use `/table import` again.")
	}
	imported, err := c.readTable(chat.Attachment(*person.File))
	if err != nil {
		return chat.Reply{}, err
	}
	return report(c.Referee.Import(c.ctx, c.visit(), imported, int64(c.id.N)))
}

func setUpTable(c *call) (chat.Reply, error) {
	change := table.SetupChange{Deadline: c.text("deadline"), Zone: c.text("timezone"), QuietHours: c.text("quiet_hours"), QuietDays: c.text("quiet_days")}
	if c.flag("save") {
		return report(c.Referee.SetUpAndSave(c.ctx, c.visit(), change))
	}
	if change == (table.SetupChange{}) {
		return c.show(func(s table.Seen) ([]chat.Message, error) { return view.Setup(s), nil })
	}
	return c.announce(func(a *table.Action) error { return a.SetUp(change) })
}

func confirmDelete(c *call) (chat.Reply, error) {
	return update(view.Say("It is all deleted.")), c.Referee.Delete(c.ctx, c.visit(), int64(c.id.N))
}

func deleteTable(c *call) (chat.Reply, error) {
	seen, damaged, err := c.Referee.Deletable(c.ctx, c.visit())
	if seen.Open != nil {
		c.parked = seen.Clock.Parked
	}
	if err != nil {
		return chat.Reply{}, err
	}
	id := button.ID{Verb: button.Wipe, Table: c.table, N: int(seen.Seq)}
	if damaged {
		return private(view.Confirm(id, "This table's data is damaged. Delete all of it for good? The channel can then start afresh, or import an export.")), nil
	}
	return private(view.Confirm(id, "Delete this table for good? Its %s, scene, log, settings and GMs all go, and no undo brings them back. `/table export` saves them first.",
		chat.Count(len(seen.Cast), "character", "characters"))), nil
}
