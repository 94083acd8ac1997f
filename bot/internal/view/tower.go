package view

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/portrait"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view/picture"
)

// towerLines is the tower that some entries make, in words and from the top. For
// players it always begins with a shrouded floor, whether or not anyone is there.
func towerLines(s table.Seen, entries []notebook.Entry) (lines []words.Phrase) {
	floors := notebook.Tower(entries)
	if len(floors) > 0 && !s.IsGM() {
		lines = append(lines, words.Say("tower.shrouded"))
	}
	for _, floor := range slices.Backward(floors) {
		var people []words.Phrase
		for _, e := range floor.People[:min(len(floor.People), notebook.MaxOnFloor)] {
			name := words.Text(e.Name)
			if e.CrossedOut {
				name = words.Say("tower.beaten", e.Name)
			}
			people = append(people, words.Sentences(name, padlock(e.Secret)))
		}
		more := len(floor.People) - len(people)
		lines = append(lines, words.Say("tower.floor", floor.Number, words.Dots(append(people, words.If(more > 0, "count.others", more))...)))
	}
	return lines
}

// towerPicture describes the same tower, or is nil if nobody has a floor.
func towerPicture(l *lang.Language, s table.Seen, entries []notebook.Entry) *picture.Spec {
	floors := notebook.Tower(entries)
	if len(floors) == 0 {
		return nil
	}
	tower := &picture.Tower{Shrouded: !s.IsGM()}
	var people []notebook.Entry
	for _, floor := range floors {
		drawn := picture.Floor{Number: floor.Number}
		for _, e := range floor.People[:min(len(floor.People), notebook.MaxOnFloor)] {
			drawn.People = append(drawn.People, picture.Villain{Name: e.Name, Portrait: villainsPortrait(s, e), Beaten: e.CrossedOut, Secret: e.Secret})
		}
		tower.Floors = append(tower.Floors, drawn)
		people = append(people, floor.People...)
	}
	if cases := notebook.Cases(people); len(cases) == 1 {
		tower.Title = cases[0].Name
	}
	return &picture.Spec{Tower: tower, Language: l.Tag()}
}

// villainsPortrait is that of the character whom an entry is about, or else who has its
// name. It is empty unless the viewer knows them.
func villainsPortrait(s table.Seen, e notebook.Entry) portrait.ID {
	if c := cmp.Or(s.Cast.Get(e.About), s.Cast.Named(e.Name)); c != nil {
		return c.Portrait
	}
	return ""
}

// postTower ends a post about someone in the tower with the tower, as the public knows it.
func (n *news) postTower(e *journal.Posted) {
	if len(e.Tower) == 0 {
		return
	}
	people := notebook.Where(n.seen.Known().Entries, func(known notebook.Entry) bool { return slices.Contains(e.Tower, known.ID) })
	n.gap()
	n.line("tower.heading")
	n.put(words.Lines(towerLines(n.seen, people)...))
	n.flush(towerPicture(n.lang, n.seen, people))
}
