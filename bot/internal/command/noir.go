package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/noir"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func noirCommand() command {
	who, remove := character(controlled), boolean("remove")
	injuries := injuriesWhere(func(*sheet.Character, int) bool { return true })
	milder := injuriesWhere(func(who *sheet.Character, at int) bool { return who.Injuries[at].Severity != hardcity.Serious })
	older := injuriesWhere(func(who *sheet.Character, at int) bool { return slices.Contains(who.Worsenable(), at) })
	conditions := fromSheet(func(r *request, who *sheet.Character) []string {
		if r.flag("remove") {
			return r.terms("condition", who.Conditions)
		}
		lacking := slices.DeleteFunc(sheet.StandardConditions(), func(name string) bool { return slices.Contains(who.Conditions, name) })
		return r.terms("condition", append(lacking, who.Conditions...))
	})
	return command{
		name: "noir",
		subs: []command{
			sub("create", createDetective),
			sub("condition", changeCondition, text("name").required().suggesting(orTyped(conditions)), remove, who),
			sub("injury", injure,
				text("severity").required().oneOf("light", "moderate", "serious"), text("description").required(),
				text("worsen").suggesting(milder), who),
			sub("worsen", worsen,
				text("injury").suggesting(older), boolean("out"), who),
			sub("heal", healInjury, text("injury").suggesting(injuries), boolean("partly"), who),
			sub("flask", flask, who),
			sub("moxie", moxie, integer("change").required(), reason(), who),
			sub("tag", sceneTag, text("name").suggesting(orTyped(sceneTags)), remove),
			sub("tracker", tracker,
				text("name").suggesting(orTyped(trackers)),
				integer("successes"), integer("failures"), remove, text("tick").oneOf(view.TickSuccess, view.TickFailure)),
			sub("initiative", initiative,
				text("action").oneOf("talk", "move", "shoot", "fight"), text("character").suggesting(orTyped(controlled)),
				boolean("next"), boolean("end"), boolean("turn")),
			sub("threat", addThreat, text("name").required().suggesting(orTyped(threats)), text("tags"), integer("grit"), integer("count"), boolean("hidden")),
			sub("board", showBoard, boolean("new_scene")),
		},
		buttons: map[button.Verb]handler{
			button.Detective: pressDetective,
			button.Worsen:    worsen,
			button.Declare:   offeringCharacters(playerLacksCharacter, declare),
			button.Advance:   advanceInitiative,
			button.Condition: giveCondition,
			button.Injury:    giveInjury,
			button.Tag:       giveTag,
			button.Tick:      tick,
			button.NewScene:  newScene,
			button.Turn:      passTurn,
		},
	}
}

// pressDetective is createDetective's form. With Flag it was opened from help.
func pressDetective(r *request) (chat.Reply, error) {
	if r.id.Flag {
		return inNewMessage(createDetective)(r)
	}
	return createDetective(r)
}

func createDetective(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return showForm(view.DetectiveForm(r.lang, button.ID{Verb: button.Detective, Table: r.table, Flag: r.id.Flag})), nil
	}
	if err := r.checkNumbers("grit", "moxie"); err != nil {
		return chat.Reply{}, err
	}
	return r.changeAndShow(func(a *table.Action) (*sheet.Character, error) {
		return a.Noir().Create(r.detective())
	})
}

func (o options) detective() noir.Detective {
	return noir.Detective{Name: o.text("name"), Trademarks: o["trademarks"], Flaws: o.text("flaws"), Grit: o.optional("grit"), Moxie: o.optional("moxie")}
}

func changeCondition(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Noir().Condition(r.who(), r.text("name"), r.flag("remove")) })
}

func injure(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error {
		return a.Noir().Injure(r.who(), hardcity.Severity(r.text("severity")), r.text("description"), r.text("worsen"))
	})
}

func worsen(r *request) (chat.Reply, error) {
	older := cmp.Or(r.text("injury"), r.chosen())
	return r.announce(func(a *table.Action) error {
		switch who := a.Cast.Get(a.CurrentID(r.id.Who)); {
		case who != nil && who.Wounded != r.id.Item:
			return refusal.Stale.Say("injury.stale_choice")
		case r.flag("out") && older != "":
			return refusal.Illegal.Say("injury.worsen_or_out")
		case r.flag("out") || r.id.Flag:
			return a.Noir().Succumb(r.who())
		case older == "":
			return refusal.Unreadable.Say("injury.name_older")
		}
		return a.Noir().Worsen(r.who(), older)
	})
}

func healInjury(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Noir().Heal(r.who(), r.text("injury"), r.flag("partly")) })
}

func flask(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Noir().Flask(r.who()) })
}

func moxie(r *request) (chat.Reply, error) {
	return r.announce(func(a *table.Action) error { return a.Noir().Moxie(r.who(), r.number("change"), r.text("for")) })
}
