package scene

import (
	"cmp"

	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/rules/fury"
)

// MayAttack reports whether a participant still has this round's attack.
func (f Field) MayAttack(seat *Seat) bool {
	return f.Attacks && seat.Running() && !seat.Attacked && len(f.Others(seat)) > 0 && !f.Decided()
}

// CheckAttacker refuses a participant who has no attack to make.
func (f Field) CheckAttacker(seat *Seat) error {
	if !f.Attacks {
		return refusal.Illegal.Say("attack.off", f.Kind)
	}
	return f.checkFresh(seat)
}

func (f Field) checkFresh(seat *Seat) error {
	switch name := f.Who(seat).Name; {
	case !seat.Running():
		return refusal.Illegal.Say("seat.out", name, f.Kind)
	case seat.Attacked && !f.HasOrders():
		return refusal.Illegal.Say("attack.pushed", name)
	case seat.Attacked:
		return refusal.Illegal.Say("attack.used", name)
	case f.Decided():
		return refusal.Illegal.Say("attack.decided", f.Kind)
	}
	return nil
}

// HitThreshold is the Difficulty of hitting a participant from a vehicle,
// before the attacker's own wounds.
func (f Field) HitThreshold(target *Seat) int {
	return fury.HitThreshold(f.Who(target).Rating(fury.Athletics), true)
}

// Attack makes a participant's one attack of the round.
func (p Play) Attack(attacker, target *Seat, spend int, weapon fury.Weapon) error {
	if err := cmp.Or(p.CheckAttacker(attacker), p.checkReach(attacker, target)); err != nil {
		return err
	}
	if err := p.Who(attacker).Pay(fury.Shooting, spend); err != nil {
		return err
	}
	p.attack(attacker, target, spend, weapon)
	return nil
}

func (p Play) attack(attacker, target *Seat, paid int, weapon fury.Weapon) {
	attacker.Attacked = true
	e := &journal.Attack{Name: p.Who(attacker).Name, Target: p.Who(target).Name, Weapon: weapon.Name}
	roll := p.Log.Roll(journal.TypeAttack, e)
	if e.Trial = journal.Try(p.Who(attacker), fury.Shooting, paid, p.HitThreshold(target), roll); e.Passed() {
		e.Wound = new(wound(p.Who(target), weapon.Damage(roll)))
	}
}

// CheckPusher refuses a participant who can't Push the Limit in a combat.
func (f Field) CheckPusher(seat *Seat) error {
	c := f.Who(seat)
	if !seat.Drives() {
		return refusal.Illegal.Say("attack.passenger_push", c.Name)
	}
	if pool := c.Pool(fury.Driving); pool > 0 && seat.Running() {
		return errPoolNotEmpty(c.Name, pool)
	}
	return f.checkFresh(seat)
}

// Push is Push the Limit in a combat: in the open, and in place of an attack.
func (p Play) Push(seat *Seat, number int) error {
	if err := cmp.Or(p.CheckPusher(seat), checkPush(number)); err != nil {
		return err
	}
	p.push(seat, number)
	return nil
}

func (p Play) push(seat *Seat, number int) {
	seat.Attacked = true
	c := p.Who(seat)
	e := &journal.Push{Name: c.Name, Push: number}
	result := fury.PushTheLimit(number, c.Rating(fury.Driving), p.Log.Roll(journal.TypePush, e))
	e.Die, e.Refresh = result.Die, result.Refresh
	c.SetPool(fury.Driving, result.Refresh)
	if !result.Success {
		p.crash(seat)
	}
}
