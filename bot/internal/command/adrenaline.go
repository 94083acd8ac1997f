package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/view"
)

func adrenalineCommand() command {
	return command{
		name: "adrenaline", about: "Adrenaline Dice: call saves, and make them",
		subs: []command{
			sub("call", "Spend a double to force a save", callSave,
				text("target", "Someone in another vehicle").required().suggesting(opponents),
				text("hazard", "What happens to them"),
				text("save", "driving or check. A GM may also say gm, or dice such as d20 vs 14").suggesting(saveKinds()),
				integer("difficulty", "GM: the test's Difficulty"), integer("danger", "The check's Danger dice: 1 or 2"), character(controlledSeats())),
			sub("save", "Answer your oldest open save", answerSave,
				integer("spend", "Points to spend, on a test"), integer("action", "All your Action dice, for a check"), character(controlledSeats())),
			sub("roll", "Roll adrenaline dice for any game, without a scene", rollAdrenaline,
				integer("skill", "Skill or score, 0 to 10").required(), integer("speed", "The vehicle's Speed, 0 to 6")),
		},
		buttons: map[button.Verb]handler{
			button.Call: callPanel, button.Hazard: callByTap, button.Portray: portray, button.Save: savePanel, button.Answer: orByForm(answerByTap),
		},
	}
}

func callSave(c *call) (chat.Reply, error) {
	demand := scene.Demand{Save: c.text("save"), Difficulty: c.optional("difficulty"), Danger: c.optional("danger")}
	return c.call(c.text("hazard"), demand)
}

func (c *call) call(hazard string, demand scene.Demand) (chat.Reply, error) {
	return c.announce(c.inRound(func(a *table.Action) error {
		return a.Call(table.Calling{Character: c.who(), Target: c.target(), Hazard: hazard, Demand: demand})
	}))
}

func callPanel(c *call) (chat.Reply, error) {
	c.choose()
	return c.showInRound(func(s table.Seen) ([]chat.Message, error) {
		callers, err := s.Callers()
		if err != nil {
			return nil, err
		}
		return view.CallPanel(s, callers, c.id), nil
	})
}

func callByTap(c *call) (chat.Reply, error) {
	demands := view.Demands()
	return c.call(cmp.Or(c.chosen(), c.text("hazard")), demands[min(c.id.N, len(demands)-1)])
}

func portray(c *call) (chat.Reply, error) {
	if c.Kind == chat.Submit {
		return callByTap(c)
	}
	return c.ask(func(s table.Seen) (chat.Form, error) { return view.HazardForm(c.id), c.checkEpoch(s.Open) })
}

func answerSave(c *call) (chat.Reply, error) {
	answer := table.Answer{Character: c.who(), Spend: c.optional("spend"), Action: c.optional("action")}
	if answer.Spend == nil && answer.Action == nil {
		return savePanel(c)
	}
	return c.announce(func(a *table.Action) error { return a.Save(answer) })
}

// savePanel offers the way to make the oldest open save. A command rolls other
// dice at once, since they leave nothing to choose.
func savePanel(c *call) (chat.Reply, error) {
	seen, err := c.look()
	if err != nil {
		return chat.Reply{}, err
	}
	save, err := seen.SaveFor(c.who(), 0)
	switch err := cmp.Or(c.checkEpoch(seen.Open), err); {
	case err != nil:
		return chat.Reply{}, err
	case save.Kind == journal.ByCheck:
		return c.actAndShow(func(a *table.Action) error { return a.BuildSave(save.ID) }, view.Builder)
	case save.Kind == journal.ByDice && c.Kind == chat.Slash:
		return c.announce(func(a *table.Action) error { return a.Save(table.Answer{Save: save.ID}) })
	}
	return update(view.SavePanel(seen, save)), nil
}

func answerByTap(c *call) (chat.Reply, error) {
	return c.act(c.inRound(func(a *table.Action) error { return a.SaveAndTell(table.Answer{Save: c.id.Item, Spend: &c.id.N}) }))
}

func rollAdrenaline(c *call) (chat.Reply, error) {
	return c.announce(func(a *table.Action) error { return a.RollAdrenaline(c.number("skill"), c.number("speed")) })
}
