package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func sayCommand() command {
	return command{name: "say", run: offeringParents(playerLacksCharacter, say), options: []option{text("text").required(), character(controlled)}, buttons: map[button.Verb]handler{button.Retell: retell}}
}

// say is never its own public reply, which would show a spoiler among its options.
func say(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Sheets().Say(r.who(), r.text("text")) })
}

// retell is a reveal's Narrate.
func retell(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return chat.Reply{Kind: chat.ShowForm, Form: view.RetellingForm(r.lang, r.id)}, nil
	}
	return r.act(func(a *table.Action) error { return a.Sheets().Retell(r.id.N, r.text("narration")) })
}
