package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Chase is the kind of a ChaseMode.
const Chase Kind = "chase"

// The limits of a Lead while the chase goes on.
const (
	MinLead = 1
	MaxLead = chase.MaxLead - 1
)

// ChaseMode is runners, and pursuers who each have a Lead to close on one of them.
type ChaseMode struct{ Usual }

var chaseTraits = Traits{
	Kind:     Chase,
	Standard: Settings{Lead: chase.StandardLead, Terrain: chase.Normal, Opening: fury.StandardDifficulty, Stakes: Off},
	Options:  []Option{NameOption, LeadOption, TerrainOption, DifficultyOption, DeadlineOption, StakesOption, SavesOption, AttacksOption, PaceOption},
	Runner:   true, Entry: journal.TypeChase, Dash: "chase.dash", Position: "chase.position",
}

func (ChaseMode) Traits() *Traits { return &chaseTraits }

func (ChaseMode) CheckSettings(s Settings) error {
	if !slices.Contains([]chase.Terrain{chase.Open, chase.Normal, chase.Cramped}, s.Terrain) {
		return refusal.Unknown.Say("chase.unknown_terrain", string(s.Terrain))
	}
	return refusal.Range("chase.starting_lead", s.Lead, MinLead, MaxLead)
}

func (ChaseMode) Describe(s Settings) words.Phrase {
	return words.Say("chase.settings", s.Lead, s.Terrain, s.Opening)
}

func (ChaseMode) CheckStart(f Field) error {
	switch {
	case f.Runner() == nil:
		return refusal.Illegal.Say("chase.no_runner")
	case len(f.Drivers()) < 2:
		return refusal.Illegal.Say("chase.no_pursuer")
	}
	return nil
}

func (ChaseMode) Line(s *Scene, seat *Seat) {
	if seat.Role == Driver {
		seat.Position = s.Lead
		s.pickRunner(seat)
	}
}

func (ChaseMode) Rejoin(seat *Seat) {
	if seat.Role == Driver {
		seat.Position = min(max(seat.Position, MinLead), MaxLead)
	}
}

func (ChaseMode) Place(_ Field, seat *Seat, lead int) error {
	seat.Position = lead
	return refusal.Range("chase.a_lead", lead, MinLead, MaxLead)
}

func (ChaseMode) Side(_ Field, seat *Seat) Side {
	if seat.Role == Runner {
		return Runners
	}
	return Pursuers
}

// Allied holds for all the pursuers, whatever their factions.
func (m ChaseMode) Allied(f Field, a, b *Seat) bool {
	return f.Seat(a.vehicle()).Role == f.Seat(b.vehicle()).Role || m.Usual.Allied(f, a, b)
}

func (m ChaseMode) Decided(f Field) bool {
	return len(f.fleeing()) == 0 || len(f.fleeing()) == len(f.Where((*Seat).Racing))
}

func (m ChaseMode) Result(f Field) *journal.Result {
	if f.scattered() {
		return scatteredResult(f)
	}
	state := m.state(f, f.Runner())
	ending, catchers := state.Ending()
	return m.result(f, state, ending, catchers)
}

func (ChaseMode) result(f Field, state chase.State, ending chase.Ending, catchers []int) *journal.Result {
	result := &journal.Result{Ending: journal.Ending(ending)}
	switch {
	case !ending.Caught():
		result.Winners = f.driverNames([]int{state.Runner})
	case ending == chase.RunDown:
		result.Winners = f.driverNames(catchers)
	default:
		result.Winners = f.driverNames(state.Pursuers())
	}
	if f.Runner().Out == Left {
		result.Ending = journal.GaveUp
	}
	return result
}

// state is the chase after one runner, in which everyone else counts as out.
func (ChaseMode) state(f Field, runner *Seat) chase.State {
	state := chase.State{Difficulty: f.Difficulty, Terrain: f.Terrain, Runner: slices.Index(f.Drivers(), runner)}
	drivers := f.Drivers()
	for i, r := range f.racers() {
		state.Drivers = append(state.Drivers, chase.Driver{
			Lead: r.Position, Pool: r.Pool, Rating: r.Rating, Speed: r.Speed, Maneuver: r.Maneuver,
			Hurt: r.Hurt, Attacked: r.Attacked, Out: r.Out || f.quarry(drivers[i]) != runner, Setback: r.Setback,
		})
	}
	return state
}

func (m ChaseMode) Rulebook(f Field) Rulebook {
	var all pursuits
	for _, seat := range f.Drivers() {
		all = append(all, m.state(f, f.quarry(seat)))
	}
	return all
}

// Odds takes each runner's chase by itself.
func (m ChaseMode) Odds(f Field, rng *rand.Rand) (all driver.Odds) {
	all.Wins = make([]float64, len(f.Drivers()))
	for _, runner := range f.fleeing() {
		odds := driver.ChaseOdds(m.state(f, runner), f.styles(), rng)
		for i, seat := range f.Drivers() {
			if f.quarry(seat) == runner {
				all.Wins[i] = odds.Wins[i]
			}
		}
		all.Rounds, all.Races, all.AcesAsSteady = max(all.Rounds, odds.Rounds), odds.Races, all.AcesAsSteady || odds.AcesAsSteady
	}
	return all
}

func (ChaseMode) DashLine(*Scene) int { return chase.DashLead }

func (ChaseMode) Explain(f Field, seat *Seat, o Order, e *race.OrderError) error {
	switch target := f.Seat(o.Target); {
	case e.Reason == race.BadTarget && seat.Role != Runner && target != nil && target != seat && target.Running():
		return refusal.Illegal.Say("chase.ram_only_runner")
	case e.Reason == race.DashTooEarly:
		return refusal.Illegal.Say("chase.dash_too_early", e.Need, e.Have)
	case e.Reason == race.PursuerRaise:
		return refusal.Illegal.Say("chase.pursuer_raise")
	case e.Reason == race.PursuerDash:
		return refusal.Illegal.Say("chase.pursuer_dash")
	}
	return nil
}

func (m ChaseMode) AutoOrder(p Play, seat *Seat, style driver.Style) race.Order {
	drivers := p.Drivers()
	order := driver.Chase(style, m.state(p.Field, p.quarry(seat)), slices.Index(drivers, seat), p.Rand)
	if order.Move == race.Ram && p.allied(seat, drivers[order.Target]) {
		order.Move = race.NoMove
	}
	return order
}

func (m ChaseMode) Resolve(r *Resolution, orders []race.Order) *journal.Result {
	if r.scattered() {
		m.resolveEach(r, orders)
		return nil
	}
	result := chase.Resolve(m.state(r.Field, r.Runner()), orders, r.roll)
	for i, got := range result.Drivers {
		r.record(i, got.Roll, got.Crash)
	}
	r.exchange(result)
	if !result.Over {
		return nil
	}
	return m.result(r.Field, result.State, result.Ending, result.Catchers)
}

// exchange records what one runner's chase came to, once its drivers' rolls are recorded.
func (r *Resolution) exchange(result chase.Result) {
	e := r.event
	e.Difficulty, e.Raised, e.NextDifficulty = result.Difficulty, max(e.Raised, result.Raised), max(e.NextDifficulty, result.NextDifficulty)
	e.FailedEscape, r.racers[result.State.Runner].CutOff = e.FailedEscape || result.FailedEscape, result.FailedEscape
	for _, x := range result.Exchanges {
		racer := r.racers[x.Pursuer]
		racer.To, racer.Step, racer.Bonus, racer.Rammed = x.To, x.Base, x.Edge, x.Ram
		racer.Doubled, racer.Setback, racer.Dropped = x.Swerved, x.Setback, x.DroppedOut
		e.Swerved = e.Swerved || x.Swerved
		if x.Collision != nil {
			r.collide(*x.Collision)
		}
	}
}
