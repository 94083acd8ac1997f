package command

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func checkCommand() command {
	return command{
		name: "check", anywhere: true, run: offeringCharacters(lacksCharacter, check),
		options: []option{
			integer("action"), integer("danger"),
			reason(), text("tracker").suggesting(trackers), character(controlled),
			text("trademark").suggesting(inList(trademarks())),
			text("edges").suggesting(inList(edges())),
			text("helps").suggesting(orTyped(inList(sceneTags))),
			text("hinders").suggesting(orTyped(inList(hindrances))),
			boolean("asked"), audience(), text("against").suggesting(threats),
		},
		buttons: map[button.Verb]handler{button.Build: build, button.Name: nameTags, button.Roll: rollBuilder, button.Asked: asked},
	}
}

func check(r *request) (chat.Reply, error) {
	checking := noir.Checking{Character: r.who(), For: r.text("for"), To: r.to(), Against: r.text("against"), Tracker: r.text("tracker")}
	picks := noir.TypedPicks{Trademarks: r.text("trademark"), Edges: r.text("edges"), Helps: r.text("helps"), Hinders: r.text("hinders")}
	switch {
	case r.flag("asked") && len(r.Options) > 1:
		return chat.Reply{}, refusal.Illegal.Say("check.asked_alone")
	case r.flag("asked"):
		return asked(r)
	case !r.has("action"):
		return r.actAndShow(func(a *table.Action) error { return a.Noir().Build(checking, picks, r.number("danger")) }, view.Builder)
	case picks != noir.TypedPicks{}:
		return chat.Reply{}, refusal.Illegal.Say("check.action_alone")
	}
	return r.roll(func(a *table.Action) error {
		return a.Noir().Check(checking, hardcity.Pool{Action: r.number("action"), Danger: r.number("danger")})
	})
}

func pickTags(r *request, change func(*noir.Picks)) (chat.Reply, error) {
	return r.actAndShow(func(a *table.Action) error {
		return a.Noir().Pick(r.id.Epoch, func(p *noir.Picks) error { change(p); return nil })
	}, view.Builder)
}

// build applies one of the builder's menus or buttons.
func build(r *request) (chat.Reply, error) {
	marked := func(mark string) (tags []string) {
		for _, value := range r.Values {
			if tag, ok := strings.CutPrefix(value, mark); ok {
				tags = append(tags, tag)
			}
		}
		return tags
	}
	return pickTags(r, func(p *noir.Picks) {
		switch r.id.Word {
		case view.TrademarkMenu:
			p.Trademarks = r.Values
		case view.EdgeMenu:
			p.Edges = r.Values
		case view.SceneMenu:
			p.Helps, p.Hinders = marked(view.Helps), marked(view.Hinders)
		case view.BurdenMenu:
			p.Burdens = r.Values
		case view.AddAdvantage:
			p.Advantages = append(p.Advantages, noir.Advantage)
		case view.AddDanger:
			p.Dangers = append(p.Dangers, noir.Hindrance)
		case view.ResetPicks:
			*p = noir.Picks{}
		}
	})
}

func nameTags(r *request) (chat.Reply, error) {
	if r.Kind == chat.Submit {
		return pickTags(r, func(p *noir.Picks) {
			p.Advantages, p.Dangers = typed.List(r.text("helps")), typed.List(r.text("hinders"))
		})
	}
	return r.openForm(func(s table.Seen) (chat.Form, error) {
		if err := s.Builder.Check(r.id.Epoch); err != nil {
			return chat.Form{}, err
		}
		return view.NamesForm(r.lang, s), nil
	})
}

func rollBuilder(r *request) (chat.Reply, error) {
	outcome, err := r.commit(r.visit(), func(a *table.Action) error { return a.Noir().RollBuilder(r.id.Epoch) })
	if err == nil && outcome.Seen.Builder != nil {
		return update(view.Builder(r.lang, outcome.Seen)), nil
	}
	return r.report(outcome, err)
}
