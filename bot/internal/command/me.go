package command

import (
	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/bot/internal/words"
)

func meCommand() command {
	return command{
		name: "me", inDM: true,
		subs: []command{
			sub("notify", notify, boolean("dm")).alsoInDM(),
			sub("forget", forget).alsoInDM(),
		},
		buttons: map[button.Verb]handler{button.Forget: wiping(confirmForget)},
	}
}

func notify(r *request) (chat.Reply, error) {
	person, err := r.Referee.Person(r.ctx, r.User.ID)
	if err == nil && r.has("dm") {
		person.Prompts = r.flag("dm")
		err = r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) { p.Prompts = person.Prompts })
	}
	if person.Prompts {
		return private(view.Say(r.lang, "prompt.on")), err
	}
	return private(view.Say(r.lang, "prompt.off")), err
}

func confirmForget(r *request) (chat.Reply, error) {
	left, err := r.Referee.Forget(r.ctx, r.User)
	return update(view.Forgotten(r.lang, left)), err
}

func forget(r *request) (chat.Reply, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	return private(view.Confirm(r.lang, button.ID{Verb: button.Forget},
		words.Say("forget.question",
			words.Say("count.tables", len(tables))))), err
}
