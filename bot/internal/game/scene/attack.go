package scene

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/fury"
)

// MayAttack reports whether a participant still has this round's attack.
func (f Field) MayAttack(seat *Seat) bool {
	return f.Attacks && seat.Running() && !seat.Attacked && seat.LostAttacks == 0 && len(f.Others(seat)) > 0 && !f.Decided()
}

// CheckAttacker refuses a participant who has no attack to make.
func (f Field) CheckAttacker(seat *Seat) error {
	if !f.Attacks {
		return refusal.Illegal.Say("attack.off", f.Kind)
	}
	return f.checkAttackLeft(seat)
}

// checkAttackLeft refuses a participant who can't use this round's attack, to shoot or to push.
func (f Field) checkAttackLeft(seat *Seat) error {
	switch name := f.Who(seat).Name; {
	case !seat.Running():
		return refusal.Illegal.Say("seat.out", name, f.Kind)
	case seat.Attacked && f.PushesOpenly():
		return refusal.Illegal.Say("attack.pushed", name)
	case seat.Attacked:
		return refusal.Illegal.Say("attack.used", name)
	case seat.LostAttacks > 0:
		return refusal.Illegal.Say("attack.lost", name)
	case f.Who(seat).TakenOut:
		return f.Who(seat).CheckNotTakenOut()
	case seat.Fallen:
		return refusal.Illegal.Say("seat.too_hurt", name, f.Who(seat).State())
	case f.Decided():
		return refusal.Illegal.Say("attack.decided", f.Kind)
	}
	return nil
}

// HitThreshold is the Difficulty of hitting a participant,
// before the attacker's own wounds.
func (f Field) HitThreshold(target *Seat) int {
	c := f.Who(target)
	return fury.HitThreshold(cmp.Or(c.HitThreshold, fury.UsualHitThreshold(c.Rating(fury.Athletics))), f.Traits().Vehicles)
}

// Weapon is what an attack is made with, and the ability that it tests.
type Weapon struct {
	fury.Weapon
	Ability fury.Ability
}

// closeWeapons has, for each ability besides Shooting, the words that mark its weapons.
var closeWeapons = map[fury.Ability]*regexp.Regexp{
	"Hand-to-Hand": regexp.MustCompile(`(?i)\b(unarmed|fists?|punch|kick|claws?|talons?|bite|fangs?|teeth|headbutt|knuckles)\b`),
	"Weapons":      regexp.MustCompile(`(?i)(knife|knives|blade|sword)s?\b|\b(dagger|machete|axe|katana|sabre|saber|razor|spear|stake|club|bat|baton|crowbar|wrench|hammer|chain|chainsaw|pipe|iron)s?\b`),
}

// Wielded gives a weapon the ability that its name calls for.
func Wielded(w fury.Weapon) Weapon {
	for _, ability := range slices.Sorted(maps.Keys(closeWeapons)) {
		if closeWeapons[ability].MatchString(w.Name) && !strings.Contains(strings.ToLower(w.Name), "gun") {
			return Weapon{w, ability}
		}
	}
	return Weapon{w, fury.Shooting}
}

// Attack makes a participant's one attack of the round.
func (p Play) Attack(attacker, target *Seat, spend int, weapon Weapon) error {
	if err := cmp.Or(p.CheckAttacker(attacker), p.checkReach(attacker, target)); err != nil {
		return err
	}
	if err := p.Who(attacker).Pay(weapon.Ability, spend); err != nil {
		return err
	}
	p.attack(attacker, target, spend, weapon)
	return nil
}

func (p Play) attack(attacker, target *Seat, paid int, weapon Weapon) {
	attacker.Attacked = true
	e := &journal.Attack{Name: p.Who(attacker).Name, Target: p.Who(target).Name, Weapon: weapon.Name}
	roll := p.Log.Roll(journal.TypeAttack, e)
	e.Trial = journal.Try(p.Who(attacker), weapon.Ability, paid, p.HitThreshold(target), roll)
	e.Terms = journal.SecrecyOf(p.Who(target))
	if e.Passed() {
		damage := weapon.Damage(roll)
		stopped := min(p.Who(target).Armor, damage.Total)
		damage.Total -= stopped
		e.Wound = new(wound(p.Who(target), damage))
		e.Wound.Armor = stopped
	}
}

// PushesOpenly reports whether Push the Limit takes the place of an attack, as it
// does where there are vehicles and no orders.
func (s *Scene) PushesOpenly() bool { return s.Traits().Vehicles && !s.HasOrders() }

// CheckPusher refuses a participant who can't Push the Limit in a combat.
func (f Field) CheckPusher(seat *Seat) error {
	if err := f.checkVehicles(); err != nil {
		return err
	}
	c := f.Who(seat)
	if !seat.Drives() {
		return refusal.Illegal.Say("attack.passenger_push", c.Name)
	}
	if pool := c.Pool(fury.Driving); pool > 0 && seat.Running() {
		return errPoolNotEmpty(c.Name, pool)
	}
	return f.checkAttackLeft(seat)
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
	e := &journal.Push{Name: c.Name, Push: number, Sheet: journal.SecrecyOf(c)}
	result := fury.PushTheLimit(number, c.Rating(fury.Driving), p.Log.Roll(journal.TypePush, e))
	e.Die, e.Refresh = result.Die, result.Refresh
	c.SetPool(fury.Driving, result.Refresh)
	if !result.Success {
		p.crash(seat)
	}
}
