package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// goneTablesPerPage gives each a row of buttons, and leaves one row for turning the page.
const goneTablesPerPage = chat.MaxRows - 1

// GoneTables lists a GM's tables whose place is gone, the first to be deleted first,
// with the means to export or delete each. It is nil if there are none.
func GoneTables(l *lang.Language, tables []table.Seen, pageNumber int) []chat.Message {
	if len(tables) == 0 {
		return nil
	}
	tables = slices.Clone(tables)
	slices.SortStableFunc(tables, func(a, b table.Seen) int { return a.GoneSince.Compare(b.GoneSince) })
	pages := slices.Collect(slices.Chunk(tables, goneTablesPerPage))
	pageNumber = min(pageNumber, len(pages)-1)

	p := page{lang: l}
	p.line("gone.heading")
	for _, s := range pages[pageNumber] {
		// Discord no longer has a name for the channel, so a mention would show none.
		name := chat.Cut(cmp.Or(s.Name, string(s.Channel)), sheet.MaxName)
		p.line("gone.entry", name, s.Expires())
		id := button.ID{Table: s.Channel}
		buttons := []control{
			{words.Say("gone.export", name), chat.Blue, id.Do(button.Export)},
			{words.Say("gone.delete", name), chat.Red, id.Do(button.DeleteTable)},
		}
		if s.InCampaign() {
			buttons = append(buttons, labelled("gone.export_campaign", chat.Grey, id.Do(button.ExportCampaign)))
		}
		p.buttons(buttons...)
	}
	to := func(number int) button.ID { return button.ID{Verb: button.GoneTables, N: number} }
	p.buttons(pageTurners(pageNumber, len(pages), to)...)
	return p.messages()
}
