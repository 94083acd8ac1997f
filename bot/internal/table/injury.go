package table

import (
	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/hardcity"
)

// Injure gives a character an injury: in a slot or, if worsen names one that
// they have, by worsening that. Where the choice is still open, the player is
// offered it.
func (a *Action) Injure(ref Ref, severity hardcity.Severity, description, worsen string) error {
	injury, err := sheet.NewInjury(severity, a.Unmention(description))
	if err != nil {
		return err
	}
	var injured *sheet.Character
	note, err := a.changeNoir(ref, func(c *sheet.Character) (chat.Markup, error) {
		injured = c
		taken := chat.Format("takes a %s injury: %s. 🩸", injury.Severity, injury.Description)
		if worsen != "" {
			at, err := c.FindInjury(worsen)
			if err != nil {
				return "", err
			}
			old := c.Injuries[at]
			err = c.InjureOver(at, injury)
			return taken + " " + worsened(c, old, at), err
		}
		switch err := c.Injure(injury); {
		case c.TakenOut:
			return taken + " It finds no slot and there is nothing to worsen, so they are **taken out**.", err
		case c.Unplaced != nil:
			return taken + " It finds no slot: their player must worsen an older injury, or be taken out.", err
		default:
			return taken + slots(c), err
		}
	})
	if err == nil && len(injured.Worsenable()) > 0 {
		if note.Injured = injured.ID; injured.Unplaced != nil && !injured.NPC && injured.Owner != a.User.ID {
			note.Markup += chat.Format(" %s, choose:", injured.Owner)
			note.Pings = []chat.UserID{injured.Owner}
		}
	}
	return err
}

func slots(c *sheet.Character) chat.Markup {
	return chat.Format(" Injuries: %d of %d.", len(c.Injuries), c.Grit)
}

func worsened(c *sheet.Character, old sheet.Injury, at int) chat.Markup {
	now := c.Injuries[at]
	return chat.Format("In place of a slot, %s (%s) worsens to %s (**%s**).%s", old.Description, old.Severity, now.Description, now.Severity, slots(c))
}

// placed tells of an injury that was waiting, if it has since found a slot.
func placed(c *sheet.Character, waiting *sheet.Injury) chat.Markup {
	if waiting == nil || c.Unplaced != nil {
		return ""
	}
	return chat.Format(" The free slot goes to %s.", waiting.Description)
}

// Worsen has a character's newest injury worsen an older one, in place of a slot.
func (a *Action) Worsen(ref Ref, older string) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		at, err := c.FindInjury(older)
		if err != nil {
			return "", err
		}
		old := c.Injuries[at]
		if err := c.Worsen(at); err != nil {
			return "", err
		}
		return "takes it on an old wound. " + worsened(c, old, at), nil
	})
}

// Succumb lets an injury that found no slot take a character out.
func (a *Action) Succumb(ref Ref) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) { return "is **taken out**.", c.Succumb() })
}

// Heal removes one injury or, if partly, eases it by a step. With none named
// it heals them all.
func (a *Action) Heal(ref Ref, injury string, partly bool) error {
	return a.noir(ref, func(c *sheet.Character) (chat.Markup, error) {
		back := chat.Markup("")
		if c.TakenOut {
			back = " They are back on their feet."
		}
		switch {
		case len(c.Injuries) == 0 && !c.TakenOut:
			return "", refusal.Illegal.Say("%s has no injury to heal.", c.Name)
		case injury == "" && !partly:
			c.HealAll()
			return "is healed of every injury." + back, nil
		case injury == "" && len(c.Injuries) == 1:
			injury = c.InjuryNames()[0]
		case injury == "":
			return "", refusal.Ambiguous.Say("Say which `injury` to ease: %s.", c.InjuryNames())
		}
		at, err := c.FindInjury(injury)
		if err != nil {
			return "", err
		}
		old, waiting := c.Injuries[at], c.Unplaced
		if c.Heal(at, partly) {
			return chat.Format("is healed of %s.%s%s%s", old.Description, placed(c, waiting), slots(c), back), nil
		}
		return chat.Format("is on the mend: %s eases from %s to **%s**.%s", old.Description, old.Severity, c.Injuries[at].Severity, back), nil
	})
}
