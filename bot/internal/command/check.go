package command

import (
	"strings"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func checkCommand() command {
	hindrances := func(c *call, s table.Seen) []chat.Choice {
		return append(fromSheet(func(_ *call, who *sheet.Character) []string { return who.Burdens() })(c, s), sceneTags(c, s)...)
	}
	return command{
		name: "check", about: "Make a Hard City check", run: check,
		options: []option{
			integer("action", "All your Action dice. Leave it out to build the pool from your tags"), integer("danger", "Danger dice"),
			reason(), privately(), text("tracker", "A tracker that it counts towards").suggesting(trackers), character(controlled),
			text("trademark", "For the builder: a trademark that helps").suggesting(inList(trademarks())),
			text("edges", "For the builder: its edges that help, with commas").suggesting(inList(edgesUnder("trademark"))),
			text("helps", "For the builder: scene tags and other advantages, with commas").suggesting(orTyped(inList(sceneTags))),
			text("hinders", "For the builder: whatever hinders, with commas").suggesting(orTyped(inList(hindrances))),
			boolean("asked", "Make the roll that the GM last asked you for"),
		},
		buttons: map[button.Verb]handler{button.Build: build, button.Name: nameTags, button.Roll: rollBuilder, button.Asked: asked},
	}
}

func check(c *call) (chat.Reply, error) {
	checking := table.Checking{Character: c.who(), For: c.text("for"), Private: c.flag("private"), Tracker: c.text("tracker")}
	picks := table.TypedPicks{Trademarks: c.text("trademark"), Edges: c.text("edges"), Helps: c.text("helps"), Hinders: c.text("hinders")}
	switch {
	case c.flag("asked") && len(c.Options) > 1:
		return chat.Reply{}, refusal.Illegal.Say("`asked` goes alone, since the GM has set the terms. You choose your tags in the builder that it opens.")
	case c.flag("asked"):
		return asked(c)
	case !c.has("action"):
		return c.actAndShow(func(a *table.Action) error { return a.Build(checking, picks, c.number("danger")) }, view.Builder)
	case picks != table.TypedPicks{}:
		return chat.Reply{}, refusal.Illegal.Say("`action` is all the Action dice, so tags can't add to it. Leave `action` out to build the pool from tags.")
	}
	return c.roll(func(a *table.Action) error {
		return a.Check(checking, hardcity.Pool{Action: c.number("action"), Danger: c.number("danger")})
	})
}

func (c *call) pickTags(change func(*table.Picks)) (chat.Reply, error) {
	return c.actAndShow(func(a *table.Action) error {
		return a.Pick(c.id.Epoch, func(p *table.Picks) error { change(p); return nil })
	}, view.Builder)
}

func build(c *call) (chat.Reply, error) {
	marked := func(mark string) (tags []string) {
		for _, value := range c.Values {
			if tag, ok := strings.CutPrefix(value, mark); ok {
				tags = append(tags, tag)
			}
		}
		return tags
	}
	return c.pickTags(func(p *table.Picks) {
		switch c.id.Word {
		case view.TrademarkMenu:
			p.Trademarks = c.Values
		case view.EdgeMenu:
			p.Edges = c.Values
		case view.SceneMenu:
			p.Helps, p.Hinders = marked(view.Helps), marked(view.Hinders)
		case view.BurdenMenu:
			p.Burdens = c.Values
		case view.AddAdvantage:
			p.Advantages = append(p.Advantages, table.Advantage)
		case view.AddDanger:
			p.Dangers = append(p.Dangers, table.Hindrance)
		case view.ResetPicks:
			*p = table.Picks{}
		}
	})
}

func nameTags(c *call) (chat.Reply, error) {
	if c.Kind == chat.Submit {
		return c.pickTags(func(p *table.Picks) {
			p.Advantages, p.Dangers = typed.List(c.text("helps")), typed.List(c.text("hinders"))
		})
	}
	return c.ask(func(s table.Seen) (chat.Form, error) {
		if err := s.CheckBuilder(c.id.Epoch); err != nil {
			return chat.Form{}, err
		}
		return view.NamesForm(s), nil
	})
}

func rollBuilder(c *call) (chat.Reply, error) {
	outcome, err := c.commit(c.visit(), func(a *table.Action) error { return a.RollBuilder(c.id.Epoch) })
	if err == nil && outcome.Seen.Builder != nil {
		return update(view.Builder(outcome.Seen)), nil
	}
	return report(outcome, err)
}

// asked opens the builder or the spends for a GM's request.
func asked(c *call) (chat.Reply, error) {
	seen, err := c.look()
	if err != nil {
		return chat.Reply{}, err
	}
	ask, ref, err := seen.AskFor(c.id.Item)
	if err != nil {
		return chat.Reply{}, err
	}
	if ask.Ability == "" {
		return c.actAndShow(func(a *table.Action) error { return a.BuildAsked(ask.ID) }, view.Builder)
	}
	who, err := seen.Character(ref)
	if err != nil {
		return chat.Reply{}, err
	}
	return update(view.AskedTest(seen, ask, who)), nil
}
