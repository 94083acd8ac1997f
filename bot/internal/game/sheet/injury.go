package sheet

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/hardcity"
)

// Injury is a wound, and a tag that can hinder.
type Injury struct {
	Severity    hardcity.Severity `json:"severity"`
	Description string            `json:"description"`
}

// shownDescription is how much of a description stands for an injury in a list.
const shownDescription = 40

// NewInjury reads an injury as typed.
func NewInjury(severity hardcity.Severity, description string) (Injury, error) {
	if !slices.Contains(hardcity.Severities(), severity) {
		return Injury{}, refusal.Unknown.Say("injury.severity", string(severity))
	}
	description, err := Text("what.description", description)
	if err == nil && description == "" {
		err = refusal.Unreadable.Say("injury.needs_description")
	}
	return Injury{Severity: severity, Description: description}, err
}

// InjuryNames names the injuries for lists, in order, and no two alike.
func (c *Character) InjuryNames() []string {
	var names []string
	for i, injury := range c.Injuries {
		name := fmt.Sprintf("%s (%s)", chat.Cut(injury.Description, shownDescription), injury.Severity)
		if Index(names, name) >= 0 {
			name += " " + strconv.Itoa(i+1)
		}
		names = append(names, name)
	}
	return names
}

// FindInjury returns the index of the injury that someone typed, by its name in
// a list or its whole description.
func (c *Character) FindInjury(text string) (int, error) {
	names := c.InjuryNames()
	if len(names) == 0 {
		return 0, refusal.Unknown.Say("injury.none", c.Name)
	}
	if at := slices.Index(names, text); at >= 0 {
		return at, nil
	}
	described := func(i Injury) bool { return typed.Fold(i.Description) == typed.Fold(text) }
	at := slices.IndexFunc(c.Injuries, described)
	if at < 0 || slices.ContainsFunc(c.Injuries, func(i Injury) bool { return described(i) && i.Severity != c.Injuries[at].Severity }) {
		return typed.Match("noun.injury", text, names)
	}
	return at, nil
}

// Worsenable lists the injuries that the newest one could still worsen instead.
func (c *Character) Worsenable() []int {
	older := c.Injuries
	switch {
	case c.Unplaced != nil:
	case c.Fresh:
		older = older[:len(older)-1]
	default:
		return nil
	}
	var found []int
	for i, injury := range older {
		if injury.Severity != hardcity.Serious {
			found = append(found, i)
		}
	}
	return found
}

// Injure puts an injury in a free slot. Without one it is left Unplaced for
// the player's choice or, where there is nothing to worsen, takes them out.
func (c *Character) Injure(injury Injury) error {
	if err := c.CheckInjurable(); err != nil {
		return err
	}
	c.Wounded++
	c.Fresh = len(c.Injuries) < c.Grit
	if c.Fresh {
		c.Injuries = append(c.Injuries, injury)
	}
	// A threat has no choice to make, and is out at its last slot.
	if c.Threat {
		c.Fresh, c.TakenOut = false, len(c.Injuries) == c.Grit
	}
	if c.Fresh || c.Threat {
		return nil
	}
	c.Unplaced = &injury
	if len(c.Worsenable()) == 0 {
		return c.Succumb()
	}
	return nil
}

// InjureOver has a new injury worsen the one at an index, in place of a slot.
func (c *Character) InjureOver(at int, injury Injury) error {
	if err := c.CheckInjurable(); err != nil {
		return err
	}
	c.Unplaced = &injury
	return c.Worsen(at)
}

// CheckInjurable refuses a new injury while the last one is not settled.
func (c *Character) CheckInjurable() error {
	if c.TakenOut {
		return refusal.Illegal.Say("injury.already_out", c.Name)
	}
	if c.Unplaced != nil {
		return refusal.Illegal.Say("injury.unplaced", c.Name, c.Unplaced.Description)
	}
	return nil
}

// Worsen has the newest injury worsen the one at an index, in place of a slot.
// The wound then goes by the newest description.
func (c *Character) Worsen(at int) error {
	newest := c.Unplaced
	if newest == nil {
		if !c.Fresh {
			return refusal.Stale.Say("injury.none_new", c.Name)
		}
		last := len(c.Injuries) - 1
		if at == last {
			return refusal.Illegal.Say("injury.itself")
		}
		newest, c.Injuries = new(c.Injuries[last]), c.Injuries[:last]
	}
	worse, err := c.Injuries[at].Severity.Worsen(newest.Severity)
	if err != nil {
		return refusal.Illegal.Say("injury.already_serious", c.Injuries[at].Description)
	}
	c.Injuries[at] = Injury{Severity: worse, Description: newest.Description}
	c.Unplaced, c.Fresh = nil, false
	return nil
}

// Succumb lets an unplaced injury take the character out.
func (c *Character) Succumb() error {
	if c.Unplaced == nil {
		return refusal.Stale.Say("injury.none_waiting", c.Name)
	}
	c.Unplaced, c.TakenOut = nil, true
	return nil
}

// Heal removes the injury at an index or, if partly, eases it by one step.
// Either puts a character who was taken out back on their feet. An unplaced
// injury takes the slot that comes free.
func (c *Character) Heal(at int, partly bool) (gone bool) {
	c.TakenOut, c.Fresh = false, false
	steps := hardcity.Severities()
	if step := slices.Index(steps, c.Injuries[at].Severity); partly && step > 0 {
		c.Injuries[at].Severity = steps[step-1]
		return false
	}
	c.Injuries = slices.Delete(c.Injuries, at, at+1)
	c.place()
	return true
}

func (c *Character) place() {
	if c.Unplaced != nil && len(c.Injuries) < c.Grit {
		c.Injuries, c.Unplaced, c.Fresh = append(c.Injuries, *c.Unplaced), nil, false
	}
}

// HealAll removes every injury.
func (c *Character) HealAll() {
	c.Injuries, c.Unplaced, c.Fresh, c.TakenOut = []Injury{}, nil, false, false
}
