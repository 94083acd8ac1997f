package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

// These bring a table's own characters into its campaign's cast.

func bring(r *request) (chat.Reply, error) {
	if r.id.Word == view.BringTrack {
		return bringTrack(r)
	}
	return askOfClashes(r, func(a *table.Action) error { return a.Campaign().Bring(r.id.Who, r.id.Target) })
}

// bringTrack brings in the table's own track whose checksum the button has.
func bringTrack(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		for _, name := range a.Tracks.Names() {
			if button.Checksum(typed.Fold(name)) == r.id.N {
				return a.Campaign().BringTrack(name)
			}
		}
		return refusal.Stale.Say("bring.gone")
	})
}

// askOfClashes commits an action, and then asks about the next clash of names.
func askOfClashes(r *request, do func(*table.Action) error) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), do)
	if err != nil {
		return chat.Reply{}, err
	}
	clashes := outcome.Seen.Bringable().Where(outcome.Seen.Clashes)
	if len(clashes) == 0 {
		return r.report(outcome, nil)
	}
	messages := view.Clash(r.lang, outcome.Seen, clashes[0])
	if len(outcome.Told) > 0 {
		messages = append(view.Lines(r.lang, outcome.Told...), messages...)
	}
	return update(messages), nil
}

// settleClash renames one of the table's own characters or, if the button has Flag
// set, uses the cast's namesake in its place.
func settleClash(r *request) (chat.Reply, error) {
	switch {
	case r.id.Flag:
		return askOfClashes(r, func(a *table.Action) error { return a.Campaign().UseCasts(r.who()) })
	case r.Kind != chat.Submit:
		return showForm(view.WordsForm(r.lang, r.id, "form.name", "bring.example")), nil
	case !r.has("name"):
		return chat.Reply{}, refusal.Unreadable.Say("prose.blank", words.Key("what.name"))
	}
	return askOfClashes(r, func(a *table.Action) error { return a.Campaign().BringRenamed(r.who(), r.text("name")) })
}
