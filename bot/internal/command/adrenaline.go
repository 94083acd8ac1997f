package command

import (
	"cmp"
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/view"
)

func adrenalineCommand() command {
	return command{
		name: "adrenaline",
		subs: []command{
			sub("call", callSave,
				text("target").required().suggesting(opponents),
				text("hazard"),
				text("save").suggesting(saveKinds()),
				integer("difficulty"), integer("danger"), character(controlledSeats())),
			sub("save", answerSave,
				integer("spend"), integer("action"), character(controlledSeats())),
			sub("roll", rollAdrenaline,
				integer("skill").required(), integer("speed")).alsoAnywhere(),
		},
		buttons: map[button.Verb]handler{
			button.Call:    callPanel,
			button.Hazard:  callByTap,
			button.Portray: portray,
			button.Save:    savePanel,
			button.Answer:  orByForm(answerByTap),
		},
	}
}

func callSave(r *request) (chat.Reply, error) {
	demand := scene.Demand{Save: r.text("save"), Difficulty: r.optional("difficulty"), Danger: r.optional("danger")}
	return callFor(r, r.text("hazard"), demand)
}

func callFor(r *request, hazard string, demand scene.Demand) (chat.Reply, error) {
	return r.announce(r.inRound(func(a *table.Action) error {
		return a.Mayhem().Call(table.Calling{Character: r.who(), Target: r.target(), Hazard: hazard, Demand: demand})
	}))
}

func callPanel(r *request) (chat.Reply, error) {
	return r.showInRound(func(s table.Seen) ([]chat.Message, error) {
		id := chosenOnPanel(r)
		callers, err := s.Callers(id.Who)
		if err != nil {
			return nil, err
		}
		return view.CallPanel(r.lang, s, callers, id), nil
	})
}

func callByTap(r *request) (chat.Reply, error) {
	demands := view.Demands()
	return callFor(r, cmp.Or(r.chosen(), r.text("hazard")), demands[min(r.id.N, len(demands)-1)])
}

// portray is the call panel's Describe the hazard.
func portray(r *request) (chat.Reply, error) {
	if r.Kind == chat.Submit {
		return callByTap(r)
	}
	return r.openForm(func(s table.Seen) (chat.Form, error) { return view.HazardForm(r.lang, r.id), r.checkEpoch(s.Open) })
}

func answerSave(r *request) (chat.Reply, error) {
	answer := table.Answer{Character: r.who(), Spend: r.optional("spend"), Action: r.optional("action")}
	if answer.Spend == nil && answer.Action == nil {
		return savePanel(r)
	}
	return r.announce(func(a *table.Action) error { return a.Saves().Save(answer) })
}

// savePanel offers the way to make an open save. A command rolls other
// dice at once, since they leave nothing to choose.
func savePanel(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	// A button opens the save that it stands under, if that is the presser's to make.
	save, err := seen.SaveFor(r.who(), 0)
	if under, notOpen := seen.SaveFor(r.who(), r.id.Item); notOpen == nil && slices.Contains(seen.MySeats(), seen.Scene.Seat(under.Target)) {
		save, err = under, nil
	}
	switch err := cmp.Or(r.checkEpoch(seen.Open), err); {
	case err != nil:
		return chat.Reply{}, err
	case save.Kind == journal.ByCheck:
		return r.actAndShow(func(a *table.Action) error { return a.Saves().BuildSave(save.ID) }, view.Builder)
	case save.Kind == journal.ByDice && r.Kind == chat.Slash:
		return r.announce(func(a *table.Action) error { return a.Saves().Save(table.Answer{Save: save.ID}) })
	}
	return update(view.SavePanel(r.lang, seen, save, r.id.Word == view.OneSave)), nil
}

func answerByTap(r *request, points int) (chat.Reply, error) {
	return r.act(r.inRound(func(a *table.Action) error {
		if r.id.Word == view.AllSaves {
			return a.Saves().SaveAll(r.id.Item, points)
		}
		return a.Saves().SaveAndTell(table.Answer{Save: r.id.Item, Spend: &points})
	}))
}

func rollAdrenaline(r *request) (chat.Reply, error) {
	return r.roll(func(a *table.Action) error { return a.Dice().RollAdrenaline(r.number("skill"), r.number("speed")) })
}
