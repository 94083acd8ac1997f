package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func noirCommand() command {
	who, remove := character(controlled), boolean("remove", "Take it away")
	injuries := injuriesWhere(func(*sheet.Character, int) bool { return true })
	milder := injuriesWhere(func(who *sheet.Character, at int) bool { return who.Injuries[at].Severity != hardcity.Serious })
	older := injuriesWhere(func(who *sheet.Character, at int) bool { return slices.Contains(who.Worsenable(), at) })
	flaws := fromSheet(func(_ *call, who *sheet.Character) []string { return who.Flaws })
	conditions := fromSheet(func(c *call, who *sheet.Character) []string {
		if c.flag("remove") {
			return who.Conditions
		}
		return append(slices.DeleteFunc(sheet.StandardConditions(), func(name string) bool { return slices.Contains(who.Conditions, name) }), who.Conditions...)
	})
	return command{
		name: "noir", about: "Hard City sheets, scene tags, trackers and initiative",
		subs: []command{
			sub("create", "Make a Hard City character, in one form", createDetective),
			sub("trademark", "Add a trademark or edges, or remove them", trademark,
				text("name", "The trademark").required().suggesting(orTyped(trademarks())),
				text("edges", "Its edges, with commas").suggesting(orTyped(inList(edgesUnder("name")))), remove, who),
			sub("flaw", "Add or remove a flaw", listChange((*table.Action).Flaw), text("name", "The flaw").required().suggesting(orTyped(flaws)), remove, who),
			sub("condition", "Add or remove a condition", listChange((*table.Action).Condition), text("name", "The condition").required().suggesting(orTyped(conditions)), remove, who),
			sub("injury", "Take an injury", injure,
				text("severity", "How bad it is").required().oneOf("light", "moderate", "serious"), text("description", "Such as cut hand").required(),
				text("worsen", "An older injury to worsen, in place of a slot").suggesting(milder), who),
			sub("worsen", "Have the newest injury worsen an older one, in place of a slot", worsen,
				text("injury", "The older injury").suggesting(older), boolean("out", "Be taken out instead"), who),
			sub("heal", "Heal one injury, or all of them", heal, text("injury", "Just this one").suggesting(injuries), boolean("partly", "Ease it by one step"), who),
			sub("flask", "Swap Shaken for Drunk", flask, who),
			sub("moxie", "Spend or regain Moxie", moxie, integer("change", "Negative to spend, positive to regain").required(), reason(), who),
			sub("grit", "Set how many injuries a character can carry", grit, integer("slots", "1 to 8 (usually 3)").required(), who),
			sub("tag", "Add, remove or list scene tags", sceneTag, text("name", "Such as on fire").suggesting(orTyped(sceneTags)), remove),
			sub("tracker", "Track an extended check, a foot chase or an interrogation", tracker,
				text("name", "What is at stake. Leave it out to list them").suggesting(orTyped(trackers)),
				integer("successes", "Successes needed (usually 3)"), integer("failures", "Failures that lose it (usually 3)"), remove),
			sub("initiative", "Order a fight by declared action", initiative,
				text("action", "Declare this").oneOf("talk", "move", "shoot", "fight"), text("character", "Who declares. A GM may name any NPC").suggesting(orTyped(controlled)),
				boolean("next", "Go to the next round"), boolean("end", "End initiative")),
		},
		buttons: map[button.Verb]handler{
			button.Detective: createDetective, button.Worsen: worsen, button.Declare: declare, button.Advance: advanceInitiative,
			button.Condition: giveCondition, button.Injury: giveInjury, button.Tag: giveTag,
		},
	}
}

func createDetective(c *call) (chat.Reply, error) {
	if c.Kind != chat.Submit {
		return chat.Reply{Kind: chat.ShowForm, Form: view.DetectiveForm(c.table)}, nil
	}
	if err := c.readNumbers("grit", "moxie"); err != nil {
		return chat.Reply{}, err
	}
	return c.changeAndShow(func(a *table.Action) (*sheet.Character, error) {
		return a.CreateNoir(table.Detective{Name: c.text("name"), Trademarks: c.Options["trademarks"], Flaws: c.text("flaws"), Grit: c.optional("grit"), Moxie: c.optional("moxie")})
	})
}

func trademark(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.Trademark(c.who(), c.text("name"), c.text("edges"), c.flag("remove"))
	})
}

func listChange(change func(a *table.Action, who table.Ref, name string, remove bool) error) handler {
	return func(c *call) (chat.Reply, error) {
		return c.announce(func(a *table.Action) error { return change(a, c.who(), c.text("name"), c.flag("remove")) })
	}
}

func injure(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error {
		return a.Injure(c.who(), hardcity.Severity(c.text("severity")), c.text("description"), c.text("worsen"))
	})
}

func worsen(c *call) (chat.Reply, error) {
	older := cmp.Or(c.text("injury"), c.chosen())
	return c.announce(func(a *table.Action) error {
		switch who := a.Cast.Get(c.id.Who); {
		case who != nil && who.Wounded != c.id.Item:
			return refusal.Stale.Say("That choice was for an earlier injury. Only the newest can still be moved.")
		case c.flag("out") && older != "":
			return refusal.Illegal.Say("An injury either worsens an older one or takes you out. Give `injury` or `out`, not both.")
		case c.flag("out") || c.id.Flag:
			return a.Succumb(c.who())
		case older == "":
			return refusal.Unreadable.Say("This places an injury just taken with `/noir injury`. Name the older `injury` to worsen, or say `out:True` to be taken out.")
		}
		return a.Worsen(c.who(), older)
	})
}

func heal(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Heal(c.who(), c.text("injury"), c.flag("partly")) })
}

func flask(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Flask(c.who()) })
}

func moxie(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Moxie(c.who(), c.number("change"), c.text("for")) })
}

func grit(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.Grit(c.who(), c.number("slots")) })
}

// board changes the scene's tags or trackers if it is given a name, and otherwise lists them.
func (c *call) board(change func(*table.Action) error) (chat.Reply, error) {
	switch {
	case c.has("name"):
		return c.announce(change)
	case c.flag("remove") || c.has("successes") || c.has("failures"):
		return chat.Reply{}, refusal.Unreadable.Say("Say which one, with `name`. With no option at all, I list them.")
	}
	return c.show(func(s table.Seen) ([]chat.Message, error) { return view.Board(s), nil })
}

func sceneTag(c *call) (chat.Reply, error) {
	return c.board(func(a *table.Action) error { return a.Tag(c.text("name"), c.flag("remove")) })
}

func tracker(c *call) (chat.Reply, error) {
	return c.board(func(a *table.Action) error {
		if c.flag("remove") {
			return a.Untrack(c.text("name"))
		}
		return a.Track(c.text("name"), c.optional("successes"), c.optional("failures"))
	})
}
