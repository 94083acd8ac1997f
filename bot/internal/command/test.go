package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
)

func testCommand() command {
	return command{
		name: "test", run: offeringCharacters(lacksCharacter, test),
		options: []option{
			text("ability").required().suggesting(abilities()),
			integer("spend"), integer("difficulty"),
			reason(), character(controlled), audience(),
			text("tracker").suggesting(trackers),
		},
		buttons: map[button.Verb]handler{button.Test: orByForm(testAsked)},
	}
}

func test(r *request) (chat.Reply, error) {
	return r.roll(func(a *table.Action) error {
		return a.Dice().Test(table.Testing{
			Character: r.who(), Ability: r.text("ability"), Spend: r.number("spend"), Difficulty: r.optional("difficulty"),
			For: r.text("for"), To: r.to(), Tracker: r.text("tracker"),
		})
	})
}
