package scene

import (
	"errors"
	"slices"

	"github.com/jehu/jehu/bot/internal/chat"
	"github.com/jehu/jehu/bot/internal/refusal"
	"github.com/jehu/jehu/bot/internal/table/sheet"
	"github.com/jehu/jehu/rules/chase"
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

// rulebook is what races and chases have in common.
type rulebook interface {
	Check(driver int, o race.Order) error
	Fit(driver int, o race.Order) race.Order
	Chance(driver int, o race.Order) int
	Moves(driver int) []race.Move
	Targets(driver int) []int
	MaxSpend(driver int, move race.Move) int
	Deadlocked() bool
}

// Road is a race or a chase as the rules see it now. It answers what a driver
// may order.
type Road struct {
	field   Field
	drivers []*Seat
	rules   rulebook
}

// Road returns the position of a race or a chase that is under way.
func (f Field) Road() Road {
	if f.Kind == Chase {
		return Road{f, f.Drivers(), f.chaseState()}
	}
	return Road{f, f.Drivers(), f.raceState()}
}

func (f Field) raceState() race.State {
	state := race.State{Length: f.Length, Difficulty: f.Difficulty}
	for _, seat := range f.Drivers() {
		c := f.Who(seat)
		state.Racers = append(state.Racers, race.Racer{
			Position: seat.Position, Pool: c.Pool(fury.Driving), Rating: c.Rating(fury.Driving),
			Speed: c.Vehicle.Speed, Maneuver: c.Vehicle.Maneuver,
			Hurt: c.Penalty() > 0, Attacked: seat.Attacked, Out: !seat.Running(), Setback: seat.SetBack,
		})
	}
	return state
}

func (f Field) chaseState() chase.State {
	state := chase.State{Difficulty: f.Difficulty, Terrain: f.Terrain, Runner: slices.Index(f.Drivers(), f.Runner())}
	for _, r := range f.raceState().Racers {
		state.Drivers = append(state.Drivers, chase.Driver{
			Lead: r.Position, Pool: r.Pool, Rating: r.Rating, Speed: r.Speed, Maneuver: r.Maneuver,
			Hurt: r.Hurt, Attacked: r.Attacked, Out: r.Out, Setback: r.Setback,
		})
	}
	return state
}

// DashLine is the position, or the least Lead, from which a driver may Dash.
func (s *Scene) DashLine() int {
	if s.Kind == Chase {
		return chase.DashLead
	}
	return race.State{Length: s.Length}.DashLine()
}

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

// Fit returns what is left of a sealed order in the position as it is now.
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
	say, name := refusal.Illegal.Say, f.Who(seat).Name
	switch e.Reason {
	case race.NegativeSpend:
		return say("A spend can't be negative. Spend 0 or more.")
	case race.PoolTooSmall:
		if o.Move == race.Swerve {
			return say("%s has only %d Driving left, and that needs %d: a Swerve costs %d on top of the spend.", name, e.Have, e.Need, race.SwerveFee)
		}
		return say("%s has only %d Driving left, and can't spend %d. %s", name, e.Have, o.Spend, affordable(e.Have))
	case race.TrackTooShort:
		return say("There is no room to Swerve on a Track of %d. It needs at least %d.", e.Have, e.Need)
	case race.Outmaneuvered:
		return say("A Swerve needs Maneuver at least that of every opponent. %s has %d, and faces %d.", name, e.Have, e.Need)
	case race.BadTarget:
		switch target := f.Seat(o.Target); {
		case target == seat:
			return say("%s can't Ram their own vehicle. Name an opponent.", name)
		case target != nil && !target.Running():
			return say("%s is out of this %s. Ram someone who is still driving.", f.Who(target).Name, f.Kind)
		case target != nil && f.Kind == Chase && seat.Role != Runner:
			return say("In a chase a pursuer can Ram only the runner.")
		}
		return say("A Ram needs a target: an opponent who is still driving.")
	case race.OutOfReach:
		return say("That target is %d away, and a Ram reaches only %d.", e.Have, e.Need)
	case race.DashTooEarly:
		if f.Kind == Chase {
			return say("A Sudden Escape needs every Lead at %d or more, and the shortest is %d.", e.Need, e.Have)
		}
		return say("A Dash needs Track %d or more, and %s is at %d.", e.Need, name, e.Have)
	case race.PoolNotEmpty:
		return say("Push the Limit needs an empty Driving pool, and %s still has %d.", name, e.Have)
	case race.PushAttacked:
		return say("Push the Limit is the round's whole action, and %s has already attacked.", name)
	case race.PushNotAlone:
		return say("Push the Limit is the round's whole action, so it takes no spend and no Raise.")
	case race.BadPushNumber:
		return checkPush(e.Have)
	case race.PursuerRaise:
		return say("In a chase only the runner may Raise.")
	case race.PursuerDash:
		return say("In a chase only the runner may Dash, as a Sudden Escape.")
	case race.NotRunning:
		return say("%s is out of this %s.", name, f.Kind)
	}
	return refusal.Unknown.Say("A move is `swerve`, `ram` or `dash`, not %s.", string(o.Move))
}

func affordable(pool int) chat.Markup {
	if pool == 0 {
		return "Spend 0, or Push the Limit with `/push`."
	}
	return chat.Format("Spend 0 to %d.", pool)
}

func checkPush(number int) error {
	return refusal.Range("The Difficulty of a Push the Limit", number, fury.MinPush, fury.MaxPush)
}
