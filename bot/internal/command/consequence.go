package command

import (
	"github.com/jehu/jehu/bot/internal/discord/button"
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/lang"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

// These are the buttons under a check's result, which are for GMs.

func checkConsequences(v table.Visitor) error { return v.CheckGM("deed.consequences") }

// sufferer returns the character who made the check, if they can take what the button gives.
func sufferer(r *request, v table.Visitor) (*sheet.Character, error) {
	if err := checkConsequences(v); err != nil {
		return nil, err
	}
	if r.id.Who == 0 {
		return nil, refusal.Illegal.Say("check.no_sheet")
	}
	who, err := v.Character(r.who())
	if err == nil && r.id.Verb == button.Injury {
		err = who.CheckInjurable()
	}
	return who, err
}

func inflict(r *request, do func(*table.Action) error) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		if _, err := sufferer(r, a.Visitor); err != nil {
			return err
		}
		return do(a)
	})
}

func showConsequences(r *request, panel func(*lang.Language, *sheet.Character, button.ID) []chat.Message) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := sufferer(r, s.Visitor)
		if err != nil {
			return nil, err
		}
		return panel(r.lang, who, r.id), nil
	})
}

// askWhom is for a check against a threat, where either may take the consequence.
func askWhom(r *request) (chat.Reply, error) {
	return r.show(func(s table.Seen) ([]chat.Message, error) {
		return view.WhomPanel(r.lang, s, r.id), checkConsequences(s.Visitor)
	})
}

func askWords(r *request, title, example words.Key) (chat.Reply, error) {
	return r.openForm(func(s table.Seen) (chat.Form, error) {
		return view.WordsForm(r.lang, r.id, title, example), checkConsequences(s.Visitor)
	})
}

func giveCondition(r *request) (chat.Reply, error) {
	name, standard := r.text("name"), sheet.StandardConditions()
	switch {
	case r.id.Target != 0:
		return askWhom(r)
	case r.Kind == chat.Submit:
	case r.id.Flag:
		return askWords(r, "button.condition", "condition.example")
	case r.id.N == 0 || r.id.N > len(standard):
		return showConsequences(r, view.ConditionPanel)
	default:
		name = standard[r.id.N-1]
	}
	return inflict(r, func(a *table.Action) error { return a.Noir().Condition(r.who(), name, false) })
}

func giveInjury(r *request) (chat.Reply, error) {
	switch {
	case r.id.Target != 0:
		return askWhom(r)
	case r.Kind == chat.Submit:
		return inflict(r, func(a *table.Action) error {
			return a.Noir().Injure(r.who(), hardcity.Severity(r.id.Word), r.text("name"), "")
		})
	case r.id.Word != "":
		return askWords(r, "button.injury", "injury.example")
	}
	return showConsequences(r, view.InjuryPanel)
}

func giveTag(r *request) (chat.Reply, error) {
	if r.Kind != chat.Submit {
		return askWords(r, "tags.form_title", "tags.example")
	}
	return r.act(func(a *table.Action) error {
		if err := checkConsequences(a.Visitor); err != nil {
			return err
		}
		if err := a.Noir().Tag(r.text("name"), false); err != nil {
			return err
		}
		a.Owing().Settle(a.CurrentID(r.id.Who))
		return nil
	})
}
