package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func helpCommand() command {
	return command{
		name: "help", about: "How to start, and the rules by topic", inDM: true, run: help,
		options: []option{text("topic", "What to explain").suggesting(func(_ *call, s table.Seen) []chat.Choice { return view.Topics(s) })},
		buttons: map[button.Verb]handler{button.Help: help},
	}
}

func help(c *call) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) { return view.Help(s, cmp.Or(c.text("topic"), c.chosen())) })
}
