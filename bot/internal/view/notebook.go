package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// The Words of the notebook's buttons and menus. With none, a button shows a page.
const (
	OpenEntry   = "open" // a menu of entries, or a button with an Item
	OpenCase    = "case" // a menu of cases
	RevealEntry = "reveal"
	TellEntry   = "tell" // a button, and then with Flag a menu of players
	CrossOut    = "cross"
	RemoveEntry = "remove" // with Flag, confirmed
	ChangeKind  = "kind"
	BringNoted  = "bring"
	CloseCase   = "close" // with Flag, confirmed
	RefreshAll  = "refresh"
	HealAll     = "heal"
	AwardPoints = "award" // a button and its form
)

// notebookID is the id of one of the notebook's buttons or menus. The entry or counter may be 0.
func notebookID(channel chat.ChannelID, word string, item notebook.ID) button.ID {
	return button.ID{Verb: button.Notebook, Table: channel, Word: word, Item: int(item)}
}

// CaseKey stands for a case in a button's N.
func CaseKey(name string) int { return button.Checksum(typed.Fold(name)) }

const (
	// listRoom is how much of a message the list takes. The rest is for its headings.
	listRoom = chat.MaxContent - 400
	// listedText is how much of an entry's text the list shows.
	listedText = 120
)

// listLine is a line of the notebook's list, and the entry that it is, if any.
type listLine struct {
	heading, text chat.Markup
	entry         *notebook.Entry
}

// Notebook shows a page of the entries that the viewer knows: those of one case or,
// for nil, all that are not filed away. The page that begins the tower has its picture.
func Notebook(l *lang.Language, s table.Seen, only *notebook.Case, number int) ([]chat.Message, *picture.Spec) {
	known := s.Known()
	listed, id := notebook.Case{Entries: known.Entries}.Open(), notebookID(s.Channel, "", 0)
	if only != nil {
		listed, id.N = only.Entries, CaseKey(only.Name)
	}
	pages := paginate(listLines(l, s, listed))
	number = min(number, len(pages)-1)

	p := page{lang: l}
	p.line("notebook.heading")
	var offered []entry
	for i, line := range pages[number] {
		if i == 0 || line.heading != pages[number][i-1].heading {
			p.raw(line.heading)
		}
		p.raw(line.text)
		if line.entry != nil {
			offered = append(offered, entryChoice(*line.entry))
		}
	}
	p.put(words.If(len(known.Entries) == 0, "notebook.empty"))
	p.put(words.If(len(listed) == 0 && len(known.Entries) > 0, "notebook.all_filed"))
	p.put(words.If(len(pages) > 1, "notebook.page", number+1, len(pages)))

	p.menu(notebookID(s.Channel, OpenEntry, 0), "notebook.open_entry", offered)
	cases := notebook.Cases(known.Entries)
	if len(cases) > 1 || (only == nil && len(listed) < len(known.Entries)) {
		p.put(words.If(len(cases) > chat.MaxChoices, "notebook.more_cases", chat.MaxChoices, len(cases)))
		p.menu(notebookID(s.Channel, OpenCase, 0), "notebook.open_case", caseChoices(cases))
	}
	controls := pageTurners(number, len(pages), func(number int) button.ID {
		turn := id
		turn.Target = sheet.ID(number)
		turn.Flag = true // so that the first page's id differs from the whole notebook's
		return turn
	})
	if only != nil {
		controls = append(controls, labelled("button.whole_notebook", chat.Grey, notebookID(s.Channel, "", 0)))
	}
	controls = append(controls, labelled("button.add_entry", chat.Blue, button.ID{Verb: button.Draft, Table: s.Channel}))
	if c, found := closable(listed); found && s.Pages().CheckCloser(c) == nil {
		id.Word, id.N = CloseCase, CaseKey(c.Name)
		controls = append(controls, labelled("button.close_case", chat.Red, id))
	}
	p.buttons(controls...)
	if number > 0 {
		return p.messages(), nil
	}
	return p.messages(), towerPicture(l, s, listed)
}

// closable returns the case that Close the case would mean under a list: its only
// named one, or else the entries that have none.
func closable(listed []notebook.Entry) (notebook.Case, bool) {
	cases := notebook.Cases(listed)
	if len(cases) > 1 {
		cases = slices.DeleteFunc(cases, func(c notebook.Case) bool { return c.Name == "" })
	}
	if len(cases) != 1 {
		return notebook.Case{}, false
	}
	return cases[0], true
}

// listLines gives the tower in words, and then the entries by case.
func listLines(l *lang.Language, s table.Seen, entries []notebook.Entry) (lines []listLine) {
	heading := l.Say("tower.heading")
	for _, floor := range towerLines(s, entries) {
		lines = append(lines, listLine{heading: heading, text: l.Markup(floor)})
	}
	for _, c := range notebook.Cases(entries) {
		heading := l.Markup(caseHeading(c))
		for _, e := range c.Entries {
			lines = append(lines, listLine{heading: heading, text: l.Say("line.item", entryLine(s, e)), entry: &e})
		}
	}
	return lines
}

func caseHeading(c notebook.Case) words.Phrase {
	return words.Say("case.heading", journal.CaseName(c.Name), words.Aside(words.If(len(c.Open()) == 0, "case.is_closed")))
}

// paginate fills each page as far as a message and a menu allow. There is always one.
func paginate(lines []listLine) [][]listLine {
	pages := [][]listLine{nil}
	used := 0
	for i, line := range lines {
		length := chat.Length(string(line.text)) + 1
		if i == 0 || line.heading != lines[i-1].heading {
			length += chat.Length(string(line.heading)) + 1
		}
		if last := pages[len(pages)-1]; len(last) == chat.MaxChoices || (used+length > listRoom && len(last) > 0) {
			pages, used = append(pages, nil), 0
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], line)
		used += length
	}
	return pages
}

// asSeen is an entry with the character that it is about, if the viewer knows them.
func asSeen(s table.Seen, e notebook.Entry) journal.PostedEntry {
	seen := s.Pages().AsPosted(e)
	seen.About = s.Pages().DraftOf(e).About
	return seen
}

// entryLine is an entry in brief.
func entryLine(s table.Seen, e notebook.Entry) words.Phrase {
	title := words.Sentences(asSeen(s, e).Title(), padlock(e.Secret))
	if e.Text == "" {
		return title
	}
	return words.Say("line.addressed", title, chat.Cut(chat.Unmark(e.Text), listedText))
}

func padlock(secret bool) words.Phrase { return words.If(secret, "notebook.padlock") }

func entryChoice(e notebook.Entry) entry {
	note := words.Dots(e.Kind.Phrase(), words.If(e.Secret, "notebook.secret"), words.If(e.Case != "", "line.plain", e.Case))
	return entry{label: words.Text(e.Name), value: strconv.Itoa(int(e.ID)), note: note}
}

// caseChoices offers the open cases before the closed ones, and of each the latest first.
func caseChoices(cases []notebook.Case) []entry {
	var open, closed []entry
	for _, c := range slices.Backward(cases) {
		choice := entry{label: journal.CaseName(c.Name), value: strconv.Itoa(CaseKey(c.Name))}
		if len(c.Open()) > 0 {
			open = append(open, choice)
		} else {
			choice.note = words.Say("case.is_closed")
			closed = append(closed, choice)
		}
	}
	return append(open, closed...)
}

// Namesakes asks which of several entries is meant.
func Namesakes(l *lang.Language, s table.Seen, entries []notebook.Entry) []chat.Message {
	p := page{lang: l}
	p.line("notebook.which", entries[0].Name)
	var offered []entry
	for _, e := range slices.Backward(entries) {
		offered = append(offered, entryChoice(e))
	}
	p.menu(notebookID(s.Channel, OpenEntry, 0), "notebook.open_entry", offered)
	return p.messages()
}
