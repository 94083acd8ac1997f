package table

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/discord/chat"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/typed"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
)

// The limits of a weapon's damage, as what it adds to the die.
const minDamage, maxDamage = -5, 10

// Attacking is an attack as someone makes it.
type Attacking struct {
	Character, Target sheet.Ref
	Spend             int
	// With Damage, the Weapon can have any name. Ability is for one whose name doesn't tell.
	Weapon, Ability string
	Damage          *int
}

// WeaponNames lists the weapons, the usual one first.
func WeaponNames() []string {
	var names []string
	for _, w := range fury.Weapons() {
		names = append(names, w.Name)
	}
	return names
}

// Attack makes a participant's open attack of the round.
func (a Mayhem) Attack(at Attacking) error {
	attacker, err := a.acting(at.Character, a.Field().CheckAttacker)
	if err != nil {
		return err
	}
	target, targetErr := a.target(at.Target)
	weapon, err := a.weapon(at)
	if err == nil && at.Ability != "" {
		weapon.Ability, err = a.Cast.Get(attacker.Character).Ability(at.Ability)
	}
	if err := cmp.Or(targetErr, err); err != nil {
		return err
	}
	return a.play().Attack(attacker, target, at.Spend, weapon)
}

func (a Mayhem) weapon(at Attacking) (_ scene.Weapon, err error) {
	weapon := fury.Weapons()[0]
	listed := sheet.Index(WeaponNames(), typed.Term("weapon", at.Weapon)) >= 0
	switch {
	case at.Weapon != "" && at.Damage != nil && !listed:
		weapon.Name, err = sheet.Name("what.weapon", a.MentionsToNames(at.Weapon))
	case at.Weapon != "":
		i, err := typed.MatchTerm("noun.weapon", "weapon", at.Weapon, WeaponNames())
		if err != nil {
			return a.closeWeapon(at.Weapon, err)
		}
		weapon = fury.Weapons()[i]
	case at.Damage != nil:
		weapon.Name = a.spell(words.Say("noun.weapon"))
	}
	weapon.Modifier = *cmp.Or(at.Damage, &weapon.Modifier)
	return scene.Wielded(weapon), cmp.Or(err, refusal.Range("what.damage", weapon.Modifier, minDamage, maxDamage))
}

// closeWeapon takes a name such as "fists" or "machete" as the listed weapon that is
// used alike. For any other it adds to the refusal.
func (a Mayhem) closeWeapon(name string, unknown error) (scene.Weapon, error) {
	ability := scene.Wielded(fury.Weapon{Name: name}).Ability
	for _, listed := range fury.Weapons() {
		if weapon := scene.Wielded(listed); weapon.Ability == ability && ability != fury.Shooting {
			weapon.Name = sheet.Shorten(chat.Clean(a.MentionsToNames(name)), sheet.MaxName)
			return weapon, nil
		}
	}
	return scene.Weapon{}, refusal.As(unknown).Code.Saying(words.Sentences(refusal.As(unknown).Says, words.Say("attack.own_weapon")))
}

// PushOpenly is Push the Limit in a combat, which has no sealed orders.
func (a Mayhem) PushOpenly(ref sheet.Ref, number int) error {
	if a.Scene.Live() && a.Scene.HasOrders() {
		return refusal.Illegal.Say("attack.push_is_order", a.Scene.Kind)
	}
	seat, err := a.acting(ref, a.Field().CheckPusher)
	if err != nil {
		return err
	}
	return a.play().Push(seat, number)
}
