package table

import (
	"cmp"
	"slices"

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
	e.Name, e.Text, e.Case, e.Kind = a.Unmention(d.Name), a.Unmention(d.Text), a.Unmention(d.Case), cmp.Or(d.Kind, e.Kind)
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
	neighbours := notebook.Where(others, func(o notebook.Entry) bool { return o.Floor == e.Floor })
	if e.Floor != 0 && e.Floor != was.Floor && len(neighbours) >= notebook.MaxOnFloor {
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

// secret returns a stored entry that a GM has yet to reveal here.
func (a Notebook) secret(id notebook.ID) (notebook.Entry, error) {
	shown, err := a.Pages().KnownEntry(id)
	if err := cmp.Or(a.CheckGM("deed.reveal_entry"), err); err != nil {
		return shown, err
	}
	if !shown.Secret {
		return shown, refusal.Stale.Say("notebook.open_already", shown.Name)
	}
	stored, _ := a.Pages().bookWith(id).Entry(id)
	return stored, nil
}

// Reveal posts a secret entry, and puts it in the players' notebook.
func (a Notebook) Reveal(id notebook.ID) error {
	e, err := a.secret(id)
	if err != nil {
		return err
	}
	if a.open(e) {
		a.tell("notebook.revealed_here")
	}
	a.post(journal.Revealed, []string{a.actor()}, e)
	return nil
}

// open lets the table's players read a stored entry. What a private thread learns of
// the campaign's notebook stays unknown outside it, and open reports whether that is so.
func (a Notebook) open(e notebook.Entry) (onlyHere bool) {
	if e.Secret && a.Private && !a.Book.Has(e.ID) {
		present := slices.DeleteFunc(slices.Clone(a.RevealedHere), func(id notebook.ID) bool { return !a.campaign.Notebook().Has(id) })
		a.RevealedHere = withEach(present, e.ID)
		return true
	}
	e.Secret, e.Told = false, nil
	a.Pages().bookWith(e.ID).Put(e)
	return false
}

// Confidants returns one character of each player who could be told an entry: first
// those who have been told it, and then those who play at this table.
func (p Pages) Confidants(e notebook.Entry) sheet.Cast {
	players := p.Cast.Where(func(c *sheet.Character) bool {
		return !c.NPC && !slices.Contains(p.ActingGMs(), c.Owner) && p.CharacterOf(c.Owner) == c
	})
	told := players.Where(func(c *sheet.Character) bool { return slices.Contains(e.Told, c.Owner) })
	ordered := withEach(withEach(told, players.Where(p.isRegular)...), players...)
	return ordered[:min(len(ordered), notebook.MaxTold)]
}

// Tell shows a secret entry to the players of some of its Confidants, and to none of the rest.
func (a Notebook) Tell(id notebook.ID, characters []sheet.ID) error {
	e, err := a.secret(id)
	if err != nil {
		return err
	}
	offered, was := a.Pages().Confidants(e), e.Told
	var told, untold []string
	for _, c := range offered {
		switch chosen, knew := slices.Contains(characters, c.ID), slices.Contains(was, c.Owner); {
		case chosen && !knew:
			e.Told, told = withEach(e.Told, c.Owner), append(told, c.Name)
			a.Warnings = append(a.Warnings, Warning{To: c.Owner, Says: words.Say("notebook.told_you", a.placeFor(c.Owner), a.Pages().AsPosted(e))})
		case knew && !chosen:
			e.Told, untold = without(e.Told, c.Owner), append(untold, c.Name)
		}
	}
	if len(told)+len(untold) == 0 {
		return nil
	}
	a.Pages().bookWith(id).Put(e)
	says := words.Sentences(words.If(len(told) > 0, "notebook.tells", e.Name, told), words.If(len(untold) > 0, "notebook.untells", e.Name, untold))
	a.record(true, says)
	return refusal.Range("what.told", len(e.Told), 0, notebook.MaxTold)
}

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
	a.campaign.Book.Put(e)
	return a.Known().CheckRoom()
}

// post shows an entry to the table, with the tower if it is part of that.
func (a Notebook) post(occasion journal.Occasion, names []string, e notebook.Entry) {
	posted := &journal.Posted{Occasion: occasion, Names: names, Case: e.Case, Entries: []journal.PostedEntry{a.Pages().AsPosted(e)}}
	if e.Floor != 0 {
		posted.Tower = towerIDs(notebook.Where(a.Pages().KnownToAll().Entries, func(o notebook.Entry) bool { return !o.Filed || o.ID == e.ID }))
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
