package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Revealed is an order as it comes to the reveal.
type Revealed struct {
	Order
	Narration string
	// Defaulted is for a driver who gave no order.
	Defaulted bool
}

// Resolution is a reveal under way. Its slices are indexed as the road's drivers.
type Resolution struct {
	Play
	road   Road
	orders []Revealed
	event  *journal.Reveal
	racers []*journal.Racer // nil for those who were already out
	roll   dice.Roller
	// then, if set, follows once everyone has moved, and may end the scene.
	then func() *journal.Result
}

// Reveal resolves a round of a scene that HasOrders, and ends the scene if that
// decides it.
func (p Play) Reveal(orders map[sheet.ID]Revealed) {
	r := &Resolution{Play: p, road: p.Road(), event: &journal.Reveal{
		Scene: p.Name, Round: p.Round, Length: p.Length, DashLine: p.DashLine(), Saves: p.Recap, Winners: []string{},
	}}
	var played []race.Order
	for _, seat := range r.road.drivers {
		order := orders[seat.Character]
		r.orders = append(r.orders, order)
		played = append(played, r.road.toRules(order.Order))
		played[len(played)-1].Defaulted = order.Defaulted
	}
	r.roll = p.Log.Roll(p.Traits().Entry, r.event)
	end := p.orderMode().Resolve(r, played)
	p.Difficulty = r.event.NextDifficulty
	r.apply()
	if r.then != nil {
		end = r.then()
	}
	if end != nil {
		r.event.Winners = append(r.event.Winners, end.Winners...)
		p.finish(end)
	}
}

// record notes one driver's roll, and returns nil for one who was already out.
func (r *Resolution) record(i int, roll race.Roll, crash race.Crash) *journal.Racer {
	seat := r.road.drivers[i]
	c := r.Who(seat)
	lane := r.Lane(seat)
	if !roll.Ran {
		r.racers = append(r.racers, nil)
		if seat.Out != Left {
			r.event.Earlier = append(r.event.Earlier, lane)
		}
		return nil
	}
	lane.Pool, lane.Crashed = roll.Pool, crash != ""
	sealed, paid := r.orders[i], r.road.fromRules(roll.Order)
	racer := &journal.Racer{
		Lane: lane, Spend: paid.Spend, Raise: paid.Raise, Move: paid.Move, Push: paid.Push,
		Narration: sealed.Narration, Defaulted: sealed.Defaulted, Away: seat.Absent() && !sealed.Defaulted, Auto: seat.Auto(),
		Die: roll.Die, Against: roll.Difficulty, Margin: roll.Margin, Refresh: roll.Refresh, Crash: crash,
		Hurt: c.Penalty() > 0 && paid.Move != race.Push, Attacked: seat.Attacked,
	}
	if paid.Move == race.Ram {
		racer.Target = r.Cast.Get(paid.Target).Name
	}
	r.racers = append(r.racers, racer)
	return racer
}

// Lane describes where a driver stands.
func (f Field) Lane(seat *Seat) journal.Lane {
	c := f.Who(seat)
	lane := journal.Lane{
		Name: c.Name, Number: slices.Index(f.Drivers(), seat) + 1, Vehicle: f.VehicleOf(seat).Name, Runner: seat.Role == Runner,
		From: seat.Position, To: seat.Position, Pool: c.Pool(fury.Driving), Rating: c.Rating(fury.Driving),
		Crashed: seat.Out == Crashed, Dropped: seat.Out == Dropped || seat.Out == Catcher,
		Escaped: seat.Out == Escaped, Caught: seat.Out == Caught, Sheet: journal.SecrecyOf(c),
	}
	if runner := f.Cast.Get(seat.Follows); runner != nil {
		lane.Follows = runner.Name
	}
	return lane
}

func (r *Resolution) collide(c race.Collision) {
	names := r.driverNames([]int{c.Rammer, c.Target})
	collision := journal.Collision{Rammer: names[0], Target: names[1], Mutual: c.Mutual, Missed: c.Missed, Crashed: c.Crashed, Spared: c.Spared}
	if c.Loser >= 0 {
		collision.Loser = r.driverNames([]int{c.Loser})[0]
	}
	r.event.Collisions = append(r.event.Collisions, collision)
}

// driverNames names drivers by the indexes that the rules know them by.
func (f Field) driverNames(drivers []int) []string {
	all, names := f.Drivers(), []string{}
	for _, i := range drivers {
		names = append(names, f.Who(all[i]).Name)
	}
	return names
}

// apply moves everyone and pays their spends. Crash damage draws last.
func (r *Resolution) apply() {
	for i, racer := range r.racers {
		if racer == nil {
			continue
		}
		seat := r.road.drivers[i]
		seat.Position = racer.To
		r.Who(seat).SetPool(fury.Driving, racer.Pool)
		switch {
		case racer.Crashed:
			r.event.Wounds = append(r.event.Wounds, r.wreck(seat, r.roll)...)
		case racer.Dropped:
			r.putAllOut(seat, Dropped)
		}
		r.event.Racers = append(r.event.Racers, *racer)
	}
}
