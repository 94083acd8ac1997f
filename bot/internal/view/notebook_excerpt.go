package view

import (
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// These show parts of the notebook elsewhere: on a sheet, the board, the call panel and in an export.

// mostQuoted is how many entries a sheet or the board shows. They are the latest.
const mostQuoted = 10

func (p *page) latestEntries(s table.Seen, entries []notebook.Entry) {
	earlier := max(0, len(entries)-mostQuoted)
	for _, e := range entries[earlier:] {
		p.put(entryLine(s, e))
	}
	p.put(words.If(earlier > 0, "notebook.more", earlier))
}

// notedAbout adds a character's counters, and the entries about them.
func (p *page) notedAbout(s table.Seen, c *sheet.Character) {
	known := s.Known()
	p.counters(known.CountersOf(c.ID))
	p.latestEntries(s, notebook.Where(known.Entries, func(e notebook.Entry) bool { return e.About == c.ID }))
}

// countersAndClues adds the whole table's counters, and the open clues of open cases.
func (p *page) countersAndClues(s table.Seen) {
	known := s.Known()
	p.counters(known.CountersOf(0))
	p.latestEntries(s, notebook.Where(known.Entries, func(e notebook.Entry) bool { return e.Kind == notebook.Clue && !e.Secret && !e.Filed }))
}

func (p *page) counters(counters []notebook.Counter) {
	p.put(words.If(len(counters) > 0, "counter.line", readings(counters)))
}

func readings(counters []notebook.Counter) words.Phrase {
	var all []words.Phrase
	for _, c := range counters {
		all = append(all, words.Sentences(words.Say("counter.reading", c.Name, c.Reading()), padlock(c.Secret)))
	}
	return words.Dots(all...)
}

func (p *page) countersByOwner(s table.Seen, counters []notebook.Counter) {
	book := notebook.Book{Counters: counters}
	p.counters(book.CountersOf(0))
	for _, c := range s.Cast {
		own := book.CountersOf(c.ID)
		p.put(words.If(len(own) > 0, "counter.characters_line", c.Name, readings(own)))
	}
}

// Counters lists some counters, and offers to bring in those that only this table has.
func Counters(l *lang.Language, s table.Seen, counters []notebook.Counter) []chat.Message {
	p := page{lang: l}
	p.countersByOwner(s, counters)
	p.put(words.If(len(counters) == 0, "counter.none"))
	var own []entry
	for _, c := range counters {
		if s.Pages().OnlyHere(c.ID) && s.Locals.Get(c.Character) == nil {
			own = append(own, choice(words.Sentences(s.Pages().CounterName(c), padlock(c.Secret)), strconv.Itoa(int(c.ID)), false))
		}
	}
	p.menu(notebookID(s.Channel, BringNoted, 0), "button.bring_to_campaign", own)
	return p.messages()
}

// weaknessChoices offers a character's revealed weaknesses as hazards, the latest first.
func weaknessChoices(s table.Seen, target sheet.ID) (entries []entry) {
	for _, e := range slices.Backward(s.Pages().KnownToAll().Weaknesses(target)) {
		offered := slices.ContainsFunc(entries, func(other entry) bool { return other.value == e.Name })
		if !offered && len(entries) < mostQuoted {
			entries = append(entries, entry{label: words.Say("weakness.choice", e.Name), value: e.Name, note: words.Say("weakness.note", table.WeaknessPenalty)})
		}
	}
	return entries
}

// exportedNotebook adds what the table's file holds of its notebook.
func (p *page) exportedNotebook(s table.Seen) {
	book := s.Saved().Book
	p.countersByOwner(s, book.Counters)
	for _, c := range notebook.Cases(book.Entries) {
		p.gap()
		p.put(caseHeading(c))
		for _, e := range c.Entries {
			p.put(words.Sentences(asSeen(s, e).Title(), padlock(e.Secret), words.Aside(words.If(e.Floor != 0, "tower.on_floor", e.Floor))))
			if e.Text != "" {
				p.put(words.Prose(e.Text))
			}
		}
	}
}
