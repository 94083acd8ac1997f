package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// These move what a table has kept to itself into its campaign's notebook.

// Bring moves one of the table's own entries or counters into the campaign.
func (a Notebook) Bring(id notebook.ID) error {
	known := a.Known()
	if err := a.CheckCampaign(); err != nil {
		return err
	}
	if !known.Has(id) || !a.Pages().OnlyHere(id) {
		return refusal.Stale.Say("bring.gone")
	}
	// Anyone can put an id in a file, so none of the table's may replace one of the campaign's.
	newID := id
	if a.campaign.Book.Has(id) {
		newID = a.unusedID()
	}
	if a.Prize.Entry == id {
		a.Prize.Entry = newID
	}
	e, isEntry := a.Book.Entry(id)
	c, _ := a.Book.Counter(id)
	a.Book.Remove(id)
	a.Irreversible = true
	a.tell("bring.shared", cmp.Or(e.Name, c.Name))
	if !isEntry {
		c.ID = newID
		return a.bringCounter(c)
	}
	if err := a.Pages().CheckEditor(e); err != nil {
		return err
	}
	e.ID = newID
	shared := a.campaign.Book
	a.campaign.Book.Put(e)
	if err := a.campaign.Book.CheckFloorsSince(shared); err != nil && a.IsGM() {
		return err // A player's refusal would tell of secret people.
	}
	return a.Known().CheckRoom()
}

// bringCounter puts in the campaign a counter that has been taken out of the table's own notebook.
func (a Notebook) bringCounter(c notebook.Counter) error {
	if a.Locals.Get(c.Character) != nil {
		return refusal.Illegal.Say("counter.bring_character", a.Pages().nameOf(c.Character))
	}
	if sheet.Index(notebook.Names(a.Known().CountersOf(c.Character)), c.Name) >= 0 {
		return refusal.Illegal.Say("counter.name_taken", c.Name)
	}
	if err := cmp.Or(a.checkCounting(c, Counting{}), a.checkRoomForCounter()); err != nil {
		return err
	}
	a.campaign.Book.PutCounters(c)
	return nil
}

// shareCounters moves a character's counters into the campaign, along with the character.
func (a Roster) shareCounters(character sheet.ID) {
	for _, c := range a.Book.CountersOf(character) {
		if !a.campaign.Book.Has(c.ID) {
			a.Book.Remove(c.ID)
			a.campaign.Book.PutCounters(c)
		}
	}
}

// recogniseNoted leaves the table no entry or counter with the id of one of its campaign's,
// which it would hide. A copy goes, and one that has been reworded stays under another id.
// Anyone can put an id in a file, so a secret counts only if a GM of the campaign
// vouches for the table. It reports whether it changed anything.
func (t *Table) recogniseNoted(byGM bool) (changed bool) {
	shared := t.campaign.Notebook()
	newID := func(old notebook.ID) notebook.ID { return notebook.IDFrom("table", t.Channel, t.Seq, old) }
	for _, own := range t.Book.Entries {
		e, found := shared.Entry(own.ID)
		if !found || (e.Secret && !byGM) {
			continue
		}
		changed = true
		t.Book.Remove(own.ID)
		if own.Name == e.Name && own.Text == e.Text {
			continue
		}
		own.ID = newID(own.ID)
		t.Book.Put(own)
		if t.Prize.Entry == e.ID {
			t.Prize.Entry = own.ID
		}
	}
	for _, own := range t.Book.Counters {
		c, found := shared.Counter(own.ID)
		if !found || (c.Secret && !byGM) {
			continue
		}
		changed = true
		t.Book.Remove(own.ID)
		if own.Name != c.Name || own.Character != c.Character {
			own.ID = newID(own.ID)
			t.Book.PutCounters(own)
		}
	}
	return changed
}
