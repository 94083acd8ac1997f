package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// AutoOrder decides an order in a style, from the public position alone.
func (p Play) AutoOrder(seat *Seat, style driver.Style) Order {
	return p.Road().fromRules(p.orderMode().AutoOrder(p.knownTo(seat), seat, style))
}

// knownTo masks the hidden NPCs other than one participant. It is for deciding, never for changing.
func (p Play) knownTo(seat *Seat) Play {
	p.Cast = p.Cast.Masked(seat.Character)
	return p
}

// AutoNarration is what is said of an order that nobody gave. A lasting NPC is the GM's to voice.
func (p Play) AutoNarration(seat *Seat, o Order) string {
	if c := p.Who(seat); c.NPC && !c.Extra {
		return ""
	}
	return p.Spell(stockNarration(race.Order{Spend: o.Spend, Raise: o.Raise, Move: o.Move}, p.VehicleOf(seat).Name, p.Traits().Runner && seat.Role != Runner, p.Rand))
}

// pick chooses one of the seats that are not the NPC's allies, or nil.
func (p Play) pick(npc *Seat, seats []*Seat) *Seat {
	foes := slices.DeleteFunc(seats, func(o *Seat) bool { return p.Allied(npc, o) })
	if len(foes) == 0 {
		return nil
	}
	return foes[p.Rand.IntN(len(foes))]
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
			callers := members
			if slices.ContainsFunc(members, (*Seat).Running) {
				callers = slices.DeleteFunc(slices.Clone(members), func(s *Seat) bool { return !s.Running() })
			}
			caller := callers[p.Rand.IntN(len(callers))]
			if target := p.pick(caller, p.CallTargets(caller)); target != nil {
				p.call(caller, target, p.Spell(stockHazard(p.Rand)), p.Terms)
				p.Tidy()
			}
		}
	}
}

// autoShoot uses each self-driving NPC's attack. A driver whose pool is empty
// keeps it for Push the Limit, and on the road none takes the penalty for a
// shot with nothing behind it.
func (p Play) autoShoot() {
	for _, seat := range p.Where((*Seat).Auto) {
		c := p.Who(seat)
		empty := p.Traits().Vehicles && seat.Drives() && c.Pool(fury.Driving) == 0 && c.Rating(fury.Driving) > 0
		switch {
		case !p.MayAttack(seat):
		case empty && p.PushesOpenly():
			p.push(seat, driver.PushNumber(seat.Style, p.Rand))
		case empty, p.GivesOrders(seat) && c.Spendable(fury.Shooting) == 0:
		default:
			if target := p.pick(seat, p.Others(seat)); target != nil {
				spend := driver.ShotSpend(seat.Style, c.Spendable(fury.Shooting), p.knownTo(seat).HitThreshold(target)+c.Penalty(), p.Rand)
				c.SetPool(fury.Shooting, c.Pool(fury.Shooting)-spend)
				p.attack(seat, target, spend, Wielded(fury.Weapons()[0]))
				p.retireWounded()
			}
		}
	}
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
