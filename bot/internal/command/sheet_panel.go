package command

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
)

func sheetSteps() steps {
	return steps{
		"":                   showCharacter,
		view.StepTest:        sheetForm(view.TestForm, test, "spend", "difficulty"),
		view.StepCheck:       checkFromSheet,
		view.StepPools:       sheetPanel(view.PoolsPanel),
		view.StepChangePool:  sheetForm(view.PoolForm, changePool, "change"),
		view.StepRefresh:     refreshCharacter,
		view.StepMedic:       sheetForm(view.MedicForm, healCharacter, "spend"),
		view.StepVehicle:     sheetForm(view.VehicleForm, changeDetails),
		view.StepConditions:  sheetPanel(view.ConditionsPanel),
		view.StepToggle:      toggleCondition,
		view.StepInvent:      sheetForm(view.ConditionForm, changeCondition),
		view.StepFlask:       flask,
		view.StepInjuries:    sheetPanel(view.InjuriesPanel),
		view.StepInjure:      sheetForm(view.InjuryForm, injure),
		view.StepHeal:        healChosen,
		view.StepMoxie:       sheetPanel(view.MoxiePanel),
		view.StepSpendMoxie:  withOptions(moxie, options{"change": "-1"}),
		view.StepRegainMoxie: withOptions(moxie, options{"change": "1"}),
		view.StepBoard:       showBoard,
		view.StepSeat:        seatFromSheet,
		view.StepRestyle:     restyleFromSheet,
	}
}

func drawSheet(r *request, s table.Seen, ref sheet.Ref) ([]chat.Message, error) {
	who, err := s.Find(ref)
	if err != nil {
		return nil, err
	}
	return view.Sheet(r.lang, s, who.ID), nil
}

// sheetPanel shows one of a sheet's further pages to someone who controls the character.
func sheetPanel(draw func(*lang.Language, table.Seen, *sheet.Character) []chat.Message) handler {
	return func(r *request) (chat.Reply, error) {
		return r.show(func(s table.Seen) ([]chat.Message, error) {
			who, err := s.Character(r.who())
			if err != nil {
				return nil, err
			}
			return draw(r.lang, s, who), nil
		})
	}
}

// sheetForm is byFields for one of a sheet's forms.
func sheetForm(form func(*lang.Language, table.Seen, *sheet.Character) chat.Form, run handler, numbers ...string) handler {
	return byFields(func(r *request, s table.Seen) (chat.Form, error) {
		who, err := s.Character(r.who())
		if err != nil {
			return chat.Form{}, err
		}
		return form(r.lang, s, who), nil
	}, run, numbers...)
}

// checkFromSheet opens the builder. It first asks what the check is for, if the
// board has a threat or a tracker that it could be for.
func checkFromSheet(r *request) (chat.Reply, error) {
	seen, err := r.look()
	if err != nil {
		return chat.Reply{}, err
	}
	if !view.HasCheckTargets(seen) {
		return check(r)
	}
	return sheetForm(view.CheckForm, check)(r)
}

// toggleCondition gives the condition that its button stands for or, with Flag, clears it.
func toggleCondition(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		who, err := a.Character(r.who())
		if err != nil {
			return err
		}
		for _, name := range slices.Concat(who.Conditions, sheet.StandardConditions()) {
			if button.Checksum(name) == r.id.Item && slices.Contains(who.Conditions, name) == r.id.Flag {
				return a.Noir().Condition(r.who(), name, r.id.Flag)
			}
		}
		return refusal.Stale.Say("stale.sheet")
	})
}

// healChosen heals the injury that a menu names or, with Flag, eases it. Its button heals them all.
func healChosen(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Noir().Heal(r.who(), r.chosen(), r.id.Flag) })
}

// seatFromSheet puts an NPC in the open scene: with Flag, as the runner.
func seatFromSheet(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		who, err := a.Character(r.who())
		if err != nil {
			return err
		}
		if !a.Scene.Live() || a.Scene.Seat(who.ID) != nil {
			return refusal.Stale.Say("stale.sheet")
		}
		npc := table.NPCs{Name: who.Name}
		if r.id.Flag {
			npc.Role = scene.Runner
		}
		return a.Lobby().AddNPCs(npc)
	})
}

func restyleFromSheet(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error { return a.Lobby().Restyle(r.who(), r.chosen()) })
}
