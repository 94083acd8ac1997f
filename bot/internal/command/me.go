package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/referee"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
)

func meCommand() command {
	return command{
		name: "me", inDM: true,
		subs: []command{
			sub("notify", notify, boolean("dm"), boolean("digest")).alsoInDM(),
			sub("timezone", setNight, text("zone"), text("quiet_hours")).alsoInDM(),
			sub("forget", forget).alsoInDM(),
		},
		buttons: map[button.Verb]handler{button.Forget: wiping(confirmForget)},
	}
}

func notify(r *request) (chat.Reply, error) {
	if len(r.options) > 0 {
		err := r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) {
			p.Prompts = *cmp.Or(r.optionalFlag("dm"), &p.Prompts)
			p.Digest = *cmp.Or(r.optionalFlag("digest"), &p.Digest)
			p.Language = languageToKeep(r)
		})
		if err != nil {
			return chat.Reply{}, err
		}
	}
	person, err := r.Referee.Person(r.ctx, r.User.ID)
	prompts, digest := words.Say("prompt.off"), words.Say("digest.off")
	if person.Prompts {
		prompts = words.Say("prompt.on")
	}
	if person.Digest {
		digest = words.Say("digest.on", person.DigestAt)
	}
	switch {
	case r.has("dm") && !r.has("digest"):
		return private(view.Lines(r.lang, prompts)), err
	case r.has("digest") && !r.has("dm"):
		return private(view.Lines(r.lang, digest)), err
	}
	return private(view.Lines(r.lang, prompts, digest)), err
}

// languageToKeep is the request's language as a Person holds it.
func languageToKeep(r *request) string {
	if r.lang == lang.English {
		return ""
	}
	return r.lang.Tag()
}

// rememberLanguage keeps the language of someone who has just played, if it has changed.
// Their action stands whether or not that works.
func rememberLanguage(r *request) {
	if r.Locale == "" || r.tableless() {
		return
	}
	person, err := r.Referee.Person(r.ctx, r.User.ID)
	if err == nil && person.Language != languageToKeep(r) {
		// This visit carries no request id. An id commits only once, and the action had it.
		err = r.Referee.UpdatePerson(r.ctx, referee.Visit{User: r.User}, func(p *referee.Person) { p.Language = languageToKeep(r) })
	}
	if err != nil {
		r.Log.Error("could not keep a person's language", "err", err)
	}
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
		err = r.Referee.UpdatePerson(r.ctx, r.visit(), func(p *referee.Person) { p.Night, p.Language = night, languageToKeep(r) })
	}
	if night.Never() {
		return private(view.Say(r.lang, "night.none")), err
	}
	return private(view.Say(r.lang, "night.set", night)), err
}
