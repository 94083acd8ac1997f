package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
)

// Notebook writes entries, changes them and shows them to players.
type Notebook struct {
	scope
	gm GM
	// stamp is the request's id, from which new ids are made.
	stamp chat.Snowflake
}

// Draft is an entry as typed.
type Draft struct {
	Name, Text, Case, About string
	Kind                    notebook.Kind
	Floor                   *int
	// Secret is for a new entry. Left nil, a GM's is secret and a player's open.
	Secret *bool
}

// Add writes a new entry, and returns its id.
func (a Notebook) Add(d Draft) (notebook.ID, error) {
	e := notebook.Entry{ID: a.unusedID(), Secret: *cmp.Or(d.Secret, new(a.IsGM()))}
	if e.Secret {
		a.gm.keepSecret()
		if err := a.CheckGM("deed.keep_secret"); err != nil {
			return 0, err
		}
	}
	if !a.IsGM() {
		e.Author = a.User.ID
	}
	e, err := a.fill(e, notebook.Entry{}, d)
	if err != nil {
		return 0, err
	}
	a.bookForNew(e.ID).Put(e)
	if err := a.Known().CheckRoom(); err != nil {
		return 0, err
	}
	if e.Secret {
		a.noteSecretly("notebook.kept_secret", e.Name)
	} else {
		a.post(journal.Written, []string{a.actor()}, e)
	}
	// A public reply would show these options, and has no picture.
	a.Discreet = a.Discreet || e.Floor != 0 || (e.About != 0 && a.Pages().met(e.About) == nil)
	return e.ID, nil
}

// unusedID depends on no count of entries, which would tell of secret ones.
func (a Notebook) unusedID() notebook.ID {
	for n := 0; ; n++ {
		if id := notebook.IDFrom("notebook", a.Channel, a.stamp, a.Seq, n); !a.Pages().bookWith(id).Has(id) {
			return id
		}
	}
}

// bookForNew returns where a new entry or counter is stored. What a private thread
// makes stays there until it is brought in.
func (a Notebook) bookForNew(id notebook.ID) *notebook.Book {
	switch {
	case a.campaign == nil:
		return &a.Book
	case a.Private:
		a.KeptHere.Noted = id
		return &a.Book
	}
	return &a.campaign.Book
}

// fill puts a draft in an entry. Shown is that entry as the actor knew it. Where the
// draft repeats its floor or its character, the stored ones stand.
func (a Notebook) fill(e, shown notebook.Entry, d Draft) (notebook.Entry, error) {
	e.Name, e.Text, e.Case, e.Kind = a.MentionsToNames(d.Name), a.MentionsToNames(d.Text), a.MentionsToNames(d.Case), cmp.Or(d.Kind, e.Kind)
	if d.Floor == nil {
		e.Floor = 0
	} else if shown.Floor == 0 || *d.Floor != shown.Floor {
		if err := cmp.Or(a.CheckGMIfAny("deed.build_tower"), notebook.CheckFloor(*d.Floor)); err != nil {
			return e, err
		}
		e.Floor, e.Kind = *d.Floor, d.Kind
	}
	if d.About != a.Pages().nameOf(shown.About) {
		about, err := a.subject(d.About)
		if err != nil {
			return e, err
		}
		e.About = about
	}
	if err := e.Vet(); err != nil {
		return e, err
	}
	e.Filed = e.Filed && e.InCase(shown.Case)
	return e, cmp.Or(a.checkWeakness(e), a.checkAmongOthers(e))
}

// nameOf is empty for a character whom the viewer doesn't know.
func (p Pages) nameOf(id sheet.ID) string {
	if c := p.Cast.Get(id); c != nil {
		return c.Name
	}
	return ""
}

// subject finds the character that an entry is about. No name is nobody.
func (a Notebook) subject(name string) (sheet.ID, error) {
	if name == "" {
		return 0, nil
	}
	c, err := a.Find(sheet.Ref{Name: name})
	if err != nil {
		return 0, err
	}
	return c.ID, nil
}

// checkWeakness refuses a player who would give someone else a weakness, since that makes their saves harder.
func (a Notebook) checkWeakness(e notebook.Entry) error {
	if c := a.Cast.Get(e.About); e.Kind != notebook.Weakness || e.About == 0 || (c != nil && a.Controls(c)) {
		return nil
	}
	return a.CheckGMIfAny("deed.give_weakness")
}

// checkAmongOthers refuses an entry that repeats one which the actor knows, or that overfills its floor.
func (a Notebook) checkAmongOthers(e notebook.Entry) error {
	others := notebook.Where(a.Known().Entries, func(o notebook.Entry) bool { return o.ID != e.ID && !o.Filed })
	was, _ := a.Pages().bookWith(e.ID).Entry(e.ID)
	// A player may have taken a secret's name, and both can still be edited.
	if e.Name != was.Name || e.Case != was.Case {
		name := typed.Fold(e.Name)
		for _, o := range others {
			if typed.Fold(o.Name) == name && o.InCase(e.Case) && o.About == e.About {
				return refusal.Illegal.Say("notebook.name_taken", o.Name)
			}
		}
	}
	neighbours := notebook.Where(notebook.TowerWith(e, a.Known().Entries), func(o notebook.Entry) bool { return o.Floor == e.Floor && o.ID != e.ID })
	if (e.Floor != was.Floor || e.Filed != was.Filed) && len(neighbours) >= notebook.MaxOnFloor {
		return refusal.Limit.Say("tower.floor_full", e.Floor, notebook.MaxOnFloor)
	}
	return nil
}

// CheckEditor refuses anyone but a GM, or the player who wrote an entry.
func (p Pages) CheckEditor(e notebook.Entry) error {
	switch {
	case e.Secret:
		return p.CheckGM("deed.change_entry")
	case e.Author != "" && e.Author == p.User.ID:
		return nil
	}
	return p.CheckGMIfAny("deed.change_entry")
}

// editable returns an entry that the actor may change, as they know it and as it is stored.
func (a Notebook) editable(id notebook.ID) (shown, stored notebook.Entry, err error) {
	shown, err = a.Pages().KnownEntry(id)
	if err != nil {
		return shown, stored, err
	}
	stored, _ = a.Pages().bookWith(id).Entry(id)
	return shown, stored, a.Pages().CheckEditor(shown)
}

// DraftOf returns an entry as its form shows it.
func (p Pages) DraftOf(e notebook.Entry) Draft {
	d := Draft{Name: e.Name, Text: e.Text, Case: e.Case, About: p.nameOf(e.About)}
	if e.Floor != 0 {
		d.Floor = &e.Floor
	}
	return d
}

// Edit rewrites an entry. A draft with no kind leaves that as it is.
func (a Notebook) Edit(id notebook.ID, d Draft) error {
	shown, stored, err := a.editable(id)
	if err != nil {
		return err
	}
	e, err := a.fill(stored, shown, d)
	if err != nil {
		return err
	}
	book := a.Pages().bookWith(id)
	before := *book
	book.Put(e)
	if book.Since(before).IsZero() {
		return nil
	}
	// A notebook that is past its limit can still be made shorter.
	if e.Letters() > stored.Letters() {
		if err := a.Known().CheckRoom(); err != nil {
			return err
		}
	}
	if note := a.record(shown.Secret, words.Say("notebook.edits", a.actor(), e.Name)); note != nil {
		note.Silent = true
	}
	return nil
}

// CrossOut marks an entry as beaten or disproved, or takes that mark off.
func (a Notebook) CrossOut(id notebook.ID, crossed bool) error {
	shown, e, err := a.editable(id)
	if err != nil || e.CrossedOut == crossed {
		return err
	}
	e.CrossedOut = crossed
	a.Pages().bookWith(id).Put(e)
	e.Text = "" // The table has read it already.
	switch {
	case shown.Secret:
		a.noteSecretly("notebook.edits", a.actor(), e.Name)
	case crossed:
		a.post(journal.CrossedOut, []string{a.actor()}, e)
	default:
		a.post(journal.Restored, []string{a.actor()}, e)
	}
	return nil
}

// Remove takes an entry out of the notebook.
func (a Notebook) Remove(id notebook.ID) error {
	shown, _, err := a.editable(id)
	if err != nil {
		return err
	}
	a.Pages().bookWith(id).Remove(id)
	a.record(shown.Secret, words.Say("notebook.removes", a.actor(), shown.Name))
	return nil
}

// post shows an entry to the table, with the tower if it is part of that.
func (a Notebook) post(occasion journal.Occasion, names []string, e notebook.Entry) {
	posted := &journal.Posted{Occasion: occasion, Names: names, Case: e.Case, Entries: []journal.PostedEntry{a.Pages().AsPosted(e)}}
	if e.Floor != 0 {
		posted.Tower = towerIDs(notebook.TowerWith(e, a.Pages().KnownToAll().Entries))
	}
	a.Log.Add(journal.TypeNotebook, posted)
}

func towerIDs(entries []notebook.Entry) (ids []notebook.ID) {
	for _, e := range entries {
		if e.Floor != 0 {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// record tells of a change: in the log or, if it is a secret, to the actor alone.
// It returns the log's note, which is nil for a secret.
func (a Notebook) record(secret bool, says words.Phrase) *journal.Note {
	if !secret {
		return a.Log.Announce(journal.TypeTable, says)
	}
	a.Told, a.Unlogged = append(a.Told, says), says
	a.Discreet, a.Screened = true, true
	return nil
}

func (a Notebook) noteSecretly(key words.Key, args ...any) { a.record(true, words.Say(key, args...)) }
