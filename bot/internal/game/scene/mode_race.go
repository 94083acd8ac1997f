package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/jehu/jehu/bot/internal/game/journal"
	"github.com/jehu/jehu/bot/internal/text/refusal"
	"github.com/jehu/jehu/bot/internal/text/words"
	"github.com/jehu/jehu/rules/driver"
	"github.com/jehu/jehu/rules/fury"
	"github.com/jehu/jehu/rules/race"
)

// Race is the kind of a RaceMode.
const Race Kind = "race"

// The limits of a Track's length.
const (
	MinLength = 2
	MaxLength = 100
)

// longestTrail is how many rounds the result's chart looks back.
const longestTrail = 100

// RaceMode is a race to the end of a Track.
type RaceMode struct{ Usual }

var raceTraits = Traits{
	Kind:     Race,
	Standard: Settings{Length: race.StandardLength, Opening: fury.StandardDifficulty, Stakes: Off},
	Options:  []Option{NameOption, LengthOption, DifficultyOption, DeadlineOption, StakesOption, SavesOption, AttacksOption, TrackOption, PaceOption},
	Entry:    journal.TypeReveal, Dash: "race.dash", Position: "race.position",
}

func (RaceMode) Traits() *Traits { return &raceTraits }

func (RaceMode) CheckSettings(s Settings) error {
	return refusal.Range("race.length", s.Length, MinLength, MaxLength)
}

func (RaceMode) Describe(s Settings) words.Phrase {
	return words.Say("race.settings", s.Length, s.Opening)
}

func (RaceMode) CheckStart(f Field) error {
	if racers := len(f.Drivers()); racers < 2 {
		return refusal.Illegal.Say("race.too_few", racers)
	}
	return nil
}

func (RaceMode) Line(s *Scene, seat *Seat) {
	if seat.Drives() {
		seat.Trail, seat.TrailFrom = []int{0}, max(0, s.Round-1)
	}
}

func (RaceMode) Place(f Field, seat *Seat, position int) error {
	seat.Position = position
	return refusal.Range("race.a_position", position, 0, f.Length-1)
}

// Side makes each player's car a side of its own.
func (RaceMode) Side(f Field, seat *Seat) Side {
	if f.Who(seat).NPC {
		return Rivals
	}
	return Side(f.Who(seat).Name)
}

// Allied holds between players, so that no car is rammed by one whose player is away.
func (m RaceMode) Allied(f Field, a, b *Seat) bool {
	return (!f.Who(a).NPC && !f.Who(b).NPC && a.Faction == b.Faction) || m.Usual.Allied(f, a, b)
}

func (RaceMode) Result(f Field) *journal.Result {
	if racing := f.Where((*Seat).Racing); len(racing) > 0 {
		return &journal.Result{Ending: journal.Ending(race.LastRunning), Winners: f.Names(racing)}
	}
	return &journal.Result{Ending: journal.Ending(race.Wipeout)}
}

func (m RaceMode) Standings(f Field, winners []string) []journal.Standing {
	drivers, standings := f.Drivers(), []journal.Standing{}
	var first []int
	for _, name := range winners {
		first = append(first, slices.Index(f.Names(drivers), name))
	}
	for _, s := range m.state(f).Standings(first) {
		standings = append(standings, f.standing(drivers[s.Racer], s.Place))
	}
	return standings
}

func (RaceMode) state(f Field) race.State {
	state := race.State{Length: f.Length, Difficulty: f.Difficulty, Racers: f.racers(), Features: map[int]int{}}
	for _, feature := range f.Features {
		state.Features[feature.Space] = feature.Change
	}
	return state
}

func (m RaceMode) Rulebook(f Field) Rulebook { return m.state(f) }

func (RaceMode) DashLine(s *Scene) int { return race.State{Length: s.Length}.DashLine() }

func (RaceMode) Explain(f Field, seat *Seat, _ Order, e *race.OrderError) error {
	switch e.Reason {
	case race.TrackTooShort:
		return refusal.Illegal.Say("race.no_room_to_swerve", e.Have, e.Need)
	case race.DashTooEarly:
		return refusal.Illegal.Say("race.dash_too_early", e.Need, f.Who(seat).Name, e.Have)
	}
	return nil
}

func (m RaceMode) AutoOrder(p Play, seat *Seat, style driver.Style) race.Order {
	var allies []bool
	var others []driver.Style
	for _, other := range p.Drivers() {
		allies = append(allies, p.allied(seat, other))
		if other != seat && other.Running() {
			others = append(others, other.Style)
		}
	}
	return driver.Race(style.Among(others), m.state(p.Field), slices.Index(p.Drivers(), seat), allies, p.Rand)
}

func (m RaceMode) Odds(f Field, rng *rand.Rand) driver.Odds {
	return driver.RaceOdds(m.state(f), f.styles(), rng)
}

func (m RaceMode) Resolve(r *Resolution, orders []race.Order) *journal.Result {
	result := race.Resolve(m.state(r.Field), orders, r.roll)
	e := r.event
	for _, f := range r.Features {
		e.Features = append(e.Features, journal.Feature(f))
	}
	e.Difficulty, e.Raised, e.NextDifficulty, e.Swerved = result.Difficulty, result.Raised, result.NextDifficulty, result.Swerved
	for i, got := range result.Racers {
		if racer := r.record(i, got.Roll, got.Crash); racer != nil {
			racer.To, racer.Step, racer.Bonus, racer.Rammed = got.To, got.Step, got.Bonus, -got.Rammed
			racer.Doubled = result.Swerved
			if got.Setback {
				racer.Setback = -1
			}
			r.road.drivers[i].extendTrail(got.To)
		}
	}
	for _, c := range result.Collisions {
		r.collide(c)
	}
	for _, off := range result.RollOffs {
		e.RollOffs = append(e.RollOffs, journal.RollOff{Names: r.driverNames(off.Racers), Dice: off.Dice})
	}
	if !result.Over {
		return nil
	}
	return &journal.Result{Ending: journal.Ending(result.Ending), TieBreak: result.TieBreak, Winners: r.driverNames(result.Winners)}
}

func (s *Seat) extendTrail(position int) {
	s.Trail = append(s.Trail, position)
	if len(s.Trail) > longestTrail {
		s.Trail, s.TrailFrom = s.Trail[1:], s.TrailFrom+1
	}
}
