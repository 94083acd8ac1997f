package fury

import "github.com/jehu/jehu/rules/dice"

// Harm is what a Health pool means for its character.
type Harm string

// The states of Health, from best to worst.
const (
	Fine             Harm = "fine"
	Hurt             Harm = "hurt"              // 0 to −5: +1 Difficulty on every test
	SeriouslyWounded Harm = "seriously wounded" // −6 to −11: out of the scene, and a driver crashes
	Dead             Harm = "dead"              // −12 or less
)

// HarmAt returns the state of a character with that Health pool.
func HarmAt(health int) Harm {
	switch {
	case health > 0:
		return Fine
	case health > -6:
		return Hurt
	case health > -12:
		return SeriouslyWounded
	}
	return Dead
}

// UsualHitThreshold returns the Hit Threshold of someone with that Athletics rating.
func UsualHitThreshold(athletics int) int {
	if athletics >= 8 {
		return 4
	}
	return 3
}

// HitThreshold returns the Difficulty of hitting someone who has that Hit
// Threshold. Attacking from a moving vehicle adds 1.
func HitThreshold(threshold int, moving bool) int {
	if moving {
		threshold++
	}
	return threshold
}

// A Weapon adds its Modifier to the damage die.
type Weapon struct {
	Name     string
	Modifier int
}

// Weapons returns the weapons, the usual one first.
func Weapons() []Weapon {
	return []Weapon{{"light firearm", 0}, {"heavy firearm", 1}, {"knife", -1}, {"unarmed", -2}}
}

// Damage is a loss of Health: a d6 plus a modifier, and never below 0.
type Damage struct {
	Die, Modifier, Total int
}

// Damage rolls what a hit with the weapon does.
func (w Weapon) Damage(roll dice.Roller) Damage { return damage(w.Modifier, roll) }

// CrashDamage rolls what one occupant loses in a crash at that Speed.
func CrashDamage(speed int, roll dice.Roller) Damage { return damage(speed, roll) }

func damage(modifier int, roll dice.Roller) Damage {
	die := roll(6)
	return Damage{Die: die, Modifier: modifier, Total: max(die+modifier, 0)}
}
