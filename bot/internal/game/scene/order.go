package scene

import (
	"errors"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/sheet"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Order is what a driver seals for one round.
type Order struct {
	Spend  int       `json:"spend"`
	Raise  bool      `json:"raise,omitempty"`
	Move   race.Move `json:"move,omitempty"`
	Target sheet.ID  `json:"target,omitempty"`
	Push   int       `json:"push,omitempty"`
}

// Rulebook is a position under the rules of an OrderMode. Drivers are known by
// their place among the scene's Drivers.
type Rulebook interface {
	Check(driver int, o race.Order) error
	Fit(driver int, o race.Order) race.Order
	Chance(driver int, o race.Order) int
	Moves(driver int) []race.Move
	Targets(driver int) []int
	MaxSpend(driver int, move race.Move) int
	Deadlocked() bool
}

// Road is a scene with orders as the rules see it now. It answers what a driver
// may order.
type Road struct {
	field   Field
	drivers []*Seat
	rules   Rulebook
}

// Road returns the position of a scene that HasOrders and is under way.
func (f Field) Road() Road { return Road{f, f.Drivers(), f.orderMode().Rulebook(f)} }

// Racers gives the drivers as the rules know them.
func (f Field) Racers() []race.Racer {
	racers := make([]race.Racer, 0, len(f.Seats))
	for _, seat := range f.Drivers() {
		c := f.Who(seat)
		racers = append(racers, race.Racer{
			Position: seat.Position, Pool: c.Pool(fury.Driving), Rating: c.Rating(fury.Driving),
			Speed: f.VehicleOf(seat).Speed, Maneuver: f.VehicleOf(seat).Maneuver,
			Hurt: c.Penalty() > 0, Attacked: seat.Attacked, Out: !seat.Running(), Setbacks: seat.Setbacks(),
		})
	}
	return racers
}

// DashLine is the position, or the least Lead, from which a driver may Dash.
func (s *Scene) DashLine() int { return s.orderMode().DashLine(s) }

func (r Road) index(seat *Seat) int { return slices.Index(r.drivers, seat) }

func (r Road) toRules(o Order) race.Order {
	return race.Order{Spend: o.Spend, Raise: o.Raise, Move: o.Move, Target: r.index(r.field.Seat(o.Target)), Push: o.Push}
}

func (r Road) fromRules(o race.Order) Order {
	order := Order{Spend: o.Spend, Raise: o.Raise, Move: o.Move}
	switch o.Move {
	case race.Ram:
		order.Target = r.drivers[o.Target].Character
	case race.Push:
		order.Push = o.Push
	}
	return order
}

// Moves returns the moves that a driver may choose now.
func (r Road) Moves(seat *Seat) []race.Move { return r.rules.Moves(r.index(seat)) }

// MayRaise reports whether the rules let this driver Raise.
func (r Road) MayRaise(seat *Seat) bool { return r.Check(seat, Order{Raise: true}) == nil }

// RamTargets returns those whom a driver may Ram.
func (r Road) RamTargets(seat *Seat) []*Seat {
	var targets []*Seat
	for _, i := range r.rules.Targets(r.index(seat)) {
		targets = append(targets, r.drivers[i])
	}
	return targets
}

// MaxSpend returns the most that a driver can spend along with a legal move.
func (r Road) MaxSpend(seat *Seat, move race.Move) int { return r.rules.MaxSpend(r.index(seat), move) }

// Chance returns on how many of six faces an order succeeds, if nobody else raises.
func (r Road) Chance(seat *Seat, o Order) int { return r.rules.Chance(r.index(seat), r.toRules(o)) }

// Fit cuts a sealed order down to what is legal now, as after a save has drained the pool.
func (r Road) Fit(seat *Seat, o Order) Order {
	return r.fromRules(r.rules.Fit(r.index(seat), r.toRules(o)))
}

// Deadlocked reports whether nobody can succeed, whatever they spend.
func (r Road) Deadlocked() bool { return r.rules.Deadlocked() }

// Check refuses an order that the driver may not seal now.
func (r Road) Check(seat *Seat, o Order) error {
	err := r.rules.Check(r.index(seat), r.toRules(o))
	if illegal, ok := errors.AsType[*race.OrderError](err); ok {
		return r.field.explain(seat, o, illegal)
	}
	return err
}

func (f Field) explain(seat *Seat, o Order, e *race.OrderError) error {
	if err := f.orderMode().Explain(f, seat, o, e); err != nil {
		return err
	}
	say, name := refusal.Illegal.Say, f.Who(seat).Name
	switch e.Reason {
	case race.NegativeSpend:
		return say("pool.negative_spend")
	case race.PoolTooSmall:
		if o.Move == race.Swerve {
			return say("order.swerve_too_dear", name, e.Have, e.Need, race.SwerveFee)
		}
		return say("order.too_dear", name, e.Have, o.Spend, affordable(e.Have))
	case race.Outmaneuvered:
		return say("order.outmaneuvered", name, e.Have, e.Need)
	case race.BadTarget:
		switch target := f.Seat(o.Target); {
		case target == seat:
			return say("order.ram_self", name)
		case target != nil && !target.Running():
			return say("order.ram_out", f.Who(target).Name, f.Kind)
		}
		return say("order.ram_nobody")
	case race.OutOfReach:
		return say("order.ram_too_far", e.Have, e.Need)
	case race.PoolNotEmpty:
		return errPoolNotEmpty(name, e.Have)
	case race.PushAttacked:
		return say("order.push_attacked", name)
	case race.PushNotAlone:
		return say("order.push_alone")
	case race.BadPushNumber:
		return checkPush(e.Have)
	case race.NotRunning:
		return say("seat.out", name, f.Kind)
	}
	return refusal.Unknown.Say("order.unknown_move", string(o.Move))
}

func errPoolNotEmpty(name string, pool int) error {
	return refusal.Illegal.Say("order.pool_not_empty", name, pool)
}

func affordable(pool int) words.Phrase {
	if pool == 0 {
		return words.Say("order.spend_nothing")
	}
	return words.Say("order.spend_up_to", pool)
}

func checkPush(number int) error {
	return refusal.Range("what.push", number, fury.MinPush, fury.MaxPush)
}

// OrderWords spells out an order, for its owner.
func (f Field) OrderWords(o Order) words.Phrase {
	if o.Move == race.Push {
		return words.Say("move.push_against", o.Push)
	}
	move := f.Traits().MoveName(o.Move)
	if target := f.Cast.Get(o.Target); target != nil {
		move = words.Say("move.at", move, target.Name)
	}
	return words.Commas(words.Say("move.spend", o.Spend), words.If(o.Raise, "move.raise"), move)
}

// MoveName is what players call a move.
func (t *Traits) MoveName(move race.Move) words.Phrase {
	return words.Phrase{Key: map[race.Move]words.Key{race.Swerve: "move.swerve", race.Ram: "move.ram", race.Push: "move.push", race.Dash: t.Dash}[move]}
}
