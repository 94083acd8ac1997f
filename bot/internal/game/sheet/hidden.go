package sheet

import (
	"slices"

	"github.com/jehu/jehu/rules/fury"
)

// Unmet reports whether players know nothing of the character.
func (c *Character) Unmet() bool { return c.Hidden && !c.Met && !c.MetHere }

// Mask turns a copy of a hidden NPC into what players know of it: its name, its
// vehicle, its portrait once it is met, and a Health that stands for its state in words.
func (c *Character) Mask() {
	if !c.Hidden {
		return
	}
	health, stock, face := TypicalHealth(c.Pool(fury.Health)), New(c.Name), c.Portrait
	*c = Character{
		ID: c.ID, Name: c.Name, NPC: true, Extra: c.Extra, Hidden: true, Met: !c.Unmet(), Masked: true,
		Mook: c.Mook && c.Down(), Threat: c.Threat, Fury: c.Fury, Noir: c.Threat, Vehicle: c.Stats().Vehicle, TakenOut: c.TakenOut,
		Abilities: stock.Abilities, Moxie: stock.Moxie, Grit: stock.Grit, Conditions: stock.Conditions, Injuries: stock.Injuries,
	}
	c.SetPool(fury.Health, health)
	if c.Met {
		c.Portrait = face
	}
}

// TypicalHealth is one Health for all that mean the same harm.
func TypicalHealth(health int) int {
	return map[fury.Harm]int{fury.Fine: fury.ReadyMade()[fury.Health], fury.Hurt: 0, fury.SeriouslyWounded: -6, fury.Dead: -12}[fury.HarmAt(health)]
}

// Masked returns the cast with its hidden NPCs masked, all but one.
func (cast Cast) Masked(but ID) Cast {
	known := slices.Clone(cast)
	for i, c := range known {
		if c.Hidden && c.ID != but {
			known[i] = c.Clone()
			known[i].Mask()
		}
	}
	return known
}

// WaitsForPlayer reports whether any player may take the character. Its notes are then no secret.
func (c *Character) WaitsForPlayer() bool {
	return c.Pregen && c.NPC && !c.Hidden && !c.Threat && !c.Extra
}
