package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func helpCommand() command {
	return command{
		name: "help", inDM: true, anywhere: true, run: help,
		options: []option{text("topic").suggesting(func(r *request, s table.Seen) []chat.Choice { return view.Topics(r.lang, s) })},
		buttons: map[button.Verb]handler{button.Help: help},
	}
}

func help(r *request) (chat.Reply, error) { return helpOn(r, cmp.Or(r.text("topic"), r.chosen())) }

func helpOn(r *request, topic string) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) { return view.Help(r.lang, s, topic) })
}
