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
	c.Vehicle = raw.Vehicle
	v := vetting{raw: raw, clean: c}
	for _, part := range []struct {
		key string
		vet func() error
	}{
		{"name", func() (err error) { c.Name, err = Name("what.name", raw.Name); return err }},
		{"notes", func() (err error) { c.Notes, err = Notes(raw.Notes); return err }},
		{"formerly", v.formerNames},
		{"abilities", v.abilities},
		{"awarded", func() error { return refusal.Range("what.award", raw.Awarded, 0, MaxAwarded) }},
		{"vehicle", c.Vehicle.Vet},
		{"skill", func() error { return c.SetSkill(raw.Skill) }},
		{"hit_threshold", func() error { return c.SetDefence(&raw.HitThreshold, nil) }},
		{"armor", func() error { return c.SetDefence(nil, &raw.Armor) }},
		{"trademarks", v.trademarks},
		{"flaws", func() error { return Flaws.AddAll(&c.Flaws, raw.Flaws) }},
		{"tags", func() error { return ThreatTags.AddAll(&c.Tags, raw.Tags) }},
		{"conditions", v.conditions},
		{"moxie", func() error { return c.ChangeMoxie(raw.Moxie) }},
		{"injuries", v.injuries},
		{"grit", func() error { return c.SetGrit(raw.Grit) }},
	} {
		if err := part.vet(); err != nil {
			return nil, refusal.AtKey(part.key, err)
		}
	}
	c.Noir = c.Noir || c.Threat || len(c.Trademarks)+len(c.Flaws)+len(c.Conditions)+len(c.Injuries) > 0
	c.Fury = c.Fury || !c.Noir
	return c, nil
}

// vetting copies the lists of a file's character to a clean one, checking each item.
type vetting struct{ raw, clean *Character }

func (v vetting) formerNames() error {
	for _, text := range v.raw.Formerly[max(0, len(v.raw.Formerly)-MaxFormerNames):] {
		name, err := Name("what.name", text)
		if err != nil {
			return err
		}
		v.clean.Formerly = append(v.clean.Formerly, name)
	}
	return nil
}

func (v vetting) abilities() error {
	if v.raw.Abilities == nil {
		v.clean.Rate(fury.ReadyMade())
		return nil
	}
	v.clean.Abilities = map[fury.Ability]Score{}
	seen := map[fury.Ability]bool{}
	for _, key := range slices.Sorted(maps.Keys(v.raw.Abilities)) {
		a, err := v.clean.NewAbility(string(key))
		if err != nil {
			return err
		}
		if seen[a] {
			return refusal.Ambiguous.Say("import.ability_twice", a)
		}
		seen[a] = true
		s := v.raw.Abilities[key]
		if err := cmp.Or(
			refusal.RangeOf(words.Say("what.rating", a), s.Rating, 0, MaxScore),
			refusal.RangeOf(words.Say("what.pool", a), s.Pool, Floor(a), MaxScore),
		); err != nil {
			return err
		}
		v.clean.set(a, s)
	}
	return nil
}

// Vet refuses a file's vehicle that is out of range, and cleans its name.
func (v *Vehicle) Vet() (err error) {
	v.Name, err = Name("what.vehicle_name", v.Name)
	return cmp.Or(err, refusal.Range("what.speed", v.Speed, 0, fury.MaxVehicleScore), refusal.Range("what.maneuver", v.Maneuver, 0, fury.MaxVehicleScore))
}

func (v vetting) trademarks() error {
	for _, t := range v.raw.Trademarks {
		if _, err := v.clean.AddTrademark(t.Name, t.Edges); err != nil {
			return err
		}
	}
	return nil
}

func (v vetting) conditions() error {
	for _, name := range v.raw.Conditions {
		if _, err := v.clean.AddCondition(name, true); err != nil {
			return err
		}
	}
	return nil
}

func (v vetting) injuries() error {
	vet := func(i Injury) (Injury, error) {
		return NewInjury(hardcity.Severity(typed.Fold(string(i.Severity))), i.Description)
	}
	for _, typedInjury := range v.raw.Injuries {
		injury, err := vet(typedInjury)
		if err != nil {
			return err
		}
		v.clean.Injuries = append(v.clean.Injuries, injury)
	}
	v.clean.Wounded = min(max(v.raw.Wounded, 0), maxWounded)
	v.clean.TakenOut, v.clean.Fresh = v.raw.TakenOut, v.raw.Fresh && len(v.clean.Injuries) > 0
	if v.raw.Unplaced == nil {
		return nil
	}
	injury, err := vet(*v.raw.Unplaced)
	v.clean.Unplaced = &injury
	return err
}
