package typed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jehu/jehu/rules/fury"
)

var abilities = reading[fury.Ability]{
	parse: Ability,
	reads: map[string]fury.Ability{"driving": fury.Driving, "H2H": "Hand-to-Hand", "hand to hand": "Hand-to-Hand", "sense": "Sense Trouble", "HP": fury.Health},
	refuses: map[string]because{
		"Cop Talk": illegal("Furies have none"), "electronic surveillance": illegal("Investigative"),
		"me": ambiguous("Mechanics, Medic"), "Juggling": unknown("Athletics, Conceal"),
	},
	within: func(a fury.Ability) bool { return a != "" },
	write:  func(a fury.Ability) string { return string(a) },
}

func TestAbility(t *testing.T) { abilities.test(t) }
func FuzzAbility(f *testing.F) { abilities.fuzz(f) }

func TestEveryAbilityAndShortFormReads(t *testing.T) {
	names := map[string]string{}
	for short, name := range vocabulary()["ability"] {
		names[short] = name
	}
	for _, name := range abilityNames {
		names[name] = name
	}
	for text, name := range names {
		if got, err := Build(text + " 5"); err != nil || len(got) != 1 || got[fury.Ability(name)] != 5 {
			t.Errorf("%q reads as %v, %v", text, got, err)
		}
	}
}

var driverAndShot = fury.Build{fury.Driving: 24, fury.Shooting: 12}

var builds = reading[fury.Build]{
	parse: Build,
	reads: map[string]fury.Build{
		"Driving 24, shooting: 12; hand to hand=8":                             {fury.Driving: 24, fury.Shooting: 12, "Hand-to-Hand": 8},
		"8 h2h 6 sense trouble 0 cover":                                        {"Hand-to-Hand": 8, "Sense Trouble": 6, fury.Cover: 0},
		"Driving 13/24 · Firearms 12 / 12":                                     driverAndShot,
		"Driving 24 (26 in the rain, at night), Shooting (pistols) 12 [14]":    driverAndShot,
		"Scuffling 8, Stealth 4, Mechanical Repair 2":                          {"Hand-to-Hand": 8, "Infiltration": 4, "Mechanics": 2},
		"Compétences : Conduite 24 et Armes à feu 12":                          driverAndShot,
		"Direcao 24 e tiro 12":                                                 driverAndShot,
		printedSheet:                                                           {fury.Driving: 20, fury.Health: 10, fury.Athletics: 10, "Hand-to-Hand": 6},
		copiedSheet:                                                            {fury.Driving: 20, fury.Health: 10, fury.Athletics: 10, "Hand-to-Hand": 6},
		"Driving\n24, Shoot-\ning 12":                                          driverAndShot,
		"h2h8":                                                                 {"Hand-to-Hand": 8},
		"24 driving 12 shooting":                                               driverAndShot,
		"driving24shooting12":                                                  driverAndShot,
		"Driving 24,12 shooting.":                                              driverAndShot,
		"Driving-24 / Shooting – 12":                                           driverAndShot,
		"Driving (24) and Shooting (12)":                                       driverAndShot,
		"Ｄｒｉｖｉｎｇ：２４，Shooting\u00a0twelve":                                      driverAndShot,
		"General abilities:\r\n- **Driving** 24\r\n• 12 Shooting":              driverAndShot,
		"1. Driving....24\n2) Shooting\t12":                                    driverAndShot,
		"Driving,24\nShooting,12":                                              driverAndShot,
		"Driving\n24\nShooting\n12":                                            driverAndShot,
		"Driving\tShooting\n24\t12":                                            driverAndShot,
		`{"Driving": 24, "Shooting": 12}`:                                      driverAndShot,
		"| Ability | Rating |\n|---|--:|\n| Driving | 24 |\n| Shooting | 12 |": driverAndShot,
	},
	refuses: map[string]because{
		"": unreadable("no ability"), "Driving Shooting 8": unreadable("Driving has no number"), "Driving 20 17": unreadable("17 has no ability"),
		"Driving 20, drive 22": ambiguous("more than once"), "Driving −4": limit("negative"), "Driving: -4": limit("negative"), "Driving 100": limit("99"),
		"Driving 2.5": unreadable("whole"), "Driving .5": unreadable("whole"), "Driving 2½": unreadable("whole"), "Driving 1/2/3": unreadable("whole"),
		"Health +4": unreadable("final rating"), "Electronic Surveillance 2": illegal("Furies have none"), "Juggling 3": unknown("The abilities are"),
		"Notice 2, Driving, Medic 200":                 illegal("Furies have none. Use a General one, such as Sense Trouble.\n- Driving has no number.\n- Medic has “200”"),
		strings.ReplaceAll(investigative, " ", " 1, "): illegal("more."),
	},
	within: func(b fury.Build) bool {
		for _, rating := range b {
			if rating < 0 || rating > MaxScore {
				return false
			}
		}
		return len(b) > 0
	},
	write: func(b fury.Build) (text string) {
		for ability, rating := range b {
			text += fmt.Sprintf("%s %d, ", ability, rating)
		}
		return text
	},
}

func TestBuild(t *testing.T) { builds.test(t) }
func FuzzBuild(f *testing.F) { builds.fuzz(f) }

func vehicle(name string, speed, maneuver int) fury.Vehicle {
	return fury.Vehicle{Name: name, Speed: speed, Maneuver: maneuver}
}

var (
	charger  = vehicle("Charger", 4, 2)
	eleanor  = vehicle("Eleanor", 3, 2)
	vehicles = reading[fury.Vehicle]{
		parse: Vehicle,
		reads: map[string]fury.Vehicle{
			"Car": fury.Car(), "Muscle-Car": vehicle("muscle car", 3, 2), "bike": vehicle("motorcycle", 3, 4), "(van)": vehicle("van", 2, 1), "3/3": vehicle(unnamed, 3, 3),
			"Charger 4/2": charger, "Charger (4/2)": charger, "Charger: ４ ／ ２.": charger, "4/2 Charger": charger, "“Charger” - 4/2": charger,
			"Charger speed 4 maneuver 2": charger, "Charger (Manoeuvre: 2, Speed: 4)": charger, "Charger, speed 4 and maneuver 2.": charger,
			"Charger with speed 4, maneuver 2": charger,
			"Eleanor (muscle car)":             eleanor, "Eleanor, muscle": eleanor, "Eleanor - muscle car": eleanor,
			"Porsche 911 6/0": vehicle("Porsche 911", 6, 0), "Mini (red) 2/4": vehicle("Mini (red)", 2, 4), "Speed 6 Bentley 3/1": vehicle("Speed 6 Bentley", 3, 1),
		},
		refuses: map[string]because{
			"Charger": unknown("`Charger 4/2`"), "": unknown("tractor, truck"), "Eleanor (boat)": unknown("boat"), "tr": ambiguous("tractor, truck"),
			"Charger 7/2": limit("0 to 6"), "Charger 4/12": limit("0 to 6"), "Charger −1/2": limit("0 to 6"), "Charger 4/-2": limit("0 to 6"), "Charger 3.5/2": limit("whole"),
			"Charger speed 4": unreadable("both"), "1/2/3": ambiguous("three"), strings.Repeat("é", 33) + " 4/2": limit("32"),
		},
		within: func(v fury.Vehicle) bool {
			return min(v.Speed, v.Maneuver) >= 0 && max(v.Speed, v.Maneuver) <= 6 && v.Name != "" && len([]rune(v.Name)) <= MaxName
		},
		write: func(v fury.Vehicle) string { return fmt.Sprintf("%s (%d/%d)", v.Name, v.Speed, v.Maneuver) },
	}
)

func TestVehicle(t *testing.T) { vehicles.test(t) }
func FuzzVehicle(f *testing.F) { vehicles.fuzz(f) }
