package command

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/view"
)

func meCommand() command {
	return command{
		name: "me", about: "Your DM prompts and your data", inDM: true,
		subs: []command{
			sub("notify", "Get each round's order panel by DM", notify, boolean("dm", "On or off. Leave it out to see which")).alsoInDM(),
			sub("forget", "Remove you and your characters from every table", forget).alsoInDM(),
		},
		buttons: map[button.Verb]handler{button.Forget: wiping(confirmForget)},
	}
}

func notify(c *call) (chat.Reply, error) {
	person, err := c.Referee.Person(c.ctx, c.User.ID)
	if err == nil && c.has("dm") {
		person.Prompts = c.flag("dm")
		err = c.Referee.UpdatePerson(c.ctx, c.visit(), func(p *referee.Person) { p.Prompts = person.Prompts })
	}
	if person.Prompts {
		return private(view.Say("🔔 DM prompts are **on**. From the next round, I send you the order panel whenever a table is waiting for you.")), err
	}
	return private(view.Say("🔕 DM prompts are **off**. Turn them on with `/me notify dm:True`.")), err
}

func confirmForget(c *call) (chat.Reply, error) {
	left, err := c.Referee.Forget(c.ctx, c.User)
	return update(view.Forgotten(left)), err
}

func forget(c *call) (chat.Reply, error) {
	tables, err := c.Referee.TablesOf(c.ctx, c.User)
	return private(view.Confirm(button.ID{Verb: button.Forget},
		"Forget you for good? You are at %s. Your characters are deleted, you leave every scene and stop being a GM, and those tables lose their undo history. Names in old log entries stay.",
		chat.Count(len(tables), "table", "tables"))), err
}
