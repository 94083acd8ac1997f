package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/notebook"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
)

func notebookCommand() command {
	var kinds []string
	for _, kind := range notebook.Kinds() {
		kinds = append(kinds, string(kind))
	}
	return command{
		name: "notebook",
		subs: []command{
			sub("add", addEntry,
				text("name").required(), text("text"), text("kind").oneOf(kinds...), text("case").suggesting(orTyped(knownCases)),
				integer("floor"), text("about").suggesting(anyCharacter), boolean("secret")),
			sub("show", showNotebook, text("case").suggesting(knownCases), text("name").suggesting(knownEntries)),
		},
		buttons: map[button.Verb]handler{button.Notebook: notebookSteps().take, button.Draft: draftEntry},
	}
}

func notebookSteps() steps {
	return steps{
		"":               showNotebook,
		view.OpenCase:    showNotebook,
		view.OpenEntry:   openEntry,
		view.RevealEntry: revealEntry,
		view.TellEntry:   tellEntry,
		view.CrossOut:    crossOutEntry,
		view.RemoveEntry: removeEntry,
		view.ChangeKind:  changeKind,
		view.BringNoted:  bringNoted,
		view.CloseCase:   closeCase,
		view.RefreshAll:  refreshAfterCase,
		view.HealAll:     healAfterCase,
		view.AwardPoints: awardAfterCase,
	}
}

// showNotebook shows a page of the notebook or of one case, or else the entry that is named.
func showNotebook(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		only, err := chosenCase(r, s.Known())
		switch {
		case err != nil:
			return nil, err
		case r.has("name"):
			return namedEntry(r, s, only)
		}
		return notebookPage(r, s, only), nil
	})
}

func notebookPage(r *request, s table.Seen, only *notebook.Case) []chat.Message {
	messages, tower := view.Notebook(r.lang, s, only, int(r.id.Target))
	if tower != nil {
		messages[0].Files = r.draw(tower.Encode())
	}
	return messages
}

// chosenCase returns the case that the request names, by its option, menu or button. It is nil for none.
func chosenCase(r *request, known notebook.Book) (*notebook.Case, error) {
	cases, key := notebook.Cases(known.Entries), max(r.id.N, r.chosenNumber())
	switch {
	case r.has("case"):
		cases = slices.DeleteFunc(cases, func(c notebook.Case) bool { return c.Name == "" })
		at, err := typed.Match("noun.case", r.text("case"), caseNames(cases))
		if err != nil {
			return nil, err
		}
		return &cases[at], nil
	case key == 0:
		return nil, nil
	}
	if at := slices.IndexFunc(cases, func(c notebook.Case) bool { return view.CaseKey(c.Name) == key }); at >= 0 {
		return &cases[at], nil
	}
	return nil, refusal.Stale.Say("notebook.gone")
}

func namedEntry(r *request, s table.Seen, only *notebook.Case) ([]chat.Message, error) {
	entries := s.Known().Entries
	if only != nil {
		entries = only.Entries
	}
	names := distinct(notebook.Names(entries))
	at, err := typed.Match("noun.entry", r.text("name"), names)
	if err != nil {
		return nil, err
	}
	name := typed.Fold(names[at])
	entries = notebook.Where(entries, func(e notebook.Entry) bool { return typed.Fold(e.Name) == name })
	if len(entries) > 1 {
		return view.Namesakes(r.lang, s, entries), nil
	}
	return view.Entry(r.lang, s, entries[0]), nil
}

// distinct leaves the first of each set of names that people would call the same.
func distinct(names []string) (kept []string) {
	seen := map[string]bool{"": true}
	for _, name := range names {
		if key := typed.Fold(name); !seen[key] {
			seen[key] = true
			kept = append(kept, name)
		}
	}
	return kept
}

func caseNames(cases []notebook.Case) (names []string) {
	for _, c := range cases {
		names = append(names, c.Name)
	}
	return names
}

// latestFirst offers names, of which the last were written most lately.
func latestFirst(names []string) []chat.Choice {
	slices.Reverse(names)
	return named(distinct(names)...)
}

func knownCases(_ *request, s table.Seen) []chat.Choice {
	return latestFirst(caseNames(notebook.Cases(s.Known().Entries)))
}

func knownEntries(r *request, s table.Seen) []chat.Choice {
	entries := s.Known().Entries
	if only, _ := chosenCase(r, s.Known()); only != nil { // A suggestion can do without.
		entries = only.Entries
	}
	return latestFirst(notebook.Names(entries))
}

// secretEntries offers a GM what could be a prize.
func secretEntries(_ *request, s table.Seen) []chat.Choice {
	return named(distinct(notebook.Names(notebook.Where(s.Known().Entries, func(e notebook.Entry) bool { return e.Secret && !e.Filed && s.IsGM() })))...)
}
