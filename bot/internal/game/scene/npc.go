package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// AutoOrder decides an order in a style, from the public position alone.
func (p Play) AutoOrder(seat *Seat, style driver.Style) Order {
	return p.Road().fromRules(p.orderMode().AutoOrder(p.knownTo(seat), seat, style))
}

// knownTo returns the scene as one participant may know it, with other hidden NPCs'
// sheets masked. Those sheets are copies, so changes to them are lost.
func (p Play) knownTo(seat *Seat) Play {
	p.Cast = p.Cast.Masked(seat.Character)
	return p
}

// AutoNarration returns a stock line for an order that Jehu chose. An NPC with a
// lasting sheet gets none, since its GM speaks for it.
func (p Play) AutoNarration(seat *Seat, o Order) string {
	if c := p.Who(seat); c.NPC && !c.Extra {
		return ""
	}
	pursuing := p.Traits().Runner && seat.Role != Runner
	return p.Spell(stockNarration(race.Order{Raise: o.Raise, Move: o.Move}, p.VehicleOf(seat).Name, pursuing, p.Rand))
}

// pickFoe chooses one of the seats that are not the NPC's allies, or nil.
func (p Play) pickFoe(npc *Seat, seats []*Seat) *Seat {
	foes := slices.DeleteFunc(seats, func(o *Seat) bool { return p.Allied(npc, o) })
	if len(foes) == 0 {
		return nil
	}
	return foes[p.Rand.IntN(len(foes))]
}

// weakestFoes returns those in an NPC's reach, allies aside, who have the least Health.
func (f Field) weakestFoes(npc *Seat) []*Seat {
	health := func(seat *Seat) int { return f.Who(seat).Pool(fury.Health) }
	foes := slices.DeleteFunc(f.Others(npc), func(o *Seat) bool { return f.Allied(npc, o) })
	least := sheet.MaxScore
	for _, foe := range foes {
		least = min(least, health(foe))
	}
	return slices.DeleteFunc(foes, func(o *Seat) bool { return health(o) > least })
}

// autoCall calls the doubles of each self-driving faction, unless a GM is here
// to play one of its members.
func (p Play) autoCall() {
	for _, pool := range p.Pools {
		members := p.Where(func(s *Seat) bool { return slices.Contains(pool.Members, s.Character) })
		if !slices.ContainsFunc(members, (*Seat).Auto) || slices.ContainsFunc(members, (*Seat).Attended) {
			continue
		}
		for range pool.Left {
			callers := slices.DeleteFunc(slices.Clone(members), func(s *Seat) bool { return !p.MayCall(s) })
			if len(callers) == 0 {
				break
			}
			if slices.ContainsFunc(callers, (*Seat).Running) {
				callers = slices.DeleteFunc(callers, func(s *Seat) bool { return !s.Running() })
			}
			caller := callers[p.Rand.IntN(len(callers))]
			if target := p.pickFoe(caller, p.CallTargets(caller)); target != nil {
				p.call(caller, target, p.Spell(stockHazard(p.Rand)), p.Terms)
				p.Tidy()
			}
		}
	}
}

// autoAttack uses each self-driving NPC's attack. A driver with no Driving left doesn't
// shoot, since that would rule out Push the Limit. Nor does one who gives orders and
// has no Shooting to spend, since the shot isn't worth the penalty to their roll.
func (p Play) autoAttack() {
	for _, seat := range p.Where((*Seat).Auto) {
		c := p.Who(seat)
		empty := p.Traits().Vehicles && seat.Drives() && c.Pool(fury.Driving) == 0 && c.Rating(fury.Driving) > 0
		switch {
		case !p.MayAttack(seat):
		case empty && p.PushesOpenly():
			p.push(seat, driver.PushNumber(seat.Style, p.Rand))
		case empty, p.GivesOrders(seat) && c.Spendable(fury.Shooting) == 0:
		default:
			if target := p.pickFoe(seat, p.knownTo(seat).weakestFoes(seat)); target != nil {
				weapon := p.npcWeapon(c)
				spend := driver.ShotSpend(seat.Style, c.Spendable(weapon.Ability), p.knownTo(seat).HitThreshold(target)+c.Penalty(), p.Rand)
				c.SetPool(weapon.Ability, c.Pool(weapon.Ability)-spend)
				p.attack(seat, target, spend, weapon)
				p.retireWounded()
			}
		}
	}
}

// npcWeapon is a light firearm on the road. On foot it is the listed weapon whose
// ability the NPC has the best rating in, and the milder one on a tie.
func (s *Scene) npcWeapon(c *sheet.Character) Weapon {
	best := Wielded(fury.Weapons()[0])
	if s.Traits().Vehicles {
		return best
	}
	for _, listed := range fury.Weapons() {
		if weapon := Wielded(listed); weapon.Ability != fury.Shooting && c.Rating(weapon.Ability) >= c.Rating(best.Ability) {
			best = weapon
		}
	}
	return best
}

// ReadStyle reads an NPC's style. "gm" is the empty one: not self-driving.
func ReadStyle(text string) (driver.Style, error) {
	switch style := driver.Style(text); {
	case slices.Contains(driver.Styles(), style):
		return style, nil
	case style == "gm":
		return "", nil
	}
	return "", refusal.Unknown.Say("npc.unknown_style", text)
}
