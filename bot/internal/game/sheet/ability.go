package sheet

import (
	"maps"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/rules/fury"
)

// MaxOwnAbilities is how many abilities an NPC may have that no Fury has.
const MaxOwnAbilities = typed.MaxOwnAbilities

// OwnAbilities lists those of an NPC's abilities that no Fury has, by name.
func (c *Character) OwnAbilities() []fury.Ability {
	standard := fury.Abilities()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Stats().Abilities)), func(a fury.Ability) bool { return slices.Contains(standard, a) })
}

// AllAbilities lists a Fury's abilities, and then the character's own.
func (c *Character) AllAbilities() []fury.Ability {
	return append(fury.Abilities(), c.OwnAbilities()...)
}

// Ability finds the ability that someone typed, among the character's own too.
func (c *Character) Ability(text string) (fury.Ability, error) {
	own := c.OwnAbilities()
	var names []string
	for _, a := range own {
		names = append(names, string(a))
	}
	if at := Index(names, text); at >= 0 {
		return own[at], nil
	}
	a, err := typed.Ability(text)
	if at, unknown := typed.Match("noun.ability", text, names); err != nil && unknown == nil {
		return own[at], nil
	}
	return a, err
}

// NewAbility is Ability where an NPC may be given one of any name.
func (c *Character) NewAbility(text string) (fury.Ability, error) {
	a, err := c.Ability(text)
	if err == nil || !c.NPC {
		return a, err
	}
	if len(c.OwnAbilities()) == MaxOwnAbilities {
		return "", refusal.Limit.Say("sheet.too_many_abilities", MaxOwnAbilities, text)
	}
	name, err := Name("what.ability_name", text)
	return fury.Ability(name), err
}

// DropOwnAbilities removes those that no Fury has, and returns them as they would be typed.
func (c *Character) DropOwnAbilities() string {
	var dropped []string
	for _, a := range c.OwnAbilities() {
		dropped = append(dropped, string(a)+" "+typed.Score(c.Stats().Abilities[a]).String())
		c.set(a, Score{})
		c.Abilities = withScore(c.Abilities, a, Score{})
	}
	return strings.Join(dropped, ", ")
}
