package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// Pages is the notebook as one visitor reads it.
type Pages struct{ Visitor }

// Pages returns the visitor's.
func (v Visitor) Pages() Pages { return Pages{v} }

// bookWith returns the notebook that stores an entry or a counter: the table's own, or else the campaign's.
func (p Pages) bookWith(id notebook.ID) *notebook.Book {
	if p.campaign == nil || p.Book.Has(id) {
		return &p.Book
	}
	return &p.campaign.Book
}

// Known is the one lookup of entries and counters. It returns those of the campaign's
// and the table's that the visitor may read, so that no reply, limit or refusal which
// is made from it can tell of any other. They are copies: a change goes to bookWith.
func (v Visitor) Known() notebook.Book {
	all := v.campaign.Notebook().With(v.Book)
	gm := v.IsGM()
	var known notebook.Book
	for _, e := range all.Entries {
		e.Secret = e.Secret && !slices.Contains(v.RevealedHere, e.ID)
		if gm {
			known.Entries = append(known.Entries, e)
		} else if !e.Secret || slices.Contains(e.Told, v.User.ID) {
			known.Entries = append(known.Entries, v.Pages().forPlayer(e))
		}
	}
	if !gm {
		known.Entries = notebook.CloseGaps(known.Entries)
	}
	for _, c := range all.Counters {
		owner := v.Cast.Get(c.Character)
		if c.Character != 0 && owner == nil {
			continue
		}
		c.Secret = c.Secret || (owner != nil && owner.Unmet())
		if gm || !c.Secret {
			known.Counters = append(known.Counters, c)
		}
	}
	return known
}

// forPlayer takes out of an entry who else was told it, and any character whom the players have not met.
func (p Pages) forPlayer(e notebook.Entry) notebook.Entry {
	e.Told = nil
	if e.Secret {
		e.Told = []chat.UserID{p.User.ID}
	}
	if e.About != 0 && p.met(e.About) == nil {
		e.About = 0
	}
	return e
}

// met returns a character whom the table's players know, or nil.
func (p Pages) met(id sheet.ID) *sheet.Character {
	if c := p.Cast.Get(id); c != nil && !c.Unmet() {
		return c
	}
	return nil
}

// KnownToAll is what everyone at the table may read.
func (p Pages) KnownToAll() notebook.Book { return Visitor{Open: p.Open}.Known() }

// KnownEntry returns the entry that a button names. One that has become a secret
// again is refused in the same words as one that was removed.
func (p Pages) KnownEntry(id notebook.ID) (notebook.Entry, error) {
	e, known := p.Known().Entry(id)
	if !known {
		return e, refusal.Stale.Say("notebook.gone")
	}
	return e, nil
}

// OnlyHere reports whether an entry or a counter is the table's own, though it has a campaign.
func (p Pages) OnlyHere(id notebook.ID) bool { return p.InCampaign() && p.Book.Has(id) }

// concealNotebook leaves in a player's copy of the table only what they know.
func (s *Seen) concealNotebook() {
	known, own := s.Known(), s.Book
	s.Prize.Entry = 0
	s.Book = notebook.Book{
		Entries:  notebook.Where(known.Entries, func(e notebook.Entry) bool { return s.campaign == nil || own.Has(e.ID) }),
		Counters: notebook.Where(known.Counters, func(c notebook.Counter) bool { return own.Has(c.ID) }),
	}
	if s.campaign != nil {
		s.campaign.Book = notebook.Book{
			Entries:  notebook.Where(known.Entries, func(e notebook.Entry) bool { return !own.Has(e.ID) }),
			Counters: notebook.Where(known.Counters, func(c notebook.Counter) bool { return !own.Has(c.ID) }),
		}
	}
}

// exportedBook is the table's own notebook as the viewer may export it. A file gets
// passed around, so a player's holds no secret, even one that they were told.
func (s Seen) exportedBook() notebook.Book {
	b := s.bookWithPrize()
	if !s.IsGM() {
		b.Entries = notebook.CloseGaps(notebook.Where(b.Entries, func(e notebook.Entry) bool { return !e.Secret }))
	}
	return b
}

// AsPosted returns an entry as the whole table would be shown it.
func (p Pages) AsPosted(e notebook.Entry) journal.PostedEntry {
	posted := journal.PostedEntry{Name: e.Name, Kind: e.Kind, Text: e.Text, CrossedOut: e.CrossedOut}
	if c := p.met(e.About); c != nil {
		posted.About = c.Name
	}
	return posted
}
