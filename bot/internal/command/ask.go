package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

// These make and answer a GM's asks, which players know as requests to roll.

func askToRoll(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Requests().Ask(table.Asking{
			Who: r.text("who"), For: r.text("for"), Ability: r.text("ability"), Tracker: r.text("tracker"), Secret: r.flag("secret"), Against: r.text("against"),
			Action: r.number("action"), Danger: r.optional("danger"), Difficulty: r.optional("difficulty"),
		})
	})
}

func nudgeOrWithdraw(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		if r.id.Word == view.WithdrawAsk {
			return a.Requests().Withdraw(r.id.Item)
		}
		return a.Requests().Nudge(r.id.Item)
	})
}

// asked opens the builder or the spends for a GM's request.
func asked(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	ask, ref, err := seen.AskFor(r.id.Item, r.id.Who)
	// A GM who has no roll of their own to make is offered the request's other buttons.
	noOwnRoll := err != nil || (ask.Anyone && seen.CharacterOf(r.User.ID) == nil)
	open := seen.OpenAsks()
	at := slices.IndexFunc(open, func(ask *table.Ask) bool { return ask.ID == r.id.Item })
	if at >= 0 && seen.IsGM() && noOwnRoll {
		return update(view.Asks(r.lang, seen, open[at:at+1])), nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	if ask.Ability == "" {
		return r.actAndShow(func(a *table.Action) error { return a.Requests().BuildAsked(ask.ID, r.id.Who) }, view.Builder)
	}
	who, err := seen.Character(ref)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(view.AskedTest(r.lang, seen, ask, who)), nil
}

func testAsked(r *request, points int) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Requests().TestAsked(r.id.Item, r.id.Who, points) })
}
