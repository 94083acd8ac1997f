package scene

import (
	"slices"

	"github.com/jehu/jehu/bot/internal/table/journal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/dice"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// longestTrail is how many rounds the result's chart looks back.
const longestTrail = 100

// Revealed is an order as it comes to the reveal.
type Revealed struct {
	Order
	Narration string
	// Defaulted is for a driver who gave no order.
	Defaulted bool
}

// round is a reveal under way. Its slices are indexed as the road's drivers.
type round struct {
	Play
	Road   Road
	orders []Revealed
	event  *journal.Reveal
	racers []*journal.Racer // nil for those who were already out
	roll   dice.Roller
}

// Reveal resolves a round of a race or a chase, and ends the scene if that
// decides it.
func (p Play) Reveal(orders map[sheet.ID]Revealed) {
	r := round{Play: p, Road: p.Road(), event: &journal.Reveal{
		Scene: p.Name, Round: p.Round, Length: p.Length, DashLine: p.DashLine(), Saves: p.Recap, Winners: []string{},
	}}
	var played []race.Order
	for _, seat := range r.Road.drivers {
		order := orders[seat.Character]
		r.orders = append(r.orders, order)
		played = append(played, r.Road.toRules(order.Order))
		played[len(played)-1].Defaulted = order.Defaulted
	}
	var end *journal.Result
	if p.Kind == Chase {
		r.roll = p.Log.Roll(journal.TypeChase, r.event)
		end = r.resolveChase(played)
	} else {
		r.roll = p.Log.Roll(journal.TypeReveal, r.event)
		end = r.resolveRace(played)
	}
	p.Difficulty = r.event.NextDifficulty
	r.apply()
	if end != nil {
		r.event.Winners = append(r.event.Winners, end.Winners...)
		p.finish(end)
	}
}

func (r *round) resolveRace(orders []race.Order) *journal.Result {
	result := race.Resolve(r.raceState(), orders, r.roll)
	e := r.event
	e.Difficulty, e.Raised, e.NextDifficulty, e.Swerved = result.Difficulty, result.Raised, result.NextDifficulty, result.Swerved
	for i, got := range result.Racers {
		if racer := r.record(i, got.Roll, got.Crash); racer != nil {
			racer.To, racer.Step, racer.Bonus, racer.Rammed = got.To, got.Step, got.Bonus, -got.Rammed
			racer.Doubled = result.Swerved
			if got.Setback {
				racer.Setback = -1
			}
		}
	}
	for _, c := range result.Collisions {
		r.collide(c)
	}
	for _, off := range result.RollOffs {
		e.RollOffs = append(e.RollOffs, journal.RollOff{Names: r.names(off.Racers), Dice: off.Dice})
	}
	if !result.Over {
		return nil
	}
	return &journal.Result{Ending: journal.Ending(result.Ending), TieBreak: result.TieBreak, Winners: r.names(result.Winners)}
}

func (r *round) resolveChase(orders []race.Order) *journal.Result {
	result := chase.Resolve(r.chaseState(), orders, r.roll)
	e := r.event
	e.Difficulty, e.Raised, e.NextDifficulty, e.FailedEscape = result.Difficulty, result.Raised, result.NextDifficulty, result.FailedEscape
	for i, got := range result.Drivers {
		r.record(i, got.Roll, got.Crash)
	}
	for _, x := range result.Exchanges {
		racer := r.racers[x.Pursuer]
		racer.To, racer.Step, racer.Bonus, racer.Rammed = x.To, x.Base, x.Edge, x.Ram
		racer.Doubled, racer.Setback, racer.Dropped = x.Swerved, x.Setback, x.DroppedOut
		e.Swerved = e.Swerved || x.Swerved
		if x.Collision != nil {
			r.collide(*x.Collision)
		}
	}
	if !result.Over {
		return nil
	}
	return r.chaseResult(result.State, result.Ending, result.Catchers)
}

// record notes one driver's roll, and returns nil for one who was already out.
func (r *round) record(i int, roll race.Roll, crash race.Crash) *journal.Racer {
	seat := r.Road.drivers[i]
	c := r.Who(seat)
	lane := r.Lane(seat)
	if !roll.Ran {
		if r.racers = append(r.racers, nil); seat.Out != Left {
			r.event.Earlier = append(r.event.Earlier, lane)
		}
		return nil
	}
	lane.Pool, lane.Crashed = roll.Pool, crash != ""
	sealed, paid := r.orders[i], r.Road.fromRules(roll.Order)
	racer := &journal.Racer{
		Lane: lane, Spend: paid.Spend, Raise: paid.Raise, Move: paid.Move, Push: paid.Push,
		Narration: sealed.Narration, Defaulted: sealed.Defaulted, Away: seat.Absent() && !sealed.Defaulted,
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
	return journal.Lane{
		Name: c.Name, Number: slices.Index(f.Drivers(), seat) + 1, Vehicle: c.Vehicle.Name, Runner: seat.Role == Runner,
		From: seat.Position, To: seat.Position, Pool: c.Pool(fury.Driving), Rating: c.Rating(fury.Driving),
		Crashed: seat.Out == Crashed, Dropped: seat.Out == Dropped,
	}
}

func (r *round) collide(c race.Collision) {
	names := r.names([]int{c.Rammer, c.Target})
	collision := journal.Collision{Rammer: names[0], Target: names[1], Mutual: c.Mutual, Missed: c.Missed, Crashed: c.Crashed, Spared: c.Spared}
	if c.Loser >= 0 {
		collision.Loser = r.names([]int{c.Loser})[0]
	}
	r.event.Collisions = append(r.event.Collisions, collision)
}

func (f Field) names(drivers []int) []string {
	all, names := f.Drivers(), []string{}
	for _, i := range drivers {
		names = append(names, f.Who(all[i]).Name)
	}
	return names
}

// apply moves everyone and pays their spends. Crash damage draws last.
func (r *round) apply() {
	for i, racer := range r.racers {
		if racer == nil {
			continue
		}
		seat := r.Road.drivers[i]
		seat.Position = racer.To
		r.Who(seat).SetPool(fury.Driving, racer.Pool)
		if r.Kind == Race {
			seat.Trail = append(seat.Trail, racer.To)
			if len(seat.Trail) > longestTrail {
				seat.Trail, seat.TrailFrom = seat.Trail[1:], seat.TrailFrom+1
			}
		}
		switch {
		case racer.Crashed:
			r.event.Wounds = append(r.event.Wounds, r.wreck(seat, r.roll)...)
		case racer.Dropped:
			for _, s := range r.aboard(seat) {
				r.putOut(s, Dropped)
			}
		}
		r.event.Racers = append(r.event.Racers, *racer)
	}
}
