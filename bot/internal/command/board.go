package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/noir"
	"github.com/jehu/jehu/bot/internal/view"
)

// These are the GM's side of Hard City, and of requests to roll.

func threats(_ *request, s table.Seen) []chat.Choice { return named(noir.Threats(s.Cast).Names()...) }

func clues(r *request, s table.Seen) (choices []chat.Choice) {
	for _, clue := range s.KnownClues() {
		if r.flag("remove") {
			choices = append(choices, named(chat.Cut(clue, chat.MaxChoiceText))...)
		}
	}
	return choices
}

func addThreat(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.GM().Threaten(table.Threat{Name: r.text("name"), Tags: r.text("tags"), Grit: r.optional("grit"), Count: r.optional("count"), Hidden: r.optionalFlag("hidden")})
	})
}

func clue(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Sheets().Clue(r.text("text"), r.flag("remove")) })
}

func showBoard(r *request) (chat.Reply, error) {
	if r.flag("new_scene") {
		return plainAction(table.GM.NewScene)(r)
	}
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.WhereWeWere(r.lang, s), nil })
}

func tick(r *request) (chat.Reply, error) {
	return r.actAndShow(func(a *table.Action) error { return a.Noir().Tick(r.chosen(), r.id.Word == view.TickSuccess) }, view.WhereWeWere)
}

func passTurn(r *request) (chat.Reply, error) {
	return r.act(guarded(r.checkInitiative, func(a *table.Action) error { return a.Noir().NextTurn() }))
}

func listRequests(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		if err := s.CheckGM("deed.ask"); err != nil || len(s.OpenAsks()) == 0 {
			return nil, cmp.Or(err, refusal.Illegal.Say("ask.none_open"))
		}
		return view.Requests(r.lang, s, s.OpenAsks()), nil
	})
}

func settleRequest(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		if r.id.Word == view.Withdraw {
			return a.Requests().Withdraw(r.id.Item)
		}
		return a.Requests().Nudge(r.id.Item)
	})
}
