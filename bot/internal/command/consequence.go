package command

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/button"
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/hardcity"
)

// These are the buttons under a check's result, which are for GMs.

func checkConsequences(v table.Visitor) error { return v.CheckGM("hand out consequences") }

// sufferer returns the character who made the check, if they can take what the button gives.
func (c *call) sufferer(v table.Visitor) (*sheet.Character, error) {
	if err := checkConsequences(v); err != nil {
		return nil, err
	}
	if c.id.Who == 0 {
		return nil, refusal.Illegal.Say("That check was rolled without a character, so there is no sheet to mark. Its player can make one with `/noir create`.")
	}
	who, err := v.Character(c.who())
	if err == nil && c.id.Verb == button.Injury {
		err = who.CheckInjurable()
	}
	return who, err
}

func (c *call) inflict(do func(*table.Action) error) (chat.Reply, error) {
	return c.act(func(a *table.Action) error {
		if _, err := c.sufferer(a.Visitor); err != nil {
			return err
		}
		return do(a)
	})
}

func (c *call) offer(panel func(*sheet.Character, button.ID) []chat.Message) (chat.Reply, error) {
	return c.show(func(s table.Seen) ([]chat.Message, error) {
		who, err := c.sufferer(s.Visitor)
		if err != nil {
			return nil, err
		}
		return panel(who, c.id), nil
	})
}

func (c *call) askWords(title, example string) (chat.Reply, error) {
	return c.ask(func(s table.Seen) (chat.Form, error) {
		return view.WordsForm(c.id, title, example), checkConsequences(s.Visitor)
	})
}

func giveCondition(c *call) (chat.Reply, error) {
	name, standard := c.text("name"), sheet.StandardConditions()
	switch {
	case c.Kind == chat.Submit:
	case c.id.Flag:
		return c.askWords("Condition", "Soaked")
	case c.id.N == 0 || c.id.N > len(standard):
		return c.offer(view.ConditionPanel)
	default:
		name = standard[c.id.N-1]
	}
	return c.inflict(func(a *table.Action) error { return a.Condition(c.who(), name, false) })
}

func giveInjury(c *call) (chat.Reply, error) {
	switch {
	case c.Kind == chat.Submit:
		return c.inflict(func(a *table.Action) error {
			return a.Injure(c.who(), hardcity.Severity(c.id.Word), c.text("name"), "")
		})
	case c.id.Word != "":
		return c.askWords("Injury", "cut hand")
	}
	return c.offer(view.InjuryPanel)
}

func giveTag(c *call) (chat.Reply, error) {
	if c.Kind != chat.Submit {
		return c.askWords("Scene tag", "on fire")
	}
	return c.act(func(a *table.Action) error { return cmp.Or(checkConsequences(a.Visitor), a.Tag(c.text("name"), false)) })
}
