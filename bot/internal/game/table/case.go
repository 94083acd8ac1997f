package table

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// A case's recap has the start of so many entries, which makes a few messages at most.
const (
	recappedEntries = 25
	recappedText    = 200
)

// CheckCloser refuses anyone but a GM, and a case that has nothing left to file away.
func (p Pages) CheckCloser(c notebook.Case) error {
	if err := p.CheckGM("deed.close_case"); err != nil {
		return err
	}
	if len(c.Open()) == 0 {
		return refusal.Stale.Say("case.closed_already", journal.CaseName(c.Name))
	}
	return nil
}

// CloseCase posts what the table has learnt of a case, and files its entries away.
// Its secrets stay secret, and the post says nothing of them.
func (a Notebook) CloseCase(c notebook.Case) error {
	if err := a.Pages().CheckCloser(c); err != nil {
		return err
	}
	filed := map[*notebook.Book][]notebook.Entry{}
	for _, shown := range c.Open() {
		book := a.Pages().bookWith(shown.ID)
		e, _ := book.Entry(shown.ID)
		e.Filed = true
		filed[book] = append(filed[book], e)
	}
	for book, entries := range filed {
		book.Put(entries...)
	}
	learnt := notebook.Where(c.Open(), func(e notebook.Entry) bool { return !e.Secret })
	if len(learnt) == 0 {
		a.noteSecretly("case.closed_secretly", journal.CaseName(c.Name))
		return nil
	}
	recap := &journal.Posted{Occasion: journal.CaseClosed, Names: []string{a.actor()}, Case: learnt[0].Case, Tower: towerIDs(learnt)}
	for _, e := range learnt[:min(len(learnt), recappedEntries)] {
		// A spoiler that was cut in two would be open.
		if chat.Length(e.Text) > recappedText {
			e.Text = chat.Cut(chat.Unmark(e.Text), recappedText)
		}
		recap.Entries = append(recap.Entries, a.Pages().AsPosted(e))
	}
	recap.More = len(learnt) - len(recap.Entries)
	a.Log.Add(journal.TypeNotebook, recap)
	return nil
}
