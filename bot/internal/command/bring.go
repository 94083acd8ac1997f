package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// These bring a table's own characters into its campaign's cast.

func bring(r *request) (chat.Reply, error) {
	return r.askOfClashes(func(a *table.Action) error { return a.Campaign().Bring() })
}

// askOfClashes commits an action, and then asks about the next clash of names.
func (r *request) askOfClashes(do func(*table.Action) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), do)
	if err != nil {
		return chat.Reply{}, err
	}
	clashes := outcome.Seen.Locals().Where(outcome.Seen.Clashes)
	if len(clashes) == 0 {
		return r.report(outcome, nil)
	}
	messages := view.Clash(r.lang, outcome.Seen, clashes[0])
	if len(outcome.Told) > 0 {
		messages = append(view.Lines(r.lang, outcome.Told...), messages...)
	}
	return update(messages), nil
}

// unclash renames one of the table's own characters or, if the button has Flag
// set, uses the cast's namesake in its place.
func unclash(r *request) (chat.Reply, error) {
	if !r.id.Flag && r.Kind != chat.Submit {
		return chat.Reply{Kind: chat.ShowForm, Form: view.WordsForm(r.lang, r.id, "form.name", "bring.example")}, nil
	}
	if !r.id.Flag && !r.has("name") {
		return chat.Reply{}, refusal.Unreadable.Say("prose.blank", words.Key("what.name"))
	}
	return r.askOfClashes(func(a *table.Action) error { return a.Campaign().Unclash(r.who(), r.text("name")) })
}
