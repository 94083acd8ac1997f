package noir

import (
	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/hardcity"
)

// Injure gives a character an injury: in a slot or, if worsen names one that
// they have, by worsening that. Where the choice is still open, the player is
// offered it.
func (p Play) Injure(ref sheet.Ref, severity hardcity.Severity, description, worsen string) error {
	injury, err := sheet.NewInjury(severity, p.MentionsToNames(description))
	if err != nil {
		return err
	}
	var injured *sheet.Character
	note, err := p.change(ref, func(c *sheet.Character) (words.Phrase, error) {
		injured = c
		taken := words.Say("injury.takes", injury.Severity, injury.Description)
		if worsen != "" {
			at, err := c.FindInjury(worsen)
			if err != nil {
				return words.Phrase{}, err
			}
			old := c.Injuries[at]
			err = c.InjureOver(at, injury)
			return words.Sentences(taken, worsened(c, old, at)), err
		}
		err := c.Injure(injury)
		switch {
		case c.TakenOut && c.Threat:
			return words.Sentences(taken, words.Say("threat.down")), err
		case c.TakenOut:
			return words.Sentences(taken, words.Say("injury.taken_out")), err
		case c.Unplaced != nil:
			return words.Sentences(taken, words.Say("injury.no_slot")), err
		default:
			return words.Sentences(taken, slots(c)), err
		}
	})
	if err == nil && injured.Hidden && !injured.Unmet() && !injured.TakenOut {
		note.Public = words.Say("threat.injured", injured.Name)
	}
	if err == nil && len(injured.Worsenable()) > 0 {
		note.Injured = injured.ID
		if injured.Unplaced != nil && !injured.NPC && injured.Owner != p.User {
			note.Postscript = words.Say("injury.choose", injured.Owner)
			note.Pings = []chat.UserID{injured.Owner}
		}
	}
	return err
}

func slots(c *sheet.Character) words.Phrase {
	return words.Say("injury.slots", len(c.Injuries), c.Grit)
}

func worsened(c *sheet.Character, old sheet.Injury, at int) words.Phrase {
	now := c.Injuries[at]
	return words.Say("injury.worsens", old.Description, old.Severity, now.Description, now.Severity, slots(c))
}

// placed tells of an injury that was waiting, if it has since found a slot.
func placed(c *sheet.Character, waiting *sheet.Injury) words.Phrase {
	if waiting == nil || c.Unplaced != nil {
		return words.Phrase{}
	}
	return words.Say("injury.placed", waiting.Description)
}

// Worsen has a character's newest injury worsen an older one, in place of a slot.
func (p Play) Worsen(ref sheet.Ref, older string) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		at, err := c.FindInjury(older)
		if err != nil {
			return words.Phrase{}, err
		}
		old := c.Injuries[at]
		if err := c.Worsen(at); err != nil {
			return words.Phrase{}, err
		}
		return words.Sentences(words.Say("injury.old_wound"), worsened(c, old, at)), nil
	})
}

// Succumb lets an injury that found no slot take a character out.
func (p Play) Succumb(ref sheet.Ref) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) { return words.Say("injury.succumbs"), c.Succumb() })
}

// Heal removes one injury or, if partly, eases it by a step. With none named
// it heals them all.
func (p Play) Heal(ref sheet.Ref, injury string, partly bool) error {
	return p.amend(ref, func(c *sheet.Character) (words.Phrase, error) {
		back := words.Phrase{}
		if c.TakenOut {
			back = words.Say("injury.back")
		}
		switch {
		case len(c.Injuries) == 0 && !c.TakenOut:
			return words.Phrase{}, refusal.Illegal.Say("injury.nothing_to_heal", c.Name)
		case injury == "" && !partly:
			c.HealAll()
			return words.Sentences(words.Say("injury.all_healed"), back), nil
		case injury == "" && len(c.Injuries) == 1:
			injury = c.InjuryNames()[0]
		case injury == "":
			return words.Phrase{}, refusal.Ambiguous.Say("injury.which", c.InjuryNames())
		}
		at, err := c.FindInjury(injury)
		if err != nil {
			return words.Phrase{}, err
		}
		old, waiting := c.Injuries[at], c.Unplaced
		gone := c.Heal(at, partly)
		if gone {
			return words.Sentences(words.Say("injury.healed", old.Description), placed(c, waiting), slots(c), back), nil
		}
		return words.Sentences(words.Say("injury.eases", old.Description, old.Severity, c.Injuries[at].Severity), back), nil
	})
}
