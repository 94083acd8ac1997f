package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/archive"
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

func tableCommand() command {
	return command{
		name: "table", inDM: true,
		subs: []command{
			sub("list", listTables).alsoInDM(),
			sub("log", reading(logPage)),
			sub("export", heavy(exportTable)),
			sub("import", heavy(importTable), file("file").required()),
			sub("settings", setUpTable,
				text("deadline").suggesting(deadlines()),
				text("timezone"),
				text("quiet_hours"),
				text("quiet_days"),
				boolean("save"), paceOption(), text("language").oneOf(append(lang.Tags(), table.ServerLanguage)...)),
			sub("delete", deleteTable),
		},
		buttons: map[button.Verb]handler{
			button.Tables:      listTables,
			button.Export:      heavy(exportTable),
			button.Log:         reading(logPage),
			button.Import:      wiping(confirmImport),
			button.Wipe:        wiping(confirmDelete),
			button.GoneTables:  listGoneTables,
			button.DeleteTable: deleteTable,
		},
	}
}

func listTables(r *request) (chat.Reply, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	if err != nil {
		return chat.Reply{}, err
	}
	messages := view.Tables(r.lang, tables, r.id.N, r.Now())
	if r.Kind == chat.Slash {
		gone, err := r.Places.RunBy(r.ctx, r.User)
		if err != nil {
			return chat.Reply{}, err
		}
		messages = append(messages, view.GoneTables(r.lang, gone, 0)...)
	}
	return update(messages), nil
}

// listGoneTables turns the page of those whose place is gone.
func listGoneTables(r *request) (chat.Reply, error) {
	gone, err := r.Places.RunBy(r.ctx, r.User)
	if err != nil || len(gone) == 0 {
		return chat.Reply{}, cmp.Or(err, refusal.Stale.Say("gone.none"))
	}
	return update(view.GoneTables(r.lang, gone, r.id.N)), nil
}

func logPage(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		stretch, err := r.Referee.Browse(r.ctx, s, cmp.Or(int64(r.id.N), s.Seq+1), r.id.Flag)
		return view.Log(r.lang, s, stretch), err
	})
}

// exportTable sends two files to a message, which is within Discord's limit for one request.
func exportTable(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	files, next, err := r.Referee.Export(r.ctx, seen, referee.Bookmark{After: int64(r.id.N), LastSeq: int64(r.id.Target), Parts: r.id.Item})
	if err != nil {
		return chat.Reply{}, err
	}
	var messages []chat.Message
	for pair := range slices.Chunk(files, 2) {
		m := chat.Message{Content: string(r.lang.Say("export.continues")), Files: pair}
		if len(messages) == 0 && r.id.N == 0 {
			m.Content = string(r.lang.Markup(words.Lines(words.Say("export.here"), words.If(!seen.IsGM(), "export.lacks_notes"))))
		}
		messages = append(messages, m)
	}
	if next != (referee.Bookmark{}) {
		// The button carries the bookmark, in whichever fields are wide enough.
		more := button.ID{Verb: button.Export, Table: r.table, N: int(next.After), Target: sheet.ID(next.LastSeq), Item: next.Parts}
		messages = append(messages, view.MoreToExport(r.lang, more, int(next.LastSeq-next.After))...)
	}
	return private(messages), nil
}

func readTable(r *request, from chat.Attachment) (*archive.Import, error) {
	data, err := r.Fetch(r.ctx, from, archive.MaxFile)
	if err != nil {
		return nil, err
	}
	return archive.ReadTable(data)
}

// importTable asks first, unless there is nothing here to replace.
func importTable(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	if err := cmp.Or(seen.CheckImporter(), r.checkPostable()); err != nil {
		return chat.Reply{}, err
	}
	attachment := r.Files["file"]
	imported, err := readTable(r, attachment)
	if err != nil {
		return chat.Reply{}, err
	}
	if seen.Blank() || imported.Table == nil {
		return r.report(r.Referee.Import(r.ctx, r.visit(), imported, 0))
	}
	id := button.ID{Verb: button.Import, Table: r.table, N: int(seen.Seq)}
	err = r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) {
		p.Held, p.Order, p.File = p.Held+1, nil, new(referee.HeldFile(attachment))
		id.Item = p.Held
	})
	return private(view.Confirm(r.lang, id, words.Say("import.question",
		words.Say("count.characters", len(seen.Regulars()))))), err
}

func confirmImport(r *request) (chat.Reply, error) {
	person, err := r.Referee.Person(r.ctx, r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	if person.Held != r.id.Item || person.File == nil {
		return chat.Reply{}, refusal.Stale.Say("import.file_gone")
	}
	imported, err := readTable(r, chat.Attachment(*person.File))
	if err != nil {
		return chat.Reply{}, err
	}
	return r.report(r.Referee.Import(r.ctx, r.visit(), imported, int64(r.id.N)))
}

func setUpTable(r *request) (chat.Reply, error) {
	change := table.SetupChange{
		Deadline: r.text("deadline"), Pace: r.text("pace"), Language: r.text("language"),
		Zone: r.text("timezone"), QuietHours: r.text("quiet_hours"), QuietDays: r.text("quiet_days"),
	}
	if r.flag("save") {
		return r.report(r.Referee.SetUpAndSave(r.ctx, r.visit(), change))
	}
	if change == (table.SetupChange{}) {
		return r.show(func(s table.Seen) ([]chat.Message, error) { return view.Setup(r.lang, s), nil })
	}
	return r.announce(func(a *table.Action) error { return a.Settings().SetUp(change) })
}

func confirmDelete(r *request) (chat.Reply, error) {
	return update(view.Say(r.lang, "delete.done")), r.Referee.Delete(r.ctx, r.visit(), int64(r.id.N))
}

func deleteTable(r *request) (chat.Reply, error) {
	seen, damaged, err := r.Referee.Deletable(r.ctx, r.visit())
	if seen.Open != nil {
		r.parked = seen.Clock.Parked
	}
	if err != nil {
		return chat.Reply{}, err
	}
	id := button.ID{Verb: button.Wipe, Table: r.table, N: int(seen.Seq)}
	if damaged {
		return private(view.Confirm(r.lang, id, words.Say("delete.damaged_question"))), nil
	}
	return private(view.Confirm(r.lang, id, words.Sentences(words.Say("delete.question", words.Say("count.characters", len(seen.Regulars()))),
		words.If(seen.InCampaign(), "delete.campaign_stays")))), nil
}
