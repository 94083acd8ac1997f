package command

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/table"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func initiative(r *request) (chat.Reply, error) {
	return r.act(func(a *table.Action) error {
		moving, declaring := r.flag("next") || r.flag("end") || r.flag("turn"), r.has("action") || r.has("character")
		switch {
		case moving && declaring:
			return refusal.Illegal.Say("initiative.declare_or_move")
		case r.flag("turn"):
			return a.Noir().NextTurn()
		case moving:
			return a.Noir().AdvanceInitiative(r.flag("end"))
		}
		if err := r.checkPostable(); err != nil {
			return err
		}
		if declaring {
			return a.Noir().Declare(r.text("character"), hardcity.Step(r.text("action")))
		}
		a.Noir().OpenInitiative()
		return nil
	})
}

// declare asks a GM whom it is for, since a GM declares for the NPCs.
func declare(r *request) (chat.Reply, error) {
	if r.Kind == chat.Press {
		seen, err := r.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.IsGM() {
			form := view.WordsForm(r.lang, r.id, "initiative.form_title", "initiative.form_example")
			if own := seen.CharacterOf(r.User.ID); own != nil {
				form.Fields[0].Value = own.Name
			}
			return showForm(form), seen.CheckInitiative(r.id.Item)
		}
	}
	return r.act(guarded(r.checkInitiative, func(a *table.Action) error { return a.Noir().Declare(r.text("name"), hardcity.Step(r.id.Word)) }))
}

func advanceInitiative(r *request) (chat.Reply, error) {
	return r.act(guarded(r.checkInitiative, func(a *table.Action) error { return a.Noir().AdvanceInitiative(r.id.Flag) }))
}

func (r *request) checkInitiative(a *table.Action) error { return a.CheckInitiative(r.id.Item) }

func passTurn(r *request) (chat.Reply, error) {
	return r.act(guarded(r.checkInitiative, func(a *table.Action) error {
		if err := a.Initiative.CheckTurn(r.id.Epoch); err != nil {
			return err
		}
		return a.Noir().NextTurn()
	}))
}
