package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
)

func turnCommand() command {
	return command{
		name: "turn", run: handTurn,
		options: []option{text("to").suggesting(inList(turnTakers)), reason(), text("deadline").suggesting(deadlines())},
		buttons: map[button.Verb]handler{button.EndTurn: endTurn, button.WaveOff: waveOff},
	}
}

func turnTakers(r *request, s table.Seen) []chat.Choice {
	return append(named(r.lang.Label("suggestion.gm"), r.lang.Label("suggestion.everyone")), playersCharacters(r, s)...)
}

func handTurn(r *request) (chat.Reply, error) {
	return r.announce(r.ifPostable(func(a *table.Action) error {
		return a.Turns().Hand(table.Handing{To: r.text("to"), For: r.text("for"), Deadline: r.text("deadline")})
	}))
}

func endTurn(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Turns().Done(r.id.Item) })
}

func waveOff(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Owing().WaveOff(int64(r.id.N)) })
}
