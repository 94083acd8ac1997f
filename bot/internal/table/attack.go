package table

import (
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// Attacking is an attack as someone makes it.
type Attacking struct {
	Character, Target sheet.Ref
	Spend             int
	Weapon            string
}

// WeaponNames lists the weapons, the usual one first.
func WeaponNames() []string {
	var names []string
	for _, w := range fury.Weapons() {
		names = append(names, w.Name)
	}
	return names
}

// Attack makes an open attack from a vehicle.
func (a Mayhem) Attack(at Attacking) error {
	attacker, err := a.acting(at.Character, a.Field().CheckAttacker)
	if err != nil {
		return err
	}
	target, err := a.target(at.Target)
	if err != nil {
		return err
	}
	weapon := 0
	if at.Weapon != "" {
		if weapon, err = typed.Match("noun.weapon", at.Weapon, WeaponNames()); err != nil {
			return err
		}
	}
	return a.play().Attack(attacker, target, at.Spend, fury.Weapons()[weapon])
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
