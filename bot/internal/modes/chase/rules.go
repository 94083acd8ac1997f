// Package chase is the mode of /chase: runners flee, and pursuers close on them.
package chase

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	rules "github.com/jehu/jehu/rules/chase"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Mode is runners, and pursuers who each have a Lead to close on one of them.
type Mode struct {
	scene.Usual
	view.UsualLook
}

var traits = scene.Traits{
	Kind:     "chase",
	Vehicles: true,
	Standard: scene.Settings{Lead: rules.StandardLead, Terrain: rules.Normal, Opening: fury.StandardDifficulty, Stakes: scene.Off},
	Options:  []scene.Option{scene.NameOption, scene.LeadOption, scene.TerrainOption, scene.DifficultyOption, scene.DeadlineOption, scene.StakesOption, scene.SavesOption, scene.AttacksOption, scene.PaceOption},
	Runner:   true, Entry: "chase", Dash: "chase.dash", Position: "chase.position",
}

func (Mode) Traits() *scene.Traits { return &traits }

func (Mode) CheckSettings(s scene.Settings) error {
	if !slices.Contains([]rules.Terrain{rules.Open, rules.Normal, rules.Cramped}, s.Terrain) {
		return refusal.Unknown.Say("chase.unknown_terrain", string(s.Terrain))
	}
	return refusal.Range("chase.starting_lead", s.Lead, scene.MinLead, scene.MaxLead)
}

func (Mode) Describe(s scene.Settings) words.Phrase {
	return words.Say("chase.settings", s.Lead, s.Terrain, s.Opening)
}

func (Mode) CheckStart(f scene.Field) error {
	switch {
	case f.Runner() == nil:
		return refusal.Illegal.Say("chase.no_runner")
	case len(f.Drivers()) == len(f.Runners()):
		return refusal.Illegal.Say("chase.no_pursuer")
	}
	if alone := unfollowed(linedUp(f.Scene)); len(alone) > 0 {
		return refusal.Illegal.Say("chase.needs_pursuers", f.Names(alone))
	}
	return nil
}

func (Mode) LineUp(s *scene.Scene, seat *scene.Seat) {
	if seat.Role == scene.Driver {
		seat.Position = s.Lead
		pickRunner(s, seat)
		seat.FirstFollows = seat.Follows
	}
}

func (Mode) JoinLate(p scene.Play, seat *scene.Seat) error {
	switch {
	case seat.Role == scene.Driver:
		seat.Position = min(max(seat.Position, scene.MinLead), scene.MaxLead)
	case seat.Role == scene.Runner && severalRunners(p.Scene):
		return drawPursuers(p, seat)
	}
	return nil
}

func (Mode) Place(_ scene.Field, seat *scene.Seat, lead int) error {
	seat.Position = lead
	return refusal.Range("chase.a_lead", lead, scene.MinLead, scene.MaxLead)
}

func (Mode) Side(_ scene.Field, seat *scene.Seat) scene.Side {
	if seat.Role == scene.Runner {
		return scene.Runners
	}
	return scene.Pursuers
}

// Allied holds for all the pursuers, whatever their factions.
func (m Mode) Allied(f scene.Field, a, b *scene.Seat) bool {
	return f.DriverOf(a).Role == f.DriverOf(b).Role || m.Usual.Allied(f, a, b)
}

func (m Mode) Decided(f scene.Field) bool {
	return len(fleeing(f.Scene)) == 0 || len(fleeing(f.Scene)) == len(f.Where((*scene.Seat).Racing))
}

func (m Mode) Result(f scene.Field) *journal.Result {
	if severalRunners(f.Scene) {
		return scatteredResult(f)
	}
	state := m.state(f, f.Runner())
	ending, catchers := state.Ending()
	return m.result(f, state, ending, catchers)
}

func (Mode) result(f scene.Field, state rules.State, ending rules.Ending, catchers []int) *journal.Result {
	result := &journal.Result{Ending: journal.Ending(ending)}
	switch {
	case !ending.Caught():
		result.Winners = f.DriverNames([]int{state.Runner})
	case ending == rules.RunDown:
		result.Winners = f.DriverNames(catchers)
	default:
		result.Winners = f.DriverNames(state.Pursuers())
	}
	if f.Runner().Out == scene.Left {
		result.Ending = journal.GaveUp
	}
	return result
}

// Complete names the runner too, if there was only one.
func (m Mode) Complete(f scene.Field, e *journal.Result) {
	m.Usual.Complete(f, e)
	if runner := f.Runner(); runner != nil && !severalRunners(f.Scene) {
		e.Runner = f.Who(runner).Name
	}
}

// state is the pursuit of one runner, as the rules see it. Those who are not in it count as out.
func (Mode) state(f scene.Field, runner *scene.Seat) rules.State {
	state := rules.State{Difficulty: f.Difficulty, Terrain: f.Terrain, Runner: slices.Index(f.Drivers(), runner)}
	drivers := f.Drivers()
	for i, r := range f.Racers() {
		state.Drivers = append(state.Drivers, rules.Driver{
			Lead: r.Position, Pool: r.Pool, Rating: r.Rating, Speed: r.Speed, Maneuver: r.Maneuver,
			Hurt: r.Hurt, Attacked: r.Attacked, Out: r.Out || quarry(f.Scene, drivers[i]) != runner, Setbacks: r.Setbacks,
		})
	}
	return state
}

func (m Mode) Rulebook(f scene.Field) scene.Rulebook {
	var all pursuits
	for _, seat := range f.Drivers() {
		all = append(all, m.state(f, quarry(f.Scene, seat)))
	}
	return all
}

// Odds takes each runner's chase by itself.
func (m Mode) Odds(f scene.Field, rng *rand.Rand) (all driver.Odds) {
	all.Wins = make([]float64, len(f.Drivers()))
	for _, runner := range fleeing(f.Scene) {
		odds := driver.ChaseOdds(m.state(f, runner), f.Styles(), rng)
		for i, seat := range f.Drivers() {
			if quarry(f.Scene, seat) == runner {
				all.Wins[i] = odds.Wins[i]
			}
		}
		all.Rounds, all.Races, all.AcesAsSteady = max(all.Rounds, odds.Rounds), odds.Races, all.AcesAsSteady || odds.AcesAsSteady
	}
	return all
}

func (Mode) DashLine(*scene.Scene) int { return rules.DashLead }

func (Mode) Explain(f scene.Field, seat *scene.Seat, o scene.Order, e *race.OrderError) error {
	switch target := f.Seat(o.Target); {
	case e.Reason == race.BadTarget && seat.Role != scene.Runner && target != nil && target != seat && target.Running():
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

func (m Mode) AutoOrder(p scene.Play, seat *scene.Seat, style driver.Style) race.Order {
	drivers := p.Drivers()
	order := driver.Chase(style, m.state(p.Field, quarry(p.Scene, seat)), slices.Index(drivers, seat), p.Rand)
	if order.Move == race.Ram && p.Allied(seat, drivers[order.Target]) {
		order.Move = race.NoMove
	}
	return order
}

func (m Mode) Resolve(r *scene.Resolution, orders []race.Order) *journal.Result {
	if severalRunners(r.Scene) {
		m.resolveEach(r, orders)
		return nil
	}
	result := rules.Resolve(m.state(r.Field, r.Runner()), orders, r.Roll)
	for i, got := range result.Drivers {
		r.Record(i, got.Roll, got.Crash)
	}
	recordExchanges(r, result)
	if !result.Over {
		return nil
	}
	return m.result(r.Field, result.State, result.Ending, result.Catchers)
}

// recordExchanges records what one runner's chase came to, once its drivers' rolls are recorded.
func recordExchanges(r *scene.Resolution, result rules.Result) {
	e := r.Event
	e.Difficulty, e.Raised, e.NextDifficulty = result.Difficulty, max(e.Raised, result.Raised), max(e.NextDifficulty, result.NextDifficulty)
	e.FailedEscape, r.Moves[result.State.Runner].CutOff = e.FailedEscape || result.FailedEscape, result.FailedEscape
	for _, x := range result.Exchanges {
		racer := r.Moves[x.Pursuer]
		racer.To, racer.Step, racer.Bonus, racer.Rammed = x.To, x.Base, x.Edge, x.Ram
		racer.Doubled, racer.Setback, racer.Dropped = x.Swerved, x.Setback, x.DroppedOut
		e.Swerved = e.Swerved || x.Swerved
		if x.Collision != nil {
			r.Collide(*x.Collision)
		}
	}
}
