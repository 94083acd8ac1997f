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

func help(r *request) (chat.Reply, error) {
	if panel, asked := map[string]handler{view.ToScreen: showScreen, view.ToSheet: showCharacter}[r.id.Word]; asked {
		return inNewMessage(panel)(r)
	}
	return helpOn(r, cmp.Or(r.text("topic"), r.chosen()))
}

// inNewMessage leaves the message that was pressed as it is. A panel can't take the place
// of help, which may be older than the table, since its buttons would then be refused.
func inNewMessage(h handler) handler {
	return func(r *request) (chat.Reply, error) {
		reply, err := h(r)
		if reply.Kind == chat.Update {
			reply.Kind = chat.Private
		}
		return reply, err
	}
}

func helpOn(r *request, topic string) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		return view.Help(r.lang, s, topic, r.Place.Guild != "" && !r.tableless())
	})
}
