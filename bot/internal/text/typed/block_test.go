package typed

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/fury"
)

const (
	printedSheet = "## Biker 2 (NPC)\n**Driving** 13/20 · **Health** −2/10 Hurt: +1 Difficulty on tests.\nAthletics 10 · Hand-to-Hand 0/6\n" +
		"🚗 Charger: Speed 4, Maneuver 2\n🎲 Adrenaline skill 5\n-# Unspent build points: 3 of 50\n> Owes Han 20\n-# Played by <@12>"
	copiedSheet = "Biker 2 (NPC) Driving 13/20 · Health −2/10 Hurt: +1 Difficulty on tests. Athletics 10 · Hand-to-Hand 0/6 " +
		":red_car: Charger: Speed 4, Maneuver 2 :game_die: Adrenaline skill 5 Unspent build points: 3 of 50 Owes Han 20 Played by @Dom"

	vampire = `**Count Orlok**
General Abilities: Aberrance 11, Scuffling 8,
Health 9 (13/17), Weapons 4
Hit Threshold: 4
Alertness Modifier: +2
Stealth Modifier: +1 (+3 in fog, or at night)
Weapons: +1 (sword), −1 (bite)
Armor: −1 (tough skin)
Free Powers: Drain, Regeneration (Health 2 a round), Mesmerism 2.`
)

func full(build fury.Build) Scores {
	scores := Scores{}
	for ability, rating := range build {
		scores[ability] = Score{rating, rating}
	}
	return scores
}

var (
	thug  = full(fury.Build{fury.Driving: 5, fury.Health: 7})
	biker = Block{
		Name: "Biker 2", Vehicle: &charger, Skill: new(5), Notes: "Owes Han 20",
		Scores: Scores{fury.Driving: {20, 13}, fury.Health: {10, -2}, fury.Athletics: {10, 10}, "Hand-to-Hand": {6, 0}},
	}
	orlok = Block{
		Name: "Count Orlok", Own: []fury.Ability{"Aberrance"}, Scores: full(fury.Build{"Aberrance": 11, "Hand-to-Hand": 8, fury.Health: 9, "Weapons": 4}),
		HitThreshold: new(4), Armor: new(1),
		Notes: "Health 9 (13/17) · Hit Threshold: 4 · Alertness Modifier: +2 · Stealth Modifier: +1 (+3 in fog, or at night) · Weapons: +1 (sword), -1 (bite) · " +
			"Armor: -1 (tough skin) · Free Powers: Drain, Regeneration (Health 2 a round), Mesmerism 2.",
	}
	blocks = reading[Block]{
		parse: StatBlock,
		reads: map[string]Block{
			printedSheet: biker, copiedSheet: biker, vampire: orlok,
			strings.ReplaceAll(vampire, "\n", " "): {
				Name: orlok.Name, Own: orlok.Own, Scores: orlok.Scores, HitThreshold: new(4), Armor: new(1), Notes: "Health 9 (13/17) · " + strings.ReplaceAll(orlok.Notes, " · ", " ")[len("Health 9 (13/17) "):],
			},
			"Driving 5, Health 7":                   {Scores: thug},
			"5 driving 7 health":                    {Scores: thug},
			"Driving\tHealth\n5\t7":                 {Scores: thug},
			"driv 5 and HP: 7.":                     {Scores: thug},
			"Thug: Driving 5, Health 7":             {Name: "Thug", Scores: thug},
			"Big Thug Driving 5 Health 7":           {Name: "Big Thug", Scores: thug},
			"Thug 2\nDriving 5, Health 7":           {Name: "Thug 2", Scores: thug},
			"Name: Thug\n- Driving: 5\n- Health: 7": {Name: "Thug", Scores: thug},
			"# Thug\n## Abilities\nDriving (5)\nHealth - 7\nVehicle: Charger 4/2": {Name: "Thug", Scores: thug, Vehicle: &charger},
			"Driving 5, Health 7 Hit Threshold: 3":                                {Scores: thug, HitThreshold: new(3), Notes: "Hit Threshold: 3"},
			"Hit Threshold 3, Driving 5, Armor 1 Health 7":                        {Scores: thug, HitThreshold: new(3), Armor: new(1), Notes: "Hit Threshold 3 · Armor 1"},
			"Driving 5, Health 7\nWeapon: 2":                                      {Scores: thug, Notes: "Weapon: 2"},
			"Driving 5, Health 7, Weapons: 9mm pistol":                            {Scores: thug, Notes: "Weapons: 9mm pistol"},
			"Driving 5, Health 7\nAs a wolf, Health 12":                           {Scores: thug, Notes: "As a wolf, Health 12"},
			"Driving 5, Health 7\nInvestigative Abilities: Law 2, Notice 1":       {Scores: thug, Notes: "Investigative Abilities: Law 2, Notice 1"},
			"Driving 5, Health 7\nNotes: Shooting 3, if cornered":                 {Scores: thug, Notes: "Shooting 3, if cornered"},
			"Thug\nHe is paid by the hour. Abilities: Driving 5, Health 7":        {Name: "Thug", Scores: thug, Notes: "He is paid by the hour"},
			"Brute\nCompétences : Conduite 5, Santé 7\nSeuil de blessure : 3":     {Name: "Brute", Scores: thug, HitThreshold: new(3), Notes: "Seuil de blessure : 3"},
			"Aberrance 11\nDriving 5, Web Spinning 2/3": {
				Own: []fury.Ability{"Aberrance", "Web Spinning"}, Scores: Scores{"Aberrance": {11, 11}, fury.Driving: {5, 5}, "Web Spinning": {3, 2}},
			},
		},
		refuses: map[string]because{
			"": unreadable("no ability"), "Just a thug": unknown("The abilities are"), "Hit Threshold: 3": unknown("hit threshold"),
			"Aberrance 3, Health 200": limit("99"), "Driving 2.5, Armor 1": unreadable("whole"), "Driving -1/4": limit("negative"),
			"Health 4 " + strings.Repeat("é", MaxBlock): limit("6000"),
		},
		within: func(b Block) bool {
			for ability, s := range b.Scores {
				if _, err := Ability(string(ability)); (err != nil) != slices.Contains(b.Own, ability) || s.Rating < 0 || max(s.Rating, s.Pool, -s.Pool) > MaxScore {
					return false
				}
			}
			return len(b.Scores) > len(b.Own) && len(b.Own) <= MaxOwnAbilities && len([]rune(b.Name)) <= MaxName
		},
	}
)

func TestStatBlock(t *testing.T) { blocks.test(t) }

// Notes and names may hold anything, so the round trip is of a Fury's scores.
func FuzzStatBlock(f *testing.F) {
	r := blocks
	r.parse = func(text string) (Block, error) {
		b, err := StatBlock(text)
		if err == nil && blocks.within(b) {
			for _, own := range b.Own {
				delete(b.Scores, own)
			}
			b = Block{Scores: b.Scores}
		}
		return b, err
	}
	r.write = func(b Block) (text string) {
		for ability, s := range b.Scores {
			text += fmt.Sprintf("%s %d/%d, ", ability, s.Pool, s.Rating)
		}
		return text
	}
	r.fuzz(f)
}

func TestAbilitiesPastTheLimitGoToTheNotes(t *testing.T) {
	text := "Health 3"
	for c := range MaxOwnAbilities + 1 {
		text += fmt.Sprintf(", Power %c 1", 'A'+c)
	}
	if b, err := StatBlock(text); err != nil || len(b.Own) != MaxOwnAbilities || b.Notes != "Power M 1" {
		t.Errorf("got %+v, %v", b, err)
	}
}
