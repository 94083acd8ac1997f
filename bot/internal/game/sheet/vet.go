package sheet

import (
	"cmp"
	"maps"
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/hardcity"
)

// maxWounded leaves room to count on, and fits a button's id.
const maxWounded = 1 << 20

// Vet rebuilds a character that came from a file through the same checks as
// typed changes. Its refusal names the key at fault.
func Vet(raw *Character) (*Character, error) {
	c := &Character{
		ID: raw.ID, Owner: raw.Owner, NPC: raw.NPC, Active: raw.Active && !raw.NPC, Extra: raw.Extra && raw.NPC,
		Hidden: raw.Hidden && raw.NPC, Met: raw.Met && raw.Hidden && raw.NPC, Mook: raw.Mook && raw.NPC, Threat: raw.Threat && raw.NPC,
		Grit: raw.Grit, Portrait: raw.Portrait, Pregen: raw.Pregen, Awarded: raw.Awarded, Fury: raw.Fury, Noir: raw.Noir, Conditions: []string{}, Injuries: []Injury{},
	}
	if raw.FullMoxie != nil {
		c.FullMoxie = new(min(max(*raw.FullMoxie, 0), MaxScore))
	}
	for _, part := range []struct {
		key string
		vet func(raw *Character) error
	}{
		{"name", func(raw *Character) (err error) { c.Name, err = Name("what.name", raw.Name); return err }},
		{"notes", func(raw *Character) (err error) { c.Notes, err = Notes(raw.Notes); return err }},
		{"formerly", c.vetFormerNames},
		{"abilities", c.vetAbilities},
		{"awarded", func(raw *Character) error { return refusal.Range("what.award", raw.Awarded, 0, MaxAwarded) }},
		{"vehicle", c.vetVehicle},
		{"skill", func(raw *Character) error { return c.SetSkill(raw.Skill) }},
		{"hit_threshold", func(raw *Character) error { return c.SetDefence(&raw.HitThreshold, nil) }},
		{"armor", func(raw *Character) error { return c.SetDefence(nil, &raw.Armor) }},
		{"trademarks", c.vetTrademarks},
		{"flaws", func(raw *Character) error { return Flaws.AddAll(&c.Flaws, raw.Flaws) }},
		{"tags", func(raw *Character) error { return ThreatTags.AddAll(&c.Tags, raw.Tags) }},
		{"conditions", c.vetConditions},
		{"moxie", func(raw *Character) error { return c.ChangeMoxie(raw.Moxie) }},
		{"injuries", c.vetInjuries},
		{"grit", func(raw *Character) error { return c.SetGrit(raw.Grit) }},
	} {
		if err := part.vet(raw); err != nil {
			return nil, refusal.AtKey(part.key, err)
		}
	}
	c.Noir = c.Noir || c.Threat || len(c.Trademarks)+len(c.Flaws)+len(c.Conditions)+len(c.Injuries) > 0
	c.Fury = c.Fury || !c.Noir
	return c, nil
}

func (c *Character) vetFormerNames(raw *Character) error {
	for _, text := range raw.Formerly[max(0, len(raw.Formerly)-MaxFormerNames):] {
		name, err := Name("what.name", text)
		if err != nil {
			return err
		}
		c.Formerly = append(c.Formerly, name)
	}
	return nil
}

func (c *Character) vetAbilities(raw *Character) error {
	if raw.Abilities == nil {
		c.Rate(fury.ReadyMade())
		return nil
	}
	c.Abilities = map[fury.Ability]Score{}
	seen := map[fury.Ability]bool{}
	for _, key := range slices.Sorted(maps.Keys(raw.Abilities)) {
		a, err := c.NewAbility(string(key))
		if err != nil {
			return err
		}
		if seen[a] {
			return refusal.Ambiguous.Say("import.ability_twice", a)
		}
		seen[a] = true
		s := raw.Abilities[key]
		if err := cmp.Or(
			refusal.RangeOf(words.Say("what.rating", a), s.Rating, 0, MaxScore),
			refusal.RangeOf(words.Say("what.pool", a), s.Pool, Floor(a), MaxScore),
		); err != nil {
			return err
		}
		c.set(a, s)
	}
	return nil
}

func (c *Character) vetVehicle(raw *Character) error {
	c.Vehicle = raw.Vehicle
	return c.Vehicle.Vet()
}

// Vet refuses a file's vehicle that is out of range, and cleans its name.
func (v *Vehicle) Vet() (err error) {
	v.Name, err = Name("what.vehicle_name", v.Name)
	return cmp.Or(err, refusal.Range("what.speed", v.Speed, 0, fury.MaxVehicleScore), refusal.Range("what.maneuver", v.Maneuver, 0, fury.MaxVehicleScore))
}

func (c *Character) vetTrademarks(raw *Character) error {
	for _, t := range raw.Trademarks {
		if _, err := c.AddTrademark(t.Name, t.Edges); err != nil {
			return err
		}
	}
	return nil
}

func (c *Character) vetConditions(raw *Character) error {
	for _, name := range raw.Conditions {
		if _, err := c.AddCondition(name, true); err != nil {
			return err
		}
	}
	return nil
}

func (c *Character) vetInjuries(raw *Character) error {
	vet := func(i Injury) (Injury, error) {
		return NewInjury(hardcity.Severity(typed.Fold(string(i.Severity))), i.Description)
	}
	for _, typedInjury := range raw.Injuries {
		injury, err := vet(typedInjury)
		if err != nil {
			return err
		}
		c.Injuries = append(c.Injuries, injury)
	}
	c.Wounded = min(max(raw.Wounded, 0), maxWounded)
	c.TakenOut, c.Fresh = raw.TakenOut, raw.Fresh && len(c.Injuries) > 0
	if raw.Unplaced == nil {
		return nil
	}
	injury, err := vet(*raw.Unplaced)
	c.Unplaced = &injury
	return err
}
