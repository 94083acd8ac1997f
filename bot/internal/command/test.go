package command

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
)

func testCommand() command {
	return command{
		name: "test", about: "Make a GUMSHOE test: d6 plus a spend", run: test,
		options: []option{
			text("ability", "Which ability").required().suggesting(abilities()),
			integer("spend", "Points to add to your die"), integer("difficulty", "The number to meet (usually 4)"),
			reason(), privately(), character(controlled),
		},
		buttons: map[button.Verb]handler{button.Test: orByForm(testAsked)},
	}
}

func privately() option { return boolean("private", "Only you see the result") }

// roll announces a roll, unless it is private.
func (c *call) roll(do func(*table.Action) error) (chat.Reply, error) {
	if c.flag("private") {
		return c.act(do)
	}
	return c.announce(do)
}

func test(c *call) (chat.Reply, error) {
	return c.roll(func(a *table.Action) error {
		return a.Test(table.Testing{
			Character: c.who(), Ability: c.text("ability"), Spend: c.number("spend"), Difficulty: c.optional("difficulty"),
			For: c.text("for"), Private: c.flag("private"),
		})
	})
}

func testAsked(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error { return a.TestAsked(c.id.Item, c.id.N) })
}
