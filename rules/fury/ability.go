// Package fury holds the rules for the characters of 2 Nights 2 Agents: their
// abilities and builds, tests, Health, vehicles, attacks and Push the Limit.
package fury

// An Ability is a General ability, spelt as it is on the sheet.
type Ability string

// The abilities that other rules refer to. Abilities lists them all.
const (
	Athletics Ability = "Athletics"
	Cover     Ability = "Cover"
	Driving   Ability = "Driving"
	Health    Ability = "Health"
	Network   Ability = "Network"
	Shooting  Ability = "Shooting"
	Stability Ability = "Stability"
)

// Abilities returns the 23 General abilities in alphabetical order.
func Abilities() []Ability {
	return []Ability{
		Athletics, "Conceal", Cover, "Digital Intrusion", "Disguise", Driving,
		"Explosive Devices", "Filch", "Gambling", "Hand-to-Hand", Health,
		"Infiltration", "Mechanics", "Medic", Network, "Piloting", "Preparedness",
		"Sense Trouble", Shooting, "Shrink", Stability, "Surveillance", "Weapons",
	}
}

// Free returns the rating that every Fury has before buying any.
func (a Ability) Free() int {
	switch a {
	case Driving:
		return 20
	case Health:
		return 4
	case Stability:
		return 3
	}
	return 0
}
