package driver

import (
	"math/rand/v2"

	"github.com/jehu/jehu/rules/race"
)

// rules is what a race and a chase both say about an order.
type rules interface {
	Check(driver int, o race.Order) error
	Chance(driver int, o race.Order) int
	MaxSpend(driver int, move race.Move) int
}

// A turn is one NPC making up its mind, in either kind of scene.
type turn struct {
	*temper
	rules rules
	me    int
	rng   *rand.Rand
}

func (t turn) pool() int { return t.rules.MaxSpend(t.me, race.NoMove) }

func (t turn) legal(o race.Order) bool { return t.rules.Check(t.me, o) == nil }

func (t turn) faces(o race.Order) int { return t.rules.Chance(t.me, o) }

// fancies reports whether the NPC goes for something: as often as its taste
// says when the opening is good, and as often as it is wild when it is not.
func (t turn) fancies(taste int, good bool) bool {
	if !good {
		taste = t.wild
	}
	return t.rng.IntN(100) < taste
}

// sure returns the order with the least spend, from the one it has, that cannot
// fail. The pool may not cover it.
func (t turn) sure(o race.Order) race.Order {
	for t.faces(o) < 6 {
		o.Spend++
	}
	return o
}

// cruise returns a plain spend of about the budget for one round.
func (t turn) cruise(budget int) race.Order {
	o := race.Order{Spend: min(max(budget+pick(t.jitter, t.rng), 0), t.pool())}
	if t.faces(race.Order{}) > 0 || t.faces(o) >= t.thrift {
		return o
	}
	// At this Difficulty the first points buy nothing, so one real try is worth
	// more than several thin ones.
	o.Spend = min(t.sure(o).Spend, t.pool())
	if t.faces(o) == 0 {
		// Only an empty pool can Push the Limit, so useless points are burnt.
		o.Spend = t.pool()
	}
	return o
}

// push returns Push the Limit, if the pool is empty and the NPC has the stomach
// for it. The less the bare die can do, the likelier that is.
func (t turn) push(desperate bool) (race.Order, bool) {
	o := race.Order{Move: race.Push, Push: pick(t.pushes, t.rng)}
	return o, t.legal(o) && (desperate || t.faces(race.Order{}) <= t.rng.IntN(8-t.nerve))
}

// withRaise adds a Raise and pays for it, within limit. A Raise is good when it
// costs the rivals more than the NPC.
func (t turn) withRaise(o race.Order, limit int, good bool) race.Order {
	raised := o
	raised.Raise = true
	if t.faces(raised) < t.faces(o) && o.Spend < limit {
		raised.Spend++
	}
	if t.legal(raised) && t.faces(raised) >= t.nerve && t.fancies(t.raise, good && t.faces(raised) == 6) {
		return raised
	}
	return o
}

// withRam adds a Ram, unless losing it is too likely to be a crash.
func (t turn) withRam(o race.Order, target int, good bool) race.Order {
	ram := o
	ram.Move, ram.Target = race.Ram, target
	if o.Move == race.NoMove && t.legal(ram) && t.faces(ram) >= t.nerve && t.fancies(t.ram, good && t.faces(ram) == 6) {
		return ram
	}
	return o
}

// withSwerve adds a Swerve, which pays only with the best margin, and so comes
// with a larger spend. keep is what the NPC means to have left afterwards.
func (t turn) withSwerve(o race.Order, keep int, good bool) race.Order {
	swerve := o
	swerve.Move = race.Swerve
	swerve.Spend = max(o.Spend, t.sure(race.Order{Raise: o.Raise}).Spend+2)
	left := t.rules.MaxSpend(t.me, race.Swerve) - swerve.Spend
	if o.Move == race.NoMove && t.legal(swerve) && t.fancies(t.swerve, good && left >= keep) {
		return swerve
	}
	return o
}
