package table

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
)

// sharedBook returns the campaign's notebook, which is empty if there is no campaign.
func (o *Open) sharedBook() notebook.Book {
	if o.campaign == nil {
		return notebook.Book{}
	}
	return o.campaign.Book
}

// bookWith returns the notebook that stores an entry or a counter: the table's own, or else the campaign's.
func (o *Open) bookWith(id notebook.ID) *notebook.Book {
	if o.campaign == nil || o.Book.Has(id) {
		return &o.Book
	}
	return &o.campaign.Book
}

// Known is the one lookup of entries and counters. It returns those of the campaign's
// and the table's that the visitor may read, so that no reply, limit or refusal which
// is made from it can tell of any other. They are copies: a change goes to bookWith.
func (v Visitor) Known() notebook.Book {
	all := v.sharedBook().With(v.Book)
	gm := v.IsGM()
	var known notebook.Book
	for _, e := range all.Entries {
		e.Secret = e.Secret && !slices.Contains(v.RevealedHere, e.ID)
		if gm {
			known.Entries = append(known.Entries, e)
		} else if !e.Secret || slices.Contains(e.Told, v.User.ID) {
			known.Entries = append(known.Entries, v.forPlayer(e))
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
func (v Visitor) forPlayer(e notebook.Entry) notebook.Entry {
	e.Told = nil
	if e.Secret {
		e.Told = []chat.UserID{v.User.ID}
	}
	if e.About != 0 && v.met(e.About) == nil {
		e.About = 0
	}
	return e
}

// met returns a character whom the table's players know, or nil.
func (o *Open) met(id sheet.ID) *sheet.Character {
	if c := o.Cast.Get(id); c != nil && !c.Unmet() {
		return c
	}
	return nil
}

// KnownToAll is what everyone at the table may read.
func (o *Open) KnownToAll() notebook.Book { return Visitor{Open: o}.Known() }

// KnownEntry returns the entry that a button names. One that has become a secret
// again is refused in the same words as one that was removed.
func (v Visitor) KnownEntry(id notebook.ID) (notebook.Entry, error) {
	e, known := v.Known().Entry(id)
	if !known {
		return e, refusal.Stale.Say("notebook.gone")
	}
	return e, nil
}

// OnlyHere reports whether an entry or a counter is the table's own, though it has a campaign.
func (o *Open) OnlyHere(id notebook.ID) bool { return o.InCampaign() && o.Book.Has(id) }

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
	b := s.Book
	if !s.IsGM() {
		b.Entries = notebook.CloseGaps(notebook.Where(b.Entries, func(e notebook.Entry) bool { return !e.Secret }))
	}
	return b
}

// AsPosted returns an entry as the whole table would be shown it.
func (o *Open) AsPosted(e notebook.Entry) journal.PostedEntry {
	posted := journal.PostedEntry{Name: e.Name, Kind: e.Kind, Text: e.Text, CrossedOut: e.CrossedOut}
	if c := o.met(e.About); c != nil {
		posted.About = c.Name
	}
	return posted
}
