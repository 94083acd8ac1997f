package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

func initiative(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error {
		moving, declaring := c.flag("next") || c.flag("end"), c.has("action") || c.has("character")
		switch {
		case moving && declaring:
			return refusal.Illegal.Say("Declare an `action`, or move on with `next` or `end`, but not both at once.")
		case moving:
			return a.AdvanceInitiative(c.flag("end"))
		case declaring:
			return cmp.Or(c.checkPostable(), a.Declare(c.text("character"), hardcity.Step(c.text("action"))))
		}
		a.OpenInitiative()
		return c.checkPostable()
	})
}

// declare asks a GM whom it is for, since a GM declares for the NPCs.
func declare(c *call) (chat.Reply, error) {
	if c.Kind == chat.Press {
		seen, err := c.look()
		if err != nil {
			return chat.Reply{}, err
		}
		if seen.IsGM() {
			form := view.WordsForm(c.id, "Who declares it?", "an NPC's name, such as Thug")
			if own := seen.Cast.Active(c.User.ID); own != nil {
				form.Fields[0].Value = own.Name
			}
			return chat.Reply{Kind: chat.ShowForm, Form: form}, seen.CheckInitiative(c.id.Item)
		}
	}
	return c.act(func(a *table.Action) error {
		return cmp.Or(a.CheckInitiative(c.id.Item), a.Declare(c.text("name"), hardcity.Step(c.id.Word)))
	})
}

func advanceInitiative(c *call) (chat.Reply, error) {
	return c.act(func(a *table.Action) error {
		return cmp.Or(a.CheckInitiative(c.id.Item), a.AdvanceInitiative(c.id.Flag))
	})
}
