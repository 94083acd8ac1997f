// Package race is the mode of /race: the first to the end of a Track wins.
package race

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/game/scene"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/bot/internal/view"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	rules "github.com/jehu/jehu/rules/race"
)

// Mode is a race to the end of a Track.
type Mode struct {
	scene.Usual
	view.UsualLook
}

var traits = scene.Traits{
	Kind:     "race",
	Vehicles: true,
	Standard: scene.Settings{Length: rules.StandardLength, Opening: fury.StandardDifficulty, Stakes: scene.Off},
	Options:  []scene.Option{scene.NameOption, scene.LengthOption, scene.DifficultyOption, scene.DeadlineOption, scene.StakesOption, scene.SavesOption, scene.AttacksOption, scene.TrackOption, scene.PaceOption},
	Entry:    "reveal", Dash: "race.dash", Position: "race.position",
}

func (Mode) Traits() *scene.Traits { return &traits }

func (Mode) CheckSettings(s scene.Settings) error {
	return refusal.Range("race.length", s.Length, scene.MinLength, scene.MaxLength)
}

func (Mode) Describe(s scene.Settings) words.Phrase {
	return words.Say("race.settings", s.Length, s.Opening)
}

func (Mode) CheckStart(f scene.Field) error {
	if racers := len(f.Drivers()); racers < 2 {
		return refusal.Illegal.Say("race.too_few", racers)
	}
	return nil
}

func (Mode) LineUp(s *scene.Scene, seat *scene.Seat) {
	if seat.Drives() {
		seat.Trail, seat.TrailFrom = []int{0}, max(0, s.Round-1)
	}
}

func (Mode) Place(f scene.Field, seat *scene.Seat, position int) error {
	seat.Position = position
	return refusal.Range("race.a_position", position, 0, f.Length-1)
}

// Side makes each player's car a side of its own.
func (Mode) Side(f scene.Field, seat *scene.Seat) scene.Side {
	if f.Who(seat).NPC {
		return scene.Rivals
	}
	return scene.Side(f.Who(seat).Name)
}

// Allied holds between players, so that no car is rammed by one whose player is away.
func (m Mode) Allied(f scene.Field, a, b *scene.Seat) bool {
	return (!f.Who(a).NPC && !f.Who(b).NPC && a.Faction == b.Faction) || m.Usual.Allied(f, a, b)
}

func (Mode) Result(f scene.Field) *journal.Result {
	if racing := f.Where((*scene.Seat).Racing); len(racing) > 0 {
		return &journal.Result{Ending: journal.Ending(rules.LastRunning), Winners: f.Names(racing)}
	}
	return &journal.Result{Ending: journal.Ending(rules.Wipeout)}
}

// Complete places the drivers, the winners first.
func (m Mode) Complete(f scene.Field, e *journal.Result) {
	drivers := f.Drivers()
	e.Standings = []journal.Standing{}
	var first []int
	for _, name := range e.Winners {
		first = append(first, slices.Index(f.Names(drivers), name))
	}
	for _, s := range m.state(f).Standings(first) {
		e.Standings = append(e.Standings, f.Standing(drivers[s.Racer], s.Place))
	}
}

func (Mode) state(f scene.Field) rules.State {
	state := rules.State{Length: f.Length, Difficulty: f.Difficulty, Racers: f.Racers(), Features: map[int]int{}}
	for _, feature := range f.Features {
		state.Features[feature.Space] = feature.Change
	}
	return state
}

func (m Mode) Rulebook(f scene.Field) scene.Rulebook { return m.state(f) }

func (Mode) DashLine(s *scene.Scene) int { return rules.State{Length: s.Length}.DashLine() }

func (Mode) Explain(f scene.Field, seat *scene.Seat, _ scene.Order, e *rules.OrderError) error {
	switch e.Reason {
	case rules.TrackTooShort:
		return refusal.Illegal.Say("race.no_room_to_swerve", e.Have, e.Need)
	case rules.DashTooEarly:
		return refusal.Illegal.Say("race.dash_too_early", e.Need, f.Who(seat).Name, e.Have)
	}
	return nil
}

func (m Mode) AutoOrder(p scene.Play, seat *scene.Seat, style driver.Style) rules.Order {
	var allies []bool
	var others []driver.Style
	for _, other := range p.Drivers() {
		allies = append(allies, p.Allied(seat, other))
		if other != seat && other.Running() {
			others = append(others, other.Style)
		}
	}
	return driver.Race(style.Among(others), m.state(p.Field), slices.Index(p.Drivers(), seat), allies, p.Rand)
}

func (m Mode) Odds(f scene.Field, rng *rand.Rand) driver.Odds {
	return driver.RaceOdds(m.state(f), f.Styles(), rng)
}

func (m Mode) Resolve(r *scene.Resolution, orders []rules.Order) *journal.Result {
	result := rules.Resolve(m.state(r.Field), orders, r.Roll)
	e := r.Event
	for _, f := range r.Features {
		e.Features = append(e.Features, journal.Feature(f))
	}
	e.Difficulty, e.Raised, e.NextDifficulty, e.Swerved = result.Difficulty, result.Raised, result.NextDifficulty, result.Swerved
	for i, got := range result.Racers {
		if racer := r.Record(i, got.Roll, got.Crash); racer != nil {
			racer.To, racer.Step, racer.Bonus, racer.Rammed = got.To, got.Step, got.Bonus, -got.Rammed
			racer.Doubled = result.Swerved
			racer.Setback = -got.Setbacks
			r.Drivers()[i].ExtendTrail(got.To)
		}
	}
	for _, c := range result.Collisions {
		r.Collide(c)
	}
	for _, off := range result.RollOffs {
		e.RollOffs = append(e.RollOffs, journal.RollOff{Names: r.DriverNames(off.Racers), Dice: off.Dice})
	}
	if !result.Over {
		return nil
	}
	return &journal.Result{Ending: journal.Ending(result.Ending), TieBreak: result.TieBreak, Winners: r.DriverNames(result.Winners)}
}
