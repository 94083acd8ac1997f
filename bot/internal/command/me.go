package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

func meCommand() command {
	return command{
		name: "me", inDM: true,
		subs: []command{
			sub("notify", notify, boolean("dm")).alsoInDM(),
			sub("timezone", setNight, text("zone"), text("quiet_hours")).alsoInDM(),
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
	r.forms.Remove(r.User.ID)
	left, err := r.Referee.Forget(r.ctx, r.User)
	return update(view.Forgotten(r.lang, left)), err
}

func forget(r *request) (chat.Reply, error) {
	tables, err := r.Referee.TablesOf(r.ctx, r.User)
	question := words.Sentences(words.Say("forget.question", words.Say("count.tables", len(tables))),
		words.If(slices.ContainsFunc(tables, table.Seen.LeavesSecrets), "forget.last_gm"))
	return private(view.Confirm(r.lang, button.ID{Verb: button.Forget}, question)), err
}

func setNight(r *request) (chat.Reply, error) {
	person, err := r.Referee.Person(r.ctx, r.User.ID)
	if err != nil {
		return chat.Reply{}, err
	}
	night, err := table.SetupChange{Zone: r.text("zone"), QuietHours: r.text("quiet_hours")}.Quiet(person.Night)
	switch {
	case err != nil:
		return chat.Reply{}, err
	case night.Zone == "" && r.has("quiet_hours") && !night.Never():
		return chat.Reply{}, refusal.Unreadable.Say("night.needs_zone")
	case person.Night.Zone == "" && night.Zone != "" && !r.has("quiet_hours"):
		night.From, night.To = 23*60, 8*60 // the usual night, in minutes
	}
	if len(r.options) > 0 {
		err = r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) { p.Night = night })
	}
	if night.Never() {
		return private(view.Say(r.lang, "night.none")), err
	}
	return private(view.Say(r.lang, "night.set", night)), err
}
