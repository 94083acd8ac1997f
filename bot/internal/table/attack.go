package table

import (
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/scene"
	"github.com/jehu/jehu/bot/internal/typed"
	"github.com/jehu/jehu/rules/fury"
)

// Attacking is an attack as someone makes it.
type Attacking struct {
	Character, Target Ref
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
func (a *Action) Attack(at Attacking) error {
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
		if weapon, err = typed.Match("weapon", at.Weapon, WeaponNames()); err != nil {
			return err
		}
	}
	return a.play().Attack(attacker, target, at.Spend, fury.Weapons()[weapon])
}

// PushOpenly is Push the Limit in a combat, which has no sealed orders.
func (a *Action) PushOpenly(ref Ref, number int) error {
	if a.Scene.Live() && a.Scene.Kind != scene.Combat {
		return refusal.Illegal.Say("In a %s, Push the Limit is a sealed order.", a.Scene.Kind)
	}
	seat, err := a.acting(ref, a.Field().CheckPusher)
	if err != nil {
		return err
	}
	return a.play().Push(seat, number)
}
