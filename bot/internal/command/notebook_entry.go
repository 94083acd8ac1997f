package command

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// These write one entry of the notebook, and answer the buttons on it.

// A new entry's form has no room for its secrecy, so its id's N is one of these, or 0 if nothing was said.
const (
	draftSecret = 1 + iota
	draftOpen
)

func draftFrom(r *request) table.Draft {
	d := table.Draft{
		Name: r.text("name"), Text: r.text("text"), Case: r.text("case"), About: r.text("about"),
		Kind: notebook.Kind(cmp.Or(r.text("kind"), r.id.Word)), Floor: r.optional("floor"), Secret: r.optionalFlag("secret"),
	}
	if r.id.N != 0 {
		d.Secret = new(r.id.N == draftSecret)
	}
	return d
}

// formFor is a command's draft as a form.
func formFor(r *request, d table.Draft) *chat.Form {
	id := button.ID{Verb: button.Draft, Table: r.table, Word: string(d.Kind)}
	if d.Secret != nil && *d.Secret {
		id.N = draftSecret
	} else if d.Secret != nil {
		id.N = draftOpen
	}
	return new(view.EntryForm(r.lang, id, d))
}

func addEntry(r *request) (chat.Reply, error) {
	d := draftFrom(r)
	if r.Kind == chat.Slash {
		r.asForm = formFor(r, d)
	}
	var id notebook.ID
	outcome, err := r.commit(r.aloud(), func(a *table.Action) (err error) {
		id, err = a.Notebook().Add(d)
		return err
	})
	if err != nil || outcome.Aloud != nil {
		return r.report(outcome, err)
	}
	return entryAfter(r, outcome, id)
}

// draftEntry opens an entry's form, and takes it back.
func draftEntry(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return r.openForm(func(s table.Seen) (chat.Form, error) {
			if r.id.Item == 0 {
				return view.EntryForm(r.lang, r.id, table.Draft{}), nil
			}
			e, err := s.Pages().KnownEntry(entryID(r))
			return view.EntryForm(r.lang, r.id, s.Pages().DraftOf(e)), cmp.Or(err, s.Pages().CheckEditor(e))
		})
	}
	if err := r.checkNumbers("floor"); err != nil {
		return chat.Reply{}, err
	}
	if r.id.Item == 0 {
		return addEntry(r)
	}
	return changeEntry(r, func(n table.Notebook) error { return n.Edit(entryID(r), draftFrom(r)) })
}

// entryID is the entry or counter that a button has, or that its menu chose.
func entryID(r *request) notebook.ID { return notebook.ID(cmp.Or(r.id.Item, r.chosenNumber())) }

// showEntryBy is show for what needs the request's entry.
func showEntryBy(r *request, render func(table.Seen, notebook.Entry) ([]chat.Message, error)) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		e, err := s.Pages().KnownEntry(entryID(r))
		if err != nil {
			return nil, err
		}
		return render(s, e)
	})
}

func openEntry(r *request) (chat.Reply, error) {
	return showEntryBy(r, func(s table.Seen, e notebook.Entry) ([]chat.Message, error) { return view.Entry(r.lang, s, e), nil })
}

// changeEntry commits a change to the request's entry, and shows the entry as it then is.
func changeEntry(r *request, change func(table.Notebook) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), func(a *table.Action) error { return change(a.Notebook()) })
	if err != nil {
		return chat.Reply{}, err
	}
	return entryAfter(r, outcome, entryID(r))
}

func entryAfter(r *request, o referee.Outcome, id notebook.ID) (chat.Reply, error) {
	e, known := o.Seen.Known().Entry(id)
	if !known {
		return r.report(o, nil)
	}
	return update(view.Entry(r.lang, o.Seen, e, slices.Concat(o.Unposted, o.Told)...)), nil
}

func revealEntry(r *request) (chat.Reply, error) {
	if err := r.checkPostable(); err != nil {
		return chat.Reply{}, err
	}
	return changeEntry(r, func(n table.Notebook) error { return n.Reveal(entryID(r)) })
}

func tellEntry(r *request) (chat.Reply, error) {
	if !r.id.Flag {
		return showEntryBy(r, func(s table.Seen, e notebook.Entry) ([]chat.Message, error) {
			return view.TellPanel(r.lang, s, e), s.CheckGM("deed.reveal_entry")
		})
	}
	var chosen []sheet.ID
	for _, value := range r.Values {
		id, _ := strconv.Atoi(value) // Anything else is nobody's id.
		chosen = append(chosen, sheet.ID(id))
	}
	return changeEntry(r, func(n table.Notebook) error { return n.Tell(entryID(r), chosen) })
}

func crossOutEntry(r *request) (chat.Reply, error) {
	return changeEntry(r, func(n table.Notebook) error { return n.CrossOut(entryID(r), r.id.Flag) })
}

func changeKind(r *request) (chat.Reply, error) {
	return changeEntry(r, func(n table.Notebook) error {
		e, err := n.Pages().KnownEntry(entryID(r))
		if err != nil {
			return err
		}
		d := n.Pages().DraftOf(e)
		d.Kind = notebook.Kind(r.chosen())
		return n.Edit(e.ID, d)
	})
}

func removeEntry(r *request) (chat.Reply, error) {
	if r.id.Flag {
		return r.act(func(a *table.Action) error { return a.Notebook().Remove(entryID(r)) })
	}
	return showEntryBy(r, func(s table.Seen, e notebook.Entry) ([]chat.Message, error) {
		confirmed := r.id
		confirmed.Flag = true
		return view.Confirm(r.lang, confirmed, words.Say("notebook.remove_question", e.Name)), s.Pages().CheckEditor(e)
	})
}

func bringNoted(r *request) (chat.Reply, error) {
	return changeEntry(r, func(n table.Notebook) error { return n.Bring(entryID(r)) })
}
