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

// Resolution is a reveal under way, which an OrderMode fills in. Its slices are
// indexed as the scene's Drivers.
type Resolution struct {
	Play
	// Event is the reveal's entry, and Roll gives its dice.
	Event *journal.Reveal
	Roll  dice.Roller
	// Moves has what Record has noted of each driver, or nil for one who was already out.
	Moves []*journal.Racer
	// Then, if set, runs once everyone has moved. It returns the scene's result if that is over.
	Then func() *journal.Result

	road   Road
	orders []Revealed
}

// Reveal resolves a round of a scene that HasOrders, and ends the scene if that
// decides it.
func (p Play) Reveal(orders map[sheet.ID]Revealed) {
	r := &Resolution{Play: p, road: p.Road(), Event: &journal.Reveal{
		Scene: p.Name, Round: p.Round, Length: p.Length, DashLine: p.DashLine(), Saves: p.Recap, Winners: []string{},
	}}
	var played []race.Order
	for _, seat := range r.road.drivers {
		order := orders[seat.Character]
		r.orders = append(r.orders, order)
		asRules := r.road.toRules(order.Order)
		asRules.Defaulted = order.Defaulted
		played = append(played, asRules)
	}
	r.Roll = p.Log.Roll(p.Traits().Entry, r.Event)
	end := p.orderMode().Resolve(r, played)
	p.Difficulty = r.Event.NextDifficulty
	r.apply()
	if r.Then != nil {
		end = r.Then()
	}
	if end != nil {
		r.Event.Winners = append(r.Event.Winners, end.Winners...)
		p.finish(end)
	}
}

// Record notes one driver's roll, and returns nil for one who was already out.
// It is called for each driver in turn.
func (r *Resolution) Record(i int, roll race.Roll, crash race.Crash) *journal.Racer {
	seat := r.road.drivers[i]
	c := r.Who(seat)
	lane := r.Lane(seat)
	if !roll.Ran {
		r.Moves = append(r.Moves, nil)
		if seat.Out != Left {
			r.Event.Earlier = append(r.Event.Earlier, lane)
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
	r.Moves = append(r.Moves, racer)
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

// Collide notes a Ram.
func (r *Resolution) Collide(c race.Collision) {
	names := r.DriverNames([]int{c.Rammer, c.Target})
	collision := journal.Collision{Rammer: names[0], Target: names[1], Mutual: c.Mutual, Missed: c.Missed, Crashed: c.Crashed, Spared: c.Spared}
	if c.Loser >= 0 {
		collision.Loser = r.DriverNames([]int{c.Loser})[0]
	}
	r.Event.Collisions = append(r.Event.Collisions, collision)
}

// DriverNames names drivers by the indexes that the rules know them by.
func (f Field) DriverNames(drivers []int) []string {
	all, names := f.Drivers(), []string{}
	for _, i := range drivers {
		names = append(names, f.Who(all[i]).Name)
	}
	return names
}

// apply moves everyone and pays their spends. Crash damage draws last.
func (r *Resolution) apply() {
	for i, racer := range r.Moves {
		if racer == nil {
			continue
		}
		seat := r.road.drivers[i]
		seat.Position = racer.To
		r.Who(seat).SetPool(fury.Driving, racer.Pool)
		switch {
		case racer.Crashed:
			r.Event.Wounds = append(r.Event.Wounds, r.wreck(seat, r.Roll)...)
		case racer.Dropped:
			r.PutAllOut(seat, Dropped)
		}
		r.Event.Racers = append(r.Event.Racers, *racer)
	}
}
